"""What reviewers talk about, what they say of it, and the sentences in which they say it."""

from typing import Annotated

from psycopg import sql

from sentidb.questions.asked import Asked
from sentidb.questions.calls import rows_by, rows_of
from sentidb.questions.declaration import Against, Query, question
from sentidb.questions.parameters import By, Count, Help, Opinion, WordClass, spelling
from sentidb.questions.slices import Slice


@question(shown=("aspect", "mentions", "praised", "criticised", "sentiment", "praise", "criticism"))
def aspects(
    corpus: Asked,
    within: Slice,
    *,
    count: Count = 50,
    by: By = None,
    only: Annotated[str | None, Help("Only this aspect or topic.")] = None,
) -> Query:
    """What reviewers talk about, and what they say of it."""
    query = rows_by(by, "aspects", corpus, within, top=sql.NULL if only else count, language=within.language)
    return query + sql.SQL("\nwhere aspect = {}").format(corpus.aspect(only, within.language)) if only else query


@question(
    shown=("aspect", "sentiment_a", "sentiment_b", "verdict", "reviews_a", "reviews_b", "criticism_a"), reordered=True
)
def compare_aspects(corpus: Asked, a: Slice, b: Against, *, count: Count = 60) -> Query:
    """A slice's most mentioned aspects (a) beside the other side's (b), those that are clearly worse in it first."""
    return rows_of("compare_aspects", corpus, a, b=b, top=count, language=a.language)


@question(shown=("day", "stars", "says", "text"))
def quotes(
    corpus: Asked,
    about: Annotated[str, Help("A word, an aspect, an expression or a topic.", in_url="word")],
    within: Slice,
    *,
    opinion: Opinion = None,
    adjective: Annotated[str | None, Help("Only sentences that pair this with the noun.")] = None,
    expression: Annotated[str | None, Help("Only sentences that say this, such as not work.", clean=spelling)] = None,
    count: Count = 20,
    pos: WordClass = None,
) -> Query:
    """The newest sentences about a word, an aspect or a topic."""
    language = within.language
    pos = pos or ("NOUN" if adjective else None)
    if corpus.is_topic(about):
        about = corpus.aspect(about, language)
    elif len(about.split()) > 1:
        about = corpus.phrase(about, language)
    else:
        as_noun = corpus.find_lemma(about, "NOUN", language) if opinion and not pos else None
        about = as_noun or corpus.lemma(about, pos, language)
    adjective = adjective and corpus.lemma(adjective, "ADJ", language)
    options = {"opinion": opinion, "adjective": adjective, "expression": expression, "pos": pos, "language": language}
    return rows_of("quotes", corpus, about, slice=within, top=count, **options)


@question(command="topic list", if_empty="`sentidb topic suggest` finds some, and `topic set` makes one.")
def topics(corpus: Asked) -> Query:
    """Each topic with its members, and those of them that match nothing in the corpus."""
    return sql.SQL(
        "select topic, array_agg(noun order by noun) as nouns,\n"
        "    array_remove(array_agg(member order by member), null) as unmatched\n"
        "from sentidb.topics left join (select member from sentidb.unmatched_members({0})) as u on member = noun\n"
        "where corpus = {0} group by topic order by topic"
    ).format(corpus.name)
