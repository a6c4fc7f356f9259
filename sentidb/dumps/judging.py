"""Settle each file's scale, date order and main language, or ask for the flag that does."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sentidb.dumps.columns.names import rank, squash
from sentidb.dumps.options import Options
from sentidb.dumps.survey import Survey
from sentidb.dumps.values.labels import read_label
from sentidb.dumps.values.legends import contradicts, ends_of, legend_in
from sentidb.dumps.values.ratings import Rating, read_rating
from sentidb.dumps.values.scales import (
    DatedScales,
    Ratings,
    Scale,
    changed_scale,
    fits,
    has_one_slip,
    judge_scale,
    off_scale,
    parse_scales,
    stated_scale,
)
from sentidb.errors import SentidbError


@dataclass(frozen=True)
class Judgement:
    roles: dict[str, str]
    scales: DatedScales | None
    codes: dict[float, str]  # what numbers mean in the column of labels
    date_order: str | None
    language: str


def _numbers(cells: Counter[str]) -> Ratings:
    ratings = Ratings()
    for cell, count in cells.items():
        if rating := read_rating(cell):
            ratings[rating] += count
    return ratings


def _are_codes(ratings: Ratings) -> bool:
    return all(rating.top is None and rating.value in (-1, 0, 1) for rating in ratings)


class Judge:
    """Judges files of one layout. What one of them shows holds for the others, unless they contradict it."""

    def __init__(self, surveys: list[Survey], options: Options) -> None:
        self._surveys, self._options = surveys, options
        self._cells = {"rating": Counter[str](), "label": Counter[str]()}
        self._orders, self._languages = Counter[str](), Counter[str]()
        for survey in surveys:
            for role, cells in self._cells.items():
                cells.update(survey.verdicts[role])
            self._orders.update(survey.orders)
            self._languages.update(survey.languages)
        self._ratings = {role: _numbers(cells) for role, cells in self._cells.items()}
        self._found = surveys[0].columns.roles if surveys[0].columns else {}

    @cached_property
    def _origins(self) -> dict[str, str]:
        """For "rating" and "label", the role under which its column was found.

        Only all the values tell that a "score" holds labels, or a "label" stars.
        """
        origins = {role: role for role in self._cells if role in self._found}
        ratings, labels = self._ratings["rating"], self._ratings["label"]
        words = sum(count for cell, count in self._cells["rating"].items() if read_label(cell))
        is_coded = _are_codes(ratings) and any(rating.value < 1 for rating in ratings) and Rating(1) in ratings
        if words > ratings.total() or (is_coded and not self._options.scale):
            return {"label": origins.get("label", "rating")}
        if not _are_codes(labels) and labels.total() * 2 > self._cells["label"].total():
            return {"rating": origins.get("rating", "label")}
        return origins

    def judge(self, survey: Survey) -> Judgement:
        found = survey.columns.roles if survey.columns else {}
        roles = {role: name for role, name in found.items() if role not in self._cells}
        roles |= {role: found[origin] for role, origin in self._origins.items()}
        order = self._date_order(survey)
        scales = self._scales(survey, roles["rating"], order) if "rating" in roles else None
        languages = survey.languages if survey.languages.total() >= 5 else self._languages
        language = max(languages, key=lambda code: (languages[code], code), default="en")
        return Judgement(roles, scales, self._codes, order, language)

    @cached_property
    def _codes(self) -> dict[float, str]:
        origin = self._origins.get("label", "label")
        files = [{rating.value for rating in _numbers(survey.verdicts[origin])} for survey in self._surveys]
        with_minus = [values for values in files if -1 in values]
        # Research corpora mark a whole file as unlabelled with -1, beside files of 0 and 1.
        if not with_minus or ({0, 1} in files and all(values == {-1} for values in with_minus)):
            return {0: "negative", 1: "positive"}
        return {-1: "negative", 0: "neutral", 1: "positive"}

    def _scales(self, survey: Survey, column: str, date_order: str | None) -> DatedScales | None:
        own = _numbers(survey.verdicts[self._origins["rating"]])
        if not own:
            return None
        earlier = survey.precedent.since_flag("scale")
        if not self._options.scale and survey.precedent.same_file and earlier and earlier[0].roles["rating"] == column:
            return parse_scales(earlier[0].scale or "")
        by_day = survey.ratings_by_day(date_order)
        # Only a flag gives a scale with dates, but later files hand it on.
        decided = (file.scale for file in earlier if "scale" in file.flags or "=" in (file.scale or ""))
        given = self._options.scale or next(decided, None)
        scales = parse_scales(given) if given else None
        if scales and (self._options.scale or (scales.changes and by_day)):
            _require_covered(survey.table.name, column, scales, own, by_day)
            return scales
        found = self._found_scale(survey, column, own, by_day, scales)
        # Numbers alone do not say which end is the best, but a flag for an earlier file may have.
        if scales and sorted(scales.first) == sorted(found):
            return DatedScales(scales.first)
        if contradicts(legend_in([column, *survey.verdicts[self._origins["rating"]]]), found):
            raise SentidbError(
                f'{survey.table.name}: by the words beside the ratings in "{column}", the best is not {found.best:g}. '
                f"Give the worst and the best rating, as in --scale {Scale(found.best, found.worst)}."
            )
        return DatedScales(found)

    def _found_scale(
        self, survey: Survey, column: str, own: Ratings, by_day: dict[date, Ratings], scales: DatedScales | None
    ) -> Scale:
        """`scales` are those that a flag gave for earlier files."""
        if (explained := ends_of(legend_in([column]))) and fits(explained, own):
            return explained
        if (stated := stated_scale(column, own)) and (max(stated) > 6 or not _may_be_grades(column, own)):
            return stated
        change = changed_scale(by_day)
        # The user may have said that the early ratings are low ones on the later scale.
        if change and not (scales and scales.first.best == change.on(None).best > change.first.best):
            (day, later), name = change.changes[0], survey.table.name
            raise SentidbError(
                f'{name}: the ratings in "{column}" change from the scale {change.first} to {later} on {day}. '
                f"Give --scale {change}, with an earlier day if it changed earlier, "
                "or else the one scale that all are on."
            )
        return self._likeliest_scale(survey, column, own)

    def _likeliest_scale(self, survey: Survey, column: str, own: Ratings) -> Scale:
        origin = self._origins["rating"]
        together = self._ratings[origin]
        earlier = survey.precedent.since_flag("scale")
        known = {parse_scales(file.scale or "").on(None) for file in earlier}
        flagged = any("scale" in file.flags for file in earlier)
        if flagged and len(known) == 1 and has_one_slip(min(known), own):
            return known.pop()
        remembered = {scale for scale in known if fits(scale, own)}
        scales = {judge_scale(own, together, scale, flagged) for scale in remembered or [None]}
        # A column of another name may be the old one renamed, or belong to another source.
        if all(squash(file.roles["rating"]) != squash(column) for file in earlier):
            scales.add(judge_scale(own, together, None, False))
        scale = scales.pop() if len(scales) == 1 else None
        # Numbered classes need not be stars.
        top = max(rating.value for rating in together)
        is_grade = _may_be_grades(column, together)
        is_class = rank(column, "rating") is None and (origin == "label" or column.startswith("column ")) and top < 4
        if scale and (scale in remembered or not (is_grade or is_class)):
            return scale
        values = [rating.value for rating in own]
        likely = Scale(min(math.floor(min(values)), 1), max(math.ceil(max(values)), 1))
        example = "6-1 for school grades" if is_grade else likely if likely.worst < likely.best else "1-5"
        before = f" Earlier files like it had {' and '.join(map(str, sorted(remembered)))}." if remembered else ""
        raise SentidbError(
            f"{_span(survey.table.name, column, own)}, which leaves their scale open.{before} "
            f"Give the worst and the best rating, as in --scale {example}."
        )

    def _date_order(self, survey: Survey) -> str | None:
        own, given = survey.orders, self._options.date_order
        if not own:
            return None

        def example(order: str) -> str:
            line, cell = survey.date_examples[order]
            return f'"{cell.strip()}" on line {line}'

        name, shown = survey.table.name, _shown_order(own)
        if given:
            if shown and shown != given and not own[given]:
                raise SentidbError(f"{name} has the date {example(shown)}, which is not --date-order {given}.")
            return given
        earlier = {file.date_order for file in survey.precedent.since_flag("date_order")}
        if earlier and survey.precedent.same_file:
            return earlier.pop()
        if shown:
            return shown
        advice = "Give --date-order dmy if the day comes first, or mdy if the month does."
        if own["dmy"] and own["mdy"]:
            raise SentidbError(f"{name} has dates in both orders: {example('dmy')} and {example('mdy')}. {advice}")
        if not own["either"]:
            return "dmy"  # dates with dots
        disputed = (self._orders["dmy"] and self._orders["mdy"]) or len(earlier) != 1
        if order := _shown_order(self._orders) or (None if disputed else earlier.pop()):
            return order
        raise SentidbError(f"{name} has dates that can be read in two ways, such as {example('either')}. {advice}")


def _may_be_grades(column: str, ratings: Ratings) -> bool:
    """In a German "Note", 1 may be the best, unless it reads "1/5"."""
    return squash(column).endswith("note") and all(rating.value <= 6 and not rating.top for rating in ratings)


def _span(file: str, column: str, ratings: Ratings) -> str:
    values = [rating.value for rating in ratings]
    return f'{file}: the ratings in "{column}" run from {min(values):g} to {max(values):g}'


def _require_covered(file: str, column: str, scales: DatedScales, own: Ratings, by_day: dict[date, Ratings]) -> None:
    if scales.changes and not by_day:
        raise SentidbError(f"--scale {scales} needs dates, and {file} has none. Give --date, or --rating none.")
    parts = [(scales.on(day), ratings) for day, ratings in by_day.items()] if scales.changes else [(scales.first, own)]
    uncovered = sum(ratings[rating] for scale, ratings in parts for rating in off_scale(scale, ratings))
    if uncovered > max(1, own.total() // 10):
        raise SentidbError(f"{_span(file, column, own)}, which --scale {scales} does not cover.")


def _shown_order(orders: Counter[str]) -> str | None:
    """One mistyped date among a hundred does not put the order in doubt."""
    for order, other in (("dmy", "mdy"), ("mdy", "dmy")):
        if orders[order] > 100 * orders[other]:
            return order
    return None
