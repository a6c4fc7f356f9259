"""Reviews to rows of the `sentences` table, in PostgreSQL's binary COPY format."""

import struct
from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from sentidb.dumps.records import Review
from sentidb.ingest.analysis.copying import NULL, SIGN_FIELDS, array_fields, copy_in, framed, text_field
from sentidb.ingest.analysis.counts import Counts, count, record_change
from sentidb.ingest.analysis.documents import COPY_DOCUMENTS, document_rows, documents_of
from sentidb.ingest.analysis.ids import Ids
from sentidb.ingest.analysis.passages import Piece, pieces
from sentidb.ingest.opinions.rows import COPY_OPINIONS, Analysed, opinion_rows
from sentidb.ingest.opinions.second_reading import SecondReading, remembered
from sentidb.languages import LANGUAGES
from sentidb.store.database import Connection
from sentidb.store.packed_terms import pack_terms
from sentidb.text.analysis import Analysis

_COPY = """
    copy sentidb_store.sentences (
        review_id, sentence_no, corpus_id, first_char, end_char, in_title, own_label, sign,
        word_ids, packed_terms, negated_at, adjective_at, noun_at, cleaned
    ) from stdin (format binary)
"""
# The number of fields, then the first seven, each after its length.
_SCALARS = struct.Struct(">h iq ii ii ii ii i? i?")


class BatchRows(NamedTuple):
    copies: dict[str, bytes]  # the rows for each COPY statement
    counts: list[Counts]


def analyse(
    connection: Connection,
    run: UUID,
    corpus_id: int,
    reviews: Mapping[int, Review],
    second_reading: SecondReading | None = None,
) -> BatchRows:
    """It adds to the vocabulary, so call it outside a transaction."""
    # Imported here, so that the process that only hands out batches does not wait for spaCy.
    from sentidb.text.analyser import analyser

    second_reading = second_reading or remembered(connection, corpus_id)
    rows: list[bytes] = []
    documents: list[bytes] = []
    opinions: list[bytes] = []
    counts: list[Counts] = []
    for language in LANGUAGES:
        owned = [
            (review_id, review.label, piece)
            for review_id, review in reviews.items()
            if review.language == language
            for piece in pieces(review)
        ]
        if not owned:
            continue
        analysis = analyser(language).analyse([piece.passage for _, _, piece in owned])
        if not analysis.terms:
            continue
        ids = Ids(connection, run).of_terms(language, analysis.terms)
        word_ids = ids[:, 0]
        rows += _rows(corpus_id, owned, analysis, ids[analysis.term])
        summed = documents_of(
            [(review_id, piece.label or label) for review_id, label, piece in owned], analysis, word_ids
        )
        documents += document_rows(corpus_id, language, summed)
        counts.append(count(summed, analysis, word_ids))
        passages = [(review_id, piece) for review_id, _, piece in owned]
        opinions += opinion_rows(
            connection, run, corpus_id, Analysed(language, reviews, passages, analysis, word_ids, second_reading)
        )
    return BatchRows({_COPY: framed(rows), COPY_DOCUMENTS: framed(documents), COPY_OPINIONS: framed(opinions)}, counts)


def store(connection: Connection, corpus_id: int, review_ids: list[int], analysed: BatchRows) -> None:
    """Write what `analyse` gave, and count it. This locks the corpus, so end the transaction next."""
    for statement, rows in analysed.copies.items():
        copy_in(connection, statement, rows)
    record_change(connection, corpus_id, review_ids, 1, analysed.counts)


def _rows(
    corpus_id: int, owned: list[tuple[int, str | None, Piece]], analysis: Analysis, ids: NDArray[np.int32]
) -> list[bytes]:
    sentences = analysis.sentences
    bounds = sentences.bounds
    position = (np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds)) + 1).astype(np.int16)
    negated = np.flatnonzero(analysis.negated)
    adjectives = np.flatnonzero(analysis.noun >= 0)
    pair_bounds = np.searchsorted(adjectives, bounds)
    cleaned = [NULL] * len(sentences.start)
    for index, text in sentences.cleaned.items():
        cleaned[index] = text_field(text)
    arrays = zip(
        array_fields(ids[:, 0], bounds),
        pack_terms(ids[:, 1], bounds),
        array_fields(position[negated], np.searchsorted(negated, bounds)),
        array_fields(position[adjectives], pair_bounds),
        array_fields(position[analysis.noun[adjectives]], pair_bounds),
        cleaned,
        strict=True,
    )
    rows: list[bytes] = []
    previous = number = 0
    places = zip(sentences.passage.tolist(), sentences.start.tolist(), sentences.end.tolist(), strict=True)
    for (passage, start, end), tokens in zip(places, arrays, strict=True):
        review_id, review_label, (_, offset, in_title, label) = owned[passage]
        number = number + 1 if review_id == previous else 1
        previous = review_id
        scalars = _SCALARS.pack(
            14, 8, review_id, 4, number, 4, corpus_id, 4, offset + start, 4, offset + end,
            1, in_title, 1, label is not None,
        )  # fmt: skip
        rows += (scalars, SIGN_FIELDS[label or review_label], *tokens)
    return rows
