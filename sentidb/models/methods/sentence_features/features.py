"""Has PostgreSQL compute the 24 features of documents, with the function behind the view `review_features`."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from sentidb.lexicons.weights import Weight
from sentidb.models.algorithm import Weights
from sentidb.models.arrays import Array, as_sql, look_up, owners
from sentidb.models.inputs.documents import Documents
from sentidb.models.methods.sentence_features import FEATURE_COUNT, detached
from sentidb.models.settings import Settings
from sentidb.store.database import Connection
from sentidb.text.arrays import distinct

_TOKENS_AT_ONCE = 500_000
_FEATURES = """
    select * from sentidb_store.review_measures(
        row(null, %s, %s, %s, %s, %s, %s, %s, %s, %b, %b, %b, %b)::sentidb_store.feature_inputs, %s, %s
    )
"""


def frozen(weights: Iterable[Weight]) -> Weights:
    """Each word's polarity, delta tf-idf and seed sign, as arrays."""
    ordered = sorted(weights)
    return {
        "words": np.array([word.word_id for word in ordered], dtype=np.int64),
        "word_weights": np.array([(word.polarity, word.delta_tfidf, word.seed) for word in ordered]).reshape(-1, 3),
    }


def term_weights(lexicon: Weights, documents: Documents) -> Array:
    return look_up(lexicon["words"], lexicon["word_weights"], documents.vocabulary.word_ids)


def review_features(connection: Connection | None, settings: Settings, lexicon: Weights, documents: Documents) -> Array:
    """A row for each document, with the features that the settings ask for."""
    weights, options = term_weights(lexicon, documents), settings.options
    measure = partial(_review_measures, connection) if connection else detached.review_measures
    features = measure(documents, weights, options.get("prune"), options.get("weight"))
    return features[:, [number - 1 for number in options.get("features", ())] or slice(None)]


def _review_measures(
    connection: Connection, documents: Documents, weights: Array, prune: str | None, twice: str | None
) -> Array:
    vocabulary = documents.vocabulary
    matrices = []
    for part in documents.parts(_TOKENS_AT_ONCE):
        present, term = distinct(part.term, len(vocabulary.terms))
        polarity, delta_tfidf, seed = weights[present].T
        tokens = part.owner, owners(part.starts), term
        terms = np.arange(len(present)), vocabulary.word_ids[present], polarity, delta_tfidf, seed != 0
        texts = [[vocabulary.terms[number][field] for number in present.tolist()] for field in range(4)]
        parameters = [*map(as_sql, (*tokens, *terms)), *texts, prune, twice]
        matrix = np.zeros((len(part), FEATURE_COUNT))
        for document, *features in connection.execute(_FEATURES, parameters, binary=True, prepare=False):
            matrix[document] = features
        matrices.append(matrix)
    return np.vstack(matrices)
