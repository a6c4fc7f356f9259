"""`sentidb sql`."""

import os
import shutil
import sys
from typing import Annotated

import typer

from sentidb import downloads
from sentidb.cli.common import CsvOption, JsonOption, warehouse
from sentidb.cli.output import show_stream
from sentidb.errors import SentidbError

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[str | None, typer.Argument(help="SQL, or - to read it from standard input.")] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Run SQL and print every row. With no query, open psql."""
    if as_json and as_csv:
        raise SentidbError("Choose one of --json and --csv.")
    if query is None and not (as_json or as_csv):
        _open_psql()
    else:
        with warehouse().stream(sys.stdin.read() if query in (None, "-") else query) as (columns, rows):
            show_stream(columns, rows, as_json, as_csv)


def _open_psql() -> None:
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    from sentidb.store.database import FOR_USERS

    database = warehouse().database
    program = (not database.server and shutil.which("psql")) or str(downloads.postgres_programs() / "psql")
    address = {name: str(value) for name, value in conninfo_to_dict(database.url).items()}
    options = "".join(f"-c {name}={value} " for name, value in {"search_path": "public,sentidb", **FOR_USERS}.items())
    environment = os.environ | {"PGOPTIONS": options + os.environ.get("PGOPTIONS", "")}
    # Other users can read a command line, but not the environment.
    if password := address.pop("password", None):
        environment["PGPASSWORD"] = password
    os.execve(program, ["psql", make_conninfo("", **address)], environment)
