"""Ids of words and terms. PostgreSQL assigns them, and they last while anything uses them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson

from sentidb.store.database import Connection
from sentidb.store.locks import Lock

Word = tuple[str, str, str]  # language, lemma, pos
WordForm = tuple[int, str, str]  # word_id, form, tag
Wording = tuple[int, int, int, int, bool, str]  # expression_id, word_id, turn, hundredths, predicative, language

# Lists travel as JSON, which orjson writes many times faster than the driver writes arrays.
_FIND = """
    select key, {id} from sentidb_store.{table}
    where key = any(array(select json_array_elements_text(%s::json)::bigint))
"""
# Writers insert in the same order, so they wait for each other but never deadlock.
_ADD = """
    insert into sentidb_store.{table} (key, {columns})
    select key::bigint, {values} from rows from ({lists}) as given (key, {columns})
    order by 1
    on conflict (key) do nothing
    returning key, {id}
"""


class _Statements(NamedTuple):
    find: str
    add: str


def _statements(table: str, id: str, **types: str) -> _Statements:
    parts = {
        "table": table,
        "id": id,
        "columns": ", ".join(types),
        "values": ", ".join(f"{column}::{kind}" for column, kind in types.items()),
        "lists": ", ".join(["json_array_elements_text(%s::json)"] * (1 + len(types))),
    }
    return _Statements(_FIND.format(**parts), _ADD.format(**parts))


_WORDS = _statements("words", "word_id", language="text", lemma="text", pos="text")
_TERMS = _statements("terms", "term_id", word_id="int", form="text", tag="text")
_NAMES = _statements("opinion_names", "name_id", name="text", head="text")
_WORDINGS = _statements(
    "wordings",
    "wording_id",
    expression_id="int",
    word_id="int",
    turn="int",
    hundredths="int",
    predicative="bool",
    language="text",
)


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
    return [
        int.from_bytes(blake2b((joined % entry).encode(), digest_size=8).digest(), signed=True) for entry in entries
    ]


def _run(connection: Connection, statement: str, columns: Iterable[Sequence[Any]]) -> dict[int, int]:
    values = [orjson.dumps(column).decode() for column in columns]
    # A prepared plan made while the table was small would go on scanning all of it.
    return dict(connection.execute(statement, values, binary=True, prepare=False).fetchall())


def _find(connection: Connection, table: _Statements, keys: list[int]) -> dict[int, int]:
    return _run(connection, table.find, [keys]) if keys else {}


def _ids(connection: Connection, table: _Statements, entries: Sequence[tuple[Any, ...]]) -> list[int]:
    keys = _keys(entries)
    found = _find(connection, table, keys)
    new = {key: entry for key, entry in zip(keys, entries, strict=True) if key not in found}
    if new:
        found |= _run(connection, table.add, [list(new), *zip(*new.values(), strict=True)])
        found |= _find(connection, table, [key for key in new if key not in found])
    return [found[key] for key in keys]
