"""Parquet files and spreadsheets."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import orjson

from sentidb.dumps import limits
from sentidb.dumps.layout import GridRow
from sentidb.dumps.rows import TOO_DEEP, Row, as_text, plain, set_aside
from sentidb.dumps.sources import Source, spool
from sentidb.errors import SentidbError

Grid = Callable[[], Iterator[GridRow]]


def read_parquet(source: Source) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    number = 0
    try:
        with pyarrow.parquet.ParquetFile(source.path, buffer_size=2**20, pre_buffer=False) as file:
            for batch in file.iter_batches(batch_size=256, use_threads=False):
                # Python's datetime has no nanoseconds.
                fields = [
                    field.with_type(pyarrow.timestamp("us", field.type.tz))
                    if pyarrow.types.is_timestamp(field.type)
                    else field
                    for field in batch.schema
                ]
                for record in batch.cast(pyarrow.schema(fields), safe=False).to_pylist():
                    number += 1
                    try:
                        yield number, plain(record)
                    except RecursionError:
                        yield set_aside(number, TOO_DEEP, "")
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise SentidbError(f"{source.name} cannot be read as Parquet: {error}") from error


def read_sheets(source: Source, wanted: str | None, scratch: Path) -> dict[str, Grid]:
    """The visible sheets, or the wanted one. Each is parsed once, and then read from a scratch file."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with source.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            if wanted is None:
                names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            else:
                names = [_sheet_named(source, [sheet.name for sheet in sheets], wanted)]
            grids: dict[str, Grid] = {}
            for name in names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                if sheet.height * sheet.width > limits.SHEET_CELLS:
                    raise SentidbError(
                        f'{source.name}: the sheet "{name}" spans more than {limits.SHEET_CELLS:,} cells. '
                        "Delete any stray cell far from the table, or save the sheet as CSV."
                    )
                rows = (
                    orjson.dumps([line, [as_text(plain(cell)) for cell in cells]]) + b"\n"
                    for line, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1)
                    if cells.count("") < len(cells)
                )
                grids[name] = partial(_spooled_grid, spool(rows, scratch))
            return grids
    except CalamineError as error:
        raise SentidbError(f"{source.name} cannot be read as a spreadsheet: {error}.") from error


def _sheet_named(source: Source, names: list[str], wanted: str) -> str:
    numbered = {str(place): name for place, name in enumerate(names, 1)}
    if name := (numbered | {name.strip().lower(): name for name in names}).get(wanted.strip().lower()):
        return name
    listed = ", ".join(f'"{name}"' for name in names)
    raise SentidbError(f'{source.name} has no sheet "{wanted}". Give --sheet one of {listed}.')


def _spooled_grid(path: Path) -> Iterator[GridRow]:
    with path.open("rb") as lines:
        yield from ((line, cells) for line, cells in map(orjson.loads, lines))
