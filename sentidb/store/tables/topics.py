"""Topics: users' groups of nouns."""

from sqlalchemy import Column, Table, Text

from sentidb.store.tables.base import metadata, owner, required

# Lemmas and not word ids, so that a topic can name a noun before it is loaded, and outlives a new analysis.
topic_nouns = Table(
    "topic_nouns",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    Column("noun", Text, primary_key=True),
    required("topic", Text),
)
