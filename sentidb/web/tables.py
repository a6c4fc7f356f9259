"""What routes share: the warehouse, and rows as a page of JSON or CSV."""

import io
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel

from sentidb.api.warehouse import Warehouse
from sentidb.rows import Rows, to_json, write_csv

MAX_ROWS = 10_000
MAX_OFFSET = 100_000
MAX_TEXT_LENGTH = 2000

OptionalText = Annotated[str | None, Query(max_length=MAX_TEXT_LENGTH)]


class Sample(BaseModel):
    reviews: int
    counted: int


class Table(BaseModel):
    columns: list[str]
    rows: list[dict[str, Any]]
    sql: str | None
    next_offset: int | None
    cut: bool
    notes: list[str]
    samples: list[Sample]


@dataclass
class Paging:
    limit: Annotated[int, Query(ge=1, le=MAX_ROWS)] = 100
    offset: Annotated[int, Query(ge=0, le=MAX_OFFSET)] = 0
    format: Literal["json", "csv"] = "json"

    @property
    def end(self) -> int:
        return self.offset + self.limit

    def of(self, rows: Rows, **more: Any) -> Response:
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
            "next_offset": self.end if len(rows) > self.end else None,
            "cut": rows.cut,
            "notes": rows.notes,
            "samples": rows.samples,
        }
        return json_response(table | rows.facts | more)


def json_response(value: Any) -> Response:
    return Response(to_json(value), media_type="application/json")


async def _warehouse(request: Request) -> Warehouse:
    warehouse: Warehouse = request.app.state.warehouse
    return warehouse


Store = Annotated[Warehouse, Depends(_warehouse)]
Page = Annotated[Paging, Depends()]
