"""Routes for corpora and what was last done to them."""

from fastapi import APIRouter, Response

from sentidb.web.tables import Page, Store, Table

router = APIRouter(tags=["corpora"], responses={200: {"model": Table}})


@router.get("")
def corpora(store: Store, page: Page) -> Response:
    """Each corpus, with its size."""
    return page.of(store.sql("select * from sentidb.corpora order by corpus"))


@router.get("/{corpus:path}/loads")
def loads(store: Store, corpus: str, page: Page) -> Response:
    """Its loads, the latest first."""
    return page.of(store.loads(corpus, count=page.end))
