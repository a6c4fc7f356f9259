"""JSON Lines, and JSON documents read as a stream."""

import ast
import json
import re
from collections.abc import Iterator
from typing import IO, Any

import orjson

from sentidb.dumps import limits
from sentidb.dumps.columns.names import rank
from sentidb.dumps.rows import TOO_DEEP, Fields, Row, plain, set_aside
from sentidb.dumps.unpacking.sources import Source
from sentidb.errors import SentidbError

_REVIEW_LISTS = frozenset(
    spelling
    for name in (
        "reviews",
        "bewertungen",
        "rezensionen",
        "customerReviews",
        "customer_reviews",
        "userReviews",
    )
    for spelling in (name, name.capitalize(), name.upper())
)
_WRAPPERS = frozenset({"data", "results", "result", "items", "records", "rows", "feed", "entry", "response"})
_SKIPPED = re.compile(r"(?:[\s,\ufeff]+|(?://|```)[^\n]*\n?)*")
_DECODER = json.JSONDecoder(strict=False)
_CHUNK = 2**18


def json_format(head: str) -> str | None:
    """ "JSON Lines", "JSON", or None for a text that is neither."""
    start = _SKIPPED.match(head)
    body = head[start.end() if start else 0 :]
    if re.match(r"\[\s*(\{|\]\s*$|\[\s*[\[{]|\"[^\n]*\"\s*(,|\]\s*$)|$)", body):
        return "JSON"
    lines = [line.strip() for line in re.split(r"[\r\n]+", body, maxsplit=20)[:20] if line.strip()]
    whole = sum(bool(re.match(r"\{\s*u?[\"'].*\},?$", line)) for line in lines)
    if re.match(r"\{\s*[\"}]", body):
        indented = re.search(r"\n[ \t]+\S", body[:2000]) and not lines[0].endswith("}")
        return "JSON Lines" if len(lines) > 1 and whole and not indented else "JSON"
    return "JSON Lines" if whole * 2 > len(lines) else None


def _rows(line: int, value: Any) -> Iterator[Row]:
    """A value's rows: itself or, for a product with its list of reviews, each of those."""
    if not isinstance(value, dict):
        if value is not None:
            yield set_aside(line, "it is not a JSON object", value)
        return
    for key in sorted(_REVIEW_LISTS.intersection(value)):
        reviews = value[key]
        if isinstance(reviews, list) and reviews and isinstance(reviews[0], dict | str):
            product = _product(value)
            for review in reviews:
                yield _with_product(line, {"text": review} if isinstance(review, str) else review, product)
            return
    yield line, value


def _product(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if not isinstance(value, list)}


def _with_product(line: int, review: Any, product: Fields) -> Row:
    if not isinstance(review, dict):
        return set_aside(line, "it is not a JSON object", review)
    return line, {"product": product} | review if product else review


def read_json_lines(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), 1):
        try:
            value = orjson.loads(line)
            if line.count("[") + line.count("{") > limits.NESTING:
                value = plain(value)
        except (orjson.JSONDecodeError, RecursionError):
            if not _SKIPPED.fullmatch(line):
                yield from _lenient_rows(number, line)
            continue
        if type(value) is not dict or not _REVIEW_LISTS.isdisjoint(value):
            yield from _rows(number, value)
        elif float in map(type, value.values()) and any(map(_is_rounded, value.values())):
            yield from _lenient_rows(number, line)
        else:
            yield number, value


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
        yield set_aside(number, f"it is not valid JSON: {getattr(error, 'msg', error)}", line)
    else:
        yield from _rows(number, value)


