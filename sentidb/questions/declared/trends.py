"""How ratings, a word, a search query or an opinion vary over time, items or a field."""

from typing import Annotated

from psycopg import sql

from sentidb.errors import ParameterError
from sentidb.opinions.phrasebook import implied_aspects
from sentidb.periods import STEPS
from sentidb.questions.asked import Asked
from sentidb.questions.calls import call, rows_of
from sentidb.questions.declaration import Query, question
from sentidb.questions.parameters import Help, Opinion, Step, WordClass, spelling
from sentidb.questions.slices import EVERYTHING, Slice


@question(if_empty="It needs reviews with dates, or with the field that it goes by.")
def trend(
    corpus: Asked,
    word: Annotated[
        str | None, Help("A word, phrase, aspect or topic. Without one, the ratings.", argument=True)
    ] = None,
    within: Slice = EVERYTHING,
    *,
    by: Step = "month",
    query: Annotated[str | None, Help("A search query, in place of the word.")] = None,
    opinion: Opinion = None,
    pos: WordClass = None,
) -> Query:
    """The share of reviews that say something, with 95% intervals; or the ratings. Over time, items or a field."""
    if query and (word or opinion or pos):
        raise ParameterError("Give {query} alone, without {word}, {opinion} or {pos}.")
    if not word and (opinion or pos):
        raise ParameterError("{opinion} and {pos} need {word}.")
    if query:
        return _shares(corpus, _matching(corpus, query, within), by, within)
    if not word and by in STEPS:
        return rows_of("rating_trend", corpus, slice=within, period=by)
    if not word:
        return rows_of("ratings_by", corpus, by, within)
    if opinion:
        condition = {"praise": "praises", "criticism": "criticises"}[opinion]
        return _shares(corpus, call("slice", **{condition: corpus.aspect(word, within.language)}), by, within)
    if corpus.is_topic(word) or (not pos and spelling(word) in implied_aspects()):
        return _by_place(call("aspect_shares_by", corpus, spelling(word), by, within), by)
    if not word.isalpha() and not corpus.find_lemma(word, pos, within.language):
        return _shares(corpus, _matching(corpus, '"{}"'.format(word.replace('"', " ")), within), by, within)
    within = corpus.in_language_of(word, pos, within)
    lemma = corpus.lemma(word, pos, within.language)
    if by in STEPS:
        return rows_of("word_trend", corpus, lemma, slice=within, period=by, pos=pos)
    return rows_of("word_shares_by", corpus, lemma, by, within, pos=pos)


def _shares(corpus: Asked, part: sql.Composed, by: str, within: Slice) -> Query:
    return _by_place(call("shares_by", corpus, part, by, within), by)


def _by_place(shares: sql.Composed, by: str) -> Query:
    place = "place::date as start" if by in STEPS else "place"
    return sql.SQL(
        f"select {place}, reviews, counted, mentions, share, share_low, share_high, positive, negative\nfrom {{}}"
    ).format(shares)


def _matching(corpus: Asked, query: str, within: Slice) -> sql.Composed:
    from sentidb.index.answering.searching import matching_reviews
    from sentidb.index.queries.parsing import parse

    parsed = parse(query)
    return Slice(review_ids=corpus.searching(lambda index: matching_reviews(index, parsed, within.language))).as_sql()
