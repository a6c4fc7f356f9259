"""Lexicons and schedules."""

revision = "0002"
down_revision = "0001"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    pass
