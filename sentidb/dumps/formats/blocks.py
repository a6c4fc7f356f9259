"""Formats with one field a line: SNAP's `review/text: …` and TripAdvisor's `<Content>…`."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from sentidb.dumps import limits
from sentidb.dumps.rows import Fields, Row
from sentidb.dumps.unpacking.sources import Source

_SNAP_FIELD = re.compile(r"\ufeff?([a-z]+/[A-Za-z_]+): ?")
_TAGGED_FIELD = re.compile(r"\ufeff?<([A-Z][A-Za-z. /]{1,30})>")


def is_snap(head: str) -> bool:
    return bool(re.search(r"(^|[\r\n])review/text:", head) and re.search(r"[\r\n][a-z]+/\w+:.*\s+[a-z]+/\w+:", head))


def is_tagged(head: str) -> bool:
    return bool(re.search(r"(^|[\r\n])<Content>", head)) and "</Content>" not in head


def hotel_of(source: Source) -> str:
    """Each file holds one hotel's reviews, and only its name says which."""
    stem = PurePath(source.name).name.partition(".")[0]
    number = re.match(r"hotel_(\d+)", stem, re.IGNORECASE)
    return number[1] if number else stem


def read_snap(source: Source) -> Iterator[Row]:
    return _blocks(source, _SNAP_FIELD)


def read_tagged(source: Source) -> Iterator[Row]:
    hotel = hotel_of(source)
    for line, fields in _blocks(source, _TAGGED_FIELD):
        if "Overall Rating" in fields and "Content" not in fields:
            continue  # the hotel's own details, above its reviews
        if "Rating" in fields:
            overall, *aspects = fields["Rating"].split() or [""]
            fields["Rating"] = "" if overall in ("0", "-1") else overall
            fields["Aspect ratings"] = " ".join(aspects)
        yield line, {"Hotel": hotel} | fields


def _blocks(source: Source, field: re.Pattern[str]) -> Iterator[tuple[int, Fields]]:
    """A block ends where a field comes again, or follows an empty line. Other lines continue a field."""
    block: dict[str, list[str]] = {}
    value: list[str] = []
    start = size = 0
    after_gap = False
    for number, line in enumerate(source.lines(), 1):
        if found := field.match(line):
            if block and (found[1] in block or (after_gap and len(block) > 1)):
                yield start, _joined(block)
                block = {}
            if not block:
                start, size = number, 0
            value = block[found[1]] = [line[found.end() :]]
        elif block and not line.startswith("<img "):
            value.append(line)
        after_gap = line.isspace()
        size += len(line)
        if size > limits.ROW_CHARACTERS:
            raise source.too_long(start)
    if block:
        yield start, _joined(block)


def _joined(block: dict[str, list[str]]) -> Fields:
    for lines in block.values():
        while len(lines) > 1 and lines[-1].isspace():
            lines.pop()
    return {name: "".join(lines).rstrip("\r\n") for name, lines in block.items()}
