"""The record of what was loaded from where."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Identity, Integer, Table, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import ARRAY, INT8MULTIRANGE, JSONB

from sentidb.store.tables.base import metadata, owner, required, timestamp

# A file, known by its content, and how it is read.
sources = Table(
    "sources",
    metadata,
    Column("source_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("digest", Text),
    Column("header", ARRAY(Text)),  # tells its kind of export; null for a file that version 0.1 loaded
    required("roles", JSONB),
    required("flags", JSONB),
    Column("scale", Text),
    Column("date_order", Text),
    required("misread", JSONB, server_default="{}"),  # a scale or date order that its reviews are yet to lose
    required("holds", INT8MULTIRANGE, server_default="{}"),  # the `first_id` of each of its reviews
    Column("rows_loaded", BigInteger),  # null unless all that it holds is stored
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
    required("matched_by", JSONB, server_default="{}"),  # how many rows each rule found to be known reviews
    required("abandoned", Boolean, server_default="false"),  # it was cut short, and takes no more batches
)

# A batch commits with its row here, so that running it twice changes nothing.
load_batches = Table(
    "load_batches",
    metadata,
    owner("load_id", "loads", primary_key=True),
    Column("batch_no", Integer, primary_key=True),
    *[required(name, Integer) for name in ("added", "replaced", "present", "set_aside", "not_analysed", "repaired")],
    *[required(name, Integer, server_default="0") for name in ("updated", "corrected")],
)

set_aside_rows = Table(
    "set_aside_rows",
    metadata,
    owner("load_id", "loads", index=True),
    required("line", BigInteger),
    required("reason", Text),
    required("raw", Text),
)

# Hashes of the names and texts of erased authors.
erased = Table(
    "erased", metadata, owner("corpus_id", "corpora", primary_key=True), Column("key", BigInteger, primary_key=True)
)

# Whatever was learned between these two times has learned from reviews that are deleted.
deletions = Table(
    "deletions",
    metadata,
    owner("corpus_id", "corpora"),
    required("change_no", BigInteger),
    timestamp("loaded_at"),
    timestamp("deleted_at"),
)
