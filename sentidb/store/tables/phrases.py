"""A large corpus's frequent phrases and their uses. They only make `phrases` quicker, and a review may lack its row."""

from sqlalchemy import BigInteger, Column, Integer, SmallInteger, Table
from sqlalchemy.dialects.postgresql import ARRAY

from sentidb.store.tables.base import metadata, owner, required

phrase_lists = Table(
    "phrase_lists",
    metadata,
    owner("corpus_id", "corpora", primary_key=True),
    # An entry for each phrase, the commonest first.
    required("keys", ARRAY(BigInteger)),
    required("sizes", ARRAY(SmallInteger)),  # in words
    required("uses", ARRAY(Integer)),  # at most, in the noted reviews: a deletion takes nothing off
    required("last_spellings", ARRAY(Integer)),  # no spelling of it, or of an earlier phrase, has a higher number
    required("most_unlisted", Integer),  # no other phrase has more uses in the noted reviews
    required("chosen_from", Integer),  # how many reviews the corpus had then
    required("noted", Integer),  # how many were ever noted under this list
)

phrase_spellings = Table(
    "phrase_spellings",
    metadata,
    Column("corpus_id", Integer, primary_key=True),
    Column("spelling_no", Integer, primary_key=True),  # below 0
    required("phrase_no", Integer),  # its place in the list, from 1
    required("key", BigInteger),
    required("word_ids", ARRAY(Integer)),
    required("term_ids", ARRAY(Integer)),
)

review_phrases = Table(
    "review_phrases",
    metadata,
    Column("review_id", BigInteger, primary_key=True, autoincrement=False),
    required("corpus_id", Integer),
    # For each use, in order: 4 times its spelling's number, plus 0 in negative text, 2 in positive and else 1.
    Column("entries", ARRAY(Integer)),
)
