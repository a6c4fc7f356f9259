"""`sentidb schedule`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sentidb.cli import output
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
    ingest: Annotated[Path | None, typer.Option(help="Load this folder or file first.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write the report to this HTML file.")] = None,
    notify: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Send findings and failures to this Apprise URL.")
    ] = None,
    watch: Annotated[
        list[str] | None, typer.Option(help="Look for findings by week, month (the default) or a metadata field.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Schedule a job: load, recompute the lexicon, retrain, look for findings, report and notify."""
    added = warehouse().schedule.add(
        corpus,
        cron,
        timezone=timezone,
        retrain=retrain,
        now=now,
        ingest=ingest,
        report=report,
        notify=notify or (),
        watch=watch or (),
    )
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
    output.report(result, as_json, f"Schedules removed: {result['removed']}.")


@schedule.command()
def run(
    once: Annotated[bool, typer.Option("--once", help="Run what is due and exit, for cron or Airflow.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Run schedules as they fall due, until stopped. With --json, each run is a line."""

    def print_run(finished: Row) -> None:
        output.report(finished, as_json, _described(finished))
        sys.stdout.flush()

    schedules = warehouse().schedule
    if not once:
        notice("Waiting for schedules to fall due. Stop with Ctrl-C.")
        schedules.run(report=print_run, warn=notice)
        return
    undelivered: list[str] = []
    runs = schedules.run(once=True, warn=undelivered.append)
    output.report(runs, as_json, "\n".join(map(_described, runs)) or "Nothing is due.")
    failed = [f'The run for "{run["corpus"]}" failed: {run["message"]}' for run in runs if run["status"] == "failed"]
    if failed or undelivered:
        raise SentidbError("\n".join(failed + undelivered))


def _described(run: Row) -> str:
    done = {
        f"reviews added: {run['added']}": run["added"] is not None,
        f"version {run['version']}": run["version"],
        "models retrained": run["retrained"],
        f"new findings: {run['alerts']}": run["alerts"] is not None,
    }
    detail = run["message"] or ", ".join(step for step, taken in done.items() if taken)
    return f"{cell(run['finished_at'])}  {run['corpus']}: {run['status']}, {detail}"
