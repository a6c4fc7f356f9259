"""A route for each declared question."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from sentidb.errors import ParameterError
from sentidb.questions.catalogue import QUESTIONS
from sentidb.questions.declaration import Question
from sentidb.questions.parameters import REQUIRED, Parameter
from sentidb.web.tables import MAX_TEXT_LENGTH, Page, Store, Table

router = APIRouter(prefix="/{corpus:path}", tags=["questions"], responses={200: {"model": Table}})


def _route(question: Question) -> Callable[..., Response]:
    count = question.parameters.get("count")
    in_url = {name: each.help.in_url or name for name, each in question.parameters.items()}

    def route(request: Request, store: Store, corpus: str, page: Page, **given: Any) -> Response:
        # A plain list goes on for as long as its pages are asked for.
        is_list = not question.reordered and not question.sections_of(given)
        paged = count and is_list and "count" not in request.query_params
        if count and paged and {"limit", "offset"} & set(request.query_params):
            given["count"] = min(page.end, count.help.high or page.end)
        try:
            for name, each in question.parameters.items():
                if not each.help.repeats and len(request.query_params.getlist(in_url[name])) > 1:
                    raise ParameterError(f"{{{name}}} takes one value.")
            rows = store.ask(question.name, corpus, **given)
        except ParameterError as error:
            raise error.spelled(lambda name: in_url.get(name, name)) from None
        if paged and rows.cut and page.offset < len(rows) <= page.end:
            return page.of(rows, next_offset=len(rows))
        return page.of(rows)

    keyword = inspect.Parameter.KEYWORD_ONLY
    *shared, _ = inspect.signature(route).parameters.values()
    own = [
        inspect.Parameter(name, keyword, annotation=query_annotation(each), default=each.default)
        for name, each in question.parameters.items()
    ]
    route.__signature__ = inspect.Signature([*shared, *own])  # type: ignore[attr-defined]
    return route


def query_annotation(parameter: Parameter) -> Any:
    described = parameter.help
    kind: Any = list[str] if described.repeats else parameter.kind
    query = Query(
        alias=described.in_url,
        description=described.text,
        ge=described.low,
        le=described.high,
        max_length=MAX_TEXT_LENGTH if parameter.kind is str else None,
        json_schema_extra={"enum": list(parameter.choices)} if parameter.choices else None,
    )
    return Annotated[kind if parameter.default is REQUIRED else kind | None, query]


for _question in QUESTIONS.values():
    router.get(f"/{_question.route}", name=_question.name, description=_question.help)(_route(_question))
