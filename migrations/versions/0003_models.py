"""Models and predictions."""

revision = "0003"
down_revision = "0002"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    pass
