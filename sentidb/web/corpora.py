"""The route that lists the corpora."""

from fastapi import APIRouter, Response

from sentidb.languages import LANGUAGES, capitalises_nouns
from sentidb.web.tables import Page, Store, Table

router = APIRouter(tags=["corpora"], responses={200: {"model": Table}})


@router.get("")
def corpora(store: Store, page: Page) -> Response:
    """Each corpus, with its size; the languages whose text is `analysed`, and those `capitalising` nouns."""
    rows = store.sql("select * from sentidb.corpora order by corpus")
    return page.of(rows, analysed=list(LANGUAGES), capitalising=list(filter(capitalises_nouns, LANGUAGES)))
