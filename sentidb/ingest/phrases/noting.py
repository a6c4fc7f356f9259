"""Keeping a corpus's list of frequent phrases, and each review's uses of them, from which `phrases` counts."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.analysis.copying import array_fields, copy_in, framed
from sentidb.ingest.phrases.runs import LONGEST, RunReader, Runs, extended
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

SMALLEST_CORPUS = 3000  # fewer reviews are read quickly enough
FEWEST_NOTED = 500  # fewer new ones wait for more
LISTED = 20_000
SAMPLE = 40_000
_BUCKET_BITS = 22

_REVIEWS = "select array(select review_id from sentidb_store.reviews where corpus_id = %(corpus)s {} order by 1)"
_UNNOTED = "except select review_id from sentidb_store.review_phrases where corpus_id = %(corpus)s"
_LIST = """
    select keys, sizes, uses, last_spellings, most_unlisted, chosen_from, noted
    from sentidb_store.phrase_lists where corpus_id = %s
"""
_COPY_SPELLINGS = """
    copy sentidb_store.phrase_spellings (corpus_id, spelling_no, phrase_no, key, word_ids, term_ids)
    from stdin (format binary)
"""
_COPY_REVIEWS = "copy sentidb_store.review_phrases (review_id, corpus_id, entries) from stdin (format binary)"
# The number of fields, then those before the arrays, each after its length.
_SPELLING = struct.Struct(">h ii ii ii iq")
_REVIEW = struct.Struct(">h iq ii")
_USE = np.dtype([("review_id", "i8"), ("key", "i8"), ("phrase", "i4"), ("sign", "i2"), ("terms", "i4", LONGEST)])


@dataclass
class PhraseList:
    """A row of `phrase_lists`."""

    keys: list[int]
    sizes: list[int]
    uses: list[int]
    last_spellings: list[int]
    most_unlisted: int
    chosen_from: int
    noted: int


def note_phrases(connection: Connection, corpus_id: int) -> None:
    """Note the reviews that are new. The list is chosen afresh when the corpus has doubled or halved."""
    reviews = scalar(connection, "select count(*) from sentidb_store.reviews where corpus_id = %s", [corpus_id])
    with connection.transaction():
        row = connection.execute(_LIST, [corpus_id], binary=True).fetchone()
        listed = PhraseList(*row) if row else None
        if listed is None and reviews < SMALLEST_CORPUS:
            return
        review_ids = scalar(connection, _REVIEWS.format(_UNNOTED), {"corpus": corpus_id})
        if listed and not listed.noted + len(review_ids) <= 2 * listed.chosen_from <= 4 * reviews:
            for table in ("phrase_lists", "phrase_spellings", "review_phrases"):
                connection.execute(f"delete from sentidb_store.{table} where corpus_id = %s", [corpus_id])
            note_phrases(connection, corpus_id)
        elif len(review_ids) >= FEWEST_NOTED and _has_words(connection, corpus_id):
            reader = RunReader(connection)
            listed = listed or _chosen(reader, review_ids)
            if listed.keys:
                _note(connection, corpus_id, reader, listed, review_ids)


def _has_words(connection: Connection, corpus_id: int) -> bool:
    """Not while a new analysis is unfinished, since some reviews then lack their sentences."""
    query = """
        select analyser_version is not null and corpus_id in (select corpus_id from sentidb_store.class_counts)
        from sentidb_store.corpora where corpus_id = %s
    """
    return bool(scalar(connection, query, [corpus_id]))


def _chosen(reader: RunReader, review_ids: list[int]) -> PhraseList:
    """The commonest phrases of a sample. A poor choice would make answers slower, and never wrong."""
    by_size = {size: [np.empty(0, np.int64)] for size in range(2, LONGEST + 1)}
    for runs in reader.read(review_ids[:: -(-len(review_ids) // SAMPLE)]):
        by_size[runs.size].append(runs.keys)
    counted = [np.unique(np.concatenate(parts), return_counts=True) for parts in by_size.values()]
    keys, uses = (np.concatenate(column) for column in zip(*counted, strict=True))
    sizes = np.repeat(list(by_size), [len(each) for each, _ in counted])
    repeated = np.flatnonzero(uses > 1)
    best = repeated[np.argsort(-uses[repeated], kind="stable")[:LISTED]]
    return PhraseList(keys[best].tolist(), sizes[best].tolist(), [0] * len(best), [], 0, len(review_ids), 0)


def _note(connection: Connection, corpus_id: int, reader: RunReader, listed: PhraseList, review_ids: list[int]) -> None:
    uses, most_unlisted = _listed_uses(reader, np.array(listed.keys), review_ids)
    spelling_nos = _numbered_spellings(connection, corpus_id, reader.word_of, uses)

    # One sort for both: by review, and then by entry, which is never above 0.
    owners = np.searchsorted(review_ids, uses["review_id"])
    ordered = np.sort((owners + 1 << 32) + 4 * spelling_nos + uses["sign"] + 1)
    bounds = np.searchsorted(ordered, np.arange(len(review_ids) + 1) << 32)
    rows = zip(review_ids, array_fields(ordered.astype(np.int32), bounds), strict=True)
    copy_in(connection, _COPY_REVIEWS, framed(_REVIEW.pack(3, 8, each, 4, corpus_id) + said for each, said in rows))

    if not listed.noted:
        last = np.full(len(listed.keys), spelling_nos.min())
        np.maximum.at(last, uses["phrase"], spelling_nos)
        listed.last_spellings = last.tolist()
    listed.uses = (np.bincount(uses["phrase"], minlength=len(listed.keys)) + listed.uses).tolist()
    listed.most_unlisted += most_unlisted
    listed.noted += len(review_ids)
    connection.execute("delete from sentidb_store.phrase_lists where corpus_id = %s", [corpus_id])
    connection.execute(
        "insert into sentidb_store.phrase_lists values (%s, %s, %s, %s, %s, %s, %s, %s)",
        [corpus_id, *vars(listed).values()],
    )


def _listed_uses(reader: RunReader, keys: NDArray[np.int64], review_ids: list[int]) -> tuple[NDArray[np.void], int]:
    """The uses of the listed phrases, and a count that no other phrase passes."""
    order = np.argsort(keys)
    sorted_keys = keys[order]
    may_be_listed = np.zeros(1 << _BUCKET_BITS, bool)
    may_be_listed[_bucket(keys)] = True
    # The others share counters, which bounds the memory and can only overstate them.
    unlisted = np.zeros(1 << _BUCKET_BITS, np.int32)
    found = [np.empty(0, _USE)]
    for runs in reader.read(review_ids):
        buckets = _bucket(runs.keys)
        hits = np.flatnonzero(may_be_listed.take(buckets))
        nearest = np.minimum(np.searchsorted(sorted_keys, runs.keys[hits]), len(keys) - 1)
        is_listed = sorted_keys[nearest] == runs.keys[hits]
        found.append(_uses(runs, runs.places[hits[is_listed]], order[nearest[is_listed]]))
        np.add.at(unlisted, np.delete(buckets, hits[is_listed]), np.int32(1))
    return np.concatenate(found), int(unlisted.max())


def _bucket(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    return keys >> 64 - _BUCKET_BITS & (1 << _BUCKET_BITS) - 1


def _uses(runs: Runs, places: NDArray[np.int64], phrases: NDArray[np.int64]) -> NDArray[np.void]:
    uses, keys = np.zeros(len(places), _USE), np.zeros(len(places), np.int64)
    for offset in range(runs.size):
        uses["terms"][:, offset] = terms = runs.term_ids.take(places + offset)
        keys = extended(keys, terms)
    sentences = runs.sentence.take(places)
    uses["key"], uses["phrase"] = keys, phrases
    uses["review_id"], uses["sign"] = runs.review_ids[sentences], runs.signs[sentences]
    return uses


def _numbered_spellings(
    connection: Connection, corpus_id: int, word_of: NDArray[np.int32], uses: NDArray[np.void]
) -> NDArray[np.int64]:
    """The number of each use's spelling. New ones are stored, in the list's order and below all earlier ones."""
    query = "select key, spelling_no from sentidb_store.phrase_spellings where corpus_id = %s"
    known: dict[int, int] = dict(connection.execute(query, [corpus_id], binary=True).fetchall())
    keys, which = np.unique(uses["key"], return_inverse=True)
    example = np.empty(len(keys), np.int64)
    example[which] = np.arange(len(uses))
    new = uses[example[[key not in known for key in keys.tolist()]]]
    new = new[np.argsort(new["phrase"], kind="stable")]
    lowest = min(known.values(), default=0)
    known.update(zip(new["key"].tolist(), range(lowest - len(new), lowest), strict=True))

    terms = new["terms"][new["terms"] != 0]
    bounds = np.append(0, np.count_nonzero(new["terms"], axis=1).cumsum())
    columns = (new["key"].tolist(), new["phrase"].tolist(), array_fields(word_of[terms], bounds))
    rows = (
        _SPELLING.pack(6, 4, corpus_id, 4, known[key], 4, phrase + 1, 8, key) + word_ids + term_ids
        for key, phrase, word_ids, term_ids in zip(*columns, array_fields(terms, bounds), strict=True)
    )
    copy_in(connection, _COPY_SPELLINGS, framed(rows))
    return np.array([known[key] for key in keys.tolist()], np.int64)[which]
