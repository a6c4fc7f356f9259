"""The ratings' trend: whether the latest reviews differ."""

import math
from dataclasses import dataclass
from datetime import date

from sentidb.rows import Row

FEWEST = 20


@dataclass(frozen=True)
class Stretch:
    first: date
    last: date
    reviews: int
    stars: float
    error: float


@dataclass(frozen=True)
class Change:
    earlier: Stretch
    latest: Stretch

    @property
    def direction(self) -> int:
        """0 where chance would explain it, or where it is too small to matter."""
        difference = self.latest.stars - self.earlier.stars
        if abs(difference) < max(0.05, 2.1 * math.hypot(self.earlier.error, self.latest.error)):
            return 0
        return 1 if difference > 0 else -1


def latest_change(trend: list[Row]) -> Change | None:
    """The last three periods, or as many as give enough reviews, beside three times as many before them."""
    rated = [row for row in trend if row["stars"] is not None]
    for length in range(max(1, min(3, len(rated) // 4)), len(rated)):
        earlier, latest = _pooled(rated[-4 * length : -length]), _pooled(rated[-length:])
        if min(earlier.reviews, latest.reviews) >= FEWEST:
            return Change(earlier, latest)
    return None


def _pooled(rows: list[Row]) -> Stretch:
    sized = [(max(1, row["reviews"] - row["unrated"]), row["stars"], row["stars_error"] or 0) for row in rows]
    reviews = sum(size for size, _, _ in sized)
    mean = sum(size * stars for size, stars, _ in sized) / reviews
    squares = sum(size * ((size - 1) * error**2 + (stars - mean) ** 2) for size, stars, error in sized)
    return Stretch(rows[0]["start"], rows[-1]["start"], reviews, mean, math.sqrt(squares) / reviews)
