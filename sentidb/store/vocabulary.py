"""Ids of words and terms. PostgreSQL assigns them, and they last while anything uses them."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson

from sentidb.store.database import Connection
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

Word = tuple[str, str, str]  # language, lemma, pos
WordForm = tuple[int, str, str]  # word_id, form, tag
Wording = tuple[int, int, int, int, bool, str]  # expression_id, word_id, turn, hundredths, predicative, language

# Lists travel as JSON, which orjson writes many times faster than the driver writes arrays.
_FIND = """
    select key, {id} from sentidb_store.{name}
    where key = any(array(select json_array_elements_text(%s::json)::bigint))
"""
_LAST_OF_NEW_IDS = """
    select setval(sequence, nextval(sequence) + %s - 1)
    from pg_get_serial_sequence('sentidb_store.{name}', '{id}') as sequence
"""


class _Table(NamedTuple):
    name: str
    id: str
    types: dict[str, str]  # of an entry's columns


_WORDS = _Table("words", "word_id", {"language": "text", "lemma": "text", "pos": "text"})
_TERMS = _Table("terms", "term_id", {"word_id": "int4", "form": "text", "tag": "text"})
_NAMES = _Table("opinion_names", "name_id", {"name": "text", "head": "text"})
_WORDINGS = _Table(
    "wordings",
    "wording_id",
    {
        "expression_id": "int4", "word_id": "int4", "turn": "int2", "hundredths": "int2",
        "predicative": "bool", "language": "text",
    },
)  # fmt: skip
_TABLES = [_WORDS, _TERMS, _NAMES, _WORDINGS]


@contextmanager
def adding_words(connection: Connection) -> Iterator[None]:
    """Keeps erasures away from ids that nothing refers to yet. A corpus's writer does so already."""
    connection.execute("select pg_advisory_lock_shared(%s, 0)", [int(Lock.VOCABULARY)])
    try:
        yield
    finally:
        if not connection.closed:
            connection.execute("select pg_advisory_unlock_shared(%s, 0)", [int(Lock.VOCABULARY)])


def find_words(connection: Connection, words: Sequence[Word]) -> list[int | None]:
    """Each word's id, or None for one never seen. Writes nothing."""
    keys = _keys(words)
    return list(map(_find(connection, _WORDS, keys).get, keys))


def word_ids(connection: Connection, words: Sequence[Word]) -> list[int]:
    """Each word's id, adding the new ones. Call it outside a transaction, so that no writer waits long."""
    return _ids(connection, _WORDS, words)


def term_ids(connection: Connection, terms: Sequence[WordForm]) -> list[int]:
    return _ids(connection, _TERMS, terms)


def name_ids(connection: Connection, names: Sequence[str]) -> list[int]:
    """Of aspects and expressions."""
    return _ids(connection, _NAMES, [(name, name.rpartition(" ")[2]) for name in names])


def wording_ids(connection: Connection, wordings: Sequence[Wording]) -> list[int]:
    return _ids(connection, _WORDINGS, wordings)


def _keys(entries: Sequence[tuple[Any, ...]]) -> list[int]:
    """A long token does not fit a B-tree, but its hash does.

    Among ten million entries, the chance that any two share a key is three in a million.
    """
    joined = "\0".join(["%s"] * len(entries[0])) if entries else ""
    digests = [blake2b((joined % entry).encode(), digest_size=8).digest() for entry in entries]
    return list(struct.unpack(f">{len(entries)}q", b"".join(digests)))


def _find(connection: Connection, table: _Table, keys: list[int]) -> dict[int, int]:
    if not keys:
        return {}
    # A prepared plan made while the table was small would go on scanning all of it.
    statement, given = _FIND.format(**table._asdict()), orjson.dumps(keys).decode()
    return dict(connection.execute(statement, [given], binary=True, prepare=False).fetchall())


def _ids(connection: Connection, table: _Table, entries: Sequence[tuple[Any, ...]]) -> list[int]:
    keys = _keys(entries)
    found = _find(connection, table, keys)
    if new := {key: entry for key, entry in zip(keys, entries, strict=True) if key not in found}:
        # Writers take turns, so that they can use COPY, which costs half as much as an insert that may conflict.
        with connection.transaction():
            connection.execute("set transaction isolation level read committed")
            connection.execute("select pg_advisory_xact_lock(%s, %s)", [int(Lock.NEW_IDS), _TABLES.index(table)])
            found |= _find(connection, table, list(new))
            found |= _add(connection, table, {key: entry for key, entry in new.items() if key not in found})
    return list(map(found.__getitem__, keys))


def _add(connection: Connection, table: _Table, entries: dict[int, tuple[Any, ...]]) -> dict[int, int]:
    if not entries:
        return {}
    last = scalar(connection, _LAST_OF_NEW_IDS.format(**table._asdict()), [len(entries)])
    ids = range(last - len(entries) + 1, last + 1)
    statement = (
        f"copy sentidb_store.{table.name} ({table.id}, key, {', '.join(table.types)}) from stdin (format binary)"
    )
    with connection.cursor().copy(statement) as copy:
        copy.set_types(["int4", "int8", *table.types.values()])
        for row in zip(ids, entries, *zip(*entries.values(), strict=True), strict=True):
            copy.write_row(row)
    return dict(zip(entries, ids, strict=True))
