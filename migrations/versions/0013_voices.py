"""Judged opinions by aspect, in blocks of reviews. The upgrade fills them afterwards."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0013"
down_revision = "0012"

_ARRAYS = {"aspect_ids": sa.Integer, "expression_ids": sa.Integer, "ends": sa.Integer, "members": sa.SmallInteger}


def upgrade() -> None:
    corpus = sa.ForeignKey("sentidb_store.corpora.corpus_id", ondelete="CASCADE", name="voice_blocks_corpus_id_fkey")
    op.create_table(
        "voice_blocks",
        sa.Column("block_id", sa.Integer, sa.Identity(), primary_key=True),
        sa.Column("corpus_id", sa.Integer, corpus, nullable=False),
        sa.Column("judged_by", sa.Text, nullable=False),
        sa.Column("review_ids", ARRAY(sa.BigInteger), nullable=False),
        schema="sentidb_store",
    )
    block = sa.ForeignKey("sentidb_store.voice_blocks.block_id", ondelete="CASCADE", name="voice_lists_block_id_fkey")
    op.create_table(
        "voice_lists",
        sa.Column("block_id", sa.Integer, block, primary_key=True),
        sa.Column("list", sa.Text, primary_key=True),
        *(sa.Column(name, ARRAY(kind), nullable=False) for name, kind in _ARRAYS.items()),
        schema="sentidb_store",
    )
    # Compressing them would take longer than making them.
    op.execute("alter table sentidb_store.voice_blocks alter review_ids set storage external")
    for name in _ARRAYS:
        op.execute(f"alter table sentidb_store.voice_lists alter {name} set storage external")
