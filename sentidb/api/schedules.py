"""Jobs on a clock: `warehouse.schedule`."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import psycopg

from sentidb.api.models import ModelVerbs
from sentidb.api.reports import ReportVerbs, require_report_path
from sentidb.api.reviews import ReviewVerbs, require_name
from sentidb.errors import NotFoundError, SentidbError
from sentidb.periods import STEPS
from sentidb.rows import Row, Rows, giving_tables
from sentidb.store.corpora import find_corpus, lookup_corpus
from sentidb.store.database import Connection
from sentidb.store.queries import scalar, select

_log = logging.getLogger("sentidb")


_SAVE = """
    insert into sentidb_store.schedules as s (corpus_id, cron, timezone, retrain, ingest, report, watch, next_run_at)
    values (%s, %s, %s, %s, %s, %s, %s, %s)
    on conflict (corpus_id, cron, timezone) do update
    set retrain = excluded.retrain, ingest = excluded.ingest, report = excluded.report, watch = excluded.watch,
        next_run_at = least(s.next_run_at, excluded.next_run_at)
    returning schedule_id
"""


@giving_tables
class Schedules:
    def __init__(self, warehouse: "ScheduleVerbs") -> None:
        self._warehouse = warehouse

    def add(
        self,
        corpus: str,
        cron: str,
        *,
        timezone: str = "UTC",
        retrain: bool = False,
        now: bool = False,
        ingest: str | Path | None = None,
        report: str | Path | None = None,
        notify: str | Sequence[str] = (),
        watch: str | Sequence[str] = (),
    ) -> Row:
        """Schedule a job. With `now` it is also due at once. Adding one at the same times replaces its options.

        It loads `ingest`, recomputes the lexicon, looks for findings in each period or field of `watch`, writes
        `report`, and tells each Apprise URL of `notify`. A job that loads, reports or notifies watches months.
        """
        from sentidb.schedules.addresses import checked_address
        from sentidb.schedules.cron import next_time

        cron = " ".join(cron.split())
        addresses = {checked_address(url) for url in _distinct(notify)}
        paths = _checked_paths(ingest, report)
        watched = _distinct(watch) or (["month"] if ingest or report or notify else [])
        with self._warehouse.database.connection() as connection, connection.transaction():
            present = scalar(connection, "select now()")
            first = next_time(cron, timezone, present)
            if ingest and not lookup_corpus(connection, corpus):
                from sentidb.ingest.loading import open_corpus

                require_name(corpus)
                open_corpus(connection, corpus)
            corpus_id = find_corpus(connection, corpus).corpus_id
            watched = [_step_or_field(connection, corpus_id, each) for each in watched]
            schedule_id = scalar(
                connection, _SAVE, [corpus_id, cron, timezone, retrain, *paths, watched, present if now else first]
            )
            connection.execute("delete from sentidb_store.addresses where schedule_id = %s", [schedule_id])
            for address in addresses:
                # Bound apart from the statement, whose text the server shows and logs.
                connection.execute(
                    "insert into sentidb_store.addresses values (%s, %s, %s, %s)", [schedule_id, *address]
                )
            return select(connection, "select * from sentidb.schedules where schedule_id = %s", [schedule_id])[0]

    def list(self, corpus: str | None = None) -> Rows:
        """The schedules, each with its last run."""
        return self._rows("schedules", corpus, "order by corpus, schedule_id")

    def history(self, corpus: str | None = None) -> Rows:
        """The runs, newest first."""
        return self._rows("schedule_runs", corpus, "order by run_id desc")

    def remove(self, corpus: str, schedule_id: int | None = None) -> Row:
        """Remove a corpus's schedules, or one of them. Their runs stay in the history."""
        with self._warehouse.database.connection() as connection:
            removed = connection.execute(
                "delete from sentidb_store.schedules"
                " where corpus_id = %s and schedule_id = coalesce(%s::numeric, schedule_id)",
                [find_corpus(connection, corpus).corpus_id, schedule_id],
            ).rowcount
        if not removed:
            which = "" if schedule_id is None else f" {schedule_id}"
            raise NotFoundError(f'"{corpus}" has no schedule{which}. See `sentidb schedule list`.')
        return {"corpus": corpus, "removed": removed}

    def run(
        self,
        *,
        once: bool = False,
        stop: threading.Event | None = None,
        report: Callable[[Row], None] = _log.info,
        warn: Callable[[str], None] = _log.warning,
    ) -> Rows:
        """With `once`, run what is due and return the runs. Else `report` each, and go on until `stop`.

        A message that could not be delivered goes to `warn`, and is tried again.
        """
        from sentidb.schedules.runner import run_due, run_until, send_waiting

        if once:
            runs = Rows(run_due(self._warehouse.database, self._warehouse))
            send_waiting(self._warehouse.database, warn, at_once=True)
            return runs
        run_until(stop or threading.Event(), lambda: self._warehouse.database, self._warehouse, report, warn)
        return Rows()

    def _rows(self, view: str, corpus: str | None, order: str) -> Rows:
        if corpus is None:
            return self._warehouse._select(f"select * from sentidb.{view} {order}")
        name = self._warehouse._corpus(corpus).name
        return self._warehouse._select(f"select * from sentidb.{view} where corpus = %s {order}", [name])


class ScheduleVerbs(ReportVerbs, ReviewVerbs, ModelVerbs):
    @property
    def schedule(self) -> Schedules:
        return Schedules(self)


def _distinct(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given))


def _step_or_field(connection: Connection, corpus_id: int, given: str) -> str:
    """A misspelt field is refused now, unless there are no reviews yet to tell by."""
    if given.lower() in (*STEPS, "item"):
        return given.lower()
    named = "select sentidb_store.field_named(corpus_id, %s) from sentidb_store.reviews where corpus_id = %s limit 1"
    try:
        return scalar(connection, named, [given, corpus_id]) or given
    except psycopg.errors.NoDataFound as error:
        raise NotFoundError(error.diag.message_primary) from None


def _checked_paths(ingest: str | Path | None, report: str | Path | None) -> list[str | None]:
    """Made absolute, since the runner starts in another folder."""
    source, page = (
        Path(os.path.normpath(Path(path).expanduser().absolute())) if path else None for path in (ingest, report)
    )
    if source and not source.exists():
        raise SentidbError(f"--ingest names {source}, which does not exist.")
    if page:
        require_report_path(page)
    if source and page and page.is_relative_to(source):
        raise SentidbError("The report would be loaded as reviews. Give a --report outside the folder of --ingest.")
    return [str(path) if path else None for path in (source, page)]
