"""Arguments that many commands take, and the warehouse that they work on."""

from typing import TYPE_CHECKING, Annotated

import typer

from sentidb.cli.progress import progress_bar
from sentidb.errors import SentidbError

if TYPE_CHECKING:
    from sentidb.api.warehouse import Warehouse

CorpusArgument = Annotated[str, typer.Argument(metavar="CORPUS", help="Name of the corpus.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
LanguageOption = Annotated[str | None, typer.Option(help="Only this language: en or de.")]


def warehouse() -> "Warehouse":
    """The database of SENTIDB_URL or SENTIDB_HOME. It closes when the command ends."""
    from sentidb.api.warehouse import Warehouse

    opened = Warehouse(watch=progress_bar)
    _opened.append(opened)
    return opened


def ready_warehouse() -> "Warehouse":
    """Started and upgraded. A first download has a progress bar, and two cannot show at once."""
    opened = warehouse()
    _ = opened.database
    return opened


def require_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise SentidbError("Choose one of --json and --csv.")


def close_warehouses() -> None:
    while _opened:
        _opened.pop().close()


_opened: list["Warehouse"] = []
