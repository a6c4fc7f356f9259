"""Less room kept free in new pages. Most words and pairs are rare, and their counts never change again."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.execute("alter table sentidb_store.word_counts set (fillfactor = 85)")
    op.execute("alter table sentidb_store.pair_counts set (fillfactor = 95)")
    # These keys only rise.
    for table in ("sentences", "words", "terms", "opinion_names"):
        op.execute(f"alter index sentidb_store.{table}_pkey set (fillfactor = 100)")
