"""Which reviews are the same."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, Literal, NamedTuple

import orjson

from sentidb.dumps.records import Review, SetAside


class Keyed(NamedTuple):
    review: Review
    key: bytes  # its id where a column was named for that, else `content_key`
    content_key: bytes


class Repeat(NamedTuple):
    """Rows that the same file makes needless."""

    rows: int
    outcome: Literal["present", "replaced"]


def identify(rows: Iterable[Review | SetAside], by_id: bool) -> Iterator[Keyed | Repeat | SetAside]:
    """Key the reviews of one file, so that no key comes twice. With `by_id` it reads `rows` twice."""
    # An unnamed SQLite database spills to a temporary file, which keeps memory level.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("create table seen (key blob primary key, times integer) without rowid")

        def tally(key: bytes, step: int) -> int:
            statement = "insert into seen values (?, ?) on conflict do update set times = times + ? returning times"
            return int(seen.execute(statement, (key, step, step)).fetchone()[0])

        for row in rows if by_id else ():
            if isinstance(row, Review) and row.external_id:
                tally(_hash(row.external_id), 1)
        for row in rows:
            if isinstance(row, SetAside):
                yield row
                continue
            id_key = _hash(row.external_id) if by_id and row.external_id else None
            if id_key and tally(id_key, -1):
                yield Repeat(row.rows, "replaced")
                continue
            content = _content_hash(row)
            times = tally(content, 1)
            # Two people may both write "Great!", but one person's review counts once.
            content_key = content if row.author or times == 1 else _hash([content.hex(), times])
            if id_key or not row.author or times == 1:
                yield Keyed(row, id_key or content_key, content_key)
            else:
                yield Repeat(row.rows, "present")


def digest(review: Review) -> bytes:
    """Changes with anything that is stored."""
    return _hash(
        [
            review.title, review.text, review.rating, review.stars, review.label, review.language, review.item,
            review.author, review.posted_at, review.external_id, review.metadata, list(map(tuple, review.parts)),
        ]
    )  # fmt: skip


def _content_hash(review: Review) -> bytes:
    # Exports differ in line ends and padding.
    title, text = " ".join((review.title or "").split()), " ".join(review.text.split())
    moment = review.posted_at and review.posted_at.timestamp()
    verdict = review.label if review.stars is None else round(float(review.stars), 6)
    return _hash([review.item, review.author, moment, title, text, verdict, [part.label for part in review.parts]])


def _hash(value: Any) -> bytes:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).digest()[:16]
