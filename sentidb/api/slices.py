"""Slices: the part of a corpus that a question is about."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from psycopg import sql

from sentidb.errors import SentidbError, require
from sentidb.periods import days_of

_LABELS = ("positive", "neutral", "negative")


@dataclass(frozen=True)
class Slice:
    """The reviews that meet all given conditions.

    `since`, `until` and `period` each take a day, a month (2024-03), a quarter (2024-Q1) or a year, and
    include all of it. With a `sample`, a question reads at most so many reviews.
    """

    item: str | int | None = None
    since: date | str | None = None
    until: date | str | None = None
    period: date | str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    label: str | None = None
    sample: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.item, list | tuple | set):
            raise SentidbError("A slice takes one item. For several, use review_ids in SQL's slice().")
        if any(value is None for value in self.metadata.values()):
            raise SentidbError("A condition on metadata needs a value, and not None.")
        if self.period and (self.since or self.until):
            raise SentidbError("Give either --period, or --since and --until.")
        first, last = self.days
        if first and last and first > last:
            raise SentidbError(f"--since {first} is after --until {last}.")
        if self.label is not None:
            require("--label", self.label, _LABELS)
        if self.sample is not None and not 0 < self.sample < 2**31:
            raise SentidbError("--sample must be a number of reviews, 1 or more.")

    @classmethod
    def from_flags(cls, where: Sequence[str] | None = None, **conditions: Any) -> "Slice":
        """A slice whose metadata conditions are written KEY=VALUE."""
        for condition in where or ():
            if "=" not in condition:
                raise SentidbError(f'--where takes KEY=VALUE, not "{condition}".')
        return cls(metadata=dict(condition.split("=", 1) for condition in where or ()), **conditions)

    @property
    def days(self) -> tuple[date | None, date | None]:
        since, until = self.period or self.since, self.period or self.until
        return days_of(since)[0] if since else None, days_of(until)[1] if until else None

    @property
    def is_everything(self) -> bool:
        return self == Slice(sample=self.sample)

    def previous(self) -> "Slice":
        """The same slice in the period of equal length before it; if it has no end, in all time before it."""
        first, last = self.days
        if not first:
            raise SentidbError("To compare with the previous period, give --period or --since.")
        try:
            if not last:
                start = None
            elif first.day == 1 and (last + timedelta(1)).day == 1:
                year, month = divmod(2 * _month_number(first) - _month_number(last) - 1, 12)
                start = date(year, month + 1, 1)
            else:
                start = first - (last - first) - timedelta(1)
            return replace(self, period=None, since=start, until=first - timedelta(1))
        except (ValueError, OverflowError):
            raise SentidbError("The previous period would lie outside the calendar.") from None

    def as_sql(self) -> sql.Composed:
        first, last = self.days
        conditions = {
            "item": None if self.item is None else str(self.item),
            "since": first and first.isoformat(),
            "until": last and last.isoformat(),
            "metadata": json.dumps(dict(self.metadata), ensure_ascii=False, default=str) if self.metadata else None,
            "label": self.label,
            "sample": self.sample,
        }
        return call("slice", **conditions)


def call(function: str, *arguments: Any, **named: Any) -> sql.Composed:
    """A call of a public SQL function, without the named arguments that are None."""
    parts = [_value(argument) for argument in arguments]
    parts += [sql.SQL(f"{name} => ") + _value(value) for name, value in named.items() if value is not None]
    return sql.SQL(f"sentidb.{function}({{}})").format(sql.SQL(", ").join(parts))


def _value(value: Any) -> sql.Composable:
    if isinstance(value, sql.Composable):
        return value
    return value.as_sql() if isinstance(value, Slice) else sql.Literal(value)


def _month_number(day: date) -> int:
    return 12 * day.year + day.month - 1
