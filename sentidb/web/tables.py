"""What routes share: the warehouse, slices from query parameters, and rows as a page of JSON or CSV."""

import io
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel

from sentidb.api.slices import Slice
from sentidb.api.warehouse import Warehouse
from sentidb.rows import Rows, to_json, write_csv

MAX_ROWS = 10_000
MAX_OFFSET = 100_000
# Reviews in which a request counts every word.
COUNTED_REVIEWS = 3000
MAX_SAMPLE = 50_000

Text = Annotated[str, Query(min_length=1, max_length=2000)]
OptionalText = Annotated[str | None, Query(max_length=2000)]
PerSide = Annotated[int, Query(ge=1, le=MAX_ROWS, description="How many to rank")]
Language = Literal["en", "de"] | None


class Sample(BaseModel):
    reviews: int
    counted: int


class Table(BaseModel):
    columns: list[str]
    rows: list[dict[str, Any]]
    sql: str | None
    next_offset: int | None
    samples: list[Sample]


@dataclass
class Paging:
    limit: Annotated[int, Query(ge=1, le=MAX_ROWS)] = 100
    offset: Annotated[int, Query(ge=0, le=MAX_OFFSET)] = 0
    format: Literal["json", "csv"] = "json"

    @property
    def end(self) -> int:
        return self.offset + self.limit

    def of(self, rows: Rows, samples: list[Sample] | None = None, **more: Any) -> Response:
        """This page of rows that start at offset 0."""
        page = rows[self.offset : self.end]
        if self.format == "csv":
            out = io.StringIO()
            write_csv(rows.columns, page, out)
            # Without the byte-order mark, Excel garbles umlauts.
            body = out.getvalue().encode("utf-8-sig")
            return Response(body, media_type="text/csv", headers={"content-disposition": "attachment"})
        table = {
            "columns": rows.columns,
            "rows": page,
            "sql": rows.sql,
            "next_offset": self.end if len(rows) >= self.end else None,
            "samples": [sample.model_dump() for sample in samples or ()],
        }
        return json_response(table | more)


@dataclass
class Conditions:
    item: OptionalText = None
    period: OptionalText = None
    since: OptionalText = None
    until: OptionalText = None
    where: Annotated[list[str] | None, Query(description="KEY=VALUE in the metadata")] = None
    label: Literal["positive", "neutral", "negative"] | None = None
    sample: Annotated[int | None, Query(ge=1, le=MAX_SAMPLE)] = None

    def slice(self, sample: int | None = COUNTED_REVIEWS) -> Slice:
        return replace(Slice.from_flags(**asdict(self)), sample=self.sample or sample)


def json_response(value: Any) -> Response:
    return Response(to_json(value), media_type="application/json")


def samples_of(warehouse: Warehouse, corpus: str, *slices: Slice) -> list[Sample]:
    """The size of each of these slices that is counted on a sample."""
    sizes = [Sample(**warehouse.summary(corpus, part)[0]) for part in slices if not part.is_everything]
    return [size for size in sizes if size.counted < size.reviews]


async def _warehouse(request: Request) -> Warehouse:
    warehouse: Warehouse = request.app.state.warehouse
    return warehouse


Store = Annotated[Warehouse, Depends(_warehouse)]
Page = Annotated[Paging, Depends()]
Within = Annotated[Conditions, Depends()]
