"""Titles that the site wrote, and not the reviewer. Those that show by their number are left to `mark_stock_titles`."""

from hashlib import blake2b

from sentidb.dumps.records import Review
from sentidb.languages import LANGUAGES


def is_stock(review: Review) -> bool:
    """Whether its title only repeats its item's name or its rating, as "Five Stars" does."""
    title = _plain(review.title)
    return title == _plain(review.item) or LANGUAGES[review.language].rating_words.issuperset(title.split())


def title_key(review: Review) -> int:
    return int.from_bytes(blake2b(_plain(review.title).encode(), digest_size=8).digest(), signed=True)


def _plain(text: str | None) -> str:
    return " ".join((text or "").lower().split())
