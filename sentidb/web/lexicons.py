"""Routes for reading lexicons."""

from collections import Counter

from fastapi import APIRouter, Response

from sentidb.rows import Rows
from sentidb.web.tables import OptionalText, Page, Store, Table

router = APIRouter(prefix="/{corpus:path}", tags=["lexicons"], responses={200: {"model": Table}})


@router.get("/lexicon")
def lexicon(
    store: Store,
    corpus: str,
    page: Page,
    version: int | None = None,
    lemma: OptionalText = None,
    pos: OptionalText = None,
    origin: OptionalText = None,
    language: OptionalText = None,
) -> Response:
    """The entries of a version; by default the one in use."""
    return page.of(store.lexicon.show(corpus, version=version, lemma=lemma, pos=pos, origin=origin, language=language))


@router.get("/lexicon-versions")
def lexicon_versions(store: Store, corpus: str, page: Page) -> Response:
    """The versions that are kept, the oldest first."""
    return page.of(store.lexicon.list(corpus))


@router.get("/lexicon-diff")
def lexicon_diff(
    store: Store, corpus: str, page: Page, old: int | None = None, new: int | None = None, language: OptionalText = None
) -> Response:
    """What flipped, entered, left and moved, and how many; by default in the last recomputation."""
    found = store.lexicon.diff(corpus, old, new)
    rows = Rows(
        (row for row in found if language in (None, row["language"])), found.columns, None if language else found.sql
    )
    return page.of(rows, changes=Counter(row["change"] for row in rows))