class _Scanner:
    """Steps through a JSON document, holding one value at a time."""

    def __init__(self, source: Source, text: IO[str]) -> None:
        self._source, self._text = source, text
        self._buffer, self._at = "", 0
        self.line = 1

    def _more(self) -> bool:
        rest = self._buffer[self._at :]
        if len(rest) > limits.ROW_CHARACTERS:
            raise self._source.too_long(self.line)
        chunk = self._text.read(max(_CHUNK, len(rest)))
        self._buffer, self._at = rest + chunk, 0
        return bool(chunk)

    def _move(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def peek(self) -> str:
        """The next character that is no space or comma. Empty at the end."""
        while True:
            found = _SKIPPED.match(self._buffer, self._at)
            end = found.end() if found else self._at
            if end < len(self._buffer):
                self._move(end)
                return self._buffer[end]
            if not self._more():
                return ""

    def step(self, expected: str) -> bool:
        found = self.peek()
        if not found:
            raise self.invalid("it ends too early")
        self._at += found == expected
        return found == expected

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
                if end < len(self._buffer):
                    self._move(end)
                    return plain(value)
                if not self._more():  # a number may go on in the next chunk
                    self._move(len(self._buffer))
                    return plain(value)
            except RecursionError:
                raise SentidbError(f"{self._source.name}, line {self.line}: {TOO_DEEP}.") from None
            except json.JSONDecodeError as error:
                lines = self._buffer.count("\n", self._at, error.pos)
                cut = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
                if not (cut and self._more()):
                    self.line += lines
                    raise self.invalid(error.msg.removesuffix(" at")) from None
            except ValueError as error:
                raise self.invalid("a number is too long") from error

    def invalid(self, cause: str) -> SentidbError:
        return SentidbError(f"{self._source.name}, line {self.line}, is not valid JSON: {cause}.")


class JsonDocument:
    """An array of reviews, an object around one, or objects one after another."""

    def __init__(self, source: Source) -> None:
        self._source = source
        # What stands beside a list of reviews describes their product, and may come after the list.
        self._products: dict[int, Fields] = {}
        # A review may have a list of its own under a key such as "data".
        self._whole: set[int] = set()
        with source.text() as text:
            scanner = _Scanner(source, text)
            if scanner.peek() == "{":
                for _ in self._document(scanner):
                    pass

    def __call__(self) -> Iterator[Row]:
        with self._source.text() as text:
            yield from self._document(_Scanner(self._source, text))

    def _document(self, scanner: _Scanner) -> Iterator[Row]:
        count = 0
        while first := scanner.peek():
            count += 1
            if first not in "[{":
                raise scanner.invalid("an array or an object is expected")
            if first == "[":
                yield from self._array(scanner, {})
            elif count in self._whole:
                yield scanner.line, scanner.value()
            else:
                yield from self._object(scanner, count, 0)

    def _array(self, scanner: _Scanner, product: Fields) -> Iterator[Row]:
        scanner.step("[")
        while not scanner.step("]"):
            line, value = scanner.line, scanner.value()
            if product:
                yield _with_product(line, value, product)
            else:
                yield from _rows(line, {"text": value} if isinstance(value, str) else value)

    def _object(self, scanner: _Scanner, count: int, depth: int) -> Iterator[Row]:
        line, fields, lists = scanner.line, {}, set()
        scanner.step("{")
        while not scanner.step("}"):
            key = str(scanner.value())
            if not scanner.step(":"):
                raise scanner.invalid("a colon is expected")
            wraps = key in _REVIEW_LISTS or key.lower() in _WRAPPERS
            if wraps and scanner.peek() == "[":
                lists.add(key)
                yield from self._array(scanner, self._products.get(count, {}) if key in _REVIEW_LISTS else {})
            elif wraps and scanner.peek() == "{" and depth < 3:
                lists.add(key)
                yield from self._object(scanner, count, depth + 1)
            else:
                fields[key] = scanner.value()
        if not lists:
            yield from _unwrapped(line, fields)
        elif not _REVIEW_LISTS.isdisjoint(lists):
            self._products[count] = _product(fields)
        elif depth == 0 and _has_text(fields):
            self._whole.add(count)


def _has_text(fields: Fields) -> bool:
    """A "message" beside a list of results is the server's."""
    texts = (key for key, value in fields.items() if isinstance(value, str) and key != "message")
    return any(rank(key, "text") in (0, 1) for key in texts)


def _unwrapped(line: int, fields: Fields) -> Iterator[Row]:
    """The rows of an object whose keys do not say where its reviews are."""
    values = list(fields.values())
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for value in values for key in value):  # as pandas writes, column by column
            for index in dict.fromkeys(key for value in values for key in value):
                yield line, {name: column.get(index) for name, column in fields.items()}
        else:
            yield from ((line, {"id": key} | value) for key, value in fields.items())
        return
    lists = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    if lists and not _has_text(fields):
        for value in lists:
            for review in value:
                yield from _rows(line, review)
    elif values and all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        yield from ((line, dict(zip(fields, cells, strict=True))) for cells in zip(*values, strict=True))
    else:
        yield line, fields
