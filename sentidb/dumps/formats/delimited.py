"""CSV, TSV and their dialects, read so that a stray quote cannot swallow the rows after it."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple

from sentidb.dumps import limits
from sentidb.dumps.formats.layout import SAMPLE_ROWS, Cells, GridRow, Layout, find_layout
from sentidb.dumps.rows import set_aside
from sentidb.dumps.unpacking.sources import Source
from sentidb.dumps.values.cells import TYPED
from sentidb.errors import SentidbError

_DELIMITERS = "\t;|,"
_NO_DELIMITER = "\x1f"
_SEP_LINE = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_RULE = re.compile(r"(?=.*[-=]{3})[-=+|:,\s]*+")  # under the header of an aligned table
_MOST_QUOTED_CELLS = 200  # in a line that is repaired, since each is searched to the line's end
_NUMBERED_LINE = re.compile(r"\d+,[\d ]")  # "4,5 Sterne" or "2, the price" within a review
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))


class Dialect(NamedTuple):
    delimiter: str
    quotechar: str | None = '"'
    escapechar: str | None = None
    skipinitialspace: bool = False
    aligned: bool = False  # by spaces after its cells, even after quoted ones

    def reader(self, lines: Any) -> Iterator[Cells]:
        options: dict[str, Any] = self._asdict() | {"quoting": csv.QUOTE_MINIMAL if self.quotechar else csv.QUOTE_NONE}
        return csv.reader(lines, strict=not options.pop("aligned"), **options)

    @property
    def format(self) -> str:
        if self.delimiter == _NO_DELIMITER and not self.quotechar:
            return "text"
        return "TSV" if self.delimiter == "\t" else "CSV"


def find_dialect(source: Source, head: str, given: Collection[str]) -> tuple[Dialect, Layout]:
    """The dialect under which the start of the file is the most like a table."""
    stated = _SEP_LINE.match(head)
    is_table = source.suffix in _TABLE_SUFFIXES
    tables = []
    for delimiter in stated[1] if stated else _DELIMITERS:
        if delimiter in head:
            dialect = _quoting(head, delimiter)
            layout = find_layout(_sample(head, dialect), given)
            if layout.width > 1 and _is_table(layout, dialect, is_table, head):
                tables.append((dialect, layout))
    if tables:
        return max(tables, key=lambda table: (table[1].known, round(table[1].regularity, 1), table[1].typed))
    dialect = Dialect(_NO_DELIMITER, '"' if is_table else None)
    layout = find_layout(_sample(head, dialect), given)
    return (Dialect(_NO_DELIMITER) if layout.header else dialect), layout


def dialect_that_suits(head: str, suits: Callable[[list[Cells]], object]) -> tuple[Dialect, Layout] | None:
    """For a table of other things than reviews. "gut;0,5" can be split in two ways, so the order matters."""
    stated = _SEP_LINE.match(head)
    for delimiter in stated[1] if stated else f"{_DELIMITERS} ":
        dialect = _quoting(head, delimiter)._replace(skipinitialspace=True)
        if suits(sample := _sample(head, dialect)):
            return dialect, find_layout(sample, ())
    return None


def _is_table(layout: Layout, dialect: Dialect, named_so: bool, head: str) -> bool:
    """Sentences have commas too, so a table needs some other sign."""
    if layout.known > 1 or (layout.known and named_so):
        return True
    if layout.regularity < 0.6:
        return False
    if dialect.delimiter == "\t" or named_so:
        return dialect.delimiter == "\t" or layout.typed or layout.header is not None
    if dialect.skipinitialspace:
        return layout.typed and head.count("\n") > 3
    return layout.typed or layout.known > 0


def _quoting(head: str, delimiter: str) -> Dialect:
    first_lines = [line for line in head[:10_000].splitlines() if delimiter in line][:2]
    spaced = all(line.count(delimiter) == line.count(f"{delimiter} ") for line in first_lines) or (
        f'{delimiter} "' in head and f'{delimiter}"' not in head and f'"{delimiter} ' in head
    )
    aligned = _is_aligned(head, delimiter)
    dialects = [Dialect(delimiter, skipinitialspace=spaced or aligned, aligned=aligned)]
    if '\\"' in head:
        dialects.append(dialects[0]._replace(escapechar="\\"))
    if min(head.count(f"{delimiter}'"), head.count(f"'{delimiter}")) > head.count('"'):
        dialects.insert(0, dialects[0]._replace(quotechar="'"))
    return min(dialects, key=lambda dialect: _faults(head, dialect)) if len(dialects) > 1 else dialects[0]


def _is_aligned(head: str, delimiter: str) -> bool:
    """Whether all of the header's cells are padded, or padding puts a delimiter at one place in nearly all lines."""
    lines = [line for line in head[:10_000].splitlines() if delimiter in line][:10]
    if delimiter == " " or not lines:
        return False
    places = Counter(found.end() for line in lines for found in re.finditer(re.escape(delimiter), line))
    padded = {found.end() for line in lines for found in re.finditer(f"  {re.escape(delimiter)}", line)}
    header_is_padded = lines[0].count(delimiter) == lines[0].count(f" {delimiter}")
    return header_is_padded or (len(places) > 1 and any(places[place] >= max(2, 0.8 * len(lines)) for place in padded))


def _faults(head: str, dialect: Dialect) -> int:
    reader, faults = dialect.reader(io.StringIO(head, newline="")), 0
    while True:
        try:
            deque(reader, maxlen=0)
        except csv.Error:
            faults += 1
        else:
            return faults


