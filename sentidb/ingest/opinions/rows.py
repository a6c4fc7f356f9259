"""Analysed reviews to rows of the `review_opinions` table."""

import struct
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from sentidb.dumps.records import Review
from sentidb.ingest.analysis.copying import NULL, array_fields
from sentidb.ingest.analysis.ids import Ids
from sentidb.ingest.analysis.passages import Piece
from sentidb.ingest.opinions import titles
from sentidb.ingest.opinions.columns import add_labels
from sentidb.ingest.opinions.entries import add_entries
from sentidb.ingest.opinions.said import Said
from sentidb.ingest.opinions.second_reading import SecondReading
from sentidb.labels import SIGNS
from sentidb.languages import LANGUAGES
from sentidb.opinions.found import in_hundredths
from sentidb.store import vocabulary
from sentidb.store.database import Connection
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import sorted_distinct

COPY_OPINIONS = """
    copy sentidb_store.review_opinions (
        review_id, corpus_id, title_opinions, title_key, language, mentions, aspect_ids, wording_ids, noun_ids,
        sentence_nos, spans
    ) from stdin (format binary)
"""
MAX_NAME_CHARACTERS = 200
_SCALARS = struct.Struct(">h iq ii ii")  # the number of fields, then the first three, each after its length


class Analysed(NamedTuple):
    """A batch's reviews in one language."""

    language: str
    reviews: Mapping[int, Review]
    passages: Sequence[tuple[int, Piece]]  # each with its review's id, in the order of the analysis
    analysis: Analysis
    word_ids: NDArray[np.int32]  # of each of the analysis's terms
    second_reading: SecondReading


def opinion_rows(connection: Connection, run: UUID, corpus_id: int, batch: Analysed) -> list[bytes]:
    """Fields for `COPY_OPINIONS`. It adds to the vocabulary, so call it outside a transaction."""
    said = _read(batch, _sought(connection, corpus_id, batch.language))
    ids = Ids(connection, run)
    name_ids = ids.of_names([name[:MAX_NAME_CHARACTERS] for name in said.names])
    name_ids = np.append(name_ids, np.int32(0))  # for the index -1
    wordings, wording = _wordings(batch, said.opinions, name_ids)
    return _fields(corpus_id, batch, said, name_ids, ids.of_wordings(wordings)[wording])


def _sought(connection: Connection, corpus_id: int, language: str) -> tuple[str, ...]:
    rows = connection.execute(
        "select lemma from sentidb_store.sought_entries where corpus_id = %s and language = %s and state <> 'going'"
        " order by lemma",
        [corpus_id, language],
    )
    return tuple(lemma for (lemma,) in rows)


def _read(batch: Analysed, entries: tuple[str, ...]) -> Said:
    from sentidb.opinions.finding import find_opinions

    analysis, passage = batch.analysis, batch.analysis.sentences.passage
    found = find_opinions(batch.language, analysis)
    if weights := batch.second_reading.weights:
        from sentidb.encoders.opinions import reread

        texts = [piece.passage.text for _, piece in batch.passages]
        found = reread(batch.language, analysis, texts, found, weights, batch.second_reading.journal)
    said = Said.of(found, analysis.sentences.bounds)
    if entries:
        add_entries(said, LANGUAGES[batch.language], analysis, entries)
    signs = np.array([SIGNS.get(piece.label or "", 0) for _, piece in batch.passages], dtype=np.int8)
    if signs.any():
        add_labels(said, LANGUAGES[batch.language], analysis, signs[passage])
    stock = np.array([piece.in_title and titles.is_stock(batch.reviews[owner]) for owner, piece in batch.passages])
    if stock.any():
        said.opinions = said.opinions[~stock[passage[said.opinions["sentence"]]]]
        said.mentions = said.mentions[~stock[passage[said.mentions["sentence"]]]]
    return said


def _word_ids(batch: Analysed, tokens: NDArray[np.int32]) -> NDArray[np.int32]:
    return np.where(tokens < 0, np.int32(0), batch.word_ids[batch.analysis.term[tokens]])


