"""Topics."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "topic_nouns",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("noun", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="topic_nouns_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", "noun", name="topic_nouns_pkey"),
        schema=PRIVATE,
    )
