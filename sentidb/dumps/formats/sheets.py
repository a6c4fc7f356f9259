"""Spreadsheets, parsed in a process whose memory is capped.

calamine allocates the whole rectangle between a sheet's first and last cell, so one stray cell can cost gigabytes.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import orjson

from sentidb.dumps import limits
from sentidb.dumps.formats.layout import GridRow
from sentidb.dumps.rows import as_text, plain
from sentidb.dumps.unpacking.sources import Source, spool
from sentidb.errors import SentidbError

Grid = Callable[[], Iterator[GridRow]]

_PROCESS_BYTES = 128 * 2**20
_CELL_BYTES = 32
_BYTES_PER_PACKED_BYTE = 40


def read_sheets(source: Source, wanted: str | None, scratch: Path) -> dict[str, Grid]:
    """The visible sheets, or the wanted one. Each is parsed once, and then read from a scratch file."""
    needed = _PROCESS_BYTES + _CELL_BYTES * limits.SHEET_CELLS + _BYTES_PER_PACKED_BYTE * source.path.stat().st_size
    task = [source.name, str(source.path), wanted, str(scratch), limits.SHEET_CELLS, min(needed, limits.SHEET_BYTES)]
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps(task).encode(),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if done.returncode:
        if done.returncode < 0 or b"MemoryError" in done.stderr:
            raise _too_large(source.name, limits.SHEET_CELLS)
        raise SentidbError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return {name: partial(_spooled_grid, scratch / file) for name, file in json.loads(done.stdout).items()}


def _spooled_grid(path: Path) -> Iterator[GridRow]:
    with path.open("rb") as lines:
        yield from ((line, cells) for line, cells in map(orjson.loads, lines))


def _too_large(name: str, most_cells: int) -> SentidbError:
    return SentidbError(
        f"{name} has a sheet that spans more than {most_cells:,} cells, or needs over "
        f"{limits.SHEET_BYTES // 2**30} GiB. Delete any stray cell far from the table, or save the sheet as CSV."
    )


def _spool_sheets(name: str, path: str, wanted: str | None, scratch: str, most_cells: int) -> dict[str, str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if wanted is None:
            titles = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        else:
            titles = [_sheet_named(name, [sheet.name for sheet in sheets], wanted)]
        files = {}
        for title in titles:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.height * sheet.width > most_cells:
                raise _too_large(name, most_cells)
            rows = (
                orjson.dumps([line, [as_text(plain(cell)) for cell in cells]]) + b"\n"
                for line, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1)
                if cells.count("") < len(cells)
            )
            files[title] = spool(rows, Path(scratch)).name
            del sheet
        return files


def _sheet_named(name: str, titles: list[str], wanted: str) -> str:
    numbered = {str(place): title for place, title in enumerate(titles, 1)}
    if title := (numbered | {title.strip().lower(): title for title in titles}).get(wanted.strip().lower()):
        return title
    listed = ", ".join(f'"{title}"' for title in titles)
    raise SentidbError(f'{name} has no sheet "{wanted}". Give --sheet one of {listed}.')


def _main() -> None:
    from python_calamine import CalamineError

    name, *task, memory = json.load(sys.stdin)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the user's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        json.dump(_spool_sheets(name, *task), sys.stdout)
    except (CalamineError, OSError) as error:
        if "Cell limit" in str(error):  # calamine's own, which is higher
            sys.exit(str(_too_large(name, task[-1])))
        sys.exit(f"{name} cannot be read as a spreadsheet: {error}.")
    except SentidbError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
