"""Routes for searching sentences."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from sentidb.rows import Rows
from sentidb.web.tables import Language, OptionalText, Page, PerSide, Store, Table, Text

router = APIRouter(prefix="/{corpus:path}", tags=["search"], responses={200: {"model": Table}})

_HIT = ("text", "label", "item", "date", "language", "review_id", "sentence_no", "highlights")


@router.get("/search")
def search(
    store: Store,
    corpus: str,
    query: Text,
    page: Page,
    given: OptionalText = None,
    random: Annotated[bool, Query(description="A random sample, and not the best hits")] = False,
    language: Language = None,
) -> Response:
    """Matching sentences as rows, and beside them their counts by label, PMI, and with `given` CMI."""
    found = store.search(corpus, query, given or None, page.end, random, language=language)
    return page.of(Rows(found.pop("hits"), _HIT), **found)


@router.get("/collocates")
def collocates(
    store: Store,
    corpus: str,
    query: Text,
    page: Page,
    count: PerSide = 15,
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """The words that go most with a query, in positive and in negative sentences."""
    return page.of(store.collocates(corpus, query, count, pos=pos, language=language))
