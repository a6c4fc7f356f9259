"""Judge the scale of a file's ratings from all of them."""

import re
from collections import Counter
from typing import NamedTuple

from sentidb.dumps.values.ratings import Rating
from sentidb.errors import SentidbError

Ratings = Counter[Rating]

# With this many ratings, the values that a file lacks are evidence too.
_MANY = 50
_SPAN = r"(-?\d+(?:[.,]\d+)?)\s*(?:-|–|\.\.|to|bis)\s*(-?\d+(?:[.,]\d+)?)"


class Scale(NamedTuple):
    worst: float
    best: float

    def __str__(self) -> str:
        return f"{self.worst:g}-{self.best:g}"

    def holds(self, value: float) -> bool:
        return min(self) <= value <= max(self)

    def means_unrated(self, value: float) -> bool:
        """Exports write 0 or -1 where a reviewer gave no rating."""
        return value in (0, -1) and value < min(self)

    def stars(self, value: float) -> float:
        return round(max(1.0, 1 + 4 * (value - self.worst) / (self.best - self.worst)), 6)

    def place(self, rating: Rating) -> tuple[float, float] | None:
        """The rating on this scale and as stars, or None if it is off the scale."""
        value, top = rating
        if top is None:
            return (value, self.stars(value)) if self.holds(value) else None
        if not 0 <= value <= top:
            return None
        if top == max(self):
            return value, self.stars(value)
        stars = _up_to(top).stars(value)
        return round(self.worst + (stars - 1) / 4 * (self.best - self.worst), 6), stars


FIVE, TEN = Scale(1, 5), Scale(1, 10)


def _up_to(top: float) -> Scale:
    return Scale({50: 10, 100: 0}.get(int(top), 1), top)


def _span(found: re.Match[str] | None) -> Scale | None:
    scale = Scale(*(float(end.replace(",", ".")) for end in found.groups())) if found else None
    return scale if scale and scale.worst != scale.best else None


def parse_scale(text: str) -> Scale:
    if scale := _span(re.fullmatch(_SPAN, text.strip())):
        return scale
    raise SentidbError(f'--scale takes the worst and the best rating, such as 1-5 or 0-10, not "{text}".')


def stated_scale(column: str, ratings: Ratings) -> Scale | None:
    """The scale that the cells ("4/5") or the column's name ("Score (1-10)") spell out."""
    tops = Counter[float]()
    for rating, count in ratings.items():
        if rating.top:
            tops[rating.top] += count
    if tops and fits(scale := _up_to(max(tops, key=lambda top: (tops[top], top))), ratings):
        return scale
    top = re.search(r"(?:out.of|von|/).?(5|10|100)\b", column, re.IGNORECASE)
    named = _up_to(float(top[1])) if top else _span(re.search(_SPAN, column))
    return named if named and fits(named, ratings) else None


def off_scale(scale: Scale, ratings: Ratings) -> list[Rating]:
    return [rating for rating in ratings if not scale.place(rating) and not scale.means_unrated(rating.value)]


def fits(scale: Scale, ratings: Ratings) -> bool:
    """A few slips of the finger do not change the scale of all the other ratings."""
    total = ratings.total()
    return sum(ratings[rating] for rating in off_scale(scale, ratings)) <= max(total // 100, total >= 20)


def evident_scale(ratings: Ratings) -> Scale | None:
    """The usual scale that these ratings lie on, or None if they fit none or several."""
    values = {rating.value for rating in ratings}
    zeros, total = ratings[Rating(0)], ratings.total()
    whole = all(value % 1 == 0 for value in values)
    if fits(FIVE, ratings):
        # Zeros may be the worst of 0-4 or 0-5, unless they are too rare for that.
        if (zeros and (max(values) < 5 or zeros > max(1, total // 10))) or max(values) < 1:
            return None
        return None if Rating(-1) in ratings and max(values) < 4 else FIVE
    if fits(halves := Scale(0.5, 5), ratings):
        return halves if max(values) > 1 and all(value % 0.5 == 0 for value in values) else None
    if fits(Scale(0, 10), ratings):
        if sum(count for rating, count in ratings.items() if rating.value > 5) * 10 < total:
            return None  # as likely five stars with a few slips
        if whole and not any(8 <= value <= 10 for value in values):
            return None  # school grades and seven-point answers end below 8
        return Scale(0, 10) if any(0 <= value < 1 for value in values) else TEN
    for scale, step in ((Scale(10, 50), 5), (Scale(20, 100), 20)):
        if fits(scale, ratings) and all(value % step == 0 for value in values if scale.holds(value)):
            return scale
    above_half = sum(count for rating, count in ratings.items() if rating.value > 50)
    return Scale(0, 100) if fits(Scale(0, 100), ratings) and above_half > max(1, total // 10) else None


def judge_scale(own: Ratings, together: Ratings, remembered: Scale | None) -> Scale | None:
    """The scale of one file, given its like (itself included) and the corpus's. None: the user must say."""
    alone, shared = evident_scale(own), evident_scale(together)
    if (
        remembered
        and fits(remembered, own)
        and fits(remembered, together)
        and not _has_new_zero(remembered, shared, together)
    ):
        scale, from_corpus = remembered, True
    elif shared and fits(shared, own):
        scale, from_corpus = shared, False
    else:
        return alone
    if alone is None or max(alone) >= max(scale):
        return scale
    if max(alone) * 10 <= max(scale):  # nobody rates only 1 to 5 of 100
        return alone
    if own.total() < _MANY or not own[Rating(alone.best)] or any(rating.value % 0.5 for rating in own):
        return scale
    # Many ratings end exactly at the top of a shorter scale: they are on it, or are only the bad reviews.
    return alone if from_corpus and own[Rating(alone.best)] * 3 >= own.total() else None


def _has_new_zero(remembered: Scale, shown: Scale | None, ratings: Ratings) -> bool:
    """Whether zeros are ratings here, though the corpus's scale would take them for missing ones."""
    if not remembered.means_unrated(0) or not ratings[Rating(0)]:
        return False
    return shown is None or shown.worst == 0