def _wordings(
    batch: Analysed, opinions: NDArray[np.void], name_ids: NDArray[np.int32]
) -> tuple[list[vocabulary.Wording], NDArray[np.intp]]:
    """The distinct wordings, and which each opinion has."""
    polarity = opinions["polarity"]
    hundredths = in_hundredths(polarity)
    word_ids, turned = _word_ids(batch, opinions["word"]), opinions["turned"]
    predicative = (opinions["word"] >= 0) & (batch.analysis.head[opinions["word"]] < 0)
    packed = opinions["expression"].astype(np.int64) << 41 | word_ids.astype(np.int64) << 10
    packed += 4 * (hundredths + 100) + 2 * predicative + turned
    _, first, wording = np.unique(packed, return_index=True, return_inverse=True)
    columns = name_ids[opinions["expression"]], word_ids, np.where(turned, -1, 1), hundredths, predicative
    return list(zip(*(column[first].tolist() for column in columns), repeat(batch.language))), wording


def _fields(
    corpus_id: int, batch: Analysed, said: Said, name_ids: NDArray[np.int32], wording_ids: NDArray[np.int32]
) -> list[bytes]:
    analysis, opinions = batch.analysis, said.opinions
    passage, sentence = analysis.sentences.passage, opinions["sentence"]
    owners, offsets, in_title = (
        np.array(column)[passage]
        for column in zip(*((owner, piece.offset, piece.in_title) for owner, piece in batch.passages), strict=True)
    )
    opens_review = np.diff(owners, prepend=-1) != 0
    review, first_sentences = np.cumsum(opens_review) - 1, np.flatnonzero(opens_review)
    review_bounds = np.append(first_sentences, len(owners))

    aspect_ids = name_ids[opinions["aspect"]]
    columns = (
        aspect_ids,
        wording_ids,
        _word_ids(batch, opinions["noun"]),
        (sentence - first_sentences[review[sentence]] + 1).astype(np.int32),
        _spans(analysis, opinions, offsets[sentence]),
    )
    bounds = np.searchsorted(sentence, review_bounds)

    # An aspect that an opinion only implies, or names by a pronoun, is mentioned too.
    named = np.concatenate([name_ids[said.mentions["aspect"]], aspect_ids])
    named = sorted_distinct(
        ((np.concatenate([said.mentions["sentence"], sentence], dtype=np.int64) << 32) + named)[named > 0]
    )
    mentions = array_fields(named.astype(np.int32), np.searchsorted(named >> 32, review_bounds))

    title_opinions = np.bincount(review[sentence[in_title[sentence]]], minlength=len(first_sentences))
    language = struct.pack(">i", len(batch.language)) + batch.language.encode()
    arrays = zip(mentions, *(array_fields(column, bounds) for column in columns), strict=True)
    fields: list[bytes] = []
    for review_id, count, its in zip(owners[first_sentences].tolist(), title_opinions.tolist(), arrays, strict=True):
        key = struct.pack(">iq", 8, titles.title_key(batch.reviews[review_id])) if count else NULL
        fields += (_SCALARS.pack(11, 8, review_id, 4, corpus_id, 4, count), key, language, *its)
    return fields


def _spans(analysis: Analysis, opinions: NDArray[np.void], offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    """Where each clause and target stands, packed as the table says."""
    passage, first = analysis.sentences.passage, opinions["target_first"]
    clause, target = analysis.start[opinions["clause_first"]], analysis.start[first]
    clause_length = np.minimum(analysis.end[opinions["clause_last"]] - clause, 2**14 - 1)
    target_length = np.minimum(analysis.end[opinions["target_last"]] - target, 2**9 - 1)
    # A target in another passage, such as the title, has no place in this one.
    its_passage = passage[np.searchsorted(analysis.sentences.bounds, first, side="right") - 1]
    placed = (first >= 0) & (its_passage == passage[opinions["sentence"]]) & (np.abs(target - clause) < 2**14)
    targets = np.where(placed, (target - clause + 2**14) << 9 | target_length, 0)
    return np.asarray((offsets + clause) << 38 | clause_length.astype(np.int64) << 24 | targets)
