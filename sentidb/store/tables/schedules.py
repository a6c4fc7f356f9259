"""Schedules and their runs."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Identity,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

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
)
