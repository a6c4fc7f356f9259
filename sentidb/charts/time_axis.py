"""Where periods stand along a chart, and what they are called."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
# A longer run of periods without reviews is cut out.
_LONGEST_GAP = 4
# The most room for a trickle of old reviews, beside that of all later ones.
_TRICKLE = 0.2


class Slot(NamedTuple):
    """A period's room, in steps."""

    start: float
    width: float
    after_cut: bool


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
