"""Grouping aspects and expressions into topics."""

from collections.abc import Iterable, Mapping

from sentidb.api.base import Verbs
from sentidb.errors import NotFoundError, SentidbError
from sentidb.questions.asked import Asked
from sentidb.questions.parameters import spelling
from sentidb.rows import Rows
from sentidb.store.database import Connection

MAX_NAME_LENGTH = 200


class TopicVerbs(Verbs):
    def set_topic(self, corpus: str, topic: str, nouns: str | Iterable[str]) -> list[str]:
        """Make these aspects and expressions, of any language, one aspect. They leave other topics.

        Returns their base forms. `topics` tells which of them match nothing.
        """
        asked = Asked(self.database, corpus)
        topic, *given = (
            " ".join(spelling(name).split()) for name in (topic, *([nouns] if isinstance(nouns, str) else nouns))
        )
        if not given or not all(0 < len(name) <= MAX_NAME_LENGTH for name in (topic, *given)):
            raise SentidbError(f"A topic needs a name and members, each of 1 to {MAX_NAME_LENGTH} characters.")
        members = sorted({self._base_form(asked, name) for name in given})
        with self.database.connection() as connection, connection.transaction():
            connection.execute(
                "delete from sentidb_store.topic_nouns where corpus_id = %s and topic = %s",
                [asked.stored.corpus_id, topic],
            )
            _add_members(connection, asked.stored.corpus_id, {topic: members})
        self._follow_topics(corpus)
        return members

    def remove_topic(self, corpus: str, topic: str) -> None:
        """Let a topic's members be aspects of their own again."""
        if not self._select(
            "delete from sentidb_store.topic_nouns where corpus_id = %s and topic = %s returning noun",
            [self._corpus(corpus).corpus_id, spelling(topic)],
        ):
            raise NotFoundError(f'"{corpus}" has no topic "{topic}". See `sentidb topic list {corpus}`.')
        self._follow_topics(corpus)

    def suggest_topics(
        self, corpus: str, *, apply: bool = False, count: int | None = 30, encoder: bool = False
    ) -> Rows:
        """Groups of aspects and expressions that mean one thing, with a quote of each kind. `apply` makes them topics.

        `encoder` also compares their names with the pretrained encoder.
        """
        from sentidb.topics.suggesting import Encode, described, suggested_topics

        if count is not None and count < 1:
            raise SentidbError(f"--count must be at least 1, not {count}.")
        encode: Encode | None = None
        if encoder:
            from sentidb.encoders.running import vectors as encode
        found = self._corpus(corpus)
        with self.database.snapshot() as connection:
            topics = suggested_topics(connection, found, encode)
            rows = described(connection, found, topics)
        kept = Rows(rows[:count], rows.columns)
        kept.cut = len(kept) < len(rows)
        if kept.cut:
            kept.notes.append(f"These are {len(kept):,} of {len(rows):,}.")
        if apply:
            with self.database.connection() as connection, connection.transaction():
                _add_members(connection, found.corpus_id, {row["topic"]: row["members"] for row in kept})
            self._follow_topics(corpus)
        return kept

    def _follow_topics(self, corpus: str) -> None:
        from sentidb.ingest.opinions.voices import list_voices

        corpus_id = self._corpus(corpus).corpus_id
        with self.database.connection() as connection:
            list_voices(connection, corpus_id)

    def _base_form(self, asked: Asked, name: str) -> str:
        """As opinions are named: "beds" is "bed", and "no seats" is "no seat"."""
        with_noun = asked.aspect(name)
        with_lemmas = " ".join(asked.find_lemma(word) or word for word in name.split())
        known = self._select(
            "select name from sentidb_store.opinion_names where name = any(%s)", [[with_noun, name, with_lemmas]]
        )
        return next((each for each in (with_noun, name, with_lemmas) if {"name": each} in known), with_noun)


def _add_members(connection: Connection, corpus_id: int, topics: Mapping[str, list[str]]) -> None:
    connection.cursor().executemany(
        "insert into sentidb_store.topic_nouns (corpus_id, topic, noun) select %s, %s, unnest(%s::text[])"
        " on conflict (corpus_id, noun) do update set topic = excluded.topic",
        [(corpus_id, topic, members) for topic, members in topics.items()],
    )
