"""An analyst's questions about slices and aspects. Each is one query of public SQL, kept in `Rows.sql`."""

from collections.abc import Iterable
from typing import Literal

from psycopg import sql

from sentidb.api.slices import Slice, call
from sentidb.api.words import WordVerbs, both_ends, class_condition, known_language, spelling
from sentidb.errors import NotFoundError, SentidbError
from sentidb.rows import Rows

Against = Slice | Literal["others", "previous"]

MAX_NAME_LENGTH = 200


class QuestionVerbs(WordVerbs):
    def summary(self, corpus: str, within: Slice | None = None) -> Rows:
        """One row: reviews by label, mean stars, first and last day, and how many a sample counts."""
        return self._rows_of(corpus, call("slice_summary", corpus, slice=within))

    def items(self, corpus: str, *, count: int | None = None) -> Rows:
        """What was reviewed, the most reviewed first."""
        query = sql.SQL(
            "select item, count(*) as reviews, avg(stars) as stars\n"
            "from sentidb.reviews where corpus = {} and item is not null\n"
            "group by item order by reviews desc, item limit {}"
        )
        return self._ask(corpus, query.format(corpus, count))

    def loads(self, corpus: str, *, count: int | None = None) -> Rows:
        """What was loaded into it, the latest first."""
        query = sql.SQL("select * from sentidb.loads where corpus = {} order by load_id desc limit {}")
        return self._ask(corpus, query.format(corpus, count))

    def aspects(
        self, corpus: str, within: Slice | None = None, *, count: int = 20, language: str | None = None
    ) -> Rows:
        """The most mentioned nouns and topics, with the sentiment of their adjectives."""
        return self._rows_of(
            corpus, call("aspects", corpus, slice=within, top=count, language=known_language(language))
        )

    def compare_sizes(self, corpus: str, a: Slice, b: Against = "others") -> Rows:
        """The summary of each side of a comparison."""
        second = _second(a, b) or call("rest_of", a)
        query = sql.SQL("select 'a' as side, * from {}\nunion all\nselect 'b', * from {}")
        return self._ask(corpus, query.format(call("slice_summary", corpus, a), call("slice_summary", corpus, second)))

    def compare_aspects(
        self,
        corpus: str,
        a: Slice,
        b: Against = "others",
        *,
        count: int = 60,
        language: str | None = None,
    ) -> Rows:
        """The sentiment of `a`'s most mentioned aspects beside `b`'s, those clearly worse in `a` first."""
        return self._rows_of(
            corpus, call("compare_aspects", corpus, a, b=_second(a, b), top=count, language=known_language(language))
        )

    def compare(
        self,
        corpus: str,
        a: Slice,
        b: Against = "others",
        *,
        count: int = 20,
        pos: str | Iterable[str] | None = None,
        language: str | None = None,
    ) -> Rows:
        """The words most typical of `a`, and of `b`: another slice, "others" or "previous"."""
        words = sql.SQL("select * from {}\n    where {}").format(
            call("compare_words", corpus, a, b=_second(a, b)), class_condition(pos)
        )
        languages = self._languages(corpus, language)
        return self._ask(corpus, both_ends(words, "z", ("a", "b"), languages, count))

    def flips(self, corpus: str, *, count: int = 20, language: str | None = None) -> Rows:
        """Adjectives that are positive with some nouns and negative with others, clearest first."""
        query = sql.SQL("select * from {} where language = any({}) limit {}")
        return self._ask(corpus, query.format(call("flips", corpus), self._languages(corpus, language), count))

    def differences(self, corpus: str, other: str, *, count: int = 20, pos: str | Iterable[str] | None = None) -> Rows:
        """Words that are positive in one corpus and negative in the other, clearest first."""
        self._corpus(other)
        query = sql.SQL("select * from {} where {} limit {}")
        return self._ask(corpus, query.format(call("corpus_differences", corpus, other), class_condition(pos), count))

    def phrases(
        self,
        corpus: str,
        within: Slice | None = None,
        *,
        count: int = 20,
        min_words: int = 2,
        language: str | None = None,
    ) -> Rows:
        """The most frequent phrases of up to four words, in the slice's sample or at most 2,000 reviews."""
        return self._rows_of(
            corpus,
            call("phrases", corpus, slice=within, top=count, min_words=min_words, language=known_language(language)),
        )

    def topics(self, corpus: str) -> Rows:
        """Each topic with its nouns."""
        query = sql.SQL(
            "select topic, array_agg(noun order by noun) as nouns\n"
            "from sentidb.topics where corpus = {} group by topic order by topic"
        )
        return self._ask(corpus, query.format(corpus))

    def set_topic(self, corpus: str, topic: str, nouns: str | Iterable[str]) -> list[str]:
        """Make these nouns, of any language, one aspect. They leave other topics. Returns their lemmas."""
        corpus_id = self._corpus(corpus).corpus_id
        topic = spelling(topic)
        given = [spelling(noun) for noun in ([nouns] if isinstance(nouns, str) else nouns)]
        if not given or not all(0 < len(name) <= MAX_NAME_LENGTH for name in (topic, *given)):
            raise SentidbError(f"A topic needs a name and nouns, each of 1 to {MAX_NAME_LENGTH} characters.")
        lemmas = sorted({self._find_lemma(corpus, noun, "NOUN", None) or noun for noun in given})
        with self.database.connection() as connection, connection.transaction():
            connection.execute(
                "delete from sentidb_store.topic_nouns where corpus_id = %s and topic = %s",
                [corpus_id, topic],
            )
            connection.execute(
                "insert into sentidb_store.topic_nouns (corpus_id, topic, noun)"
                " select %s, %s, unnest(%s::text[])"
                " on conflict (corpus_id, noun) do update set topic = excluded.topic",
                [corpus_id, topic, lemmas],
            )
        return lemmas

    def remove_topic(self, corpus: str, topic: str) -> None:
        """Let a topic's nouns be aspects of their own again."""
        if not self._select(
            "delete from sentidb_store.topic_nouns where corpus_id = %s and topic = %s returning noun",
            [self._corpus(corpus).corpus_id, spelling(topic)],
        ):
            raise NotFoundError(f'"{corpus}" has no topic "{topic}". See `sentidb topic list {corpus}`.')


def _second(a: Slice, b: Against) -> Slice | None:
    """What `a` is compared with. None is the rest of the corpus."""
    if isinstance(b, Slice):
        return b
    if b == "previous":
        return a.previous()
    if b != "others":
        raise SentidbError(f'A slice is compared with a Slice, "others" or "previous", not "{b}".')
    if a.is_everything:
        raise SentidbError("Say which reviews to compare with the others, such as with --item or --period.")
    return None
