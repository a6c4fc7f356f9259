"""The days that a written period stands for, in slices and in searches."""

import calendar
import re
from datetime import date
from typing import Literal, get_args

from sentidb.errors import SentidbError

Step = Literal["day", "week", "month", "quarter", "year"]
STEPS: tuple[str, ...] = get_args(Step)
PERIOD_FORMS = "2024, 2024-Q1, 2024-03, 2024-W13 or 2024-03-31"

_WEEK = re.compile("([0-9]{4})-?[Ww]([0-9]{1,2})")
_PERIOD = re.compile("([0-9]{4})(?:-?[Qq]([1-4])|-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")


def days_of(period: date | str) -> tuple[date, date]:
    """The first and the last day of a year, a quarter, a month, an ISO week or a day."""
    if isinstance(period, date):
        return (date(period.year, period.month, period.day),) * 2
    text = str(period).strip()
    try:
        if week := _WEEK.fullmatch(text):
            monday, sunday = (date.fromisocalendar(int(week[1]), int(week[2]), day) for day in (1, 7))
            return monday, sunday
        if not (parts := _PERIOD.fullmatch(text)):
            return (date.fromisoformat(text),) * 2
        year, quarter, month, day = parts.groups()
        last_month = 3 * int(quarter) if quarter else int(month or 12)
        first = date(int(year), last_month - 2 if quarter else int(month or 1), int(day or 1))
        return first, date(first.year, last_month, int(day or calendar.monthrange(first.year, last_month)[1]))
    except ValueError:
        raise SentidbError(f'"{text}" is not a date. Write {PERIOD_FORMS}.') from None
