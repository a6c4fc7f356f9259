"""Rows in PostgreSQL's binary COPY format, made from whole columns."""

import struct
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentidb.labels import SIGNS
from sentidb.store.database import Connection
from sentidb.text.arrays import sorted_distinct

NULL = struct.pack(">i", -1)
SIGN_FIELDS = {None: NULL} | {label: struct.pack(">ih", 2, sign) for label, sign in SIGNS.items()}
_OPENING = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_CLOSING = struct.pack(">h", -1)
_TYPE_OIDS = {2: 21, 4: 23, 8: 20}  # smallint, integer and bigint, by size


def array_fields(values: NDArray[np.signedinteger], bounds: NDArray[np.int64]) -> list[bytes]:
    """One array field for each slice of `values`, and null for an empty one."""
    size = values.itemsize
    elements = np.empty(len(values), dtype=[("length", ">i4"), ("value", f">i{size}")])
    elements["length"], elements["value"] = size, values
    data, step = elements.tobytes(), elements.itemsize
    # The field's length, then: dimensions, has nulls, element type, elements, first index.
    headers = {
        count * step: struct.pack(">6i", 20 + count * step, 1, 0, _TYPE_OIDS[size], count, 1)
        for count in sorted_distinct(np.diff(bounds)).tolist()
    } | {0: NULL}
    offsets = (bounds * step).tolist()
    return [headers[end - start] + data[start:end] for start, end in pairwise(offsets)]


def text_field(text: str) -> bytes:
    data = text.encode()
    return struct.pack(">i", len(data)) + data


def framed(fields: Iterable[bytes]) -> bytes:
    return b"".join([_OPENING, *fields, _CLOSING])


def copy_in(connection: Connection, statement: str, rows: bytes) -> None:
    """Write what `framed` gave."""
    with connection.cursor().copy(statement) as copy:
        copy.write(rows)
