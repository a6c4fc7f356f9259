"""`sentidb schedule`."""

import sys
from typing import Annotated

import typer

from sentidb.cli.common import CorpusArgument, JsonOption, warehouse
from sentidb.cli.output import cell, notice, print_json, say, show
from sentidb.errors import SentidbError
from sentidb.rows import Row

app = typer.Typer()
schedule = typer.Typer(no_args_is_help=True, help="Load, recompute, report and notify on a schedule.")
app.add_typer(schedule, name="schedule")

AnyCorpus = Annotated[str | None, typer.Argument(metavar="[CORPUS]", help="Only this corpus.")]


@schedule.command()
def add(
    corpus: CorpusArgument,
    cron: Annotated[str, typer.Option(help='Such as "30 3 * * *" or @daily.')],
    timezone: Annotated[str, typer.Option("--timezone", "--tz", help="Such as Europe/Berlin.")] = "UTC",
    retrain: Annotated[bool, typer.Option("--retrain", help="Retrain its models after a new version.")] = False,
    now: Annotated[bool, typer.Option("--now", help="Make the first run due at once.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Schedule the recomputation of a corpus's lexicon, with its remembered settings."""
    added = warehouse().schedule.add(corpus, cron, timezone=timezone, retrain=retrain, now=now)
    if as_json:
        print_json(added)
    else:
        say(f"Schedule {added['schedule_id']} is next due at {added['next_run_at']:%Y-%m-%d %H:%M} UTC.")
        notice("Schedules run only while `sentidb schedule run` does.")


@schedule.command("list")
def list_(corpus: AnyCorpus = None, as_json: JsonOption = False) -> None:
    """List the schedules, each with its last run. Times are in UTC."""
    show(warehouse().schedule.list(corpus), as_json)


@schedule.command()
def history(corpus: AnyCorpus = None, as_json: JsonOption = False) -> None:
    """List the runs, newest first."""
    show(warehouse().schedule.history(corpus), as_json)


@schedule.command()
def remove(
    corpus: CorpusArgument,
    schedule_id: Annotated[int | None, typer.Option("--id", help="Only this schedule.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a corpus's schedules."""
    result = warehouse().schedule.remove(corpus, schedule_id)
    print_json(result) if as_json else say(f"Schedules removed: {result['removed']}.")


@schedule.command()
def run(
    once: Annotated[bool, typer.Option("--once", help="Run what is due and exit, for cron or Airflow.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Run schedules as they fall due, until stopped. With --json, each run is a line."""

    def report(finished: Row) -> None:
        print_json(finished) if as_json else say(_described(finished))
        sys.stdout.flush()

    schedules = warehouse().schedule
    if not once:
        notice("Waiting for schedules to fall due. Stop with Ctrl-C.")
        schedules.run(report=report, warn=notice)
        return
    runs = schedules.run(once=True)
    print_json(runs) if as_json else say("\n".join(map(_described, runs)) or "Nothing is due.")
    if failed := [run for run in runs if run["status"] == "failed"]:
        raise SentidbError(f'The run for "{failed[0]["corpus"]}" failed: {failed[0]["message"]}')


def _described(run: Row) -> str:
    detail = run["message"] or f"version {run['version']}{', models retrained' * run['retrained']}"
    return f"{cell(run['finished_at'])}  {run['corpus']}: {run['status']}, {detail}"
