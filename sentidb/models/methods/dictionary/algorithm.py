"""Counts the words of a base lexicon, without negation. It learns nothing from labels."""

from collections import ChainMap
from collections.abc import Iterable

import numpy as np

from sentidb.errors import SentidbError
from sentidb.lexicons.weights import base_polarities
from sentidb.models.algorithm import Algorithm, Decisions, Fit, Weights
from sentidb.models.arrays import look_up
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.phrases import by_words
from sentidb.store.corpora import Corpus, analysed_languages
from sentidb.store.database import Connection


class Dictionary(Algorithm):
    def fit(self, examples: Examples) -> Fit:
        connection, corpus = self.job.database
        base = self.settings.options.get("base")
        polarities = base_polarities(connection, corpus, base) or _only_bases(connection, corpus)
        if not polarities:
            raise SentidbError(
                f'dictionary needs a base lexicon for "{corpus.name}". Name one with --base. '
                "`sentidb lexicon bases` lists them, and `sentidb lexicon import SOURCE --name NAME` adds one."
            )
        word_ids = sorted(polarities)
        weights = {"words": np.array(word_ids), "signs": np.sign([polarities[word_id] for word_id in word_ids])}
        return Fit(weights, analysed_languages(connection, corpus))

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        signs = look_up(weights["words"], weights["signs"], documents.vocabulary.word_ids)[documents.term]
        tokens = np.flatnonzero(signs)
        return by_words(documents, tokens, signs[tokens], np.zeros_like(documents.negated), explain)

    def word_ids(self, weights: Weights) -> Iterable[int]:
        return map(int, weights["words"])


def _only_bases(connection: Connection, corpus: Corpus) -> dict[int, float]:
    """The polarities of each language for which just one base has been imported."""
    names = connection.execute(
        """
        select min(name) from sentidb_store.base_lexicons, sentidb_store.class_counts
        where not replaced and corpus_id = %s and entries ? language
        group by language having count(*) = 1
        """,
        [corpus.corpus_id],
    ).fetchall()
    return dict(ChainMap(*(base_polarities(connection, corpus, name) for (name,) in names)))


ALGORITHM = Dictionary
