"""Ids of words and terms. PostgreSQL assigns them, and they never change."""

import hashlib
from collections.abc import Sequence
from typing import Any

from sentidb.store.database import Connection

Word = tuple[str, str, str]  # language, lemma, pos
WordForm = tuple[int, str, str]  # word_id, form, tag

_FIND = "select key, {id} from sentidb_store.{table} where key = any(%b)"
# Writers insert in the same order, so they wait for each other but never deadlock.
_ADD = """
    insert into sentidb_store.{table} (key, {columns})
    select * from unnest(%b::bytea[], %b::{first_type}[], %b::text[], %b::text[]) order by 1
    on conflict (key) do nothing
    returning key, {id}
"""
_WORDS = {"table": "words", "id": "word_id", "columns": "language, lemma, pos", "first_type": "text"}
_TERMS = {"table": "terms", "id": "term_id", "columns": "word_id, form, tag", "first_type": "integer"}


def find_words(connection: Connection, words: Sequence[Word]) -> list[int | None]:
    """Each word's id, or None for one never seen. Writes nothing."""
    keys = [_key(word) for word in words]
    found = _find(connection, _WORDS, keys)
    return [found.get(key) for key in keys]


def word_ids(connection: Connection, words: Sequence[Word]) -> list[int]:
    """Each word's id, adding the new ones. Call it outside a transaction, so that no writer waits long."""
    return _ids(connection, _WORDS, words)


def term_ids(connection: Connection, terms: Sequence[WordForm]) -> list[int]:
    return _ids(connection, _TERMS, terms)


def _key(entry: tuple[Any, str, str]) -> bytes:
    """A long token does not fit a B-tree, but its hash does."""
    return hashlib.blake2b(f"{entry[0]}\0{entry[1]}\0{entry[2]}".encode(), digest_size=16).digest()


def _find(connection: Connection, names: dict[str, str], keys: list[bytes]) -> dict[bytes, int]:
    if not keys:
        return {}
    # A prepared plan made while the table was small would go on scanning all of it.
    return dict(connection.execute(_FIND.format(**names), [keys], binary=True, prepare=False).fetchall())


def _ids(connection: Connection, names: dict[str, str], entries: Sequence[tuple[Any, str, str]]) -> list[int]:
    keys = [_key(entry) for entry in entries]
    found = _find(connection, names, keys)
    new = {key: entry for key, entry in zip(keys, entries, strict=True) if key not in found}
    if new:
        columns = [list(new), *map(list, zip(*new.values(), strict=True))]
        found.update(connection.execute(_ADD.format(**names), columns, binary=True).fetchall())
        found.update(_find(connection, names, [key for key in new if key not in found]))
    return [found[key] for key in keys]
