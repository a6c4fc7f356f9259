"""Telling each address what waits for it, in one message.

No service can say afterwards whether it took a message. So a delivery is marked `unconfirmed` before it is sent,
and a runner that dies in between leaves it so: it is never sent twice, and the view `alerts` shows the doubt.
"""

import re
from collections.abc import Iterator
from datetime import timedelta

from sentidb.charts.drawing import counted
from sentidb.findings.wording import finding_in_words
from sentidb.rows import Row
from sentidb.store.database import Connection
from sentidb.store.queries import select

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
REMINDER = timedelta(hours=20)
LISTED = 10

_QUEUE_FAILURE = """
    insert into sentidb_store.deliveries (corpus_id, address_key, run_id)
    select r.corpus_id, a.address_key, r.run_id
    from sentidb_store.schedule_runs as r join sentidb_store.addresses as a using (schedule_id)
    where r.run_id = %s and not exists (
        select from sentidb_store.deliveries as d join sentidb_store.schedule_runs as told using (run_id)
        where d.address_key = a.address_key and told.schedule_id = r.schedule_id and told.message = r.message
            and told.started_at > now() - %s
    )
"""
_RECIPIENTS = """
    select distinct on (s.corpus_id, a.address_key) s.corpus_id, c.name as corpus, s.report, a.*
    from sentidb_store.addresses as a
    join sentidb_store.schedules as s using (schedule_id)
    join sentidb_store.corpora as c using (corpus_id)
    where exists (
        select from sentidb_store.deliveries
        where corpus_id = s.corpus_id and address_key = a.address_key and status = 'waiting'
            and (%s or next_try_at <= now())
    )
"""
# Of two runners, one gets these rows and the other none.
_CLAIM = """
    update sentidb_store.deliveries set status = 'unconfirmed', attempts = attempts + 1
    where corpus_id = %s and address_key = %s and status = 'waiting'
    returning delivery_id, alert_id, run_id, attempts
"""


def queue_failure(connection: Connection, run_id: int) -> None:
    """A job that keeps failing in one way is notified once a day, however often it runs."""
    connection.execute(_QUEUE_FAILURE, [run_id, REMINDER])


def deliver(connection: Connection, *, at_once: bool) -> Iterator[str]:
    """Send what is due, or `at_once` all that waits. Yields a warning for each address that failed."""
    for recipient in select(connection, _RECIPIENTS, [at_once]):
        from sentidb.schedules.addresses import send  # slow to import, and most nights have no news

        with connection.transaction():
            claimed = select(connection, _CLAIM, [recipient["corpus_id"], recipient["address_key"]])
            if not claimed:
                continue
            title, body = _message(connection, recipient, claimed)
        sent = send(recipient["url"], title, body, failure=any(row["run_id"] for row in claimed))
        attempts = min(row["attempts"] for row in claimed)
        connection.execute(
            "update sentidb_store.deliveries set status = %s, next_try_at = now() + %s where delivery_id = any(%s)",
            [
                "sent" if sent else "waiting",
                min(FIRST_RETRY * 2 ** min(attempts - 1, 10), LONGEST_RETRY),
                [row["delivery_id"] for row in claimed],
            ],
        )
        if not sent:
            yield (
                f'The {recipient["service"]} address of schedule {recipient["schedule_id"]} ("{recipient["corpus"]}") '
                "could not be reached, or refused the message. It will be tried again."
            )


def _message(connection: Connection, recipient: Row, claimed: list[Row]) -> tuple[str, str]:
    alerts = select(
        connection,
        "select * from sentidb.alerts where alert_id = any(%s::bigint[]) order by kind <> 'complaint', alert_id",
        [[row["alert_id"] for row in claimed]],
    )
    runs = select(
        connection,
        "select * from sentidb.schedule_runs where run_id = any(%s::bigint[]) order by run_id desc",
        [[row["run_id"] for row in claimed]],
    )
    news = [counted(len(rows), noun) for rows, noun in ((alerts, "new finding"), (runs, "failed run")) if rows]
    parts = [f"The run of {run['started_at']:%Y-%m-%d %H:%M} UTC failed: {run['message']}" for run in runs[:1]]
    for alert in alerts[:LISTED]:
        parts.append(finding_in_words(alert, alert["watched"]) + (f"\n“{alert['quote']}”" if alert["quote"] else ""))
    if len(alerts) > LISTED:
        parts.append(f"The view sentidb.alerts has {len(alerts) - LISTED:,} more.")
    if recipient["report"]:
        parts.append(f"Report: {recipient['report']}")
    return f"sentidb: {' and '.join(news)} in {recipient['corpus']}", _without_pings("\n\n".join(parts))


def _without_pings(text: str) -> str:
    """A review that says @everyone or <!channel> must not call a whole chat."""
    return re.sub(r"(?<=[@<])(?=\S)", "\N{ZERO WIDTH SPACE}", text)
