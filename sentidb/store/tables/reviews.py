"""Corpora, their reviews and sentences, and the vocabulary that sentences point into."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    Identity,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    Uuid,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from sentidb.store.tables.base import metadata, owner, required, timestamp

corpora = Table(
    "corpora",
    metadata,
    Column("corpus_id", Integer, Identity(), primary_key=True),
    required("name", Text, unique=True),
    # Names the search index. A restore or a new analysis renews it.
    required("uuid", Uuid, server_default=func.gen_random_uuid()),
    Column("analyser_version", Text),  # null while a new analysis is unfinished
    # Writers lock this row last and hold it to commit, so changes are numbered in commit order.
    required("last_change", BigInteger, server_default="0"),
    timestamp("created_at"),
    Column("opinion_encoder", ARRAY(Text)),  # source, revision and SHA-256 of each model that reads its opinions
)

# An edit of what is analysed or counted removes a review, and adds one with a new id.
changes = Table(
    "changes",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    Column("change_no", BigInteger, primary_key=True),
    # Tells this change from one with the same number in a copy of the database.
    required("token", Uuid, server_default=func.gen_random_uuid()),
    required("added", ARRAY(BigInteger)),
    required("removed", ARRAY(BigInteger)),
)

reviews = Table(
    "reviews",
    metadata,
    Column("review_id", BigInteger, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    Column("rating", Double),
    Column("stars", Double),
    Column("posted_at", DateTime(timezone=True)),
    required("language", Text),
    Column("label", Text),
    Column("label_source", Text),
    Column("external_id", Text),
    Column("item", Text),
    Column("author", Text),
    Column("title", Text),
    required("text", Text),
    required("metadata", JSONB),
    Column("parts", JSONB),  # spans of `text` with labels of their own, for a later analysis
    required("first_id", BigInteger),  # its id before any replacement
    required("text_key", BigInteger, index=True),
    required("source_id", Integer),  # the file that changed it last
    # How its stars and date were derived.
    required("date_blur", SmallInteger, server_default="0"),
    Column("scale", Text),
    Column("date_order", Text),
    # Unlike a B-tree, this takes values of any length.
    Index(None, "item", postgresql_using="spgist"),
    Index(None, "external_id", postgresql_using="spgist"),
    Index(None, "corpus_id", "posted_at"),
)

# A long text again, in pieces, so that a sentence is found without reading all that stands before it.
text_pieces = Table(
    "text_pieces",
    metadata,
    owner("review_id", "reviews", BigInteger, primary_key=True),
    Column("piece_no", Integer, primary_key=True),
    required("text", Text),
)

words = Table(
    "words",
    metadata,
    Column("word_id", Integer, Identity(), primary_key=True),
    required("key", BigInteger, unique=True),
    required("language", Text),
    required("lemma", Text),
    required("pos", Text),
    Index(None, "lemma", postgresql_using="hash"),
)

terms = Table(
    "terms",
    metadata,
    Column("term_id", Integer, Identity(), primary_key=True),
    required("word_id", Integer),
    required("key", BigInteger, unique=True),
    required("form", Text),
    required("tag", Text),
)

# Tokens are arrays, and positions in them count from 1. There is no foreign key, since checking one for
# each sentence would slow loading by a tenth; `sentidb check` looks for orphans.
sentences = Table(
    "sentences",
    metadata,
    Column("review_id", BigInteger, primary_key=True),
    Column("sentence_no", Integer, primary_key=True),
    required("corpus_id", Integer),
    required("first_char", Integer),  # counted from 0, in the title or the text
    required("end_char", Integer),
    Column("sign", SmallInteger),  # its label, or its review's: 1, -1, 0 for neutral, or null
    required("in_title", Boolean),
    required("own_label", Boolean),
    required("word_ids", ARRAY(Integer)),
    required("packed_terms", LargeBinary),  # see store/packed_terms.py
    Column("negated_at", ARRAY(SmallInteger)),  # null where empty, as are the next two
    Column("adjective_at", ARRAY(SmallInteger)),  # adjectives that have a noun
    Column("noun_at", ARRAY(SmallInteger)),  # the noun of each
    Column("cleaned", Text),  # its text without markup and misread characters, or null if it has none
    Index(None, "word_ids", postgresql_using="gin"),
    # A load's sentences lie together, so this finds a small corpus beside a large one at almost no cost.
    Index(None, "corpus_id", postgresql_using="brin", postgresql_with={"pages_per_range": 32}),
)
