"""Topics."""

revision = "0004"
down_revision = "0003"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    pass
