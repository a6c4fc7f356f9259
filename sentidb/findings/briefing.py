"""What a report says: the answers to its questions, cut down to those that the evidence bears."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from psycopg import sql

from sentidb.charts.time_axis import fitting_step
from sentidb.errors import SentidbError
from sentidb.findings.ratings import FEWEST, Change, latest_change
from sentidb.questions.asked import Asked
from sentidb.questions.calls import rows_of
from sentidb.questions.slices import Slice
from sentidb.rows import Row
from sentidb.topics.causes import Causes, causes_in

SHOWN = 5
FEWEST_VOICES = 5
# Fewer months than this leave little to compare one with, so weeks are scanned.
_MONTHS_NEEDED = timedelta(days=100)
# What divides reviewers earns stars from those who like it, but is no strength.
_PRAISES_FOR_A_COMPLAINT = 1.5
# A cause is called by one of its aspects where that has this share of its reviews.
_NAMING_SHARE = 0.9

_SIZE = """
    select count(*) as reviews, count(stars) as rated, avg(stars) as stars, count(distinct item) as items,
        count(*) filter (where language not in (select language from sentidb_store.languages)) as unread,
        (min(posted_at) at time zone 'UTC')::date as first_day, (max(posted_at) at time zone 'UTC')::date as last_day
    from sentidb_store.reviews where review_id = any(sentidb_store.slice_reviews({}, {}))
"""
_SENTENCES = """
    select review_id, s.quote as text, r.stars, r.item, (r.posted_at at time zone 'UTC')::date as day
    from unnest({}::bigint[], {}::integer[]) with ordinality as shown (review_id, sentence_no, rank)
    join sentidb.sentences as s using (review_id, sentence_no)
    join sentidb_store.reviews as r using (review_id)
    order by rank
