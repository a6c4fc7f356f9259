"""Ids of words and terms. PostgreSQL assigns them, and they never change."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

import orjson

from sentidb.store.database import Connection

Word = tuple[str, str, str]  # language, lemma, pos
WordForm = tuple[int, str, str]  # word_id, form, tag

# Lists travel as JSON, which orjson writes many times faster than the driver writes arrays.
_FIND = """
    select key, {id} from sentidb_store.{table}
    where key = any(array(select json_array_elements_text(%s::json)::bigint))
"""
# Writers insert in the same order, so they wait for each other but never deadlock.
_ADD = """
    insert into sentidb_store.{table} (key, {columns})
    select key::bigint, first::{first_type}, second, third
    from rows from (
        json_array_elements_text(%s::json), json_array_elements_text(%s::json),
        json_array_elements_text(%s::json), json_array_elements_text(%s::json)
    ) as given (key, first, second, third)
    order by 1
    on conflict (key) do nothing
    returning key, {id}
"""
_WORDS = {"table": "words", "id": "word_id", "columns": "language, lemma, pos", "first_type": "text"}
_TERMS = {"table": "terms", "id": "term_id", "columns": "word_id, form, tag", "first_type": "integer"}


def find_words(connection: Connection, words: Sequence[Word]) -> list[int | None]:
    """Each word's id, or None for one never seen. Writes nothing."""
    keys = _keys(words)
    return list(map(_find(connection, _WORDS, keys).get, keys))


def word_ids(connection: Connection, words: Sequence[Word]) -> list[int]:
    """Each word's id, adding the new ones. Call it outside a transaction, so that no writer waits long."""
    return _ids(connection, _WORDS, words)


def term_ids(connection: Connection, terms: Sequence[WordForm]) -> list[int]:
    return _ids(connection, _TERMS, terms)


def _keys(entries: Sequence[tuple[Any, str, str]]) -> list[int]:
    """A long token does not fit a B-tree, but its hash does.

    Among ten million entries, the chance that any two share a key is three in a million.
    """
    return [
        int.from_bytes(blake2b(f"{first}\0{second}\0{third}".encode(), digest_size=8).digest(), signed=True)
        for first, second, third in entries
    ]


def _run(connection: Connection, statement: str, columns: Iterable[Sequence[Any]]) -> dict[int, int]:
    values = [orjson.dumps(column).decode() for column in columns]
    # A prepared plan made while the table was small would go on scanning all of it.
    return dict(connection.execute(statement, values, binary=True, prepare=False).fetchall())


def _find(connection: Connection, names: dict[str, str], keys: list[int]) -> dict[int, int]:
    return _run(connection, _FIND.format(**names), [keys]) if keys else {}


def _ids(connection: Connection, names: dict[str, str], entries: Sequence[tuple[Any, str, str]]) -> list[int]:
    keys = _keys(entries)
    found = _find(connection, names, keys)
    new = {key: entry for key, entry in zip(keys, entries, strict=True) if key not in found}
    if new:
        found |= _run(connection, _ADD.format(**names), [list(new), *zip(*new.values(), strict=True)])
        found |= _find(connection, names, [key for key in new if key not in found])
    return [found[key] for key in keys]
