"""Reviews to rows of the `sentences` table, in PostgreSQL's binary COPY format."""

import struct
from collections.abc import Mapping
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from sentidb.dumps.records import Review
from sentidb.ingest.analysis.copying import NULL, array_fields, copy_in, framed, text_field
from sentidb.ingest.analysis.counts import record_change
from sentidb.ingest.analysis.documents import COPY_DOCUMENTS, document_rows
from sentidb.ingest.analysis.ids import Ids
from sentidb.ingest.analysis.passages import Piece, pieces
from sentidb.ingest.opinions.rows import COPY_OPINIONS, Analysed, opinion_rows
from sentidb.ingest.opinions.second_reading import SecondReading, remembered
from sentidb.labels import SIGNS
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
_SIGN_FIELDS = {None: NULL} | {label: struct.pack(">ih", 2, sign) for label, sign in SIGNS.items()}


def analyse(
    connection: Connection,
    run: UUID,
    corpus_id: int,
    reviews: Mapping[int, Review],
    second_reading: SecondReading | None = None,
) -> dict[str, bytes]:
    """Rows for each COPY statement. It adds to the vocabulary, so call it outside a transaction."""
    # Imported here, so that the process that only hands out batches does not wait for spaCy.
    from sentidb.text.analyser import analyser

    second_reading = second_reading or remembered(connection, corpus_id)
    rows: list[bytes] = []
    documents: list[bytes] = []
    opinions: list[bytes] = []
    for language in LANGUAGES:
        owned = [
            (review_id, review.label, piece)
            for review_id, review in reviews.items()
            if review.language == language
            for piece in pieces(review)
        ]
        if owned:
            analysis = analyser(language).analyse([piece.passage for _, _, piece in owned])
            ids = Ids(connection, run).of_terms(language, analysis.terms)
            rows += _rows(corpus_id, owned, analysis, ids[analysis.term])
            owners = [(review_id, _SIGN_FIELDS[piece.label or label]) for review_id, label, piece in owned]
            documents += document_rows(corpus_id, language, owners, analysis, ids[analysis.term, 0])
            passages = [(review_id, piece) for review_id, _, piece in owned]
            opinions += opinion_rows(
                connection, run, corpus_id, Analysed(language, reviews, passages, analysis, ids[:, 0], second_reading)
            )
    return {_COPY: framed(rows), COPY_DOCUMENTS: framed(documents), COPY_OPINIONS: framed(opinions)}


def store(connection: Connection, corpus_id: int, review_ids: list[int], analysed: dict[str, bytes]) -> None:
    """Write what `analyse` gave, and count it. This locks the corpus, so end the transaction next."""
    for statement, rows in analysed.items():
        copy_in(connection, statement, rows)
    record_change(connection, corpus_id, review_ids, 1)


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
        rows += (scalars, _SIGN_FIELDS[label or review_label], *tokens)
    return rows
