"""`sentidb sql`."""

import os
import signal
import subprocess
import sys
from typing import Annotated

import typer

from sentidb.cli.common import CsvOption, JsonOption, require_one_format, warehouse
from sentidb.cli.output import show_stream

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[str | None, typer.Argument(help="SQL, or - to read it from standard input.")] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Run SQL and print every row. With no query, open psql."""
    require_one_format(as_json, as_csv)
    if query is None and not (as_json or as_csv):
        program, arguments, environment = warehouse().psql()
        if sys.platform == "win32":  # where a process cannot be replaced
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            raise typer.Exit(subprocess.call([program, *arguments[1:]], env=environment))
        os.execve(program, arguments, environment)
    else:
        with warehouse().stream(sys.stdin.read() if query in (None, "-") else query) as (columns, rows):
            show_stream(columns, rows, as_json, as_csv)
