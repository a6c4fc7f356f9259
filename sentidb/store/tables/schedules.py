"""Schedules, their runs, the findings that they raised, and whom they told."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import ARRAY

from sentidb.store.tables.base import metadata, owner, required, timestamp

schedules = Table(
    "schedules",
    metadata,
    Column("schedule_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("cron", Text),
    required("timezone", Text),
    required("retrain", Boolean),
    required("next_run_at", DateTime(timezone=True)),
    timestamp("created_at"),
    Column("ingest", Text),
    Column("report", Text),
    required("watch", ARRAY(Text), server_default="{}"),  # periods and fields in which to look for findings
    UniqueConstraint("corpus_id", "cron", "timezone"),
)

schedule_runs = Table(
    "schedule_runs",
    metadata,
    Column("run_id", BigInteger, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    Column("schedule_id", Integer, ForeignKey("schedules.schedule_id", ondelete="SET NULL"), index=True),
    required("due_at", DateTime(timezone=True)),
    timestamp("started_at"),
    Column("finished_at", DateTime(timezone=True)),
    required("status", Text),
    Column("version", Integer),
    required("retrained", Boolean, server_default="false"),
    Column("message", Text),
    Column("added", BigInteger),
    Column("alerts", Integer),
)

# An address holds secrets. No view reads `url`, and no constraint covers it, since a violation would log it.
addresses = Table(
    "addresses",
    metadata,
    owner("schedule_id", "schedules", primary_key=True),
    Column("address_key", LargeBinary, primary_key=True),  # hash of the URL
    required("service", Text),
    required("url", Text),
)

# Quotes are not copied, so that they go when their reviews do.
alerts = Table(
    "alerts",
    metadata,
    Column("alert_id", BigInteger, Identity(), primary_key=True),
    owner("corpus_id", "corpora", index=True),
    required("about", Text),
    required("kind", Text),
    Column("item", Text),
    required("watched", Text),
    required("place", Text),
    required("reviews", BigInteger),
    required("reviews_in_place", BigInteger),
    required("share_before", Double),
    required("compared_with", Text),
    required("review_ids", ARRAY(BigInteger)),
    required("sentence_nos", ARRAY(Integer)),
    timestamp("raised_at"),
)

# What an address is to be told, or was told: an alert or a failed run. It outlives the schedule, so that
# adding that again repeats nothing.
deliveries = Table(
    "deliveries",
    metadata,
    Column("delivery_id", BigInteger, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("address_key", LargeBinary),
    Column("alert_id", BigInteger, ForeignKey("alerts.alert_id", ondelete="CASCADE")),
    Column("run_id", BigInteger, ForeignKey("schedule_runs.run_id", ondelete="CASCADE"), index=True),
    required("status", Text, server_default="waiting"),  # then unconfirmed, then sent
    required("attempts", Integer, server_default="0"),
    timestamp("next_try_at"),
    UniqueConstraint("alert_id", "address_key"),
)
