"""What costs stars, and what is new."""

from typing import Annotated, Literal

from psycopg import sql

from sentidb.periods import STEPS
from sentidb.questions.asked import Asked
from sentidb.questions.calls import call, rows_of
from sentidb.questions.declaration import Against, Query, question
from sentidb.questions.parameters import By, CountOrAll, Help, Step
from sentidb.questions.slices import Slice

_NEEDS_STARS = "It needs 20 reviews with stars that differ, and aspects that 3 of them speak of."


@question(
    shown=("aspect", "complaints", "stars_lost", "stars_lost_low", "stars_lost_high", "praises", "stars_earned"),
    if_empty=_NEEDS_STARS,
)
def drivers(
    corpus: Asked,
    within: Slice,
    *,
    count: CountOrAll = None,
    by: By = None,
    order: Annotated[Literal["lost", "earned"], Help("Begin with what loses most stars, or earns most.")] = "lost",
) -> Query:
    """The complaints that go with lost stars, and the praise that goes with earned ones, with 95% intervals."""
    query = rows_of("drivers", corpus, slice=sql.SQL("part.slice") if by else within)
    if order == "earned":
        query += sql.SQL("\norder by stars_earned desc, aspect")
    if count:
        query += sql.SQL("\nlimit {}").format(count)
    if by:
        parts = call("slices_by", corpus, by, within)
        return sql.SQL("select part.place, answer.*\nfrom {} as part,\nlateral ({}) as answer").format(parts, query)
    return query


@question(shown=("aspect", "complaints", "complaint_share", "rival_share", "gap", "verdict"), if_empty=_NEEDS_STARS)
def compare_drivers(corpus: Asked, a: Slice, b: Against) -> Query:
    """A slice's complaints beside its rivals', and the stars that it would gain with their share of each."""
    return rows_of("compare_drivers", corpus, a, against=b)


@question(
    shown=("about", "item", "place", "reviews", "share", "share_before", "quote"),
    if_empty="No complaint, word or phrase rose beyond chance. That takes 5 reviews, and earlier ones with dates.",
)
def emerging(
    corpus: Asked,
    within: Slice,
    *,
    by: Step = "month",
    field: Annotated[str | None, Help("Scan this field's values, as --by can.")] = None,
    each_item: Annotated[bool, Help("Scan each item's reviews alone.")] = False,
    only_complaints: Annotated[bool, Help("Leave out words and phrases, which is quicker.")] = False,
) -> Query:
    """Complaints, words and phrases that rose beyond chance, the clearest first."""
    step = {"period": by} if by in STEPS and not field else {"field": field or by}
    options = {"each_item": each_item or None, "only_complaints": only_complaints or None}
    return rows_of("emerging", corpus, slice=within, **step, **options)
