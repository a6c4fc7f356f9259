"""Schedules on which lexicons are recomputed: `warehouse.schedule`."""

import logging
import threading
from collections.abc import Callable

from sentidb.api.base import Verbs
from sentidb.api.models import ModelVerbs
from sentidb.api.reviews import ReviewVerbs
from sentidb.errors import NotFoundError
from sentidb.rows import Row, Rows
from sentidb.store.corpora import find_corpus
from sentidb.store.queries import scalar, select

_log = logging.getLogger("sentidb")


class Schedules:
    def __init__(self, warehouse: Verbs, retrain: Callable[[str], object]) -> None:
        self._warehouse = warehouse
        self._retrain = retrain

    def add(self, corpus: str, cron: str, *, timezone: str = "UTC", retrain: bool = False, now: bool = False) -> Row:
        """Schedule a recomputation. With `now` it is also due at once. Adding the same again adds nothing."""
        from sentidb.schedules.cron import next_time

        cron = " ".join(cron.split())
        with self._warehouse.database.connection() as connection:
            corpus_id = find_corpus(connection, corpus).corpus_id
            present = scalar(connection, "select now()")
            first = next_time(cron, timezone, present)
            schedule_id = scalar(
                connection,
                "insert into sentidb_store.schedules as s (corpus_id, cron, timezone, retrain, next_run_at)"
                " values (%s, %s, %s, %s, %s) on conflict (corpus_id, cron, timezone) do update"
                " set retrain = excluded.retrain, next_run_at = least(s.next_run_at, excluded.next_run_at)"
                " returning schedule_id",
                [corpus_id, cron, timezone, retrain, present if now else first],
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
        """With `once`, run what is due and return the runs. Else `report` each, and go on until `stop`."""
        from sentidb.schedules.runner import run_due, run_until

        if once:
            return Rows(run_due(self._warehouse.database, self._retrain))
        run_until(stop or threading.Event(), lambda: self._warehouse.database, self._retrain, report, warn)
        return Rows()

    def _rows(self, view: str, corpus: str | None, order: str) -> Rows:
        if corpus is None:
            return self._warehouse._select(f"select * from sentidb.{view} {order}")
        name = self._warehouse._corpus(corpus).name
        return self._warehouse._select(f"select * from sentidb.{view} where corpus = %s {order}", [name])


class ScheduleVerbs(ReviewVerbs, ModelVerbs):
    @property
    def schedule(self) -> Schedules:
        return Schedules(self, self.retrain)
