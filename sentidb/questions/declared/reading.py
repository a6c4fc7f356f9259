"""What lies behind a figure: an aspect's wordings, whole reviews, and a word's entries in the lexicon."""

from typing import Annotated

from psycopg import sql

from sentidb.questions.asked import Asked
from sentidb.questions.calls import rows_of
from sentidb.questions.declaration import Query, question
from sentidb.questions.parameters import Count, CountOrAll, Help, Language, Word, WordClass, spelling
from sentidb.questions.slices import Slice
from sentidb.rows import Row
from sentidb.text.cleaning import PARAGRAPH_BREAK, clean_offsets, clean_with_cuts


@question(shown=("expression", "says", "reviews", "out_of", "polarity"))
def expressions(
    corpus: Asked, about: Annotated[str, Help("An aspect or a topic.")], within: Slice, *, count: CountOrAll = None
) -> Query:
    """The words in which an aspect is praised and criticised, the commonest first."""
    found = rows_of("expressions", corpus, corpus.aspect(about, within.language), slice=within)
    return found + sql.SQL(" limit {}").format(count)


def _clean_review(review: Row) -> None:
    for field in ("title", "text"):
        text, cuts = clean_with_cuts(review[field] or "")
        if cuts:
            review[field] = text.replace(PARAGRAPH_BREAK, "\n")
            moved = clean_offsets(cuts)
            for opinion in review["opinions"]:
                if opinion["field"] == field:
                    opinion["start"], opinion["end"] = moved(opinion["start"]), moved(opinion["end"])


@question(shown=("review_id", "day", "item", "stars", "title", "text"), tidy=_clean_review)
def reviews(corpus: Asked, within: Slice, *, count: Count = 20) -> Query:
    """The newest reviews, whole and without markup, with their opinions and where these stand."""
    return rows_of("marked_reviews", corpus, slice=within, top=count)


@question(
    shown=("version", "language", "lemma", "pos", "polarity", "origin", "tf_positive", "tf_negative", "note"),
    if_empty="No version of the lexicon that is kept has this word.",
)
def word_history(corpus: Asked, word: Word, *, pos: WordClass = None, language: Language = None) -> Query:
    """A word's polarity in each version of the lexicon, the newest first, and its override."""
    # A base lexicon also has words that no review uses.
    lemmas = sorted({spelling(word), corpus.find_lemma(word, pos, language) or spelling(word)})
    return sql.SQL(
        "select version, in_use, language, lemma, pos, h.polarity, origin, base_polarity, tf_positive, tf_negative,\n"
        "    o.polarity as override, note, set_at as override_set_at\n"
        "from (select * from sentidb.lexicon_history where {its}) as h\n"
        "full join (select * from sentidb.lexicon_overrides where {its}) as o using (corpus, language, lemma, pos)\n"
        "left join sentidb.lexicon_versions using (corpus, version)\n"
        "where pos = coalesce({pos}, pos) and language = coalesce({language}, language)\n"
        "order by language, lemma, pos, version desc"
    ).format(its=sql.SQL("corpus = {} and lemma = any({})").format(corpus.name, lemmas), pos=pos, language=language)
