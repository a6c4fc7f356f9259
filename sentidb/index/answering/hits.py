"""Chooses the sentences to show, and marks in their text what matched."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from psycopg.rows import dict_row

from sentidb.index import schema
from sentidb.index.answering import spans
from sentidb.index.answering.resolving import Resolution
from sentidb.index.queries.query import Pair, Query, Word, sought
from sentidb.index.segments.reading import SegmentReader
from sentidb.index.segments.source import fetch
from sentidb.rows import Row
from sentidb.store.database import Connection
from sentidb.text.arrays import Numbers

# Shorter sentences rank as if they were this long, or every best hit would be the bare word.
_SHORT = 10

_SENTENCES = """
    select
        review_id, sentence_no, shown.label, r.item, r.posted_at::date as date, r.language, shown.quote,
        array(select * from sentidb_store.unpack_terms(packed_terms)) as term_ids, adjective_at, noun_at
    from unnest(%s::bigint[], %s::integer[]) with ordinality as hit (review_id, sentence_no, rank)
    join sentidb_store.sentences using (review_id, sentence_no)
    join sentidb_store.reviews as r using (review_id)
    join sentidb.sentences as shown using (review_id, sentence_no)
    order by rank
"""
_TERMS = """
    select term_id, form, lemma, pos
    from sentidb_store.terms join sentidb_store.words using (word_id) where term_id = any(%b::integer[])
"""
_SHOWN = ("review_id", "sentence_no", "label", "item", "date", "language")


class Candidate(NamedTuple):
    score: float
    review_id: int
    sentence_no: int


@dataclass(frozen=True)
class Choice:
    """Which hits to show. The same data gives the same ones, however the index came to hold it."""

    limit: int
    seed: int | None = None  # of a random sample; None for the best

    def best(self, so_far: list[Candidate], reader: SegmentReader, occurrences: Numbers) -> list[Candidate]:
        if not self.limit:
            return []
        found = np.flatnonzero(occurrences > 0)
        review_id, sentence_no = reader.column("review_id")[found], reader.column("sentence_no")[found]
        if self.seed is None:
            score = occurrences[found] / np.maximum(reader.column("tokens")[found], _SHORT)
        else:
            score = _scrambled(_scrambled(review_id, self.seed) + sentence_no, self.seed).astype(np.float64)
        # Stable, so that among equals the latest review comes first.
        top = np.argsort(score, kind="stable")[-self.limit :]
        new = map(Candidate, score[top].tolist(), review_id[top].tolist(), sentence_no[top].tolist())
        return sorted([*so_far, *new], reverse=True)[: self.limit]


def _scrambled(values: Numbers, seed: int) -> Numbers:
    """SplitMix64's output function."""
    bits = values.astype(np.uint64) + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    return (bits ^ bits >> 31).astype(np.int64)


def describe(
    connection: Connection, chosen: list[Candidate], queries: list[Query], resolutions: dict[str, Resolution]
) -> list[Row]:
    if not chosen:
        return []
    keys = [[hit.review_id for hit in chosen], [hit.sentence_no for hit in chosen]]
    rows = connection.cursor(row_factory=dict_row).execute(_SENTENCES, keys, prepare=False).fetchall()
    term_ids = list({term_id for row in rows for term_id in row["term_ids"]})
    terms = {term_id: term for term_id, *term in fetch(connection, _TERMS, term_ids)}
    hits = []
    for row in rows:
        tokens = [terms[term_id] for term_id in row["term_ids"]]
        text = row["quote"]
        matched = _matched_tokens(row, tokens, queries, resolutions[row["language"]])
        highlights = _in_characters(matched, [form for form, _, _ in tokens], text)
        hits.append({name: row[name] for name in _SHOWN} | {"text": text, "highlights": highlights})
    return hits


def _matched_tokens(
    row: Row, tokens: list[list[str]], queries: list[Query], resolution: Resolution
) -> list[tuple[int, int]]:
    terms = [schema.lemma_term(*token) for token in tokens]
    locate = partial(_locate, [{"lemma": term, "form": schema.form_term(term)} for term in terms], resolution)
    matched: list[tuple[int, int]] = []
    for part in {part for query in queries for part in sought(query)}:
        if isinstance(part, Pair):
            wanted = {lookup.text for lookup in resolution.pair_lookups(part)}
            for adjective, noun in zip(row["adjective_at"] or (), row["noun_at"] or (), strict=True):
                if schema.pair_term(tokens[adjective - 1][1], tokens[noun - 1][1]) in wanted:
                    matched += [(adjective - 1, adjective), (noun - 1, noun)]
        else:
            found = spans.find_spans(part, locate)
            matched += zip(spans.starts_of(found).tolist(), spans.ends_of(found).tolist(), strict=True)
    return matched


def _locate(tokens: list[dict[str, str]], resolution: Resolution, word: Word) -> Numbers:
    lookups = resolution.lookups[word]
    at = np.flatnonzero([any(terms[each.field].startswith(each.text) for each in lookups) for terms in tokens])
    return spans.token_spans(np.zeros_like(at), at)


def _in_characters(matched: list[tuple[int, int]], forms: list[str], text: str) -> list[list[int]]:
    """Ranges of tokens as ordered ranges of the text, none of which overlap."""
    starts, ends = [], [0]
    for form in forms:
        start = text.find(form, ends[-1])
        starts.append(max(start, ends[-1]))
        ends.append(start + len(form) if start >= 0 else ends[-1])
    ranges: list[list[int]] = []
    for first, end in sorted(matched):
        if ranges and starts[first] < ranges[-1][1]:
            ranges[-1][1] = max(ranges[-1][1], ends[end])
        else:
            ranges.append([starts[first], ends[end]])
    return ranges
