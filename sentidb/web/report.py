"""The route of the report."""

import inspect
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sentidb.questions.slices import FLAGS
from sentidb.web.questions import query_annotation
from sentidb.web.tables import Store

router = APIRouter(tags=["questions"])


def report(store: Store, corpus: str, **conditions: Any) -> HTMLResponse:
    """One self-contained page: the ratings' trend, what costs and earns stars, what is new, rivals and quotes."""
    return HTMLResponse(store.report_html(corpus, **conditions))


report.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        *list(inspect.signature(report).parameters.values())[:-1],
        *(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=query_annotation(each), default=None)
            for name, each in FLAGS.items()
        ),
    ]
)
router.get("/{corpus:path}/report", response_class=HTMLResponse)(report)
