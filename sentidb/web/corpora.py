"""The route that lists the corpora."""

from fastapi import APIRouter, Response

from sentidb.languages import LANGUAGES, capitalises_nouns
from sentidb.web.tables import Page, Store, Table

router = APIRouter(tags=["corpora"], responses={200: {"model": Table}})

# It stops at the second item, where counting them would read every review.
_CORPORA = """
    select *, exists (
        select from sentidb.reviews
        where corpus = c.corpus
            and item <> (select item from sentidb.reviews where corpus = c.corpus and item <> '' limit 1)
    ) as several_items
    from sentidb.corpora as c order by corpus
"""


@router.get("")
def corpora(store: Store, page: Page) -> Response:
    """Each corpus, with its size and whether it has `several_items`.

    Also the languages whose text is `analysed`, and those `capitalising` nouns.
    """
    rows = store.sql(_CORPORA)
    return page.of(rows, analysed=list(LANGUAGES), capitalising=list(filter(capitalises_nouns, LANGUAGES)))