def _sample(head: str, dialect: Dialect) -> list[Cells]:
    """The first rows, and in place of a row with a stray quote its first line."""
    lines = io.StringIO(head, newline="").readlines()
    rows: list[Cells] = []
    start = 0
    while start < len(lines) and len(rows) < SAMPLE_ROWS:
        reader: Any = dialect.reader(islice(lines, start, None))
        try:
            cells = next(reader)
            start += reader.line_num
        except csv.Error:
            cells = _loose_cells(lines[start], dialect)
            start += 1
        if cells and not (_SEP_LINE.match(lines[start - 1]) or (dialect.aligned and _RULE.fullmatch(lines[start - 1]))):
            rows.append([cell.rstrip(" ") for cell in cells] if dialect.aligned else cells)
    return rows


def _loose_cells(line: str, dialect: Dialect) -> Cells:
    """Split one line, taking quotes for text unless they enclose a whole cell."""
    text, delimiter = dialect.delimiter + line.rstrip("\r\n"), re.escape(dialect.delimiter)
    if text.count(f'{dialect.delimiter}"') > _MOST_QUOTED_CELLS:
        return text.split(dialect.delimiter)[1:]
    proper, careless, bare = '"((?:[^"]++|"")*+)"', '"(.*?)"', f"([^{delimiter}]*)"
    cells = re.findall(f"{delimiter}(?:(?:{proper}|{careless})(?={delimiter}|$)|{bare})", text)
    return [quoted.replace('""', '"') or inner or whole for quoted, inner, whole in cells]


def _line_as_row(line: str, dialect: Dialect, layout: Layout) -> Cells | None:
    """The line's cells, if it can be a whole row by itself."""
    for cells in (_loose_cells(line, dialect), line.rstrip("\r\n").split(dialect.delimiter)):
        cells = _rejoined(cells, dialect, layout)
        if len(cells) == layout.width and (not layout.typed or layout.agrees(cells)):
            return cells
    return None


def _rejoined(cells: Cells, dialect: Dialect, layout: Layout) -> Cells:
    """Put back together a text whose commas were not quoted, if only one column can have held them."""
    surplus = len(cells) - layout.width
    if surplus <= 0:
        return cells
    joined = [
        [
            *cells[:place],
            dialect.delimiter.join(cells[place : place + surplus + 1]),
            *cells[place + surplus + 1 :],
        ]
        for place, kind in enumerate(layout.kinds)
        if kind not in TYPED and all(cell.startswith(" ") for cell in cells[place + 1 : place + surplus + 1])
    ]
    return joined[0] if len(joined) == 1 and layout.agrees(joined[0]) else cells


def _are_rows(lines: list[str], cells: Cells, dialect: Dialect, layout: Layout) -> bool:
    """Whether the lines that parsed as the one row `cells` are several rows, between two stray quotes."""
    if layout.width == 1 or not (layout.typed or layout.width > 2 or dialect.delimiter == "\t"):
        return False
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2 or any(filled[end].count(dialect.delimiter) < layout.width - 1 for end in (0, -1)):
        return False
    if layout.width == 2 and not dialect.skipinitialspace and all(map(_NUMBERED_LINE.match, filled[1:])):
        return False
    if not all(_line_as_row(filled[end], dialect, layout) for end in (0, -1)):
        return False
    rows = [row for line in filled if (row := _line_as_row(line, dialect, layout))]
    # Several rows hold more numbers and dates than one.
    gained = sum(map(layout.typed_cells, rows)) > layout.typed_cells(cells)
    return len(rows) > 0.7 * len(filled) and (gained or not layout.typed)


def read_grid(source: Source, dialect: Dialect, layout: Layout) -> Iterator[GridRow]:
    lines = source.lines()
    again: deque[str] = deque()
    held: list[str] = []  # the lines of the row that is being parsed

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            size = size + len(line) if held else 0
            held.append(line)
            if size > limits.ROW_CHARACTERS:
                raise csv.Error
            yield line

    number, reread, width = 1, 0, layout.width
    while True:
        try:
            for cells in dialect.reader(feed()):
                if len(held) > 1 and (
                    _are_rows(held, cells, dialect, layout)
                    or ((len(cells) < width or any(cells[width:])) and _line_as_row(held[0], dialect, layout))
                ):
                    break
                if len(cells) != width:
                    cells = _rejoined(cells, dialect, layout)
                    if len(held) == 1 and len(cells) != width and '"' in held[0]:
                        cells = _line_as_row(held[0], dialect, layout) or cells
                if dialect.aligned:
                    cells = [] if _RULE.fullmatch(held[0]) else [cell.rstrip(" ") for cell in cells]
                if number > 1 or not _SEP_LINE.match(held[0]):
                    yield number, cells
                number += len(held)
                held.clear()
            else:
                return
        except csv.Error:
            pass
        # The quote on the first line was a stray one. Read that line alone, and the others afresh.
        first, *others = held
        held.clear()
        again.extendleft(reversed(others))
        reread += len(others)
        if reread > 20 * (number + len(again)) + 10_000:
            raise SentidbError(
                f"{source.name}, line {number}: too many quotes are never closed to tell the rows apart."
            )
        alone = _line_as_row(first, dialect, layout)
        if alone or number <= len(layout.above):
            yield number, alone or _loose_cells(first, dialect)
        else:
            yield set_aside(number, "a quote in it is not closed, or not doubled", first)
        number += 1
