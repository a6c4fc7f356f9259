"""Long texts in pieces. The reanalysis that follows an upgrade fills them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "text_pieces",
        sa.Column("review_id", sa.BigInteger),
        sa.Column("piece_no", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("review_id", "piece_no", name="text_pieces_pkey"),
        sa.ForeignKeyConstraint(
            ["review_id"], ["sentidb_store.reviews.review_id"], name="text_pieces_review_id_fkey", ondelete="CASCADE"
        ),
        schema="sentidb_store",
    )
