"""Which periods suit a chart, where they stand along it, and what they are called."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import accumulate, pairwise
from typing import NamedTuple

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_FEWEST_POINTS, _MOST_POINTS = 8, 50
_REVIEWS_A_MEAN, _REVIEWS_A_SHARE = 20, 60
# A longer run of periods without reviews is cut out.
_LONGEST_GAP = 4
# The most room for a trickle of old reviews, beside that of all later ones.
_TRICKLE = 0.2


class Slot(NamedTuple):
    """A period's room, in steps."""

    start: float
    width: float
    after_cut: bool


def fitting_step(reviews_by_day: Mapping[date, int], *, of_shares: bool = False) -> str:
    """The shortest whose points are few enough to read, and steady. A share takes more reviews than a mean."""
    if not reviews_by_day:
        return "month"
    days = sorted(reviews_by_day)
    so_far = list(accumulate(reviews_by_day[day] for day in days))
    # Judged by the middle half, since a trickle of old reviews must not decide it.
    first, last = (days[bisect_left(so_far, share * so_far[-1])] for share in (0.25, 0.75))
    span = 2 * (last - first).days + 1
    steady = so_far[-1] / (_REVIEWS_A_SHARE if of_shares else _REVIEWS_A_MEAN)
    points = max(_FEWEST_POINTS, min(_MOST_POINTS, steady))
    lengths = _DAYS | {step: months * 365.25 / 12 for step, months in _MONTHS.items()}
    return next((step for step, length in lengths.items() if span / length <= points), "year")


def step_of(starts: Sequence[date]) -> str:
    """The longest step on which all these days begin a period. Two days are too few to tell."""
    if all(start.day == 1 for start in starts):
        fitting = [step for step, months in _MONTHS.items() if all((s.month - 1) % months == 0 for s in starts)]
        return fitting[-1] if len(starts) > 2 else "month"
    return "week" if len(starts) > 2 and all(start.weekday() == 0 for start in starts) else "day"


def slots(starts: Sequence[date], step: str, trickle: int) -> list[Slot]:
    """The first `trickle` periods have few reviews. If they would squeeze the others, they are squeezed."""
    placed = [Slot(0, 1, False)]
    for gap in _gaps(starts, step):
        is_cut = gap > _LONGEST_GAP
        placed.append(Slot(placed[-1].start + (2 if is_cut else max(1, gap)), 1, is_cut))
    taken = placed[trickle].start
    allowed = max(1, _TRICKLE * (placed[-1].start + 1 - taken))
    if taken <= allowed + 1:
        return placed
    width = min(1, allowed / trickle)
    shift = taken - trickle * width - 0.5
    squeezed = [Slot(number * width, width, False) for number in range(trickle)]
    return squeezed + [Slot(start - shift, 1, is_cut or start == taken) for start, _, is_cut in placed[trickle:]]


def _gaps(starts: Sequence[date], step: str) -> list[int]:
    """How many steps each period lies after the one before it."""
    if step in _DAYS:
        return [(later - earlier).days // _DAYS[step] for earlier, later in pairwise(starts)]
    months = [12 * start.year + start.month for start in starts]
    return [(later - earlier) // _MONTHS[step] for earlier, later in pairwise(months)]


def name_of(start: date, step: str) -> str:
    if step == "year":
        return str(start.year)
    if step == "quarter":
        return f"{start.year} Q{(start.month + 2) // 3}"
    return f"{start:%b %Y}" if step == "month" else f"{start.day} {start:%b %Y}"
