"""Looking for findings, and keeping each as one alert however often it is found."""

from datetime import datetime, timedelta

from sentidb.periods import STEPS
from sentidb.rows import Row
from sentidb.store.database import Connection
from sentidb.store.queries import scalar, select

# Counted back from the newest review, so that a late export still alerts and a corpus's history does not.
RECENT = timedelta(days=92)

_RECENT_FINDINGS = """
    select * from sentidb.emerging(%(corpus)s, null, %(period)s, %(field)s, %(each_item)s) as e
    where exists (
        select from sentidb_store.reviews
        where review_id = any(e.review_ids) and (posted_at < %(since)s) is not true
    )
"""
# A finding grows from night to night, and its best name may change. Its reviews stay.
_SAME_ALERT = """
    select min(alert_id) from sentidb_store.alerts as a
    where corpus_id = %(corpus_id)s and (
        (about, item, watched, place) is not distinct from (%(about)s, %(item)s::text, %(watched)s, %(place)s)
        or 2 * cardinality(array(select unnest(review_ids) intersect select unnest(%(review_ids)s::bigint[])))
            > least(a.reviews, %(reviews)s)
    )
"""
_NEW_ALERT = """
    insert into sentidb_store.alerts (
        corpus_id, about, kind, item, watched, place, reviews, reviews_in_place, share_before, compared_with,
        review_ids, sentence_nos
    ) values (
        %(corpus_id)s, %(about)s, %(kind)s, %(item)s, %(watched)s, %(place)s, %(reviews)s, %(reviews_in_place)s,
        %(share_before)s, %(compared_with)s, %(review_ids)s, %(sentence_nos)s
    ) returning alert_id
"""
_QUEUE = """
    insert into sentidb_store.deliveries (corpus_id, address_key, alert_id)
    select %s, address_key, %s from sentidb_store.addresses where schedule_id = %s
    on conflict do nothing
"""


def raise_alerts(connection: Connection, corpus_id: int, job: Row) -> int:
    """Store the new findings, and queue each finding for the addresses that lack it. Returns how many were new."""
    newest: datetime | None = scalar(
        connection,
        "select max(posted_at) from sentidb_store.reviews where corpus_id = %s and posted_at <= now()",
        [corpus_id],
    )
    findings = [
        finding | {"corpus_id": corpus_id, "watched": watched}
        for watched in job["watch"]
        for scan in _scans(watched)
        for finding in select(connection, _RECENT_FINDINGS, job | scan | {"since": newest and newest - RECENT})
    ]
    new = 0
    with connection.transaction():
        # Two schedules of one corpus may find the same at once.
        connection.execute("select from sentidb_store.corpora where corpus_id = %s for no key update", [corpus_id])
        for finding in findings:
            alert_id = scalar(connection, _SAME_ALERT, finding)
            if alert_id is None:
                alert_id = scalar(connection, _NEW_ALERT, finding)
                new += 1
            connection.execute(_QUEUE, [corpus_id, alert_id, job["schedule_id"]])
    return new


def _scans(watched: str) -> list[Row]:
    if watched in STEPS:
        # Items first: an alert that names the item says more than the same one for the whole corpus.
        return [{"period": watched, "field": None, "each_item": each_item} for each_item in (True, False)]
    return [{"period": None, "field": watched, "each_item": False}]
