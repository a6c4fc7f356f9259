"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sentidb.cli.output import console, notice
from sentidb.progress import Progress

LOGGED_STEPS = 10
MIN_LOGGED_TOTAL = 5000


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _log_lines()
        return

    from rich import progress

    columns = (*progress.Progress.get_default_columns(), progress.TimeElapsedColumn())
    with progress.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=4) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                for earlier in tasks.values():
                    bar.update(earlier, visible=False)
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done, total=total)

        yield report


def _log_lines() -> Progress:
    """For a log file: a line for each tenth of a long job."""
    logged: set[tuple[str, int]] = set()

    def report(stage: str, done: int, total: int | None) -> None:
        if total and total >= MIN_LOGGED_TOTAL and (step := (stage, LOGGED_STEPS * done // total)) not in logged:
            logged.add(step)
            notice(f"{stage}: {done:,} of {total:,}")

    return report
