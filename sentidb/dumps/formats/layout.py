"""Find the header in a grid of cells, and name the cells of each row by it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from sentidb.dumps.columns.names import is_known, rank, squash
from sentidb.dumps.records import SetAside
from sentidb.dumps.rows import Row, set_aside
from sentidb.dumps.values.cells import TYPED, kind_of, main_kind

Cells = list[str]
GridRow = tuple[int, Cells] | SetAside

SAMPLE_ROWS = 60
_HEADER_WITHIN = 30
_TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|summe|gesamt\w*|average|mittelwert|durchschnitt)\W*", re.I)
_TITLE = re.compile(r"(?s).{0,100}[^.!?\s]\s*")
_PADDING = ' \t\ufeff"'


@dataclass(frozen=True)
class Layout:
    width: int
    header: Cells | None
    above: list[Cells]  # titles and notes, which are no rows
    kinds: list[str]  # of each column
    known: int  # how many of the header's names mean something
    regularity: float  # the share of rows that have the width
    captions: list[Cells]  # first rows that are probably no reviews, and are set aside

    @property
    def typed(self) -> bool:
        return any(kind in TYPED for kind in self.kinds)

    def agrees(self, cells: Cells) -> bool:
        """Whether numbers, dates and labels stand where the other rows have them, and at least one does."""
        pairs = [(kind, kind_of(cell)) for kind, cell in zip(self.kinds, cells, strict=False) if kind in TYPED]
        return any(kind == found for kind, found in pairs) and all(found in (kind, "missing") for kind, found in pairs)

    def typed_cells(self, cells: Cells) -> int:
        return sum(kind in TYPED and kind_of(cell) == kind for kind, cell in zip(self.kinds, cells, strict=False))

    def has_text_name(self, given: Collection[str]) -> bool:
        return any(
            kind in ("words", "missing")
            and (squash(name) in given or any(rank(name, role) is not None for role in ("text", "liked")))
            for name, kind in zip(self.header or (), self.kinds, strict=False)
        )

    def names(self) -> list[str]:
        seen = Counter[str]()
        names = []
        for place, cell in enumerate(self.header or [""] * self.width, 1):
            name = cell.strip(_PADDING) or f"column {place}"
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return names


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_layout(sample: list[Cells], given: Collection[str]) -> Layout:
    """`given` holds the column names that the user's flags mention, squashed."""
    rows = [cells for cells in sample if _filled(cells)] or [[""]]
    scores = [_header_score(cells, given) for cells in rows[:_HEADER_WITHIN]]
    known = max(scores)[0]
    at: int | None = scores.index(max(scores))
    if known == 1 and at and not _heads(rows, at):
        known = 0
    if not known:
        at = _unknown_header(rows)
    body = rows if at is None else rows[at + 1 :]
    widths = Counter(map(len, body))
    width = len(rows[at]) if at is not None else max(widths, key=lambda width: (widths[width], width))
    regular = [cells for cells in body if len(cells) >= width and not _filled(cells[width:])]
    kinds = [main_kind(cells[place] for cells in regular[:20]) for place in range(width)]
    header, above = (None, []) if at is None else (rows[at], rows[:at])
    captions = _titles(body) if at is None else _further_headers(body, kinds)
    return Layout(width, header, above, kinds, known, len(regular) / len(body) if body else 1, captions)


def _titles(rows: list[Cells]) -> list[Cells]:
    """Above a table with no header: a few words alone in their row, as no later row has them."""
    titles = list(takewhile(lambda cells: _filled(cells) == 1 and _TITLE.fullmatch(cells[0]), rows))
    below = rows[len(titles) :]
    return titles if len(below) > len(titles) and all(_filled(cells) > 1 for cells in below) else []


def _further_headers(rows: list[Cells], kinds: list[str]) -> list[Cells]:
    """Survey tools put the questions under the header: words where all other rows have numbers and dates."""

    def is_header(cells: Cells) -> bool:
        found = [kind_of(cell) for kind, cell in zip(kinds, cells, strict=False) if kind in TYPED]
        return len(found) > 2 and "words" in found and set(found) <= {"words", "missing"}

    return list(takewhile(is_header, rows[:2]))


def _heads(rows: list[Cells], at: int) -> bool:
    """Whether a late row with one known name is a header, and no text such as "Nice fit, details, size"."""
    width, body = len(rows[at]), rows[at + 1 :]
    if width == 1:
        return at <= 2
    return sum(len(cells) == width for cells in body) >= 0.7 * len(body) and all(
        _filled(cells) <= 2 for cells in rows[:at]
    )


