"""What every format is reduced to: numbered rows of JSON values."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date, time
from typing import Any, NamedTuple

from sentidb.dumps import limits
from sentidb.dumps.records import SetAside

Fields = dict[str, Any]
Row = tuple[int, Fields] | SetAside

TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep"
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Table(NamedTuple):
    """The rows of a file or sheet. Each call of `read` starts again, and yields dictionaries of its own."""

    name: str
    digest: str
    format: str
    read: Callable[[], Iterator[Row]]


def repair(text: str) -> tuple[str, int]:
    """Replace the characters that PostgreSQL refuses, and count them."""
    return _UNSTORABLE.subn("\ufffd", text)


def set_aside(line: int, reason: str, raw: Any) -> SetAside:
    text = raw.rstrip("\r\n") if isinstance(raw, str) else json.dumps(raw, ensure_ascii=False)
    return SetAside(line, repair(reason)[0], repair(text[: limits.SET_ASIDE_CHARACTERS])[0])


def plain(value: Any, depth: int = 0) -> Any:
    """A value of Python, NumPy, pandas or Arrow as a JSON value. Raises RecursionError past the limit."""
    if value is None or type(value) in (str, bool):
        return value
    if type(value) is int:
        return value if -(2**63) <= value < 2**64 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping | list | tuple):
        if depth >= limits.NESTING:
            raise RecursionError
        if isinstance(value, Mapping):
            return {str(key): plain(inner, depth + 1) for key, inner in value.items()}
        return [plain(inner, depth + 1) for inner in value]
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    return str(value)


def as_text(value: Any) -> str:
    """A JSON value as a table's cell would hold it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(inner, str) for inner in value):
        return "\n".join(value)
    return str(value) if type(value) is int else json.dumps(value, ensure_ascii=False)


def is_blank(fields: Fields) -> bool:
    return all(value is None or (isinstance(value, str) and not value.strip()) for value in fields.values())
