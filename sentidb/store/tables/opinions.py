"""What reviews say of what, by their own words alone, and the vocabulary that this points into."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Identity, Index, Integer, SmallInteger, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY

from sentidb.store.tables.base import metadata, owner, required


def _arrays(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, ARRAY(kind)) for name in names]


# Of aspects and of expressions, in any language.
opinion_names = Table(
    "opinion_names",
    metadata,
    Column("name_id", Integer, Identity(), primary_key=True),
    required("key", BigInteger, unique=True),
    required("name", Text),
    required("head", Text),  # its last word
    Index(None, "name", postgresql_using="hash"),
    Index(None, "head"),
)

# An expression in one use, with all that is needed to judge it.
wordings = Table(
    "wordings",
    metadata,
    Column("wording_id", Integer, Identity(), primary_key=True),
    required("expression_id", Integer, index=True),
    required("key", BigInteger, unique=True),
    required("word_id", Integer, index=True),  # the word that carries it, or 0
    required("turn", SmallInteger),  # -1 where a negation or a wish reverses that word, else 1
    required("hundredths", SmallInteger),  # the review's own polarity; 0 leaves it to the lexicon
    required("predicative", Boolean),  # the word is said of its noun, and does not stand before it
    required("language", Text),
)

# One row for each review that has sentences, so that a slice is read without a sort. Empty arrays are null.
review_opinions = Table(
    "review_opinions",
    metadata,
    owner("review_id", "reviews", BigInteger, primary_key=True),
    required("corpus_id", Integer, index=True),
    required("title_opinions", Integer),  # so many of the first are in the title
    Column("title_key", BigInteger),  # a hash of the title, if it has opinions
    required("stock_title", Boolean, server_default="false"),  # too many reviews share it for it to count
    required("language", Text),
    *_arrays(Integer, "mentions"),  # each sentence's aspects, once each
    # The rest have an entry for each opinion. An aspect or noun of 0 is none.
    *_arrays(Integer, "aspect_ids", "wording_ids", "noun_ids", "sentence_nos"),
    # From the highest bits: the clause's start in the title or text (25) and its length (14), then the target's
    # start from the clause's (15, plus 16,384) and its length (9). Four arrays would make the table a fifth larger.
    *_arrays(BigInteger, "spans"),
    Index(None, "corpus_id", "title_key", "stock_title", postgresql_where=text("title_key is not null")),
)

# The words and phrases of a corpus's lexicon that its analysis looks for, beside those that the finder knows.
sought_entries = Table(
    "sought_entries",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    Column("language", Text, primary_key=True),
    Column("lemma", Text, primary_key=True),
    required("state", Text),  # "sought"; or "coming" or "going" until the stored opinions have followed
)
