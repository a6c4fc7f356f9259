"""Labels given by a model, and opinions read by an encoder."""

import io

import numpy as np
import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0010"
down_revision = "0009"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "labellers",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("options", postgresql.JSONB(), nullable=False),
        sa.Column("languages", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("weights", sa.LargeBinary(), nullable=False),
        sa.Column("last_review_id", sa.BigInteger(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"], [f"{PRIVATE}.corpora.corpus_id"], name="labellers_corpus_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("corpus_id", name="labellers_pkey"),
        schema=PRIVATE,
    )
    op.add_column("corpora", sa.Column("opinion_encoder", postgresql.ARRAY(sa.Text())), schema=PRIVATE)
    _key_counts_by_language_code()


def _key_counts_by_language_code() -> None:
    """`pmi` and `rmi` numbered English 1 and German 2. Now a language's key is its code, read as a number."""
    keys = np.array([0, int.from_bytes(b"en"), int.from_bytes(b"de")])
    connection = op.get_bind()
    stored = connection.execute(
        sa.text(f"select model_id, weights from {PRIVATE}.models where method in ('pmi', 'rmi')")
    )
    for model_id, packed in stored.all():
        weights = dict(np.load(io.BytesIO(packed), allow_pickle=False))
        order = np.argsort(keys[weights["languages"]])
        weights |= {
            "languages": keys[weights["languages"]][order],
            "languages_counts": weights["languages_counts"][order],
        }
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **weights)
        connection.execute(
            sa.text(f"update {PRIVATE}.models set weights = :weights where model_id = :model_id"),
            {"weights": buffer.getvalue(), "model_id": model_id},
        )
