"""Which reviews praise and criticise what, as last judged. They only make questions quicker, and may be missing."""

from sqlalchemy import BigInteger, Column, Identity, Integer, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from sentidb.store.tables.base import metadata, owner, required

voice_blocks = Table(
    "voice_blocks",
    metadata,
    Column("block_id", Integer, Identity(), primary_key=True),
    owner("corpus_id", "corpora"),
    required("judged_by", Text),  # it is read only while `judgement_digest` gives this
    required("review_ids", ARRAY(BigInteger)),  # in order
)

# `sql/opinions/voices/live_voices.sql` says what each list holds.
voice_lists = Table(
    "voice_lists",
    metadata,
    owner("block_id", "voice_blocks", primary_key=True),
    Column("list", Text, primary_key=True),
    # An entry for each term, in order. Its reviews end at that place of `members`.
    *(required(name, ARRAY(Integer)) for name in ("aspect_ids", "expression_ids", "ends")),
    required("members", ARRAY(SmallInteger)),  # places in the block's `review_ids`
)
