"""How a corpus uses its commonest aspects in one language."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentidb.languages import LANGUAGES
from sentidb.store.database import Connection
from sentidb.topics.sample import Places, Sample, read_sample

MOST_TOKENS = 3_000_000
MOST_ASPECTS = 500
FEWEST_OPINIONS = 2


@dataclass(frozen=True)
class Usage:
    sample: Sample
    aspects: list[str]  # the commonest first
    # Each has a row for each aspect, and counts:
    said: sparse.csr_array  # its opinions with each expression
    around: sparse.csr_array  # its sentences with each content word
    beside: sparse.csr_array  # the two words before its phrase, and the one after
    joined: sparse.csr_array  # each aspect that is listed with it ("soup and salad"), or follows it ("tomato soup")


def read_usage(connection: Connection, corpus_id: int, language: str) -> Usage | None:
    """None where there are no opinions."""
    sample = read_sample(connection, corpus_id, language, MOST_TOKENS)
    return usage_in(sample) if sample else None


def usage_in(sample: Sample) -> Usage:
    aspects = [name for name, opinions in sample.aspects.most_common(MOST_ASPECTS) if opinions >= FEWEST_OPINIONS]
    rows, columns = ({name: place for place, name in enumerate(names)} for names in (aspects, sample.expressions))
    said = sparse.dok_array((len(rows), len(columns)))
    for aspect, expression, opinions in sample.said:
        if aspect in rows:
            said[rows[aspect], columns[expression]] = opinions

    numbers, before, after = sample.mentions(aspects)
    shape = (len(aspects), len(sample.lemmas))
    beside = sparse.hstack([_counts(numbers, sample.lemma[at], shape) for at in (before - 1, before, after)], "csr")

    ending = np.full(len(sample.lemma), -1)
    ending[after - 1] = numbers
    coordinators = LANGUAGES[sample.language].coordinators - LANGUAGES[sample.language].contrasts
    # The coordinator stands right before the phrase, or before its determiner.
    link = before - (~sample.is_one_of(coordinators, before) & (sample.lemma[before] > 0))
    lengths = np.array([len(aspect.split()) for aspect in aspects], dtype=np.intp)
    neighbour = ending[after - lengths[numbers] - 1]
    other = np.where((neighbour < 0) & sample.is_one_of(coordinators, link), ending[link - 1], neighbour)
    joined = _counts(numbers[other >= 0], other[other >= 0], (len(aspects),) * 2)
    return Usage(sample, aspects, said.tocsr(), _words_around(sample, aspects), beside, joined + joined.T)


def _counts(rows: Places, columns: Places, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


def _words_around(sample: Sample, aspects: list[str]) -> sparse.csr_array:
    """A sentence names an aspect if it has all of its content words."""
    sentence, kept = np.cumsum(sample.lemma == 0), sample.is_content
    has = _counts(sentence[kept], sample.lemma[kept], (sentence[-1], len(sample.lemmas))).sign()
    is_used = has.sum(axis=0) > 0
    made_of = sparse.dok_array((len(aspects), len(sample.lemmas)))
    for row, aspect in enumerate(aspects):
        parts = {sample.lemmas[part] for part in aspect.split() if is_used[sample.lemmas.get(part, 0)]}
        for part in parts:
            made_of[row, part] = 1 / len(parts)
    names = (made_of.tocsr() @ has.T > 0.99).astype(float)
    around = names @ has
    return sparse.csr_array(around - around.multiply(made_of.tocsr().sign()))