def _header_score(cells: Cells, given: Collection[str]) -> tuple[int, int]:
    names = [cell for cell in cells if 0 < len(cell) <= 200 and (is_known(cell) or squash(cell) in given)]
    if not names:
        return 0, 0
    telling = [name for name in names if kind_of(name) == "words"]
    has_text = any(rank(name, "text") is not None or squash(name) in given for name in telling)
    sides = {role for name in names for role in ("liked", "disliked") if rank(name, role) is not None}
    if len(sides) < 2:
        names = telling
    values = sum(kind_of(cell) in TYPED for cell in cells if cell not in names)
    if values >= len(names) or not (has_text or len(telling) > 1 or len(sides) == 2):
        return 0, 0
    return len(names), _filled(cells)


def _unknown_header(rows: list[Cells]) -> int | None:
    """The first full row is a header if it has words above numbers, or short words above long texts."""
    usual = Counter(map(_filled, rows)).most_common(1)[0][0]
    at = next(place for place, cells in enumerate(rows) if _filled(cells) >= min(usual, max(2, usual - 1)))
    first, body = rows[at], rows[at + 1 : at + 21]
    if len(first) < 2 or not body:
        return None
    if [cell for cell in first if cell] == [str(place) for place in range(_filled(first))]:
        return at  # as pandas writes columns without names
    if any(kind_of(cell) in TYPED for cell in first):
        return None
    kinds = [main_kind(cells[place] for cells in body if place < len(cells)) for place in range(len(first))]
    if any(kind in TYPED for kind in kinds):
        named = any(kind in TYPED and kind_of(cell) == "words" for kind, cell in zip(kinds, first, strict=True))
        return at if named else None
    return at if all(len(cell.split()) <= 2 or is_known(cell) for cell in first) else None


def named_rows(grid: Iterable[GridRow], layout: Layout) -> Iterator[Row]:
    """The rows of data. Each is held back for one step, since only the last can be a row of totals."""
    last = None
    for row in _data_rows(grid, layout):
        if last:
            yield last
        last = row
    if last and not isinstance(last, SetAside) and _is_total(list(last[1].values())):
        last = set_aside(last[0], "it is a row of totals", last[1])
    if last:
        yield last


def _is_total(cells: Cells) -> bool:
    first, *others = (cell for cell in cells if cell.strip())
    return bool(_TOTAL.fullmatch(first) and others) and all(kind_of(cell) == "number" for cell in others)


def _data_rows(grid: Iterable[GridRow], layout: Layout) -> Iterator[Row]:
    names, width = layout.names(), layout.width
    header = [cell.strip(_PADDING).lower() for cell in layout.header or ()]
    name_of = dict(zip(header, names, strict=False))
    notes = [
        _trimmed(cells)
        for cells in layout.above
        if not (len(cells) == width and layout.agrees(cells) and any(len(cell.split()) > 3 for cell in cells))
    ]
    # One look at the first cell clears nearly every row.
    alerts = {"", *header, *(cells[0].strip(_PADDING).lower() for cells in notes + layout.captions)}
    for row in grid:
        if isinstance(row, SetAside):
            yield row
            continue
        line, cells = row
        if not cells or cells[0].strip(_PADDING).lower() in alerts:
            if not "".join(cells).strip() or (notes and _trimmed(cells) in notes):
                continue
            if cells in layout.captions:
                yield set_aside(line, "it looks like a title or a part of the header", cells)
                continue
            lowered = [cell.strip(_PADDING).lower() for cell in cells]
            if _trimmed(lowered) == _trimmed(header):
                names = layout.names()
                continue
            if len(name_of) == width and sorted(lowered) == sorted(header):
                names = [name_of[name] for name in lowered]  # a second export, in another order
                continue
        if len(cells) == width or _still_fits(cells, layout):
            yield line, dict(zip(names, cells, strict=False))
        elif not cells[0].startswith("```"):
            reason = f"it has {len(cells)} cells, but the table has {width} columns"
            yield set_aside(line, reason, cells)


def _trimmed(cells: Cells) -> Cells:
    return [cell for cell in cells if cell.strip()]


def _still_fits(cells: Cells, layout: Layout) -> bool:
    """Some programs add empty cells at the end of a row, and some leave them out."""
    if len(cells) > layout.width:
        return not _filled(cells[layout.width :])
    return layout.agrees(cells) or all(kind == "missing" for kind in layout.kinds[len(cells) :])
