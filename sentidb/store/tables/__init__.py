"""The private tables. Import `metadata` from here to get all of them."""

from sentidb.store.tables import counts, lexicons, loads, models, opinions, phrases, reviews, schedules, topics, voices
from sentidb.store.tables.base import metadata

__all__ = [
    "counts",
    "lexicons",
    "loads",
    "metadata",
    "models",
    "opinions",
    "phrases",
    "reviews",
    "schedules",
    "topics",
    "voices",
]
