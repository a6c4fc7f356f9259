"""The reviews that a load can meet again: those stored, as changed by the rows that it has planned so far.

Only those that the current rows resemble are in memory. Planned changes wait in a temporary SQLite database.
"""

import pickle
import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, NamedTuple
from weakref import WeakValueDictionary

import orjson

from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.values.authors import is_named, read_name
from sentidb.ingest.matching.identity import cell_of, swapped
from sentidb.ingest.rows import ReviewRow, read_rows
from sentidb.store.database import Connection

Key = int | str  # a text's key, or an id from a file

_CROWD = 16
_LOOSE_CANDIDATES = 64
# "+ 0" keeps the planner from scanning a corpus that its statistics take for tiny.
_STORED = """(
    select * from sentidb_store.reviews
    where corpus_id + 0 = %s and (
        text_key = any(array(select json_array_elements_text(%s::json)::bigint))
        or external_id = any(array(select json_array_elements_text(%s::json)))
    )
)"""
_SCHEMA = """
    pragma journal_mode = off;
    create table planned (first_id integer primary key, file integer, text_key integer, external_id text, known blob);
    create index planned_text on planned (text_key);
    create index planned_id on planned (external_id) where external_id is not null;
    create table texts (first_id integer primary key, text text);
    create table set_aside (file integer, line integer, reason text, raw text);
"""


class Credit(NamedTuple):
    """The rows that count as loaded once a review is written."""

    file: int  # its place in the command
    fate: Literal["added", "replaced", "updated", "corrected"]
    rows: int


@dataclass(eq=False, slots=True, weakref_slot=True)
class Known:
    first_id: int  # stays through all replacements
    text_key: int
    source_id: int
    review: Review  # without its text
    stored: ReviewRow | None
    credit: Credit | None = None  # None while it is as stored

    def __reduce__(self) -> tuple[Any, ...]:
        return Known, (self.first_id, self.text_key, self.source_id, self.review, self.stored, self.credit)

    @property
    def keys(self) -> tuple[Key, ...]:
        return (self.text_key, self.review.external_id) if self.review.external_id else (self.text_key,)


class _Crowd:
    """Many reviews that share a text such as "Good", or an id such as 1, filed so that a row need not meet all."""

    def __init__(self, members: Iterable[Known], author_columns: list[str]) -> None:
        self._author_columns = author_columns
        self._filed: dict[Hashable, list[Known]] = defaultdict(list)
        self._unclaimed: dict[Hashable, list[Known]] = {}
        for known in members:
            self.add(known)

    def add(self, known: Known) -> None:
        review = known.review
        day = review.posted_at and review.posted_at.toordinal()
        for mark in (*self._own_marks(review, known.text_key), self._content(review), ("day", day), "all"):
            self._filed[mark].append(known)

    def forget_claims(self) -> None:
        self._unclaimed.clear()

    def near(self, row: Review, key: int, claimed: set[int]) -> Iterator[Known]:
        for mark in self._own_marks(row, key):
            yield from self._filed.get(mark, ())[-_LOOSE_CANDIDATES:]
        marks: list[Hashable] = [self._content(row)]
        if row.posted_at and not row.date_blur:
            days = (row.posted_at, swapped(row.posted_at), row.posted_at - timedelta(1), row.posted_at + timedelta(1))
            marks += [("day", day) for day in dict.fromkeys([*(day.toordinal() for day in days), None])]
        else:
            marks.append("all")
        for mark in marks:
            if mark not in self._unclaimed:
                self._unclaimed[mark] = self._filed.get(mark, [])[::-1]
            waiting = self._unclaimed[mark]
            nearest = [known for known in waiting[-_LOOSE_CANDIDATES:] if known.first_id not in claimed]
            while waiting and not nearest:
                del waiting[-_LOOSE_CANDIDATES:]
                nearest = [known for known in waiting[-_LOOSE_CANDIDATES:] if known.first_id not in claimed]
            waiting[-_LOOSE_CANDIDATES:] = nearest
            yield from reversed(nearest)

    def _own_marks(self, review: Review, key: int) -> list[Hashable]:
        names = {review.author, *(read_name(cell_of(review.metadata, name)) for name in self._author_columns)}
        marks: list[Hashable] = [("id", review.external_id, key)] if review.external_id else []
        return marks + [("name", name) for name in names if is_named(name)]

    @staticmethod
    def _content(review: Review) -> Hashable:
        return review.posted_at, review.item, review.title, review.rating, review.author


