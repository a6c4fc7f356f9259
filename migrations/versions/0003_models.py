"""Models and predictions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0003"
down_revision = "0002"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "models",
        sa.Column("model_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("uuid", sa.Uuid(), server_default=sa.text("gen_random_uuid()"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("options", postgresql.JSONB(), nullable=False),
        sa.Column("languages", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("lexicon_version_id", sa.Integer(), nullable=True),
        sa.Column("examples", sa.Integer(), nullable=False),
        sa.Column("scores", postgresql.JSONB(), nullable=False),
        sa.Column("weights", sa.LargeBinary(), nullable=False),
        sa.Column("trained_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="models_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["lexicon_version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="models_lexicon_version_id_fkey",
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.PrimaryKeyConstraint("model_id", name="models_pkey"),
        sa.UniqueConstraint("corpus_id", "name", name="models_corpus_id_name_key"),
        schema=PRIVATE,
    )
    # Hashes and floats hardly compress, and trying is slow.
    op.execute(f"alter table {PRIVATE}.models alter weights set storage external")
    op.create_table(
        "predictions",
        sa.Column("review_id", sa.BigInteger(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("probability", sa.Double(), nullable=True),
        sa.Column("sign", sa.SmallInteger(), nullable=True),
        sa.Column("stars", sa.SmallInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["model_id"],
            ["sentidb_store.models.model_id"],
            name="predictions_model_id_fkey",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["review_id"],
            ["sentidb_store.reviews.review_id"],
            name="predictions_review_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("review_id", "model_id", name="predictions_pkey"),
        schema=PRIVATE,
    )
