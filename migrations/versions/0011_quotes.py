"""The clean text of sentences that have markup or misread characters."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sentences", sa.Column("cleaned", sa.Text(), nullable=True), schema="sentidb_store")
