"""Topics: users' groups of aspects and expressions."""

from sqlalchemy import Column, Table, Text

from sentidb.store.tables.base import metadata, owner, required

# Names and not ids, so that a topic can have a member before it is loaded, and outlives a new analysis.
topic_nouns = Table(
    "topic_nouns",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    Column("noun", Text, primary_key=True),
    required("topic", Text),
)
