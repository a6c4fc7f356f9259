"""Whether a file gives its times in another zone than earlier files did.

Among many reviews that say "Good", some lie a zone's offset apart by chance. So the whole file must show it.
"""

from collections import Counter
from datetime import datetime, time, timedelta

from sentidb.dumps.records import Review

WIDEST_ZONE = timedelta(hours=14)
MIDNIGHT = time()
_QUARTER = timedelta(minutes=15)
_SUMMER_TIME = 4  # quarters
_FEWEST_ALIKE = 3


def quarters_apart(mine: datetime, theirs: datetime) -> int | None:
    """Quarter hours, if a zone explains the gap. One of the two may have lost its seconds."""
    gap, slack = mine - theirs, timedelta(seconds=2 if mine.second and theirs.second else 60)
    quarters = round(gap / _QUARTER)
    return quarters if abs(gap) <= WIDEST_ZONE and abs(gap - quarters * _QUARTER) < slack else None


def offset_between(row: Review, known: Review) -> int:
    """0 also where no zone explains the gap, or where one has no time of day."""
    mine, theirs = row.posted_at, known.posted_at
    if not (mine and theirs) or row.date_blur or known.date_blur or MIDNIGHT in (mine.time(), theirs.time()):
        return 0
    return quarters_apart(mine, theirs) or 0


class Zones:
    def __init__(self, rows: int) -> None:
        self._fewest = min(rows, _FEWEST_ALIKE)
        self._sure: set[int] = set()
        self._likely = Counter[int]()

    def note(self, offset: int, is_sure: bool) -> None:
        """`is_sure` is whether more than a short text shows the two to be one review."""
        if offset and is_sure:
            self._sure.add(offset)
        elif offset:
            self._likely[offset] += 1

    def shown(self) -> set[int]:
        enough = max(self._fewest, self._likely.total() / 2)
        offsets = self._sure | {offset for offset, rows in self._likely.items() if rows >= enough}
        return {0, *(offset + season for offset in offsets for season in (-_SUMMER_TIME, 0, _SUMMER_TIME))}
