"""Looking after the database."""

from pathlib import Path
from typing import Annotated

import typer

from sentidb.cli.common import CorpusArgument, JsonOption, warehouse
from sentidb.cli.output import notice, print_json, print_table, report, say, show, show_record
from sentidb.cli.progress import progress_bar
from sentidb.errors import SentidbError
from sentidb.rows import Rows

app = typer.Typer()

BackupPath = Annotated[Path, typer.Argument(metavar="PATH", help="The backup file.")]
_NAMED_AT_MOST = 20
_CORPUS_COLUMNS = [
    "corpus",
    "reviews",
    "positive",
    "negative",
    "neutral",
    "unrated",
    "model_labelled",
    "tokens",
    "languages",
]


@app.command()
def status(as_json: JsonOption = False) -> None:
    """Show the server, the corpora, the schedules and their latest runs."""
    state = warehouse().status()
    if as_json:
        print_json(state)
        return
    show_record({name: value for name, value in state.items() if value is not None and not isinstance(value, Rows)})
    for name, rows in state.items():
        if isinstance(rows, Rows) and rows:
            print_table(_CORPUS_COLUMNS if name == "corpora" else rows.columns, rows, f"\n{name.capitalize()}")


@app.command()
def check(
    corpus: Annotated[str | None, typer.Argument(help="Only this corpus.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Recount from the tokens, and compare tables, counts and index."""
    result = warehouse().check(corpus)
    if as_json:
        print_json(result)
    elif result["ok"]:
        say(f"Tables, counts and index agree (corpora: {len(result['corpora'])}).")
    else:
        show(result["problems"])
    if not result["ok"]:
        raise SentidbError("The check failed. `sentidb reanalyse CORPUS` rebuilds tokens, counts and index.")


@app.command()
def reanalyse(
    corpus: CorpusArgument,
    opinions: Annotated[
        str | None, typer.Option(help="rules, or encoder to find more with a pretrained model. It is remembered.")
    ] = None,
    encoder: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A hub's name or a folder, for the model of its kind."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Analyse a corpus's stored reviews again, with this version's rules and models."""
    with progress_bar() as progress:
        result = warehouse().reanalyse(corpus, opinions=opinions, encoder=encoder, progress=progress)
    for note in result["notes"]:
        notice(note)
    report(
        result,
        as_json,
        f"Analysed {result['reviews']:,} reviews. Recompute the lexicon and train again to use the result.",
    )


@app.command()
def url(
    read_only: Annotated[bool, typer.Option("--read-only", help="For a role that can only read the views.")] = False,
    tcp: Annotated[bool | None, typer.Option(help="Open or close a loopback port. This restarts the server.")] = None,
    port: Annotated[int | None, typer.Option(min=1024, max=65535, help="The port to open.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Print the database's URL, for psql, pandas or a BI tool."""
    address = warehouse().url(read_only=read_only, tcp=tcp, port=port)
    report({"url": address}, as_json, address)


@app.command()
def stop(as_json: JsonOption = False) -> None:
    """Stop the embedded server. The next command starts it again."""
    stopped = warehouse().stop()
    report({"stopped": stopped}, as_json, "Stopped." if stopped else "The server was not running.")


@app.command()
def upgrade(as_json: JsonOption = False) -> None:
    """Bring a shared database up to this version. The embedded one upgrades by itself."""
    with progress_bar() as progress:
        result = warehouse().upgrade(progress=progress)
    for note in result["notes"]:
        notice(note)
    report(result, as_json, f"{'Upgraded to' if result['upgraded'] else 'Already at'} revision {result['revision']}.")


@app.command()
def backup(
    path: BackupPath,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write everything that is stored to one file."""
    result = warehouse().backup(path, overwrite=overwrite)
    if left_out := result["left_out"]:
        more = ", and more that --json lists" if len(left_out) > _NAMED_AT_MOST else ""
        notice(f"Not in the backup, so save them with pg_dump: {', '.join(left_out[:_NAMED_AT_MOST])}{more}.")
    report(result, as_json, f"Wrote {result['bytes']:,} bytes to {path}.")


@app.command()
def restore(path: BackupPath, as_json: JsonOption = False) -> None:
    """Fill a new home or database from a backup."""
    with progress_bar() as progress:
        result = warehouse().restore(path, progress=progress)
    for note in result["notes"]:
        notice(note)
    if as_json:
        print_json(result)
    else:
        show(result["corpora"], title="Restored")
