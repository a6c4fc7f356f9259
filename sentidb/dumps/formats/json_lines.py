"""JSON Lines, and how to tell them from a JSON document."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from sentidb.dumps import limits
from sentidb.dumps.formats.json_events import begins_document
from sentidb.dumps.formats.outline import Event, outline, places_of_reviews
from sentidb.dumps.formats.trees import Tree, events_of
from sentidb.dumps.records import SetAside
from sentidb.dumps.rows import TOO_DEEP, Row, plain, set_aside
from sentidb.dumps.unpacking.sources import Source

_SKIPPED = re.compile(r"(?:[\s,\ufeff]+|(?://|```)[^\n]*\n?)*+")
_ARRAY = re.compile(r"""\[[\s\[]*\{|\[\s*(\]\s*$|\[\s*[\[\]]|"[^\n]*"\s*(,|\]\s*$)|$)""")
_WHOLE_OBJECT = re.compile(r"""\{\s*u?["'].*\},?$""")
_DECODER = json.JSONDecoder(strict=False)
_OUTLINED_LINES = 300


def json_format(head: str) -> str | None:
    """ "JSON Lines", "JSON", or None for a text that is neither."""
    start = _SKIPPED.match(head)
    body = head[start.end() if start else 0 :]
    if _ARRAY.match(body):
        return "JSON"
    lines = [line.strip() for line in re.split(r"[\r\n]+", body, maxsplit=20)[:20] if line.strip()]
    whole = sum(bool(_WHOLE_OBJECT.match(line)) for line in lines)
    if re.match(r'\{\s*["}]', body):
        return "JSON Lines" if len(lines) > 1 and whole and not begins_document(lines[0]) else "JSON"
    return "JSON Lines" if whole * 2 > len(lines) else None


def open_json_lines(source: Source, scratch: Path) -> Callable[[], Iterator[Row]]:
    """A line is a review, or else a page or a product that has some."""
    first = outline(source.name, _events(islice(read_json_lines(source), _OUTLINED_LINES)), keys_vary=True)
    first.repeats = True
    if places_of_reviews(first) == {first}:
        return partial(read_json_lines, source)
    tree = Tree(source, lambda: _events(read_json_lines(source)), scratch)
    broken = [row for row in read_json_lines(source) if isinstance(row, SetAside)]
    return lambda: chain(broken, tree())


def _events(rows: Iterator[Row]) -> Iterator[Event]:
    return chain.from_iterable(events_of(*row) for row in rows if not isinstance(row, SetAside))


def read_json_lines(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), 1):
        try:
            value = orjson.loads(line)
            if ("[" in line or line.find("{", 1) > 0) and line.count("[") + line.count("{") > limits.NESTING:
                value = plain(value)
        except (orjson.JSONDecodeError, RecursionError):
            if not _SKIPPED.fullmatch(line):
                yield from _lenient_rows(number, line)
            continue
        if type(value) is not dict:
            yield from _rows(number, value)
        elif float in map(type, value.values()) and any(map(_is_rounded, value.values())):
            yield from _lenient_rows(number, line)
        else:
            yield number, value


def _rows(line: int, value: Any) -> Iterator[Row]:
    if value is not None:
        yield (line, value) if isinstance(value, dict) else set_aside(line, "it is not a JSON object", value)


def _is_rounded(value: Any) -> bool:
    """orjson reads an id of more than 64 bits as a float."""
    return type(value) is float and abs(value) >= 2**63


def _lenient_rows(number: int, line: str) -> Iterator[Row]:
    """Python writes NaN and lone surrogates into JSON. Older Amazon and Steam dumps are Python literals."""
    text = re.sub(r",\s*\}$", "}", line.strip(" \t\r\n,\ufeff"))
    try:
        is_literal = text.startswith(("{'", "{u'")) and len(text) <= 2 * limits.REVIEW_CHARACTERS
        value = plain(ast.literal_eval(text) if is_literal else _DECODER.decode(text))
    except (RecursionError, MemoryError):
        yield set_aside(number, TOO_DEEP, line)
    except (ValueError, SyntaxError, TypeError) as error:
        yield set_aside(number, f"it is not valid JSON: {getattr(error, 'msg', 'a value cannot be read')}", line)
    else:
        yield from _rows(number, value)
