"""Slices: the part of a corpus that a question is about."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from datetime import date, timedelta
from typing import Annotated, Any, get_origin

from psycopg import sql

from sentidb.errors import ParameterError, SentidbError
from sentidb.labels import Label
from sentidb.periods import PERIOD_FORMS, days_of
from sentidb.questions.calls import call
from sentidb.questions.parameters import Help, Language, Parameter, spelling

_NUMBER = r"-?[0-9]+(?:[.-][0-9]+)*"
_RANGE = re.compile(rf"\s*({_NUMBER})?\s*\.\.\s*({_NUMBER})?\s*")
_STARS = re.compile(r"([0-9](?:\.[0-9]+)?)?(?:(\.\.|-)([0-9](?:\.[0-9]+)?)?)?")
_CONDITION = re.compile(r"(.+?)(>=|<=|!=|=|>|<)(.*)", re.DOTALL)
_COMPARISONS = ("=", "!=", ">=", "<=", ">", "<")

Stars = tuple[float | None, float | None]


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else [value]


def _items(given: Any) -> str | tuple[str, ...]:
    items = tuple(dict.fromkeys(map(str, _several(given))))
    if not items:
        raise ValueError("must name at least one item")
    return items[0] if len(items) == 1 else items


def _period(given: date | str) -> date | str:
    try:
        days_of(given)
    except SentidbError:
        raise ValueError(f"must be a date such as {PERIOD_FORMS}") from None
    return given


def _stars(given: Any) -> Stars:
    if isinstance(given, tuple | list):
        low, high = given
    elif parts := _STARS.fullmatch(str(given).replace(" ", "")):
        low, high = parts[1], parts[3] if parts[2] else parts[1]
    else:
        low = high = None
    ends = [float(end) for end in (low, high) if end is not None]
    if not ends or ends != sorted(ends) or not all(1 <= end <= 5 for end in ends):
        raise ValueError("must be from 1 to 5, as in 4, 1..2 or 3.5..")
    return None if low is None else ends[0], None if high is None else ends[-1]


def _conditions(given: str | Iterable[str] | Mapping[str, Any]) -> dict[str, Any]:
    """Written conditions, as `Slice.metadata` holds them."""
    if isinstance(given, Mapping):
        return dict(given)
    wanted: dict[str, dict[str, Any]] = {}
    for condition in _several(given):
        if not (parts := _CONDITION.fullmatch(condition)):
            raise ValueError("must be KEY=VALUE, KEY!=VALUE, KEY=LOW..HIGH or a bound such as KEY>=LOW")
        of_field, comparison, value = wanted.setdefault(parts[1].strip(), {}), parts[2], parts[3]
        if comparison == "=" and (ends := _RANGE.fullmatch(value)) and any(ends.groups()):
            bounds = {sign: end for sign, end in ((">=", ends[1]), ("<=", ends[2])) if end}
        elif comparison in ("=", "!="):
            of_field.setdefault(comparison, []).append(value)
            continue
        else:
            bounds = {comparison: value.strip()}
        if bounds.keys() & of_field.keys():
            raise ValueError("must give a field one range")
        of_field |= bounds
    if any("=" in of_field and of_field.keys() - {"=", "!="} for of_field in wanted.values()):
        raise ValueError("must give a field either values or a range")
    return {key: of_field["="] if of_field.keys() == {"="} else of_field for key, of_field in wanted.items()}


def _review_ids(given: Any) -> tuple[int, ...]:
    if not all(str(each).isdecimal() and int(each) < 2**63 for each in _several(given)):
        raise ValueError("must be numbers of reviews")
    return tuple(map(int, _several(given)))


@dataclass(frozen=True)
class Slice:
    """The reviews that meet all given conditions. Of several items, or several values of a field, any will do.

    `metadata` maps a field to a value, a list of values, or comparisons such as `{">=": 2, "!=": [3, 4]}`.
    """

    item: Annotated[
        str | int | Iterable[str | int] | None, Help("Only reviews of these items.", clean=_items, repeats=True)
    ] = None
    since: Annotated[date | str | None, Help("From the start of this period.", clean=_period)] = None
    until: Annotated[date | str | None, Help("To the end of this period.", clean=_period)] = None
    period: Annotated[date | str | None, Help(f"Only this period: {PERIOD_FORMS}.", clean=_period)] = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    label: Annotated[Label | None, Help("Only reviews with this label.")] = None
    sample: Annotated[int | None, Help("Read at most so many reviews, for speed.", low=1, high=2**31 - 1)] = None
    _: KW_ONLY
    not_item: Annotated[
        str | int | Iterable[str | int] | None, Help("Without these items.", clean=_items, repeats=True)
    ] = None
    stars: Annotated[str | float | Stars | None, Help("Only these stars: 5, 1..2 or 3.5..", clean=_stars)] = None
    language: Language = None
    aspect: Annotated[str | None, Help("Only reviews with an opinion of this aspect or topic.", clean=spelling)] = None
    praises: Annotated[str | None, Help("Only reviews that praise this aspect or topic.", clean=spelling)] = None
    criticises: Annotated[str | None, Help("Only reviews that criticise it.", clean=spelling)] = None
    review_ids: Annotated[
        str | Iterable[int] | None, Help("Only the reviews with these numbers.", clean=_review_ids, repeats=True)
    ] = None

    def __post_init__(self) -> None:
        for name, flag in FLAGS.items():
            if name != "where":
                object.__setattr__(self, name, flag.checked(getattr(self, name)))
        object.__setattr__(self, "metadata", {key: _wanted(key, value) for key, value in self.metadata.items()})
        if self.period and (self.since or self.until):
            raise ParameterError("Give either {period}, or {since} and {until}.")
        first, last = self.days
        if first and last and first > last:
            raise ParameterError("{since} {first} is after {until} {last}.", first=first, last=last)

    def narrowed(self, where: Any = None, **conditions: Any) -> "Slice":
        """With these flags' conditions as well. One that it has already is refused, since only one could hold."""
        if unknown := conditions.keys() - FLAGS.keys():
            known = ", ".join(f"{{{name}}}" for name in FLAGS)
            raise ParameterError(f"There is no condition {{unknown}}. There are: {known}.", unknown=min(unknown))
        metadata = FLAGS["where"].checked(where) or {}
        given = {name: value for name, value in conditions.items() if value is not None}
        twice = [name for name, value in given.items() if getattr(self, name) not in (None, FLAGS[name].checked(value))]
        if metadata.keys() & self.metadata.keys():
            twice.append("where")
        if twice:
            raise ParameterError(f"{{{twice[0]}}} is given both in the slice and beside it.")
        return replace(self, metadata={**self.metadata, **metadata}, **given)

    @property
    def days(self) -> tuple[date | None, date | None]:
        since, until = self.period or self.since, self.period or self.until
        return days_of(since)[0] if since else None, days_of(until)[1] if until else None

    @property
    def is_everything(self) -> bool:
        """Whether it is the whole corpus, or the whole of one language."""
        return self == Slice(sample=self.sample, language=self.language)

    def previous(self) -> "Slice":
        """The same slice in the period of equal length before it; if it has no end, in all time before it."""
        first, last = self.days
        if not first:
            raise ParameterError("To compare with the previous period, give {period} or {since}.")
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
        lowest, highest = _stars(self.stars) if self.stars else (None, None)
        several = isinstance(self.item, tuple)
        return call(
            "slice",
            item=None if several else self.item,
            items=_several(self.item) if several else None,
            not_items=self.not_item and _several(self.not_item),
            since=first and first.isoformat(),
            until=last and last.isoformat(),
            metadata=json.dumps(self.metadata, ensure_ascii=False, default=str) if self.metadata else None,
            label=self.label,
            min_stars=lowest,
            max_stars=highest,
            language=self.language,
            aspect=self.aspect,
            praises=self.praises,
            criticises=self.criticises,
            review_ids=None if self.review_ids is None else f"{{{','.join(map(str, self.review_ids))}}}",
            sample=self.sample,
        )


# The conditions as every interface takes them. `where` is the written form of `metadata`.
FLAGS = {
    each.name: Parameter.of(each.name, each.type, None) for each in fields(Slice) if get_origin(each.type) is Annotated
} | {
    "where": Parameter(
        "where",
        str,
        None,
        Help(
            "Only these values of a field: KEY=VALUE, KEY!=VALUE, KEY=2..5, KEY>=4.10.", clean=_conditions, repeats=True
        ),
    )
}


def _wanted(key: str, given: Any) -> Any:
    """A field's condition as JSON can hold it."""
    values = list(given.values()) if isinstance(given, Mapping) else _several(given)
    if not values or any(value is None or (isinstance(value, float) and math.isnan(value)) for value in values):
        raise SentidbError(f'The condition on "{key}" needs a value.')
    if not isinstance(given, Mapping):
        return values[0] if len(values) == 1 else values
    if not given.keys() <= set(_COMPARISONS):
        raise SentidbError(f'The comparisons of "{key}" are named {", ".join(_COMPARISONS)}.')
    return dict(given)


def _month_number(day: date) -> int:
    return 12 * day.year + day.month - 1


EVERYTHING = Slice()