"""


@dataclass(frozen=True)
class Rivals:
    are_items: bool
    size: Row
    worse: list[Row]
    better: list[Row]


@dataclass(frozen=True)
class Briefing:
    corpus: str
    within: Slice
    causes: Causes
    size: Row
    step: str
    trend: list[Row]
    by_stars: list[Row]
    change: Change | None
    costs: list[Row]  # rows of `drivers` whose intervals exclude 0, as are the next
    strengths: list[Row]
    overall_cost: Row | None  # of the whole, such as "hotel" or "product", which is not in `costs`
    opinions: dict[tuple[str | None, int], Row]  # by aspect and side, the commonest first
    scattered: set[tuple[str | None, int]]  # those of them that have no one cause
    scanned_by: str
    news: list[Row]  # rows of `emerging` with their quotes, the latest first
    rivals: Rivals | None
    items: list[Row]

    def commonest(self, side: int) -> list[Row]:
        def counts(aspect: str, reviews: int) -> bool:
            complaints = self.opinions.get((aspect, -1), {}).get("reviews", 0) if side > 0 else 0
            return reviews >= max(2, _PRAISES_FOR_A_COMPLAINT * complaints) and self.causes.is_particular(aspect)

        rows = [row for (aspect, its_side), row in self.opinions.items() if aspect and its_side == side]
        rows = [row for row in rows if (row["aspect"], side) not in self.scattered]
        return [row for row in rows if counts(row["aspect"], row["reviews"])][:SHOWN]

    def name(self, cause: str, side: int) -> str:
        """What to call it: "shower" if that is all that these reviews mean, and else "bathroom"."""
        if side > 0 and cause in self.causes.praised:
            return self.causes.praised[cause]
        if cause not in self.causes.titles:
            return cause
        opinion = self.opinions.get((cause, side), {})
        for subject, reviews in opinion.get("subjects", ()):
            if reviews >= _NAMING_SHARE * opinion["reviews"] and self.causes.aspects.get(subject) == cause:
                return str(subject)
        return self.causes.titles[cause]


def brief(corpus: Asked, within: Slice) -> Briefing:
    within = replace(within, sample=None)
    size = _size(corpus, within)
    if not size["reviews"]:
        raise SentidbError(f'No review of "{corpus.name}" is in the slice, so there is nothing to report.')
    is_short = size["first_day"] and size["last_day"] - size["first_day"] < _MONTHS_NEEDED and not within.days[0]
    scanned_by = "week" if is_short else "month"
    with ThreadPoolExecutor(1) as beside:
        news = beside.submit(_news, corpus, within, scanned_by)
        with corpus.database.snapshot() as connection:
            causes = causes_in(connection, corpus.stored, within.language)
        if within.item:
            # In one hotel's reviews, "Hilton" is no part of it, and of course its rivals' guests say less of that.
            causes = replace(causes, vague=causes.vague | causes.proper_names)
        drivers = corpus.select(rows_of("drivers", corpus, slice=within, causes=causes))
        parts = [row for row in drivers if causes.is_particular(row["aspect"])]
        liked = [row for row in parts if row["praises"] >= _PRAISES_FOR_A_COMPLAINT * row["complaints"]]
        costs, strengths = _clear(parts, "stars_lost", "complaints"), _clear(liked, "stars_earned", "praises")[:3]
        overall = _clear([row for row in drivers if row["aspect"] in causes.wholes], "stars_lost", "complaints")[:1]
        rivals = _rivals(corpus, within, causes)
        named = [row["aspect"] for row in (*costs, *strengths, *overall, *(rivals.worse if rivals else ()))]
        typical = sql.SQL("select * from sentidb_store.typical_opinions({}, {}, {}::text[], {}, {})")
        opinions = corpus.select(
            typical.format(corpus.stored.corpus_id, within.as_sql(), named, 2 * SHOWN, causes.as_sql())
        )
        scattered = {(row["aspect"], row["side"]) for row in opinions if _is_scattered(row)}
        _choose_evidence(opinions, causes)
        days = corpus.select(rows_of("rating_trend", corpus, slice=within, period="day"))
        step = fitting_step({row["start"]: row["reviews"] for row in days})
        trend = corpus.select(rows_of("rating_trend", corpus, slice=within, period=step))
        return Briefing(
            corpus=corpus.name,
            within=within,
            causes=causes,
            size=size,
            step=step,
            trend=trend,
            by_stars=corpus.select(rows_of("ratings_by", corpus, "stars", within)) if len(trend) < 2 else [],
            change=latest_change(trend),
            costs=[row for row in costs if (row["aspect"], -1) not in scattered],
            strengths=[row for row in strengths if (row["aspect"], 1) not in scattered],
            overall_cost=overall[0] if overall else None,
            opinions={(row["aspect"], row["side"]): row for row in opinions},
            scattered=scattered,
            scanned_by=scanned_by,
            rivals=rivals,
            items=_largest_items(corpus, within) if size["items"] > 1 else [],
            news=news.result(),
        )


def _is_scattered(opinion: Row) -> bool:
    """Where neither a subject nor an expression recurs, as with foods in reviews of pans, there is no one cause."""
    return bool(10 * max([*opinion["uses"], *(uses for _, uses in opinion["subjects"])]) < opinion["reviews"])


def _choose_evidence(opinions: list[Row], causes: Causes) -> None:
    """Keep the subjects that matter, and put those quotes first that convince and are not shown for another cause."""
    shown: set[str] = set()
    for row in sorted(opinions, key=lambda row: row["aspect"] is None or row["aspect"] in causes.wholes):
        is_whole = row["aspect"] is None or row["aspect"] in causes.wholes
        fewest = max(2, row["reviews"] / 20)
        row["subjects"] = [
            (name, uses) for name, uses in row["subjects"] if uses >= fewest and name not in causes.vague
        ]
        if 4 * sum(uses for _, uses in row["subjects"]) < row["reviews"]:
            row["subjects"] = []
        row["quotes"].sort(key=lambda quote: (_is_doubtful(quote, row["side"], is_whole), quote["text"] in shown))
        shown.update(quote["text"] for quote in row["quotes"][:2])


def _is_doubtful(quote: Row, side: int, is_whole: bool) -> bool:
    """A complaint in a five-star review is the likeliest to be misread, and "small" is no verdict on a mug."""
    return bool(quote["is_mild" if is_whole else "in_passing"] or side * ((quote["stars"] or 3) - 3) < -1)


def _size(corpus: Asked, within: Slice | sql.Composed) -> Row:
    part = within.as_sql() if isinstance(within, Slice) else within
    return corpus.select(sql.SQL(_SIZE).format(corpus.stored.corpus_id, part))[0]


def _clear(drivers: list[Row], effect: str, voices: str) -> list[Row]:
    clear = [row for row in drivers if row[f"{effect}_low"] > 0 and row[voices] >= FEWEST_VOICES]
    return sorted(clear, key=lambda row: -row[effect])[:SHOWN]


def _news(corpus: Asked, within: Slice, period: str) -> list[Row]:
    found = corpus.select(rows_of("emerging", corpus, slice=within, period=period))
    latest = sorted(found, key=lambda row: (row["place"], -row["q"]), reverse=True)[:SHOWN]
    return [
        row | {"quotes": corpus.select(sql.SQL(_SENTENCES).format(row["review_ids"][:3], row["sentence_nos"][:3]))}
        for row in latest
    ]


def _rivals(corpus: Asked, within: Slice, causes: Causes) -> Rivals | None:
    """An item's rivals are the other items, under the slice's other conditions. Any other slice's are the rest."""
    if within.is_everything:
        return None
    others: Any = sql.SQL("sentidb.rest_of({})").format(within.as_sql())
    if within.item:
        others = replace(within, item=None, not_item=within.item).as_sql()
    size = _size(corpus, others)
    if size["rated"] < FEWEST:
        return None
    compared = corpus.select(rows_of("compare_drivers", corpus, within, against=others, causes=causes))
    parts = [row for row in compared if causes.is_particular(row["aspect"])]
    by_excess = sorted(parts, key=lambda row: row["rival_share"] - row["complaint_share"])
    worse = [row for row in by_excess if row["verdict"] == "worse"]
    better = [row for row in reversed(by_excess) if row["verdict"] == "better"]
    return Rivals(bool(within.item), size, worse[:3], better[:SHOWN])


def _largest_items(corpus: Asked, within: Slice) -> list[Row]:
    query = sql.SQL(
        "select item, count(*) as reviews, avg(stars) as stars, stddev(stars) / sqrt(count(*)) as error"
        " from sentidb_store.reviews"
        " where review_id = any(sentidb_store.slice_reviews({}, {})) and item is not null and stars is not null"
        " group by item having count(*) >= {} order by 2 desc, 1 limit 8"
    )
    rows = corpus.select(query.format(corpus.stored.corpus_id, within.as_sql(), FEWEST))
    margins = [row | {"low": row["stars"] - 2 * row["error"], "high": row["stars"] + 2 * row["error"]} for row in rows]
    return sorted(margins, key=lambda row: -row["stars"]) if len(rows) > 1 else []
