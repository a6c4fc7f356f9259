"""The route that lists the corpora."""

from fastapi import APIRouter, Response

from sentidb.languages import LANGUAGES
from sentidb.web.tables import Page, Store, Table

router = APIRouter(tags=["corpora"], responses={200: {"model": Table}})


@router.get("")
def corpora(store: Store, page: Page) -> Response:
    """Each corpus, with its size; and the languages whose text is `analysed`."""
    return page.of(store.sql("select * from sentidb.corpora order by corpus"), analysed=list(LANGUAGES))
