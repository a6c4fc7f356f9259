"""Opinions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0007"
down_revision = "0006"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "opinion_names",
        sa.Column("name_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("head", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name_id", name="opinion_names_pkey"),
        sa.UniqueConstraint("key", name="opinion_names_key_key"),
        sa.Index("opinion_names_name_idx", "name", postgresql_using="hash"),
        sa.Index("opinion_names_head_idx", "head"),
        schema=PRIVATE,
    )
    op.create_table(
        "wordings",
        sa.Column("wording_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("expression_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("turn", sa.SmallInteger(), nullable=False),
        sa.Column("hundredths", sa.SmallInteger(), nullable=False),
        sa.Column("predicative", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("wording_id", name="wordings_pkey"),
        sa.UniqueConstraint("key", name="wordings_key_key"),
        sa.Index("wordings_expression_id_idx", "expression_id"),
        sa.Index("wordings_word_id_idx", "word_id"),
        schema=PRIVATE,
    )
    integers = ("mentions", "aspect_ids", "wording_ids", "noun_ids", "sentence_nos")
    op.create_table(
        "review_opinions",
        sa.Column("review_id", sa.BigInteger(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("title_opinions", sa.Integer(), nullable=False),
        sa.Column("title_key", sa.BigInteger()),
        sa.Column("stock_title", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        *(sa.Column(name, ARRAY(sa.Integer())) for name in integers),
        sa.Column("spans", ARRAY(sa.BigInteger())),
        sa.PrimaryKeyConstraint("review_id", name="review_opinions_pkey"),
        sa.ForeignKeyConstraint(
            ["review_id"], [f"{PRIVATE}.reviews.review_id"], name="review_opinions_review_id_fkey", ondelete="CASCADE"
        ),
        sa.Index("review_opinions_corpus_id_idx", "corpus_id"),
        sa.Index(
            "review_opinions_corpus_id_title_key_stock_title_idx",
            *("corpus_id", "title_key", "stock_title"),
            postgresql_where=sa.text("title_key is not null"),
        ),
        schema=PRIVATE,
    )
    op.create_table(
        "sought_entries",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("language", "lemma", "state")),
        sa.PrimaryKeyConstraint("corpus_id", "language", "lemma", name="sought_entries_pkey"),
        sa.ForeignKeyConstraint(
            ["corpus_id"], [f"{PRIVATE}.corpora.corpus_id"], name="sought_entries_corpus_id_fkey", ondelete="CASCADE"
        ),
        schema=PRIVATE,
    )
    # Long reviews stay uncompressed, since every question about aspects reads them.
    op.execute(f"alter table {PRIVATE}.review_opinions set (toast_tuple_target = 8160)")
