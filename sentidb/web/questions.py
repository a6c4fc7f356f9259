"""Routes for an analyst's questions."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response

from sentidb.api.slices import Slice
from sentidb.api.words import SEARCHED_REVIEWS, Measure, Opinion, Period
from sentidb.errors import SentidbError
from sentidb.web.tables import (
    Language,
    OptionalText,
    Page,
    PerSide,
    Sample,
    Store,
    Table,
    Text,
    Within,
    samples_of,
)

router = APIRouter(prefix="/{corpus:path}", tags=["statistics"], responses={200: {"model": Table}})


def _sides(
    within: Within,
    against: Literal["others", "previous", "slice"] = "others",
    against_item: OptionalText = None,
    against_since: OptionalText = None,
    against_until: OptionalText = None,
    against_where: Annotated[list[str] | None, Query()] = None,
    against_label: OptionalText = None,
) -> list[Slice]:
    """A slice, and the one to compare it with unless that is the rest of the corpus."""
    a = within.slice()
    b = Slice.from_flags(
        against_where, item=against_item, since=against_since, until=against_until, label=against_label
    )
    if against == "previous":
        if not b.is_everything:
            raise SentidbError("Give either against=previous or the against_... parameters.")
        return [a, a.previous()]
    return [a] if against == "others" and b.is_everything else [a, replace(b, sample=a.sample)]


Sides = Annotated[list[Slice], Depends(_sides)]


@router.get("/summary")
def summary(store: Store, corpus: str, within: Within, page: Page) -> Response:
    """Reviews by label, mean stars, and the first and last day."""
    return page.of(store.summary(corpus, within.slice()))


@router.get("/items")
def items(store: Store, corpus: str, page: Page) -> Response:
    """What was reviewed, the most reviewed first."""
    return page.of(store.items(corpus, count=page.end))


@router.get("/words")
def words(
    store: Store,
    corpus: str,
    within: Within,
    page: Page,
    count: PerSide = 20,
    pos: OptionalText = None,
    measure: Measure = "log_odds_z",
    language: Language = None,
) -> Response:
    """The most positive and most negative words."""
    rows = store.words(corpus, within.slice(), count=count, pos=pos, measure=measure, language=language)
    return page.of(rows, samples_of(store, corpus, within.slice()))


@router.get("/word-map")
def word_map(
    store: Store, corpus: str, within: Within, page: Page, pos: OptionalText = None, language: Language = None
) -> Response:
    """The most frequent words, with their leaning."""
    rows = store.word_map(corpus, within.slice(), count=page.end, pos=pos, language=language)
    return page.of(rows, samples_of(store, corpus, within.slice()))


@router.get("/word")
def word(
    store: Store,
    corpus: str,
    word: Text,
    within: Within,
    page: Page,
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """One word's scores. It may be inflected."""
    rows = store.word_scores(corpus, word, within.slice(), pos=pos, language=language)
    return page.of(rows, samples_of(store, corpus, within.slice()))


@router.get("/pairs")
def pairs(
    store: Store,
    corpus: str,
    word: Text,
    within: Within,
    page: Page,
    count: PerSide = 20,
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """An adjective's commonest nouns, or a noun's adjectives, from the most positive pair down."""
    rows = store.word_pairs(corpus, word, within.slice(), count=count, pos=pos, language=language)
    return page.of(rows, samples_of(store, corpus, within.slice()))


@router.get("/trend")
def trend(
    store: Store,
    corpus: str,
    within: Within,
    page: Page,
    word: OptionalText = None,
    by: Period = "month",
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """Per period, the share of reviews that use a word; with no word, the ratings."""
    rows = store.trend(
        corpus, word, within.slice(SEARCHED_REVIEWS if word else None), period=by, pos=pos, language=language
    )
    reviews = sum(row["reviews"] for row in rows)
    counted = sum(row["counted" if word else "reviews"] for row in rows)
    return page.of(rows, [Sample(reviews=reviews, counted=counted)] if counted < reviews else [])


@router.get("/quotes")
def quotes(
    store: Store,
    corpus: str,
    word: Text,
    within: Within,
    page: Page,
    opinion: Opinion | None = None,
    adjective: OptionalText = None,
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """The newest sentences about a word or topic. A frequent word is sought in the newest reviews only."""
    part = within.slice(SEARCHED_REVIEWS)
    return page.of(
        store.quotes(
            corpus,
            word,
            part,
            opinion=opinion,
            adjective=adjective,
            count=page.end,
            pos=pos,
            language=language,
        )
    )


@router.get("/aspects")
def aspects(store: Store, corpus: str, within: Within, page: Page, language: Language = None) -> Response:
    """The most mentioned nouns and topics, with the sentiment of their adjectives."""
    rows = store.aspects(corpus, within.slice(), count=page.end, language=language)
    return page.of(rows, samples_of(store, corpus, within.slice()))


@router.get("/topics")
def topics(store: Store, corpus: str, page: Page) -> Response:
    """Each topic with its nouns."""
    return page.of(store.topics(corpus))


@router.get("/compare-summary")
def compare_summary(store: Store, corpus: str, sides: Sides, page: Page) -> Response:
    """The size and ratings of both sides of a comparison."""
    return page.of(store.compare_sizes(corpus, *sides))


@router.get("/compare-words")
def compare_words(
    store: Store,
    corpus: str,
    sides: Sides,
    page: Page,
    count: PerSide = 20,
    pos: OptionalText = None,
    language: Language = None,
) -> Response:
    """The words most typical of each side."""
    rows = store.compare(corpus, *sides, count=count, pos=pos, language=language)
    return page.of(rows, samples_of(store, corpus, *sides))


@router.get("/compare-aspects")
def compare_aspects(
    store: Store, corpus: str, sides: Sides, page: Page, count: PerSide = 40, language: Language = None
) -> Response:
    """The sentiment of the slice's `count` most mentioned aspects on both sides, the worse first."""
    rows = store.compare_aspects(corpus, *sides, count=count, language=language)
    return page.of(rows, samples_of(store, corpus, *sides))


@router.get("/flips")
def flips(store: Store, corpus: str, page: Page, language: Language = None) -> Response:
    """Adjectives that are positive with some nouns and negative with others."""
    return page.of(store.flips(corpus, count=page.end, language=language))


@router.get("/differences")
def differences(store: Store, corpus: str, other: Text, page: Page, pos: OptionalText = None) -> Response:
    """Words that are positive in one corpus and negative in the other."""
    return page.of(store.differences(corpus, other, count=page.end, pos=pos))


@router.get("/phrases")
def phrases(
    store: Store,
    corpus: str,
    within: Within,
    page: Page,
    min_words: Annotated[int, Query(ge=2, le=4)] = 2,
    language: Language = None,
) -> Response:
    """Frequent phrases. The column `counted` is the number of reviews read."""
    return page.of(store.phrases(corpus, within.slice(None), count=page.end, min_words=min_words, language=language))
