"""Schedules that load, report and notify; alerts and their deliveries."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0009"
down_revision = "0008"

PRIVATE = "sentidb_store"


def _required(name: str, *arguments: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *arguments, nullable=False, **options)


def _deleted_with(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{PRIVATE}.{owner}.{column}"], name=f"{table}_{column}_fkey", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.add_column("schedules", sa.Column("ingest", sa.Text()), schema=PRIVATE)
    op.add_column("schedules", sa.Column("report", sa.Text()), schema=PRIVATE)
    op.add_column("schedules", _required("watch", ARRAY(sa.Text()), server_default="{}"), schema=PRIVATE)
    op.add_column("schedule_runs", sa.Column("added", sa.BigInteger()), schema=PRIVATE)
    op.add_column("schedule_runs", sa.Column("alerts", sa.Integer()), schema=PRIVATE)
    op.create_table(
        "addresses",
        _required("schedule_id", sa.Integer()),
        _required("address_key", sa.LargeBinary()),
        _required("service", sa.Text()),
        _required("url", sa.Text()),
        _deleted_with("addresses", "schedule_id", "schedules"),
        sa.PrimaryKeyConstraint("schedule_id", "address_key", name="addresses_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "alerts",
        _required("alert_id", sa.BigInteger(), sa.Identity()),
        _required("corpus_id", sa.Integer()),
        _required("about", sa.Text()),
        _required("kind", sa.Text()),
        sa.Column("item", sa.Text()),
        _required("watched", sa.Text()),
        _required("place", sa.Text()),
        _required("reviews", sa.BigInteger()),
        _required("reviews_in_place", sa.BigInteger()),
        _required("share_before", sa.Double()),
        _required("compared_with", sa.Text()),
        _required("review_ids", ARRAY(sa.BigInteger())),
        _required("sentence_nos", ARRAY(sa.Integer())),
        _required("raised_at", sa.DateTime(timezone=True), server_default=sa.func.now()),
        _deleted_with("alerts", "corpus_id", "corpora"),
        sa.PrimaryKeyConstraint("alert_id", name="alerts_pkey"),
        schema=PRIVATE,
    )
    op.create_index("alerts_corpus_id_idx", "alerts", ["corpus_id"], schema=PRIVATE)
    op.create_table(
        "deliveries",
        _required("delivery_id", sa.BigInteger(), sa.Identity()),
        _required("corpus_id", sa.Integer()),
        _required("address_key", sa.LargeBinary()),
        sa.Column("alert_id", sa.BigInteger()),
        sa.Column("run_id", sa.BigInteger()),
        _required("status", sa.Text(), server_default="waiting"),
        _required("attempts", sa.Integer(), server_default="0"),
        _required("next_try_at", sa.DateTime(timezone=True), server_default=sa.func.now()),
        _deleted_with("deliveries", "corpus_id", "corpora"),
        _deleted_with("deliveries", "alert_id", "alerts"),
        _deleted_with("deliveries", "run_id", "schedule_runs"),
        sa.PrimaryKeyConstraint("delivery_id", name="deliveries_pkey"),
        sa.UniqueConstraint("alert_id", "address_key", name="deliveries_alert_id_address_key_key"),
        schema=PRIVATE,
    )
    op.create_index("deliveries_run_id_idx", "deliveries", ["run_id"], schema=PRIVATE)
