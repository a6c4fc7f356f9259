"""Judge the scale of a file's ratings from all of them."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from sentidb.dumps.values.ratings import Rating
from sentidb.errors import SentidbError

Ratings = Counter[Rating]

# With this many ratings, the values that a file lacks are evidence too.
_MANY = 50
# A run of low ratings that is less likely than this is no accident.
_CHANCE = 0.002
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


class DatedScales(NamedTuple):
    """A source's first scale, and those that it changed to."""

    first: Scale
    changes: tuple[tuple[date, Scale], ...] = ()

    def __str__(self) -> str:
        return ",".join([str(self.first), *(f"{day}={scale}" for day, scale in self.changes)])

    def on(self, day: date | None) -> Scale:
        """A review without a date is taken for a recent one."""
        return next((scale for since, scale in reversed(self.changes) if day is None or day >= since), self.first)


def parse_scales(text: str) -> DatedScales:
    first, *dated = re.split(r",\s*(\d{4}-\d\d-\d\d)\s*=", text)
    scales = [scale for part in (first, *dated[1::2]) if (scale := _span(re.fullmatch(_SPAN, part.strip())))]
    with suppress(ValueError):
        days = list(map(date.fromisoformat, dated[::2]))
        if len(scales) == len(days) + 1:
            return DatedScales(scales[0], tuple(sorted(zip(days, scales[1:], strict=True))))
    raise SentidbError(
        "--scale takes the worst and the best rating, such as 1-5 or 0-10, or for a scale that changed "
        f'1-5,2024-03-01=1-10. Got "{text}".'
    )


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


def has_one_slip(scale: Scale, ratings: Ratings) -> bool:
    """Such as 55 for 5, in a file too short for `fits` to overlook it."""
    off = off_scale(scale, ratings)
    return len(off) == 1 and ratings[off[0]] == 1 < ratings.total() and off[0].value > 2 * max(scale)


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


def judge_scale(own: Ratings, together: Ratings, remembered: Scale | None, flagged: bool) -> Scale | None:
    """The scale of one file, given its like (itself included) and that of earlier ones. None: the user must say."""
    alone, shared = evident_scale(own), evident_scale(together)
    if (
        remembered
        and fits(remembered, own)
        and fits(remembered, together)
        and (flagged or not _has_new_zero(remembered, shared, together))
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


def changed_scale(by_day: Mapping[date, Ratings]) -> DatedScales | None:
    """Two scales, if the ratings before or after some day keep to a shorter one than the others."""
    days = sorted(by_day)
    for short in (FIVE, TEN):
        above = [place for place, day in enumerate(days) if any(_is_above(rating, short) for rating in by_day[day])]
        if not above:
            break
        start, end = above[0], above[-1] + 1
        before, since = _pooled(by_day, days[:start]), _pooled(by_day, days[start:])
        if long := _longer_scale(short, before, since) or _just_begun(short, before, since):
            return DatedScales(short, ((days[start], long),))
        if long := _longer_scale(short, *(_pooled(by_day, part) for part in (days[end:], days[:end]))):
            return DatedScales(long, ((days[end], short),))
    return None


def _is_above(rating: Rating, scale: Scale) -> bool:
    return rating.top is None and rating.value > scale.best


def _pooled(by_day: Mapping[date, Ratings], days: list[date]) -> Ratings:
    ratings = Ratings()
    for day in days:
        ratings.update(by_day[day])
    return ratings


def _just_begun(short: Scale, before: Ratings, since: Ratings) -> Scale | None:
    """On its first day, a new scale gives so few high ratings that they would pass for slips."""
    high = sum(count for rating, count in since.items() if _is_above(rating, short))
    begun = short == FIVE and fits(short, before + since) and high * 5 >= since.total()
    return TEN if begun and not off_scale(TEN, since) else None


def _longer_scale(short: Scale, low: Ratings, others: Ratings) -> Scale | None:
    """The scale of `others`, if `low` are too many to be bad reviews on it, and are good ones on `short`."""
    good = sum(count for rating, count in low.items() if rating.value >= 0.8 * short.best)
    high = sum(count for rating, count in others.items() if _is_above(rating, short))
    some, every = others.total(), others.total() + low.total()
    # The chance that no high rating falls among the low ones, if all were dealt out at random.
    log_chance = math.lgamma(some + 1) - math.lgamma(some - high + 1) + math.lgamma(every - high + 1)
    if good * 3 < low.total() or log_chance - math.lgamma(every + 1) > math.log(_CHANCE):
        return None
    long = evident_scale(others)
    return long if long and long.best > short.best else None
