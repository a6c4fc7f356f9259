"""Decides which segments to keep and which to build.

Whoosh merges at its ordinary speed, so small and worn segments are built again from PostgreSQL instead.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sentidb.index.segments.manifest import Segment
from sentidb.index.segments.reading import SegmentReader
from sentidb.index.segments.source import fetch
from sentidb.store.binary import numbers
from sentidb.store.database import Connection
from sentidb.text.arrays import Numbers

# Bytes of text, about 2.4 million tokens. It bounds the memory that building takes. Each segment repeats most
# of the vocabulary, so smaller ones would cost disk and time.
SEGMENT_SIZE = 12_000_000
MOST_DELETED = 0.25

_REVIEWS = """
    select
        language,
        string_agg(int8send(review_id), ''),
        string_agg(int4send(octet_length(text) + coalesce(octet_length(title), 0) + 20), '')
    from sentidb_store.reviews
    where corpus_id = %s {}
        and language in (select language from sentidb_store.class_counts where corpus_id = %s)
    group by language
"""
_CHANGED = """
    select string_agg(int8send(id), '')
    from sentidb_store.changes, unnest({}) as id where corpus_id = %s and change_no > %s
"""


@dataclass(frozen=True)
class Job:
    """The reviews of a segment that is to be built."""

    language: str
    review_ids: Numbers
    size: int


def plan_rebuild(connection: Connection, corpus_id: int) -> list[Job]:
    found = _reviews(connection, corpus_id, None)
    return [job for language, (ids, sizes) in found.items() for job in _split(language, ids, sizes)]


def plan_catch_up(
    connection: Connection, corpus_id: int, folder: Path, segments: list[Segment], since: int
) -> tuple[list[Segment], list[Job]]:
    """The segments to keep, with their deletions marked, and the ones to build."""
    added, removed = (
        numbers(fetch(connection, _CHANGED.format(column), corpus_id, since)[0][0] or b"", ">i8")
        for column in ("added", "removed")
    )
    segments = [_without(folder, segment, removed) for segment in segments]
    growth = {language: int(sizes.sum()) for language, (_, sizes) in _reviews(connection, corpus_id, added).items()}
    kept, wanted = [], [added]
    for segment in sorted(segments, key=lambda each: (not _is_worn(each), each.size)):
        size = growth.get(segment.language, 0)
        # Each small segment that stays is over twice the size of the next, so there are few.
        if _is_worn(segment) or segment.size <= min(2 * size, SEGMENT_SIZE // 3):
            reader = SegmentReader(folder, segment)
            wanted.append(np.unique(reader.column("review_id")[reader.live]))
            growth[segment.language] = size + segment.size * segment.live_documents // segment.documents
        else:
            kept.append(segment)
    found = _reviews(connection, corpus_id, np.concatenate(wanted))
    return kept, [job for language, (ids, sizes) in found.items() for job in _split(language, ids, sizes)]


def plan_purge(
    connection: Connection, corpus_id: int, folder: Path, segments: list[Segment]
) -> tuple[list[Segment], list[Job]]:
    """A deleted review's words stay in its segment until that is built again."""
    readers = (SegmentReader(folder, segment) for segment in segments if segment.deleted)
    wanted = [np.unique(reader.column("review_id")[reader.live]) for reader in readers]
    found = (each for ids in wanted for each in _reviews(connection, corpus_id, ids).items())
    jobs = [job for language, (ids, sizes) in found for job in _split(language, ids, sizes)]
    return [segment for segment in segments if not segment.deleted], jobs


def _reviews(connection: Connection, corpus_id: int, among: Numbers | None) -> dict[str, tuple[Numbers, Numbers]]:
    """For each analysed language, the ids and sizes of the reviews that still exist."""
    if among is None:
        rows = fetch(connection, _REVIEWS.format(""), corpus_id, corpus_id)
    else:
        # As text, a million ids need no Python object each for longer than a slice takes.
        slices = (",".join(map(str, part.tolist())) for part in np.array_split(among, len(among) // 10_000 + 1))
        query = _REVIEWS.format("and review_id = any(%s::bigint[])")
        rows = fetch(connection, query, corpus_id, "{" + ",".join(slices) + "}", corpus_id)
    return {language: (numbers(ids, ">i8"), numbers(sizes, ">i4")) for language, ids, sizes in rows}


def _split(language: str, review_ids: Numbers, sizes: Numbers) -> list[Job]:
    """Equal parts, so that workers finish together and no part is small."""
    order = np.argsort(review_ids)
    review_ids, ends = review_ids[order], np.cumsum(sizes[order])
    parts = max(-(-ends[-1] // SEGMENT_SIZE), 1 + (ends[-1] > SEGMENT_SIZE // 3))
    cuts = np.flatnonzero(np.diff((ends - 1) * parts // ends[-1])) + 1
    return [
        Job(language, ids, int(part.sum()))
        for ids, part in zip(np.split(review_ids, cuts), np.split(sizes[order], cuts), strict=True)
    ]


def _without(folder: Path, segment: Segment, review_ids: Numbers) -> Segment:
    review_ids = review_ids[(review_ids >= segment.first_review) & (review_ids <= segment.last_review)]
    if not len(review_ids):
        return segment
    reader = SegmentReader(folder, segment)
    dead = ~reader.live | np.isin(reader.column("review_id"), review_ids)
    edges = np.flatnonzero(np.diff(dead, prepend=False, append=False))
    return replace(segment, deleted=edges.reshape(-1, 2).tolist())


def _is_worn(segment: Segment) -> bool:
    return segment.live_documents < (1 - MOST_DELETED) * segment.documents
