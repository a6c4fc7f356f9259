"""Draws rows that the explorer has fetched, so that it shows the same charts as the report and notebooks."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from sentidb import charts
from sentidb.charts.time_axis import fitting_step
from sentidb.periods import Step

MAX_MARKS = 2000

router = APIRouter(include_in_schema=False)

_KINDS: dict[str, Callable[..., charts.Chart]] = {
    "trend": charts.trend,
    "drivers": charts.drivers,
    "words": charts.words,
    "word-map": charts.word_map,
}


class Drawn(BaseModel, extra="forbid"):
    kind: Literal["trend", "drivers", "words", "word-map"]
    rows: Annotated[list[dict[str, Any]], Field(max_length=MAX_MARKS)]
    width: Annotated[int, Field(ge=100, le=4000)]
    step: Step | None = None
    gains: bool | None = None
    colour: Literal["positive", "negative", "accent", "neutral"] | None = None


class Calendar(BaseModel, extra="forbid"):
    reviews_by_day: dict[date, Annotated[int, Field(ge=0, le=10**12)]]
    of_shares: bool


@router.post("/chart/step")
def step(calendar: Calendar) -> dict[str, str]:
    return {"step": fitting_step(calendar.reviews_by_day, of_shares=calendar.of_shares)}


@router.post("/chart")
def chart(drawn: Drawn) -> dict[str, str]:
    options = drawn.model_dump(exclude={"kind", "rows"}, exclude_none=True)
    try:
        rows = [row | {"start": date.fromisoformat(row["start"])} if "start" in row else row for row in drawn.rows]
        return {"svg": _KINDS[drawn.kind](rows, **options).svg}
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        raise HTTPException(422, f"These rows and options make no {drawn.kind} chart.") from error
