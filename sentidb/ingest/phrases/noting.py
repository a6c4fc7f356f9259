"""Keeping a corpus's list of frequent phrases, and each review's uses of them, from which `phrases` counts."""

import struct
from array import array
from dataclasses import dataclass

import numpy as np

from sentidb.ingest.analysis.copying import array_fields, copy_in, framed
from sentidb.ingest.phrases.runs import LONGEST, RunReader, Runs, in_lots
from sentidb.ingest.phrases.spellings import Spellings
from sentidb.store.database import Connection
from sentidb.store.queries import scalar
from sentidb.text.arrays import Numbers

FEWEST_TOKENS = 500_000  # a smaller corpus is read quickly enough
FEWEST_NOTED = 500  # fewer new ones wait for more
LISTED = 20_000
SAMPLE = 40_000
_BUCKET_BITS = 22

_REVIEWS = "select array(select review_id from sentidb_store.reviews where corpus_id = %(corpus)s {} order by 1)"
_UNNOTED = "except select review_id from sentidb_store.review_phrases where corpus_id = %(corpus)s"
_TOKENS = """
    select coalesce(sum(tokens_positive + tokens_negative + tokens_other), 0)
    from sentidb_store.class_counts where corpus_id = %s
"""
_LIST = """
    select keys, sizes, uses, last_spellings, most_unlisted, chosen_from, noted
    from sentidb_store.phrase_lists where corpus_id = %s
"""
_COPY_REVIEWS = "copy sentidb_store.review_phrases (review_id, corpus_id, entries) from stdin (format binary)"
# The number of fields, then those before the arrays, each after its length.
_REVIEW = struct.Struct(">h iq ii")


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
        if listed is None and scalar(connection, _TOKENS, [corpus_id]) < FEWEST_TOKENS:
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
    by_size = {size: array("q") for size in range(2, LONGEST + 1)}
    for lot in in_lots(review_ids[:: -(-len(review_ids) // SAMPLE)]):
        for runs in reader.read(lot):
            by_size[runs.size].frombytes(runs.keys.tobytes())
    counted = [_repeated(np.frombuffer(keys, np.int64)) for keys in by_size.values()]
    keys, uses = (np.concatenate(column) for column in zip(*counted, strict=True))
    sizes = np.repeat(list(by_size), [len(each) for each, _ in counted])
    best = np.argsort(-uses, kind="stable")[:LISTED]
    return PhraseList(keys[best].tolist(), sizes[best].tolist(), [0] * len(best), [], 0, len(review_ids), 0)


def _repeated(keys: Numbers) -> tuple[Numbers, Numbers]:
    """Those that occur more than once, and how often. Most do not, so this saves memory."""
    keys.sort()
    repeated, repeats = np.unique(keys[1:][keys[1:] == keys[:-1]], return_counts=True)
    return repeated, repeats + 1


def _note(connection: Connection, corpus_id: int, reader: RunReader, listed: PhraseList, review_ids: list[int]) -> None:
    counter, spellings, lots = _Counter(listed.keys), Spellings(connection, corpus_id), in_lots(review_ids)
    # Only these eight bytes a use are kept of a lot: its review's place there, its spelling's place and its sign.
    uses = []
    for lot in lots:
        parts = [np.empty(0, np.int64)]
        for runs in reader.read(lot):
            starts, phrases = counter.listed_among(runs)
            sentences = runs.sentence.take(starts)
            owners, signs = np.searchsorted(lot, runs.review_ids)[sentences], runs.signs[sentences]
            parts.append(owners << 32 | spellings.places(runs, starts, phrases) << 2 | signs + 1)
        uses.append(np.concatenate(parts))

    numbers, new_phrases = spellings.store(reader.word_of)
    for lot, packed in zip(lots, uses, strict=True):
        # One sort for both: by review, and then by entry, which is never above 0.
        ordered = np.sort(((packed >> 32) + 1 << 32) + 4 * numbers[packed.astype(np.uint32) >> 2] + (packed & 3))
        bounds = np.searchsorted(ordered, np.arange(len(lot) + 1) << 32)
        rows = zip(lot, array_fields(ordered.astype(np.int32), bounds), strict=True)
        copy_in(connection, _COPY_REVIEWS, framed(_REVIEW.pack(3, 8, each, 4, corpus_id) + said for each, said in rows))

    if not listed.noted:
        listed.last_spellings = (numbers.min() - 1 + np.bincount(new_phrases).cumsum()).tolist()
    listed.uses = (counter.uses + listed.uses).tolist()
    listed.most_unlisted += int(counter.unlisted.max())
    listed.noted += len(review_ids)
    connection.execute("delete from sentidb_store.phrase_lists where corpus_id = %s", [corpus_id])
    connection.execute(
        "insert into sentidb_store.phrase_lists values (%s, %s, %s, %s, %s, %s, %s, %s)",
        [corpus_id, *vars(listed).values()],
    )


class _Counter:
    """Counts each listed phrase. The others share counters, which bounds the memory and can only overstate them."""

    def __init__(self, keys: list[int]) -> None:
        self._order, self._keys = np.argsort(keys), np.sort(keys)
        self._may_be_listed = np.zeros(1 << _BUCKET_BITS, bool)
        self._may_be_listed[_bucket(self._keys)] = True
        self.uses = np.zeros(len(keys), np.int64)
        self.unlisted = np.zeros(1 << _BUCKET_BITS, np.int32)

    def listed_among(self, runs: Runs) -> tuple[Numbers, Numbers]:
        """Counts the runs. Returns the first token of each use of a listed phrase, and its place in the list."""
        buckets = _bucket(runs.keys)
        hits = np.flatnonzero(self._may_be_listed.take(buckets))
        hits = hits[np.argsort(runs.keys[hits])]  # keys in order are found several times faster
        nearest = np.minimum(np.searchsorted(self._keys, runs.keys[hits]), len(self._keys) - 1)
        is_listed = self._keys[nearest] == runs.keys[hits]
        hits, phrases = hits[is_listed], self._order[nearest[is_listed]]
        self.uses += np.bincount(phrases, minlength=len(self.uses))
        np.add.at(self.unlisted, np.delete(buckets, hits), np.int32(1))
        return runs.places[hits], phrases


def _bucket(keys: Numbers) -> Numbers:
    return keys >> 64 - _BUCKET_BITS & (1 << _BUCKET_BITS) - 1
