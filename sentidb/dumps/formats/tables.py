"""Tell a source's format from its content, and open it as tables."""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from sentidb.dumps import limits
from sentidb.dumps.formats import blocks
from sentidb.dumps.formats.delimited import dialect_that_suits, find_dialect, read_grid
from sentidb.dumps.formats.json_events import json_events
from sentidb.dumps.formats.json_lines import json_format, open_json_lines
from sentidb.dumps.formats.layout import SAMPLE_ROWS, GridRow, Layout, find_layout, named_rows
from sentidb.dumps.formats.parquet import read_parquet
from sentidb.dumps.formats.sheets import Grid, read_sheets
from sentidb.dumps.formats.trees import Tree
from sentidb.dumps.formats.xml_events import is_xml, xml_events
from sentidb.dumps.records import SetAside
from sentidb.dumps.rows import TOO_DEEP, Fields, Row, Table, as_text, is_blank, plain
from sentidb.dumps.unpacking.sources import Source, find_sources, spool
from sentidb.dumps.values.labels import POLARITIES
from sentidb.errors import SentidbError

_HEAD = 2**16
_DOCUMENT = re.compile(r"%PDF-|\s*<(\?xml|!doctype|html)|\{\\rtf", re.IGNORECASE)
_FASTTEXT = re.compile(r"__label__(\S+)\s+")


def open_tables(source: Source, sheet: str | None, given: Collection[str], scratch: Path) -> list[Table]:
    """`given` holds the column names that the user's flags mention, squashed."""
    if source.kind == "spreadsheet":
        return _sheet_tables(source, sheet, given, scratch)
    table = partial(Table, source.name, source.digest)
    if source.kind == "parquet":
        return [table("Parquet", partial(read_parquet, source))]
    if source.suffix == ".txt" and (label := POLARITIES.get(PurePath(source.name).parent.name.lower())):
        return [Table(source.name, _digest(source, label), "text", partial(_read_labelled, source, label))]
    head = _head(source)
    if (name := json_format(head)) == "JSON":
        return [table(name, Tree(source, partial(json_events, source), scratch))]
    if name:
        return [table(name, open_json_lines(source, scratch))]
    if blocks.is_snap(head):
        return [table("SNAP", partial(blocks.read_snap, source))]
    if blocks.is_tagged(head):
        digest = _digest(source, blocks.hotel_of(source))
        return [Table(source.name, digest, "TripAdvisor", partial(blocks.read_tagged, source))]
    if is_xml(head):
        return [table("XML", Tree(source, partial(xml_events, source), scratch, xml=True))]
    if _FASTTEXT.match(head):
        return [table("fastText", partial(_read_fasttext, source))]
    dialect, layout = find_dialect(source, head, given)
    if dialect.format != "text":
        return [table(dialect.format, partial(_named, partial(read_grid, source, dialect, layout), layout))]
    return [table("text", partial(_read_lines, source))]


def _head(source: Source) -> str:
    with source.text() as text:
        head = text.read(_HEAD)
        if head.count("\n") < 20:  # the first rows are very long
            head += text.read(2 * limits.REVIEW_CHARACTERS)
    # NUL does not count here, since fixed-width exports pad with it, unless every other byte is one.
    start = head[:2000]
    controls = len(re.findall("[\x01-\x08\x0e-\x1a]", start))
    binary = controls > max(4, len(start) // 50) or re.search("(?s)(\0[^\0]){8}|^\0{8}", start)
    if binary or (_DOCUMENT.match(start) and not is_xml(head)):
        raise SentidbError(
            f"{source.name} is in no format that sentidb reads. Save it as CSV in UTF-8, JSON Lines, Parquet or Excel."
        )
    return head


def _digest(source: Source, part: str) -> str:
    return hashlib.sha256(f"{source.digest}/{part}".encode()).hexdigest()


def _named(grid: Grid, layout: Layout) -> Iterator[Row]:
    return named_rows(grid(), layout)


def _read_lines(source: Source) -> Iterator[tuple[int, Fields]]:
    for number, line in enumerate(source.lines(), 1):
        yield number, {"text": line.rstrip("\r\n")}


def _read_labelled(source: Source, label: str) -> Iterator[Row]:
    """Research corpora keep one review in each numbered file, in the folders "pos" and "neg"."""
    if re.search(r"\d", PurePath(source.name).name):
        with source.text() as text:
            yield 1, {"text": text.read(limits.REVIEW_CHARACTERS + 1), "label": label}
    else:
        yield from ((line, row | {"label": label}) for line, row in _read_lines(source) if not is_blank(row))


def _read_fasttext(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), 1):
        found = _FASTTEXT.match(line)
        yield (
            number,
            {"label": found and found[1], "text": line[found.end() if found else 0 :].rstrip("\r\n")},
        )