class KnownReviews:
    """`fetch` the keys of some rows, look at their `candidates`, `save` changes, and `release` them again."""

    def __init__(self, connection: Connection, corpus_id: int, author_columns: list[str]) -> None:
        self._connection, self._corpus_id, self._author_columns = connection, corpus_id, author_columns
        self._any_stored = bool(
            connection.execute("select from sentidb_store.reviews where corpus_id = %s limit 1", [corpus_id]).rowcount
        )
        self._disk = sqlite3.connect("")
        self._disk.executescript(_SCHEMA)
        self._groups: dict[Key, list[Known]] = {}
        self._crowds: dict[Key, _Crowd] = {}
        self._in_memory: WeakValueDictionary[int, Known] = WeakValueDictionary()
        self._unsaved: dict[Known, str] = {}
        self._planned: set[int] = set()  # of those that are stored

    def close(self) -> None:
        self._disk.close()

    def fetch(self, keys: Iterable[Key]) -> None:
        wanted: dict[Key, list[Known]] = {key: [] for key in keys if key not in self._groups}
        if not wanted:
            return
        self._flush()
        texts, ids = (orjson.dumps([key for key in wanted if type(key) is kind]).decode() for kind in (int, str))
        found = {}
        if self._any_stored:
            for row in read_rows(self._connection, _STORED, [self._corpus_id, texts, ids], texts=False):
                if row.first_id not in self._planned:
                    found[row.first_id] = Known(row.first_id, row.text_key, row.source_id, row.review, row)
        planned = self._disk.execute(
            "select first_id, known from planned where text_key in (select value from json_each(?))"
            " or external_id in (select value from json_each(?))",
            [texts, ids],
        )
        found |= {first_id: pickle.loads(packed) for first_id, packed in planned}
        for first_id in sorted(found):
            known = self._in_memory.setdefault(first_id, found[first_id])
            for key in known.keys:
                if key in wanted:
                    wanted[key].append(known)
        self._groups |= wanted

    def group(self, key: Key) -> list[Known]:
        if key not in self._groups:
            self.fetch([key])
        return self._groups[key]

    def candidates(self, key: Key, row: Review, text_key: int, claimed: set[int]) -> Iterable[Known]:
        """Those with the key that the row may be. Some may since have lost the key."""
        group = self._groups[key]
        if len(group) < _CROWD:
            return group
        if key not in self._crowds:
            self._crowds[key] = _Crowd(group, self._author_columns)
        return self._crowds[key].near(row, text_key, claimed)

    def save(self, known: Known, text: str, old_keys: tuple[Key, ...] = ()) -> None:
        self._unsaved[known] = text
        self._in_memory[known.first_id] = known
        if known.stored:
            self._planned.add(known.first_id)
        for key in known.keys:
            if key in self._groups and key not in old_keys:
                self._groups[key].append(known)
            if key in self._crowds:
                self._crowds[key].add(known)

    def set_aside(self, file: int, row: SetAside) -> None:
        self._disk.execute("insert into set_aside values (?, ?, ?, ?)", (file, *row))

    def release(self, *, end_of_file: bool) -> None:
        self._flush()
        self._groups = {key: self._groups[key] for key in self._crowds}
        for crowd in self._crowds.values() if end_of_file else ():
            crowd.forget_claims()

    def _flush(self) -> None:
        self._disk.executemany(
            "replace into planned values (?, ?, ?, ?, ?)",
            (
                (each.first_id, each.credit and each.credit.file, each.text_key, each.review.external_id, packed)
                for each, packed in zip(self._unsaved, map(pickle.dumps, self._unsaved), strict=True)
            ),
        )
        self._disk.executemany(
            "replace into texts values (?, ?)", ((known.first_id, text) for known, text in self._unsaved.items())
        )
        self._unsaved.clear()

    def planned(self, file: int) -> Iterator[Known | SetAside]:
        """What is to be written for a file, with its text."""
        self._disk.execute("create index if not exists planned_file on planned (file)")
        self._disk.execute("create index if not exists set_aside_file on set_aside (file)")
        rows = self._disk.execute("select line, reason, raw from set_aside where file = ?", [file])
        yield from (SetAside(*row) for row in rows)
        query = "select known, text from planned join texts using (first_id) where file = ? order by first_id"
        for packed, text in self._disk.execute(query, [file]):
            known = pickle.loads(packed)
            known.review.text = text
            yield known
