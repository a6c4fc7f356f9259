"""A JSON document as a stream of events."""

import re
from collections.abc import Iterator

import ijson

from sentidb.dumps import limits
from sentidb.dumps.formats.outline import Event
from sentidb.dumps.unpacking.sources import Source
from sentidb.errors import SentidbError

_CHUNK = 2**18
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_UP_TO_LAST_STRING = re.compile(rf'(?:[^"]*+{_STRING})*+', re.DOTALL)
# What Python and people write into JSON, though it is none, and numbers too long for `int`.
_STRAY = (r"NaN", r"-?Infinity", r",(?=\s*+[\]}])", r"```\w*", "\ufeff", r"(?<![\d.eE+-])-?\d{300}[\d.eE+-]*")
_TOKEN = re.compile("|".join([_STRING, *_STRAY]), re.DOTALL)
# Searching for each alone is many times faster than for any of them.
_SUSPECTS = list(map(re.compile, ("NaN", "Infinity", *_STRAY[2:5], "[0-9][0-9]{299}", r"\\u[dD][89a-fA-F]", "\udcff")))
_SURROGATE = re.compile(r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..|[\ud800-\udfff]")
_ERRORS = (ijson.JSONError, ValueError, ArithmeticError)


def begins_document(line: str) -> bool:
    """Whether the line is valid JSON so far, and leaves its value open."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events)
    try:
        parser.send(_mended(line).encode() + b"\n")
    except _ERRORS:
        return False
    depth = sum(event.startswith("start") - event.startswith("end") for event, _ in events)
    try:
        parser.close()
    except _ERRORS:
        return depth > 0
    return False


def json_events(source: Source) -> Iterator[Event]:
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
    line = 1
    try:
        for piece in _pieces(source):
            parser.send(piece)
            for event, value in events:
                yield line, event, value
            events.clear()
            line += piece.endswith((b"\n", b"\r"))
        parser.close()
    except _ERRORS as error:
        said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        cause = (
            said.partition("\n")[0].rpartition("error: ")[2].rstrip(".").replace("premature EOF", "it ends too early")
        )
        raise SentidbError(f"{source.name}, line {line}, is not valid JSON: {cause}.") from None
    yield from ((line, event, value) for event, value in events)


def _pieces(source: Source) -> Iterator[bytes]:
    """Lines, or parts of a long one that end between two strings."""
    rest, line = "", 1
    with source.text() as text:
        while chunk := text.read(max(_CHUNK, len(rest))):
            rest += chunk
            whole = _UP_TO_LAST_STRING.match(rest)
            ready, rest = (rest[: whole.end()], rest[whole.end() :]) if whole else ("", rest)
            yield from _mended(ready).encode().splitlines(keepends=True)
            line += ready.count("\n")
            if len(rest) > limits.ROW_CHARACTERS:
                raise source.too_long(line)
    yield from _mended(rest).encode().splitlines(keepends=True)


def _mended(text: str) -> str:
    def mend(token: re.Match[str]) -> str:
        if token[0].startswith('"'):
            # As NUL, a lone surrogate is replaced and counted later.
            return _SURROGATE.sub(lambda found: found[1] or r"\u0000", token[0])
        if len(token[0]) >= 300:
            return f'"{token[0]}"'
        return "null" if token[0] in ("NaN", "Infinity", "-Infinity") else ""

    # An undecodable byte outside a string stays an error.
    return _TOKEN.sub(mend, text).replace("\udcff", "?") if any(each.search(text) for each in _SUSPECTS) else text
