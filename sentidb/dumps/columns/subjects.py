"""Columns called "name", "title" or "author" that describe what was reviewed, and not the review."""

from sentidb.dumps.columns.column import Column
from sentidb.dumps.columns.names import HINTS, nested_rank, squash

_NAMES = ("name", "title", "titel")
_PLACES = ("url", "link", "address", "adresse", "latitude", "lat", "website")
_WRITERS = ("author", "autor", "authors")


def of_the_subject(columns: list[Column]) -> list[Column]:
    """Those that name it come first."""
    catalogue = any(HINTS["catalogue"].search(squash(column.name)) for column in columns)
    keys = list(filter(_may_identify_item, columns))
    names = [
        column
        for column in columns
        if squash(column.name) in _NAMES
        and ((catalogue and squash(column.name) != "name") or any(_goes_with(column, key) for key in keys))
    ]
    return names + [column for column in columns if names and catalogue and squash(column.name) in _WRITERS]


def _goes_with(name: Column, key: Column) -> bool:
    """Whether each value of the one always stands beside one value of the other, or within its address."""
    pairs = [(cell, key.by_row[row]) for row, cell in name.by_row.items() if row in key.by_row]
    distinct = set(pairs)
    if pairs and key.kind == "link" and HINTS["item"].search(squash(key.name)):
        spelt_out = (squash(cell) in "".join(filter(str.isalnum, link.casefold())) for cell, link in distinct)
        if sum(spelt_out) * 2 > len(distinct):
            return True
    in_step = len(distinct) == len(dict(distinct)) == len({value for _, value in distinct})
    return in_step and len(pairs) - 2 >= len(distinct) > 1


def _may_identify_item(column: Column) -> bool:
    name = squash(column.name)
    return bool(HINTS["item"].search(name)) or name in _PLACES or nested_rank(column.name, "item") is not None
