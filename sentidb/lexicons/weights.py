"""Weights by word id, for the classifiers. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sentidb.lexicons.bases import base_ids
from sentidb.lexicons.evidence import Counts
from sentidb.lexicons.learning import learn
from sentidb.lexicons.settings import Settings, remembered
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection


class Weight(NamedTuple):
    """A row of `sentidb_store.lexicon_weights`."""

    word_id: int
    polarity: float  # 0 where it has none
    base_polarity: float | None
    delta_tfidf: float  # 0 for a word too rare to judge
    seed: int


def learn_weights(
    connection: Connection, corpus: Corpus, review_ids: Sequence[int] | None, base: str | None = None
) -> list[Weight]:
    """What a recomputation would publish if the corpus had only these reviews (None: all of them)."""
    settings = _settings(connection, corpus, base)
    learned = learn(connection, corpus, Counts(connection, corpus.corpus_id, review_ids), settings)
    judged = {word.word_id: word for word in learned.words}
    overrides: dict[int, float] = dict(
        connection.execute(
            "select word_id, polarity from sentidb_store.lexicon_overrides"
            " join sentidb_store.words using (word_id)"
            " where corpus_id = %s and sentidb.is_content_word(pos)",
            [corpus.corpus_id],
        ).fetchall()
    )
    in_base = _polarities(connection, learned.bases, neutral_too=[*judged, *overrides])
    polarities = in_base | {word.word_id: word.polarity for word in learned.words if word.polarity is not None}
    polarities |= overrides
    weights = []
    for word_id in sorted(polarities.keys() | judged.keys()):
        polarity, base_polarity = polarities.get(word_id, 0.0), in_base.get(word_id)
        if word := judged.get(word_id):
            weights.append(Weight(word_id, polarity, base_polarity, word.delta_tfidf, word.seed))
        elif polarity or base_polarity:
            weights.append(Weight(word_id, polarity, base_polarity, 0.0, 0))
    return weights


def base_polarities(connection: Connection, corpus: Corpus, base: str | None = None) -> dict[int, float]:
    """The polarities other than 0 in the named or remembered base, unadapted. Empty without a base."""
    languages = [row.language for row in Counts(connection, corpus.corpus_id, None).classes()]
    return _polarities(connection, base_ids(connection, _settings(connection, corpus, base).bases, languages))


def _settings(connection: Connection, corpus: Corpus, base: str | None) -> Settings:
    settings = remembered(connection, corpus.corpus_id)
    return replace(settings, bases=(base,)) if base else settings


def _polarities(connection: Connection, bases: dict[str, int], neutral_too: Sequence[int] = ()) -> dict[int, float]:
    query = """
        select word_id, polarity
        from sentidb_store.base_entries as b join sentidb_store.words as w using (word_id)
        where base_id = %s and b.language = %s and sentidb.is_content_word(pos)
            and (polarity <> 0 or word_id = any(%s::integer[]))
    """
    return {
        word_id: polarity
        for language, base_id in bases.items()
        for word_id, polarity in connection.execute(query, [base_id, language, list(neutral_too)], prepare=False)
    }
