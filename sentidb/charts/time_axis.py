"""Where periods stand along a chart, and what they are called."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
# A longer run of periods without reviews is cut out, or a few old reviews would squeeze all the others.
LONGEST_GAP = 4


def step_of(starts: Sequence[date]) -> str:
    """The longest step on which all these days begin a period. Two days are too few to tell."""
    if all(start.day == 1 for start in starts):
        fitting = [step for step, months in _MONTHS.items() if all((s.month - 1) % months == 0 for s in starts)]
        return fitting[-1] if len(starts) > 2 else "month"
    return "week" if len(starts) > 2 and all(start.weekday() == 0 for start in starts) else "day"


def gaps(starts: Sequence[date], step: str) -> list[int]:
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
