"""The report: one HTML page that needs no server, script or other file."""

from dataclasses import fields
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from sentidb import charts
from sentidb.charts.drawing import COLOURS, counted
from sentidb.charts.time_axis import name_of
from sentidb.findings import wording
from sentidb.findings.briefing import Briefing
from sentidb.findings.ratings import FEWEST, Stretch
from sentidb.questions.slices import Slice
from sentidb.rows import Row
from sentidb.text.cleaning import as_quote

QUOTE_CHARACTERS = 220
# How long after its period began a finding is still called new.
_NEW_DAYS = 120
# In a large corpus every storm and election is news. The summary has only mentions that are this common.
_NOTABLE_SHARE = 0.02


def report_page(briefing: Briefing) -> str:
    return _template().render(
        vars(briefing),
        title=" · ".join([briefing.corpus, *_conditions(briefing.within)]),
        summary=summary(briefing),
        change_in_words=_change_in_words(briefing),
        # Costs and shares rest on the rated reviews, and the numbers in brackets beside them on all.
        counted_review="rated review" if briefing.size["rated"] < briefing.size["reviews"] else "review",
        commonest=briefing.commonest,
        name=briefing.name,
        titled=lambda rows, side: [row | {"aspect": briefing.name(row["aspect"], side)} for row in rows],
        recent=_recent(briefing),
    )


def summary(briefing: Briefing) -> list[str]:
    """The report in a few sentences."""
    sentences = []
    if briefing.size["unread"] == briefing.size["reviews"]:
        sentences.append("None of these reviews is in a language that is analysed, so their words say nothing here.")
    if is_small := briefing.size["reviews"] < FEWEST:
        sentences.append(f"With {counted(briefing.size['reviews'], 'review')}, there is too little to tell.")
    if briefing.change and briefing.change.direction:
        sentences.append(_change_in_words(briefing))
    costs, overall = briefing.costs, briefing.overall_cost
    if costs:
        sentences.append(
            f"The costliest {'particular ' if overall else ''}complaints are about "
            f"{_with_usual_words(briefing, costs)}. Those about “{briefing.name(costs[0]['aspect'], -1)}” go with a "
            f"loss of {wording.stars(costs[0]['stars_lost'])} stars from the average."
        )
    elif overall:
        sentences.append(
            f"Complaints about {_with_usual_words(briefing, [overall])} as a whole go with a loss of "
            f"{wording.stars(overall['stars_lost'])} stars from the average."
        )
    if not costs and not is_small and (commonest := briefing.commonest(-1)):
        sentences.append(f"The commonest complaints are about {_with_usual_words(briefing, commonest)}.")
    if briefing.strengths:
        sentences.append(
            f"Of what is mostly liked, praise for {_names(briefing, briefing.strengths, 1)} goes with the most stars."
        )
    news = [row for row in _recent(briefing) if row["kind"] == "complaint" or row["share"] >= _NOTABLE_SHARE]
    sentences += [wording.finding_in_words(finding, briefing.scanned_by) for finding in news[:2]]
    if (rivals := briefing.rivals) and rivals.worse:
        others = "for its rivals" if rivals.are_items else "in the other reviews"
        sentences.append(f"Complaints about {_names(briefing, rivals.worse, -1)} are more common than {others}.")
    return sentences or ["No complaint or praise in these reviews stands out beyond chance."]


def _recent(briefing: Briefing) -> list[Row]:
    last_day = briefing.size["last_day"]
    return [row for row in briefing.news if (last_day - date.fromisoformat(row["place"])).days < _NEW_DAYS]


def _names(briefing: Briefing, rows: list[Row], side: int) -> str:
    return wording.listed([f"“{briefing.name(row['aspect'], side)}”" for row in rows[:3]])


def _with_usual_words(briefing: Briefing, drivers: list[Row]) -> str:
    names = []
    for driver in drivers[:3]:
        said = briefing.opinions[driver["aspect"], -1]
        name = briefing.name(driver["aspect"], -1)
        # "Price" alone would hide that it is the price of parking.
        usual = [subject for subject, reviews in said["subjects"] if 2 * reviews > said["reviews"]]
        usual += [words for words, uses in zip(said["expressions"], said["uses"], strict=True) if uses >= 3]
        usual = [words for words in dict.fromkeys(usual) if words != name][:2]
        names.append(f"“{name}”" + (f" ({', '.join(usual)})" if usual else ""))
    return wording.listed(names)


def _change_in_words(briefing: Briefing) -> str:
    if not (change := briefing.change):
        return "There are too few dated ratings to tell whether they are changing."

    def described(stretch: Stretch) -> str:
        first, last = (name_of(day, briefing.step) for day in (stretch.first, stretch.last))
        weeks = "the weeks of " if briefing.step == "week" else ""
        when = first if first == last else f"{first} to {last}"
        return f"{stretch.stars:.2f} stars ({weeks}{when}, {counted(stretch.reviews, 'review')})"

    verdict = {-1: "Ratings have fallen", 0: "Ratings show no clear change", 1: "Ratings have risen"}[change.direction]
    return f"{verdict}: from {described(change.earlier)} to {described(change.latest)}."


def _conditions(within: Slice) -> list[str]:
    conditions = []
    for name in (each.name for each in fields(within)):
        value = getattr(within, name)
        if not value:
            continue
        if name == "metadata":
            conditions += [f"{key} {_value(wanted)}" for key, wanted in value.items()]
        elif name == "stars":
            low, high = value[0] or 1, value[1] or 5
            conditions.append(f"{low:g} stars" if low == high else f"{low:g} to {high:g} stars")
        elif name == "review_ids":
            conditions.append("chosen reviews")
        elif name in ("item", "period"):
            conditions.append(_value(value))
        else:
            conditions.append(f"{name.replace('_', ' ')} {_value(value)}")
    return conditions


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{sign} {_value(bound)}" for sign, bound in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _quotes(rows: list[Row], most: int) -> list[Row]:
    """Of different reviews, in different words."""
    chosen: list[Row] = []
    for row in rows:
        if all(row["review_id"] != other["review_id"] and row["text"] != other["text"] for other in chosen):
            chosen.append(row)
    return chosen[:most]


def _excerpt(quote: Row) -> tuple[str, str, str]:
    """The clause that holds the opinion, between the rest of its sentence, or marks for that if it is long."""
    text: str = quote["text"]
    before, clause, after = text.partition(as_quote(quote.get("clause") or "") or text)
    if not clause:
        before, clause = "", text
    if len(text) <= QUOTE_CHARACTERS:
        return before, clause, after
    return before and "… ", clause[:QUOTE_CHARACTERS], " …" if after or len(clause) > QUOTE_CHARACTERS else ""


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "charts": charts,
        "colours": COLOURS,
        "wording": wording,
        "fewest": FEWEST,
        "reviews_of": lambda row: counted(row["reviews"], "review"),
        "in_stars": lambda row: f"{row['place']} ★",
    }
    environment.filters |= {
        "counted": counted,
        "percent": wording.percent,
        "stars": wording.stars,
        "quotes": _quotes,
        "excerpt": _excerpt,
        "day": lambda day: name_of(date.fromisoformat(str(day)), "day"),
    }
    return environment.get_template("report.html")
