"""Running the schedules that are due.

A job's lock belongs to the connection that publishes its version, so a runner that dies or loses the
database loses both at once. A job stays due until its run is recorded.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from sentidb.errors import DatabaseError
from sentidb.rows import Row
from sentidb.schedules.cron import next_time
from sentidb.schedules.deliveries import deliver, queue_failure
from sentidb.schedules.job import Warehouse, run_job
from sentidb.store.database import Connection, Database, explained_errors
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar, select

POLL_SECONDS = 2.0
LONGEST_RETRY_SECONDS = 30.0
KEPT_RUNS = 1000

# The server then notices a killed runner even within a statement, and a vanished host within a minute.
_WATCH_CLIENT = """
    set client_connection_check_interval = '1s';
    set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 3
"""


def run_due(database: Database, warehouse: Warehouse) -> Iterator[Row]:
    """Run each schedule that is due and that no other runner has, once. Yields rows of `schedule_runs`."""
    with database.connection() as connection:
        due = connection.execute(
            "select schedule_id from sentidb_store.schedules where next_run_at <= now() order by next_run_at"
        ).fetchall()
    for (schedule_id,) in due:
        with explained_errors(), database.connect() as connection:
            connection.execute(_WATCH_CLIENT)
            key = [int(Lock.SCHEDULE), schedule_id]
            if not scalar(connection, "select pg_try_advisory_lock(%s, %s)", key):
                continue
            # Another runner may have finished it since the list was read.
            jobs = select(
                connection,
                "select * from sentidb.schedules where schedule_id = %s and next_run_at <= now()",
                [schedule_id],
            )
            runs = [run for job in jobs for run in _run(connection, job, warehouse)]
            connection.execute("select pg_advisory_unlock(%s, %s)", key)
        yield from runs


def send_waiting(database: Database, warn: Callable[[str], None], *, at_once: bool) -> None:
    with database.connection() as connection:
        for warning in deliver(connection, at_once=at_once):
            warn(warning)


def run_until(
    stop: threading.Event,
    database: Callable[[], Database],
    warehouse: Warehouse,
    report: Callable[[Row], None],
    warn: Callable[[str], None],
) -> None:
    """Run what falls due, and outlast the database's absences."""
    pause = POLL_SECONDS
    while not stop.is_set():
        try:
            for run in run_due(database(), warehouse):
                report(run)
            send_waiting(database(), warn, at_once=False)
            pause = POLL_SECONDS
        except DatabaseError as error:
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            warn(f"{error}\nTrying again in {pause:g} seconds.")
        stop.wait(pause)


def _run(connection: Connection, job: Row, warehouse: Warehouse) -> list[Row]:
    run_id = _begin(connection, job)
    outcome = run_job(connection, warehouse, job)
    # Counting from now makes one run of all that were missed.
    following = next_time(job["cron"], job["timezone"], scalar(connection, "select now()"))
    with connection.transaction():
        connection.execute(
            "update sentidb_store.schedules set next_run_at = %s where schedule_id = %s",
            [following, job["schedule_id"]],
        )
        connection.execute(
            "update sentidb_store.schedule_runs set finished_at = now(), status = %(status)s, version = %(version)s,"
            " retrained = %(retrained)s, added = %(added)s, alerts = %(alerts)s, message = nullif(%(message)s, '')"
            " where run_id = %(run_id)s",
            asdict(outcome) | {"run_id": run_id, "status": outcome.status, "message": "\n".join(outcome.faults)},
        )
        if outcome.faults:
            queue_failure(connection, run_id)
    return select(connection, "select * from sentidb.schedule_runs where run_id = %s", [run_id])


def _begin(connection: Connection, job: Row) -> Any:
    with connection.transaction():
        connection.execute(
            "update sentidb_store.schedule_runs set status = 'interrupted'"
            " where schedule_id = %(schedule_id)s and status = 'running'",
            job,
        )
        connection.execute(
            "delete from sentidb_store.schedule_runs where run_id in"
            " (select run_id from sentidb.schedule_runs where corpus = %s order by run_id desc offset %s)",
            [job["corpus"], KEPT_RUNS - 1],
        )
        return scalar(
            connection,
            "insert into sentidb_store.schedule_runs (corpus_id, schedule_id, due_at, status)"
            " select corpus_id, schedule_id, next_run_at, 'running' from sentidb_store.schedules"
            " where schedule_id = %(schedule_id)s returning run_id",
            job,
        )
