"""Words and phrases: which are positive, which set a slice apart, and what one of them goes with."""

from typing import Annotated, Literal

from psycopg import sql

from sentidb.questions.asked import Asked
from sentidb.questions.calls import call, class_condition, rows_by, rows_of
from sentidb.questions.declaration import Against, Query, question
from sentidb.questions.parameters import By, Count, Help, Language, Word, WordClass, WordClasses
from sentidb.questions.slices import Slice

Measure = Annotated[Literal["log_odds_z", "delta_tfidf", "pmi"], Help("What to rank by.")]

SCORES = ("lemma", "pos", "log_odds_z", "pmi_positive", "pmi_negative", "delta_tfidf", "df")
_NEEDS_LABELS = "Scores need both positive and negative reviews."


@question(shown=SCORES, sections=("language", "side"), if_empty=_NEEDS_LABELS)
def words(
    corpus: Asked,
    within: Slice,
    *,
    count: Count = 20,
    pos: WordClasses = None,
    measure: Measure = "log_odds_z",
    by: By = None,
) -> Query:
    """The most positive and most negative words, for each language."""
    return rows_by(by, "top_words", corpus, within, top=count, pos=pos, measure=measure)


@question(if_empty=_NEEDS_LABELS)
def word_map(corpus: Asked, within: Slice, *, count: Count = 500, pos: WordClasses = None) -> Query:
    """The most frequent words with their leaning, which unlike z does not grow with frequency."""
    return rows_of("word_map", corpus, slice=within, top=count, pos=pos)


@question(route="word", shown=("language", *SCORES), if_empty=_NEEDS_LABELS)
def word_scores(corpus: Asked, word: Word, within: Slice, *, pos: WordClass = None) -> Query:
    """One word's scores, for each language and word class, the commonest first."""
    within = corpus.in_language_of(word, pos, within)
    return sql.SQL("select * from {}\nwhere lemma = {} and pos = coalesce({}, pos) order by df desc, pos").format(
        call("slice_word_stats", corpus, within), corpus.lemma(word, pos, within.language), pos
    )


@question(route="pairs", reordered=True)
def word_pairs(corpus: Asked, word: Word, within: Slice, *, count: Count = 20, pos: WordClass = None) -> Query:
    """An adjective's commonest nouns, or a noun's adjectives, from the most positive pair down."""
    within = corpus.in_language_of(word, pos, within)
    return rows_of("word_pairs", corpus, corpus.lemma(word, pos, within.language), slice=within, top=count, pos=pos)


@question(
    route="compare-words",
    shown=("lemma", "pos", "per_thousand_a", "per_thousand_b", "z", "g2"),
    sections=("language", "side"),
)
def compare(corpus: Asked, a: Slice, b: Against, *, count: Count = 20, pos: WordClasses = None) -> Query:
    """The words most typical of a slice (a), and of all other reviews, the period before or a second slice (b)."""
    return rows_of("typical_words", corpus, a, b=b, top=count, pos=pos)


@question(if_empty=_NEEDS_LABELS)
def flips(corpus: Asked, *, count: Count = 20, language: Language = None) -> Query:
    """Adjectives that are positive with some nouns and negative with others, the clearest first."""
    query = sql.SQL("select * from {} where language = coalesce({}, language) limit {}")
    return query.format(call("flips", corpus), language, count)


@question()
def differences(
    corpus: Asked,
    other: Annotated[str, Help("The corpus to compare it with.")],
    *,
    count: Count = 20,
    pos: WordClasses = None,
) -> Query:
    """Words that are positive in one corpus (a) and negative in the other (b), or the reverse."""
    Asked(corpus.database, other).require()
    found = call("corpus_differences", corpus, other)
    return sql.SQL("select * from {} where {} limit {}").format(found, class_condition(pos), count)


@question(samples_always=True)
def phrases(
    corpus: Asked,
    within: Slice,
    *,
    count: Count = 50,
    min_words: Annotated[int, Help("The shortest phrase.", low=2, high=4)] = 2,
) -> Query:
    """The most frequent phrases of up to four words."""
    return rows_of("phrases", corpus, slice=within, top=count, min_words=min_words)
