"""Taking reviews and corpora out, with their counts."""

from sentidb.ingest.analysis.counts import record_change
from sentidb.store.database import Connection

# Bounds the memory that PostgreSQL needs to count what is removed.
REVIEWS_AT_ONCE = 20_000


def remove_reviews(connection: Connection, corpus_id: int, review_ids: list[int]) -> int:
    """Remove those that are in the corpus, within the caller's transaction. Returns how many."""
    removed = 0
    for start in range(0, len(review_ids), REVIEWS_AT_ONCE):
        rows = connection.execute(
            "select review_id from sentidb_store.reviews where review_id = any(%s::bigint[]) and corpus_id + 0 = %s"
            " order by review_id for update",
            [review_ids[start : start + REVIEWS_AT_ONCE], corpus_id],
            prepare=False,
        )
        if held := [review_id for (review_id,) in rows]:
            record_change(connection, corpus_id, held, -1)
            for table in ("sentences", "reviews"):
                statement = f"delete from sentidb_store.{table} where review_id = any(%s::bigint[])"
                connection.execute(statement, [held], prepare=False)
            removed += len(held)
    return removed


def remove_analysis(connection: Connection, corpus_id: int) -> None:
    """Remove all that comes from analysing a corpus, within the caller's transaction."""
    # Waits for batches that are being written, and keeps out new ones.
    connection.execute("select from sentidb_store.corpora where corpus_id = %s for update", [corpus_id])
    counts = ("documents", "blocks", "voice_blocks", "word_counts", "pair_counts", "class_counts")
    phrases = ("phrase_lists", "phrase_spellings", "review_phrases")
    for table in ("sentences", "review_opinions", *counts, *phrases, "changes"):
        connection.execute(f"delete from sentidb_store.{table} where corpus_id = %s", [corpus_id])


def remove_corpus(connection: Connection, corpus_id: int) -> int:
    """Remove a corpus with its lexicons, models and schedules. Returns how many reviews it had."""
    with connection.transaction():
        remove_analysis(connection, corpus_id)
        reviews = connection.execute("delete from sentidb_store.reviews where corpus_id = %s", [corpus_id])
        connection.execute("delete from sentidb_store.corpora where corpus_id = %s", [corpus_id])
        return reviews.rowcount
