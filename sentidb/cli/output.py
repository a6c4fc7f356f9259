"""Printing. Reports go to standard output and notices to standard error, with users' text kept as text."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from sentidb.rows import Rows, to_json, write_csv

if TYPE_CHECKING:
    from rich.console import Console

# Laying out a longer table takes Rich longer than the query took.
MAX_FITTED_ROWS = 500
# Control and direction characters, with which a review could drive the terminal.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def console(stderr: bool = False) -> "Console":
    """A console that reads no markup in what it prints. Style with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str = "") -> None:
    print(safe(text))


def notice(text: str) -> None:
    print(safe(text), file=sys.stderr)


def print_json(value: Any) -> None:
    print(_json(value))


def report(result: Any, as_json: bool, telling: str | Callable[[Any], None]) -> None:
    """Print a result as JSON, or else the sentence that tells it, or whatever a function prints of it."""
    if as_json:
        print_json(result)
    elif isinstance(telling, str):
        say(telling)
    else:
        telling(result)


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.4g}" if 0 < abs(value) < 0.001 else f"{value:.4f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix("+00:00").removesuffix(" 00:00:00")
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        value = ", ".join(value)
    elif isinstance(value, dict | list):
        value = to_json(value).decode()
    return " ".join(safe(str(value)).split())


def show(rows: Rows, as_json: bool = False, as_csv: bool = False, title: str | None = None) -> None:
    """Print rows in the form that the flags ask for."""
    show_stream(rows.columns, rows, as_json, as_csv, title)


def show_stream(
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    as_json: bool,
    as_csv: bool,
    title: str | None = None,
) -> None:
    if as_json:
        _print_json_list(rows)
    elif as_csv and columns:
        write_csv(columns, rows, _Terminal() if sys.stdout.isatty() else sys.stdout)
    elif columns:
        print_table(columns, rows, title)


def show_record(record: Mapping[str, Any], as_json: bool = False) -> None:
    """Print one result as JSON, or as a name and a value on each line."""
    if as_json:
        print_json(record)
        return
    width = max(map(len, record), default=0)
    for name, value in record.items():
        say(f"{name.replace('_', ' '):{width}}  {cell(value)}")


def print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], title: str | None = None) -> None:
    """A table of these columns. In a terminal it is fitted to the width; elsewhere a row is one line."""
    rest = iter(rows)
    first = list(islice(rest, MAX_FITTED_ROWS + 1))
    numeric = [any(isinstance(row[name], int | float | Decimal) for row in first) for name in columns]
    head = [[cell(row[name]) for name in columns] for row in first]
    names = [cell(name) for name in columns]
    widths = [max(map(len, column)) for column in zip(names, *head, strict=True)]
    if title:
        say(title)
    if sys.stdout.isatty() and len(first) <= MAX_FITTED_ROWS and _print_fitted(names, numeric, widths, head):
        return
    widths = [min(width, 60) for width in widths]
    tail = ([cell(row[name]) for name in columns] for row in rest)
    for cells in chain([names, ["-" * width for width in widths]], head, tail):
        padded = zip(cells, widths, numeric, strict=True)
        print("  ".join(text.rjust(width) if right else text.ljust(width) for text, width, right in padded).rstrip())


def _print_fitted(names: list[str], numeric: list[bool], widths: list[int], body: list[list[str]]) -> bool:
    """Wrap the long texts. False if the columns cannot fit without cutting names and numbers apart."""
    from rich import box
    from rich.table import Table

    terminal = console()
    narrow = [min(width, 20) for width in widths]
    if sum(narrow) + 2 * len(names) > terminal.width:
        return False
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, right, width in zip(names, numeric, narrow, strict=True):
        table.add_column(name, justify="right" if right else "left", overflow="fold", min_width=width)
    for cells in body:
        table.add_row(*cells)
    terminal.print(table)
    return True


class _Terminal(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(safe(text))


def _json(value: Any) -> str:
    """Escapes stand for the same text, so that it is safe in a terminal and still exact in a file."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", to_json(value).decode())


def _print_json_list(rows: Iterable[Mapping[str, Any]]) -> None:
    rest = iter(rows)
    opening = "["
    while chunk := list(islice(rest, 2000)):
        sys.stdout.write(opening + _json(chunk)[1:-1])
        opening = ","
    print("[]" if opening == "[" else "]")