def _sheet_tables(source: Source, wanted: str | None, given: Collection[str], scratch: Path) -> list[Table]:
    """Every sheet with a header of reviews. The others are notes and summaries."""
    sheets = {}
    for name, grid in read_sheets(source, wanted, scratch).items():
        filled = (row[1] for row in grid() if not isinstance(row, SetAside) and any(row[1]))
        if sample := list(islice(filled, SAMPLE_ROWS)):
            sheets[name] = grid, find_layout(sample, given)
    if not sheets:
        raise SentidbError(f"{source.name} holds no rows.")
    chosen = list(sheets)
    if len(sheets) > 1:
        chosen = [name for name, (_, layout) in sheets.items() if layout.has_text_name(given)]
        if any(sheets[name][1].width > 1 for name in chosen):
            chosen = [name for name in chosen if sheets[name][1].width > 1]
    if not chosen:
        listed = ", ".join(f'"{name}"' for name in sheets)
        raise SentidbError(
            f"{source.name} has several sheets that could hold the reviews: {listed}. Choose one with --sheet."
        )
    return [
        Table(
            f"{source.name}[{name}]" if len(chosen) > 1 else source.name,
            _digest(source, name),
            "spreadsheet",
            partial(_named, *sheets[name]),
        )
        for name in chosen
    ]


def table_of_records(records: Iterable[Any], scratch: Path) -> Table:
    """Mappings go through a scratch file, since they may come only once and are read twice."""

    def lines() -> Iterator[bytes]:
        for number, record in enumerate(records, 1):
            if not isinstance(record, Mapping):
                raise SentidbError(f"Record {number} is a {type(record).__name__}. Give mappings or paths, not both.")
            try:
                yield json.dumps(plain(record)).encode() + b"\n"
            except RecursionError:
                raise SentidbError(f"Record {number} cannot be read: {TOO_DEEP}.") from None

    (source,) = find_sources([spool(lines(), scratch)], scratch)
    source.name = "records"
    return Table(source.name, source.digest, "records", open_json_lines(source, scratch))


def table_rows(source: Source, scratch: Path, suits: Callable[[list[list[str]]], object]) -> Iterator[list[str]]:
    """Any table's rows as text cells, with its header and without empty rows. `suits` picks the separator."""
    for row in _cell_rows(source, scratch, suits):
        if isinstance(row, SetAside):
            raise SentidbError(f"line {row.line} cannot be read: {row.reason}.")
        if any(cell.strip() for cell in row[1]):
            yield row[1]


def _cell_rows(source: Source, scratch: Path, suits: Callable[[list[list[str]]], object]) -> Iterator[GridRow]:
    if source.kind == "spreadsheet":
        for grid in read_sheets(source, None, scratch).values():
            yield from grid()
    elif source.kind == "text" and not (json_format(head := _head(source)) or is_xml(head)):
        yield from read_grid(source, *(dialect_that_suits(head, suits) or find_dialect(source, head, ())))
    else:
        names: list[str] = []
        for row in open_tables(source, None, (), scratch)[0].read():
            if isinstance(row, SetAside):
                yield row
                continue
            if not names:
                names = list(row[1])
                yield row[0], names
            yield row[0], [as_text(row[1].get(name)) for name in names]
