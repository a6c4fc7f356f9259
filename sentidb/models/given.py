"""Analyses texts that are not stored, as a load would, and remembers where their sentences stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentidb.models.arrays import Array
from sentidb.models.documents import Documents, Vocabulary
from sentidb.store.database import Connection
from sentidb.store.vocabulary import find_words
from sentidb.text.analysis import Passage


class Span(NamedTuple):
    """A passage of a text."""

    passage: Passage
    offset: int  # where it starts in its field
    field: str  # "title" or "text"


class Given(NamedTuple):
    documents: Documents
    spans: list[Span]
    span: Array  # per sentence: its span, and its first and end character in that span's passage
    start: Array
    end: Array


def analyse(connection: Connection, language: str, texts: Sequence[Sequence[Span]], tagged: bool) -> Given:
    # A process that hands its texts to workers is spared importing spaCy.
    from sentidb.text.analyser import analyser

    spans = [span for text in texts for span in text]
    passages = [span.passage for span in spans]
    if tagged:
        analysis = analyser(language).analyse(passages)
        terms, term, sentences = analysis.terms, analysis.term, analysis.sentences
        word_ids = find_words(connection, [(language, term.lemma, term.pos) for term in terms])
        known = np.array([word_id or 0 for word_id in word_ids], dtype=np.int64)
        vocabulary = Vocabulary([term.form for term in terms], terms, known)
        negated = analysis.negated
        to_noun = np.where(analysis.noun >= 0, analysis.noun - np.arange(len(term)), 0)
    else:
        tokens = analyser(language).tokenize(passages)
        term, sentences = tokens.form, tokens.sentences
        negated, to_noun = np.zeros(0, dtype=np.bool_), np.zeros(0, dtype=np.int64)
        vocabulary = Vocabulary(tokens.forms, [], to_noun)
    first_spans = np.cumsum([0, *map(len, texts)])
    documents = Documents(
        vocabulary,
        np.full(len(texts), language),
        np.searchsorted(sentences.passage, first_spans),
        sentences.bounds,
        np.zeros(len(sentences.passage), dtype=np.int32),
        term,
        negated,
        to_noun,
    )
    return Given(documents, spans, sentences.passage, sentences.start, sentences.end)
