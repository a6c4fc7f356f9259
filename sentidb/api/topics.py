"""Grouping aspects into topics."""

from collections.abc import Iterable

from sentidb.api.base import Verbs
from sentidb.errors import NotFoundError, SentidbError
from sentidb.questions.asked import Asked
from sentidb.questions.parameters import spelling

MAX_NAME_LENGTH = 200


class TopicVerbs(Verbs):
    def set_topic(self, corpus: str, topic: str, nouns: str | Iterable[str]) -> list[str]:
        """Make these nouns, of any language, one aspect. They leave other topics. Returns their lemmas."""
        asked = Asked(self.database, corpus)
        corpus_id = asked.stored.corpus_id
        topic = spelling(topic)
        given = [spelling(noun) for noun in ([nouns] if isinstance(nouns, str) else nouns)]
        if not given or not all(0 < len(name) <= MAX_NAME_LENGTH for name in (topic, *given)):
            raise SentidbError(f"A topic needs a name and nouns, each of 1 to {MAX_NAME_LENGTH} characters.")
        lemmas = sorted({asked.find_lemma(noun, "NOUN") or noun for noun in given})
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
