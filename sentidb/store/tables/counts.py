"""Running counts, changed in the transaction that adds or removes the sentences counted.

"Other" is neutral or unrated text. A document is a review's sentences that share one label.
"""

from typing import Any

from sqlalchemy import BigInteger, Column, Identity, Integer, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from sentidb.store.tables.base import metadata, owner, required


def _counters(*names: str) -> list[Column[Any]]:
    return [required(name, BigInteger) for name in names]


def _key(*names: str) -> list[Column[Any]]:
    return [Column(name, Integer, primary_key=True) for name in names]


class_counts = Table(
    "class_counts",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    Column("language", Text, primary_key=True),
    *_counters("tokens_positive", "tokens_negative", "tokens_other"),
    *_counters("sentences_positive", "sentences_negative", "sentences_other"),
    *_counters("documents_positive", "documents_negative"),
)

word_counts = Table(
    "word_counts",
    metadata,
    *_key("corpus_id", "word_id"),
    *_counters("tf_positive", "tf_negative", "df_positive", "df_negative"),
    *_counters("sentences_positive", "sentences_negative", "sentences_other"),
    *_counters("negated_positive", "negated_negative"),  # tokens
)

pair_counts = Table(
    "pair_counts",
    metadata,
    *_key("corpus_id", "noun_id", "adjective_id"),
    *_counters("sentences_positive", "sentences_negative", "sentences_other"),
    *_counters("negated_positive", "negated_negative", "negated_other"),  # sentences
)

# What the running counts are the sum of, and what slices are counted from.
documents = Table(
    "documents",
    metadata,
    required("review_id", BigInteger, index=True),
    required("corpus_id", Integer),
    required("tokens", Integer),
    required("sentences", Integer),
    Column("sign", SmallInteger),
    required("language", Text),
    # Its distinct words: first those that are repeated or negated, then the others, each part in order.
    required("word_ids", ARRAY(Integer)),
    # For the first part only, in 21 bits each: tokens, sentences and negated tokens. Null where it is empty.
    Column("counts", ARRAY(BigInteger)),
)

# The sum of 1,500 reviews' documents. A large slice counts the blocks that it mostly holds, and the difference
# review by review. Removing a review drops its block, and the end of a load makes new ones.
blocks = Table(
    "blocks",
    metadata,
    Column("block_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("review_ids", ARRAY(BigInteger)),
    # An entry for each word and label.
    required("word_ids", ARRAY(Integer)),
    required("signs", ARRAY(SmallInteger)),
    *(required(name, ARRAY(Integer)) for name in ("documents", "tokens", "sentences", "negated")),
    # An entry for each aspect that they mention, the rarest first. Null where there is none.
    *(Column(name, ARRAY(Integer)) for name in ("name_ids", "mentions")),
)
