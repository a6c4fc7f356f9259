"""Trained models, and what they say of stored reviews."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Identity,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    Uuid,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from sentidb.store.tables.base import metadata, owner, required, timestamp

# A model never changes. Training again adds a version.
models = Table(
    "models",
    metadata,
    Column("model_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("uuid", Uuid, server_default=func.gen_random_uuid()),  # names it in the caches of processes
    required("name", Text),
    required("method", Text),
    required("task", Text),
    required("version", Integer),
    required("options", JSONB),
    required("languages", ARRAY(Text)),
    # Checked at commit, so that a corpus can take its lexicons and its models with it in any order.
    Column(
        "lexicon_version_id",
        Integer,
        ForeignKey("lexicon_versions.version_id", deferrable=True, initially="DEFERRED"),
    ),
    required("examples", Integer),
    required("scores", JSONB),
    required("weights", LargeBinary),  # named arrays of numbers, in NumPy's .npz format
    timestamp("trained_at"),
    UniqueConstraint("corpus_id", "name"),
)

predictions = Table(
    "predictions",
    metadata,
    owner("review_id", "reviews", BigInteger, primary_key=True),
    owner("model_id", "models", primary_key=True),
    Column("score", Double),  # null where there is no evidence, as are the rest
    Column("probability", Double),
    Column("sign", SmallInteger),
    Column("stars", SmallInteger),
)

# A copy of the model that labels a corpus's unrated reviews.
labellers = Table(
    "labellers",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    required("model", Text),
    required("method", Text),
    required("task", Text),
    required("options", JSONB),
    required("languages", ARRAY(Text)),
    required("weights", LargeBinary),
    required("last_review_id", BigInteger),  # it has seen the reviews up to this one
    required("finished", Boolean),
)
