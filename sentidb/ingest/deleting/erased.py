"""Keeps erased authors from coming back with the next export. Only hashes of their names and texts are stored."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.values.authors import is_named, read_name
from sentidb.ingest.matching.identity import cell_of, fingerprint, is_distinctive, text_key
from sentidb.store.database import Connection

ERASED = "it was erased"


def name_key(name: str) -> int:
    return fingerprint("\0".join(["", *name.split()]))


def cells_in(raw: str) -> Iterator[str]:
    """All that may be a cell of a row that was set aside, which may be broken in any format."""
    for quoted in re.findall(r'"(?:[^"\\]|\\.)*+"', raw):
        with suppress(ValueError):
            yield read_name(json.loads(quoted, strict=False).encode(errors="replace").decode()) or ""
    for piece in re.split(r"""[,;\t|\r\n{}\[\]<>]|: |(?<=["']):""", raw):
        yield read_name(piece.strip(" \"'")) or ""


def remember_erased(connection: Connection, corpus_id: int, keys: Iterable[int]) -> None:
    connection.execute(
        "insert into sentidb_store.erased select %s, unnest(%s::bigint[]) on conflict do nothing",
        [corpus_id, list(keys)],
    )


class ErasedAuthors:
    def __init__(self, connection: Connection, corpus_id: int, allowed: bool) -> None:
        self._connection, self._corpus_id = connection, corpus_id
        rows = connection.execute("select key from sentidb_store.erased where corpus_id = %s", [corpus_id])
        self.keys = {key for (key,) in rows}
        self.allowed = allowed and bool(self.keys)
        self._met: set[int] = set()

    def wrote(self, row: Review | SetAside, author_columns: list[str]) -> bool:
        """Whether the row must stay out."""
        if isinstance(row, SetAside):
            keys = {name_key(cell) for cell in cells_in(row.raw)}
        else:
            names = (row.author, *(read_name(cell_of(row.metadata, column)) for column in author_columns))
            keys = {name_key(name) for name in names if name}
            text = text_key(row)
            keys |= {key ^ text for key in keys}
            # An export may drop the name, or the column.
            if self.allowed or (is_distinctive(row) and not is_named(row.author)):
                keys.add(text)
        self._met |= keys & self.keys
        return not (self.allowed or self.keys.isdisjoint(keys))

    def forget_those_allowed(self) -> None:
        if self.allowed:
            # Other files may have rows that were kept out.
            self._connection.execute(
                "update sentidb_store.sources set rows_loaded = null where corpus_id = %s", [self._corpus_id]
            )
            self._connection.execute(
                "delete from sentidb_store.erased where corpus_id = %s and key = any(%s::bigint[])",
                [self._corpus_id, list(self._met)],
            )
