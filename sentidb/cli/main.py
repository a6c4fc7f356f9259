"""The `sentidb` command."""

import gc
import io
import sys
from typing import Annotated

import typer

from sentidb.cli import admin, demo, lexicons, models, questions, report, reviews, schedules, search, serve, sql, topics
from sentidb.cli.common import close_warehouses
from sentidb.cli.output import notice
from sentidb.errors import ParameterError, SentidbError
from sentidb.version import __version__
from sentidb.workers import collect_seldom

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_HEADINGS = {
    "Load": (demo, reviews),
    "Ask": (report, sql, questions, topics, search, serve),
    "Learn": (lexicons, models),
    "Look after the database": (schedules, admin),
}
for heading, modules in _HEADINGS.items():
    for module in modules:
        for entry in (*module.app.registered_commands, *module.app.registered_groups):
            entry.rich_help_panel = heading
        app.add_typer(module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sentidb {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A sentiment database: load reviews, and ask what words mean in your domain. Try `sentidb demo`."""


def main() -> None:
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The locale's encoding may lack a review's characters, and Windows would double the line ends of CSV.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        app(prog_name="sentidb")
    except (SentidbError, OSError) as error:
        if isinstance(error, ParameterError):
            error = error.spelled(questions.flag)
        notice(f"Error: {error}")
        sys.exit(1)
    finally:
        close_warehouses()
        gc.freeze()  # or Python spends a seventh of a second on freeing its modules
