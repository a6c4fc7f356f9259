"""The record of what was loaded from where."""

from sqlalchemy import BigInteger, Column, DateTime, Identity, Integer, Table, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import JSONB

from sentidb.store.tables.base import metadata, owner, required, timestamp

# A file, known by its content.
sources = Table(
    "sources",
    metadata,
    Column("source_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("digest", Text),
    UniqueConstraint("corpus_id", "digest"),
)

loads = Table(
    "loads",
    metadata,
    Column("load_id", Integer, Identity(), primary_key=True),
    owner("source_id", "sources", index=True),
    required("file", Text),
    required("reading", JSONB),  # how the file was understood: columns, scale and so on
    timestamp("started_at"),
    Column("finished_at", DateTime(timezone=True)),
)

# A batch commits with its row here, so that running it twice changes nothing.
load_batches = Table(
    "load_batches",
    metadata,
    owner("load_id", "loads", primary_key=True),
    Column("batch_no", Integer, primary_key=True),
    *[required(name, Integer) for name in ("added", "replaced", "present", "set_aside", "not_analysed", "repaired")],
)

set_aside_rows = Table(
    "set_aside_rows",
    metadata,
    owner("load_id", "loads", index=True),
    required("line", BigInteger),
    required("reason", Text),
    required("raw", Text),
)

# Which files hold a review. Reading a file in a new way removes the reviews that no file holds any more.
sightings = Table(
    "sightings",
    metadata,
    owner("review_id", "reviews", BigInteger, primary_key=True),
    Column("source_id", Integer, primary_key=True, index=True),
    required("load_id", Integer),  # the first load that saw it with the file read as it is now
)
