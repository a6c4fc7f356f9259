"""An analyst's questions about words. Each is one query of public SQL, kept in `Rows.sql`."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from psycopg import sql

from sentidb.api.base import Verbs
from sentidb.api.slices import Slice, call
from sentidb.errors import NotFoundError, require
from sentidb.rows import Rows
from sentidb.store.corpora import analysed_languages, find_corpus

Measure = Literal["log_odds_z", "delta_tfidf", "pmi"]
Period = Literal["day", "week", "month", "quarter", "year"]
Opinion = Literal["praise", "criticism"]

WORD_CLASSES = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
# A word too frequent to look up quickly is sought in so many reviews.
SEARCHED_REVIEWS = 20_000
_SCORES = "language, lemma, pos, log_odds_z, pmi_positive, pmi_negative, delta_tfidf, df, tf_positive, tf_negative"


@dataclass(frozen=True)
class WordReport:
    lemma: str
    scores: Rows
    pairs: Rows
    trend: Rows
    quotes: Rows


class WordVerbs(Verbs):
    def words(
        self,
        corpus: str,
        within: Slice | None = None,
        *,
        count: int = 20,
        pos: str | Iterable[str] | None = None,
        measure: Measure = "log_odds_z",
        language: str | None = None,
    ) -> Rows:
        """Each language's `count` most positive and most negative words; the column `side` says which.

        `pos` is one or more Universal POS tags, or "all"; the default is content words. A word must be in one
        document in 10,000, or for the measures that favour rare words, in one in 1,000.
        """
        require("--measure", measure, get_args(Measure))
        source, languages = self._ranked(corpus, within, pos, language, 10_000 if measure == "log_odds_z" else 1000)
        words = sql.SQL("select {}\n    from {}").format(sql.SQL(_SCORES), source)
        order = "pmi_positive" if measure == "pmi" else measure
        return self._ask(corpus, both_ends(words, order, ("positive", "negative"), languages, count))

    def word_map(
        self,
        corpus: str,
        within: Slice | None = None,
        *,
        count: int = 500,
        pos: str | Iterable[str] | None = None,
        language: str | None = None,
    ) -> Rows:
        """The most frequent words with their leaning, which unlike z does not grow with frequency."""
        source, _ = self._ranked(corpus, within, pos, language, 10_000)
        query = sql.SQL(
            "select language, lemma, pos, df, pmi_positive - pmi_negative as leaning, log_odds_z\n"
            "from {}\norder by df desc, lemma, pos limit {}"
        )
        return self._ask(corpus, query.format(source, count))

    def word(
        self,
        corpus: str,
        word: str,
        within: Slice | None = None,
        *,
        count: int = 8,
        pos: str | None = None,
        language: str | None = None,
        period: Period = "month",
    ) -> WordReport:
        """A word's scores, pairs, trend and quotes. It may be inflected, and in any letter case.

        A very frequent word's trend rests on a sample, whose size is in its column `counted`.
        """
        within = within or Slice()
        searched = replace(within, sample=within.sample or SEARCHED_REVIEWS)
        lemma = self.lemma(corpus, word, pos=pos, language=language)
        return WordReport(
            lemma,
            self.word_scores(corpus, word, within, pos=pos, language=language),
            self.word_pairs(corpus, word, within, count=2 * count, pos=pos, language=language),
            self.trend(corpus, word, searched, period=period, pos=pos, language=language),
            self.quotes(corpus, word, searched, count=count, pos=pos, language=language),
        )

    def lemma(self, corpus: str, word: str, *, pos: str | None = None, language: str | None = None) -> str:
        """The dictionary form under which the corpus has this word."""
        languages, pos = self._languages(corpus, language), word_class(pos)
        if lemma := self._find_lemma(corpus, word, pos, language):
            return lemma

        from sentidb.index.inflections import guessed_lemmas

        for code in languages:
            for guess, its_class in guessed_lemmas(code, spelling(word)):
                if pos in (None, its_class) and self._find_lemma(corpus, guess, its_class, code) == guess:
                    return guess
        advice = " For several words, use search." if len(word.split()) > 1 else ""
        raise NotFoundError(f'"{corpus}" does not have the word "{word}"{f" as {pos}" if pos else ""}.{advice}')

    def word_scores(
        self,
        corpus: str,
        word: str,
        within: Slice | None = None,
        *,
        pos: str | None = None,
        language: str | None = None,
    ) -> Rows:
        """A word's rows of `word_stats`, one for each language and word class, the commonest first."""
        query = sql.SQL("select * from {} and lemma = {} and {} and language = any({})\norder by df desc, pos")
        lemma = self.lemma(corpus, word, pos=pos, language=language)
        source, languages = _stats("word", corpus, within), self._languages(corpus, language)
        return self._ask(corpus, query.format(source, lemma, class_condition(pos or "all"), languages))

    def word_pairs(
        self,
        corpus: str,
        word: str,
        within: Slice | None = None,
        *,
        count: int = 20,
        pos: str | None = None,
        language: str | None = None,
    ) -> Rows:
        """An adjective's commonest nouns, or a noun's adjectives, from the most positive pair down."""
        lemma = self.lemma(corpus, word, pos=pos, language=language)
        source, languages = _stats("pair", corpus, within), self._languages(corpus, language)
        # One condition with `or` would keep the planner from starting at the word.
        roles = {"ADJ": ["adjective"], "NOUN": ["noun"]}.get(word_class(pos) or "", ["adjective", "noun"])
        pairs = sql.SQL("\n    union\n    ").join(
            sql.SQL("select * from {} and {} = {}").format(source, sql.SQL(role), lemma) for role in roles
        )
        query = sql.SQL(
            "with pairs as (\n    {}\n)\nselect * from (\n"
            "    select language, adjective, noun, sentences_positive, sentences_negative,\n"
            "        cmi_positive, cmi_negative, negated_positive + negated_negative as negated\n"
            "    from pairs where language = any({})\n"
            "    order by sentences_positive + sentences_negative desc, adjective, noun limit {}\n"
            ") as commonest order by cmi_positive - cmi_negative desc, adjective, noun"
        )
        return self._ask(corpus, query.format(pairs, languages, count))

    def trend(
        self,
        corpus: str,
        word: str | None = None,
        within: Slice | None = None,
        *,
        period: Period = "month",
        pos: str | None = None,
        language: str | None = None,
    ) -> Rows:
        """Per period, the share of reviews that use a word and its 95% interval; with no word, ratings."""
        require("--by", period, get_args(Period))
        if word is None:
            return self._rows_of(corpus, call("rating_trend", corpus, slice=within, period=period))
        lemma = self.lemma(corpus, word, pos=pos, language=language)
        options = {"slice": within, "period": period, "pos": word_class(pos), "language": language}
        return self._rows_of(corpus, call("word_trend", corpus, lemma, **options))

    def quotes(
        self,
        corpus: str,
        about: str,
        within: Slice | None = None,
        *,
        opinion: Opinion | None = None,
        adjective: str | None = None,
        count: int = 20,
        pos: str | None = None,
        language: str | None = None,
    ) -> Rows:
        """The newest sentences about a word or topic; for a noun, those with this opinion or adjective."""
        require("--opinion", opinion or "praise", get_args(Opinion))
        pos = word_class(pos) or ("NOUN" if opinion or adjective else None)
        is_topic = self._select(
            "select from sentidb.topics where corpus = %s and topic = %s", [corpus, spelling(about)]
        )
        about = spelling(about) if is_topic else self.lemma(corpus, about, pos=pos, language=language)
        adjective = adjective and self.lemma(corpus, adjective, pos="ADJ", language=language)
        options = {"slice": within, "opinion": opinion, "adjective": adjective, "top": count}
        return self._rows_of(
            corpus, call("quotes", corpus, about, **options, pos=pos, language=known_language(language))
        )

    def _ask(self, corpus: str, query: sql.Composed) -> Rows:
        self._corpus(corpus)
        return self._select(query)

    def _rows_of(self, corpus: str, function: sql.Composed) -> Rows:
        return self._ask(corpus, sql.SQL("select * from ") + function)

    def _find_lemma(self, corpus: str, word: str, pos: str | None, language: str | None) -> str | None:
        query = "select sentidb.find_lemma(%s, %s, %s, %s) as lemma"
        lemma: str | None = self._select(query, [corpus, spelling(word), pos, language])[0]["lemma"]
        return lemma

    def _ranked(
        self,
        corpus: str,
        within: Slice | None,
        pos: str | Iterable[str] | None,
        language: str | None,
        one_in: int,
    ) -> tuple[sql.Composed, list[str]]:
        """The words that are in at least one document in so many, and their languages, the largest first."""
        query = sql.SQL(
            "select language, documents_positive + documents_negative as size\n"
            "from sentidb_store.slice_classes({}, {}) where language = any({}) order by size desc, language"
        ).format(self._corpus(corpus).corpus_id, (within or Slice()).as_sql(), self._languages(corpus, language))
        sizes = self._ask(corpus, query)
        # A few strays in another language make no ranking.
        kept = {row["language"]: row["size"] for row in sizes if row["size"] >= min(100, sizes[0]["size"] / 100)}
        floor = sql.SQL("language = {} and df >= {}")
        floors: list[sql.Composable] = [floor.format(code, size // one_in) for code, size in kept.items()]
        source = sql.SQL("{} and {}\n        and ({})").format(
            _stats("word", corpus, within),
            class_condition(pos),
            sql.SQL(" or ").join(floors or [sql.SQL("false")]),
        )
        return source, list(kept)

    def _languages(self, corpus: str, only: str | None) -> list[str]:
        """The corpus's analysed languages, the largest first."""
        known_language(only)
        with self.database.connection() as connection:
            languages = analysed_languages(connection, find_corpus(connection, corpus))
        return [only] if only else languages


def spelling(word: str) -> str:
    """As lemmas are stored. PostgreSQL's `lower` leaves umlauts alone in some locales."""
    return unicodedata.normalize("NFC", word).strip().lower()


def class_condition(pos: str | Iterable[str] | None) -> sql.Composable:
    tags = [tag.strip() for tag in (pos.split(",") if isinstance(pos, str) else pos or ()) if tag.strip()]
    if not tags:
        return sql.SQL("sentidb.is_content_word(pos)")
    if [tag.lower() for tag in tags] == ["all"]:
        return sql.SQL("pos is not null")
    return sql.SQL("pos in ({})").format(sql.SQL(", ").join(sql.Literal(word_class(tag)) for tag in tags))


def both_ends(
    words: sql.Composed, order: str, sides: tuple[str, str], languages: list[str], count: int
) -> sql.Composed:
    """Each language's highest and lowest words."""
    return sql.SQL(
        "with words as materialized (\n    {words}\n)\n"
        "select ends.* from unnest({languages}::text[]) as wanted, lateral (\n"
        "    select {high} as side, * from (\n"
        "        select * from words where language = wanted\n"
        "        order by {order} desc, lemma, pos limit {count}\n"
        "    ) as highest where {order} > 0\n"
        "    union all\n"
        "    select {low}, * from (\n"
        "        select * from words where language = wanted\n"
        "        order by {order}, lemma, pos limit {count}\n"
        "    ) as lowest where {order} < 0\n"
        ") as ends"
    ).format(
        words=words,
        languages=languages,
        high=sides[0],
        low=sides[1],
        order=sql.SQL(order),
        count=count,
    )


def _stats(kind: str, corpus: str, within: Slice | None) -> sql.Composed:
    """Word or pair statistics, ending in a `where` that takes more conditions."""
    source = (
        call(f"slice_{kind}_stats", corpus, within)
        if within and not within.is_everything
        else sql.SQL(f"sentidb.{kind}_stats")
    )
    return sql.SQL("{} where corpus = {}").format(source, corpus)


def known_language(language: str | None) -> str | None:
    if language:
        require("--language", language, ("en", "de"))
    return language or None


def word_class(pos: str | None) -> str | None:
    if not pos:
        return None
    require("--pos", pos.upper(), WORD_CLASSES.split())
    return pos.upper()
