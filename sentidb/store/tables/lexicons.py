"""Base lexicons and lexicon versions."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Identity,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import JSONB

from sentidb.store.tables.base import metadata, owner, required, timestamp


def _version() -> Column[Any]:
    return owner("version_id", "lexicon_versions", primary_key=True)


def _word(name: str = "word_id") -> Column[Any]:
    return Column(name, Integer, primary_key=True)


# A base never changes. Importing a name again adds a row, and the old one stays while a version rests on it.
base_lexicons = Table(
    "base_lexicons",
    metadata,
    Column("base_id", Integer, Identity(), primary_key=True),
    required("name", Text),
    required("replaced", Boolean, server_default="false"),
    required("source", Text),
    required("format", Text),
    Column("licence", Text),
    required("digest", Text),
    required("entries", JSONB),  # how many, by language
    timestamp("imported_at"),
    Index(None, "name", unique=True, postgresql_where="not replaced"),
)


base_entries = Table(
    "base_entries",
    metadata,
    Column("base_id", Integer, primary_key=True),  # no foreign key: checking it would double an import's time
    _word(),
    required("language", Text),
    required("polarity", Double),
    Column("negative", Double),  # SentiWordNet's scores, as is the next
    Column("positive", Double),
    Column("inflection_of", Text),
)

lexicon_settings = Table(
    "lexicon_settings",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    required("settings", JSONB),
)

lexicon_overrides = Table(
    "lexicon_overrides",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    _word(),
    required("polarity", Double),
    Column("note", Text),
    timestamp("set_at"),
)

# A version never changes. It holds what was learned, and points to its bases for the rest.
lexicon_versions = Table(
    "lexicon_versions",
    metadata,
    Column("version_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("version", Integer),
    required("cause", Text),
    required("settings", JSONB),
    required("digest", Text),  # of what was learned, and from which counts
    required("last_change", BigInteger),  # of the corpus, when it was read
    required("analyser_version", Text),
    timestamp("created_at"),
    UniqueConstraint("corpus_id", "version"),
)

version_languages = Table(
    "version_languages",
    metadata,
    _version(),
    Column("language", Text, primary_key=True),
    Column("base_id", Integer, ForeignKey("base_lexicons.base_id")),
    required("documents_positive", BigInteger),
    required("documents_negative", BigInteger),
    required("min_df", Integer),
)

# Each content word that was frequent enough to judge.
version_words = Table(
    "version_words",
    metadata,
    _version(),
    _word(),
    Column("polarity", Double),  # null where the counts gave it none, as is the next
    Column("origin", Text),
    required("seed", SmallInteger),
    required("tf_positive", BigInteger),
    required("tf_negative", BigInteger),
    required("df", BigInteger),
    required("delta_tfidf", Double),
    required("log_odds_z", Double),
)

version_pairs = Table(
    "version_pairs",
    metadata,
    _version(),
    _word("adjective_id"),
    _word("noun_id"),
    required("polarity", Double),
    required("sentences_positive", BigInteger),
    required("sentences_negative", BigInteger),
)

version_overrides = Table("version_overrides", metadata, _version(), _word(), required("polarity", Double))

lexicon_in_use = Table(
    "lexicon_in_use",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    owner("version_id", "lexicon_versions"),
    required("pinned", Boolean),
)
