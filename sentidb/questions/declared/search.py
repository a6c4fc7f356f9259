"""Finding sentences. A search query is answered by the index, and so has no SQL."""

from typing import TYPE_CHECKING, Annotated

from psycopg import sql

from sentidb.labels import Label
from sentidb.questions.asked import Asked
from sentidb.questions.declaration import Query, question
from sentidb.questions.parameters import Count, Help, Language, WordClass, spelling
from sentidb.questions.slices import EVERYTHING, Slice
from sentidb.rows import Found, Rows
from sentidb.word_classes import CONTENT_CLASSES

if TYPE_CHECKING:
    from sentidb.index.answering.scope import Scope
    from sentidb.index.updating import Index

MOST_HITS = 10_000

SearchQuery = Annotated[
    str, Help("""Such as: dirty, '"front desk" NOT rude', 'small NEAR bathroom', pair:small/room, clean*.""")
]
Given = Annotated[str | None, Help("A second query, which the sentences must match too.")]

_HIT = ("text", "label", "item", "date", "language", "review_id", "sentence_no", "highlights")


def _content_word(pos: str) -> str:
    if (tag := pos.strip().upper()) not in CONTENT_CLASSES:
        raise ValueError(f"must be one of {', '.join(CONTENT_CLASSES)}")
    return tag


@question(result=Found)
def search(
    corpus: Asked,
    query: SearchQuery,
    given: Given = None,
    count: Annotated[int, Help("How many hits to show.", low=0, high=MOST_HITS)] = 10,
    sample: Annotated[bool, Help("Show random hits, and not the best.", in_url="random")] = False,
    within: Slice = EVERYTHING,
    *,
    seed: Annotated[int, Help("Another number draws other random hits.")] = 0,
) -> Rows:
    """Count and score the sentences that match a word, phrase or condition, and show some."""
    from sentidb.index.answering import searching
    from sentidb.index.answering.hits import Choice
    from sentidb.index.queries.parsing import parse

    parsed, condition, choice = parse(query), parse(given) if given else None, Choice(count, seed if sample else None)
    found = corpus.searching(lambda index: searching.search(index, parsed, condition, _scope(index, within), choice))
    rows = Rows(found.pop("hits"), _HIT)
    rows.facts = found
    return rows


@question(sections=("label",))
def collocates(
    corpus: Asked,
    query: SearchQuery,
    count: Annotated[int, Help("How many words for each label.", low=0, high=MOST_HITS)] = 15,
    within: Slice = EVERYTHING,
    *,
    given: Given = None,
    pos: Annotated[str | None, Help("Only ADJ, ADV, NOUN or VERB.", clean=_content_word)] = None,
) -> Rows:
    """The words that go most with a query, in positive and in negative sentences."""
    from sentidb.index.answering.collocates import collocates
    from sentidb.index.queries.parsing import parse

    parsed, condition = parse(query), parse(given) if given else None
    return corpus.searching(lambda index: collocates(index, parsed, condition, _scope(index, within), pos, count))


@question(shown=("review_id", "label", "text"), if_empty="It takes a lemma; search also takes inflected forms.")
def concordance(
    corpus: Asked,
    lemma: Annotated[str, Help("A dictionary form.", clean=spelling)],
    noun: Annotated[
        str | None, Help("With a noun, the lemma is the adjective paired with it.", clean=spelling, argument=True)
    ] = None,
    count: Count = 20,
    *,
    pos: WordClass = None,
    label: Annotated[Label | None, Help("Only sentences with this label.")] = None,
    language: Language = None,
) -> Query:
    """The sentences with a lemma or an adjective-noun pair, from SQL alone."""
    words = {"adjective": lemma, "noun": noun} if noun else {"lemma": lemma, "pos": pos}
    wanted = {"corpus": corpus.name, **words, "label": label, "language": language}
    conditions = [sql.SQL(f"{name} = {{}}").format(value) for name, value in wanted.items() if value]
    return sql.SQL(
        f"select review_id, sentence_no, label, {'' if noun else 'pos, '}negated, item, posted_at, quote as text\n"
        f"from sentidb.{'pair_' if noun else ''}concordance\nwhere {{}} limit {{}}"
    ).format(sql.SQL(" and ").join(conditions), count)


def _scope(index: "Index", within: Slice) -> "Scope":
    from sentidb.index.answering.scope import Scope

    return Scope.of(index, None if within.is_everything else within.as_sql(), within.language)
