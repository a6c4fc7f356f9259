"""`sentence-features`: the 24 features of Gezici et al., and a support vector machine on them."""

from itertools import pairwise

import numpy as np

from sentidb.errors import SentidbError
from sentidb.lexicons.weights import Weight, learn_weights
from sentidb.models.arrays import Array
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.kernels import fit_machine, machine_values
from sentidb.models.review_features import frozen, review_features, term_weights
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

_LEAST_SPREAD = 0.75
_SMILEYS = {"SMILEY_POSITIVE": 1.0, "SMILEY_NEGATIVE": -1.0}


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    if examples.are_sentences:
        raise SentidbError(
            f'sentence-features learns from labelled reviews, but in "{examples.corpus.name}" only sentences '
            "have labels. Use --method ngram or --method rmi."
        )
    lexicon = lexicon_for(connection, settings, examples, lexicon_version_id)
    features = review_features(connection, settings, lexicon, examples.documents)
    return Fit(lexicon | fit_on_features(settings, features, examples))


def fit_on_features(settings: Settings, features: Array, examples: Examples, exact: bool | None = None) -> Weights:
    """A machine, and the thresholds on its value between one class and the next."""
    features, target, stars = (values[examples.order] for values in (features, examples.target, examples.stars))
    classes = np.unique(target)
    if settings.task == "binary":
        machine = fit_machine(features, target, False, exact)
        return machine | {"classes": classes, "thresholds": np.zeros(1)}
    if settings.task == "stars":
        machine = fit_machine(features, target - 3.0, True, exact)
        # A regression shies away from the ends of the scale, so it is stretched to the spread of the stars.
        spread = machine_values(machine, features).std() / target.std()
        halfway, centre = (classes[:-1] + classes[1:]) / 2, target.mean()
        return machine | {
            "classes": classes,
            "thresholds": centre - 3 + (halfway - centre) * max(spread, _LEAST_SPREAD),
        }
    machine = fit_machine(features, stars - 3.0 if stars.all() else 2.0 * target, True, exact)
    values = machine_values(machine, features)
    thresholds = [_threshold(values, target == low, target == high) for low, high in pairwise(classes)]
    if thresholds[0] > thresholds[-1]:
        # Neutral is nowhere the likeliest class.
        thresholds = [_threshold(values, target < 0, target > 0)] * 2
    return machine | {"classes": classes, "thresholds": np.array(thresholds)}


def classes_of(weights: Weights, features: Array) -> Array:
    classes: Array = weights["classes"][np.searchsorted(weights["thresholds"], machine_values(weights, features))]
    return classes


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    features = review_features(connection, settings, weights, documents)
    values = machine_values(weights, features)
    polarity, delta_tfidf, _ = term_weights(weights, documents).T
    polarity = polarity + [_SMILEYS.get(term.tag, 0) for term in documents.vocabulary.terms]
    known = ((polarity != 0) | (delta_tfidf != 0))[documents.term]
    return Decisions(
        classes_of(weights, features),
        np.tanh(values) if settings.task == "binary" else np.clip(values / 2, -1, 1),
        np.bincount(documents.owner[known], minlength=len(documents)) > 0,
        np.zeros((len(documents), 0)),
        polarity[documents.term],
    )


def lexicon_for(
    connection: Connection, settings: Settings, examples: Examples, version_id: int | None = None
) -> Weights:
    """A published version, or one learned from these examples alone."""
    if version_id is None:
        return frozen(learn_weights(connection, examples.corpus, examples.review_ids.tolist(), settings.base))
    rows = connection.execute(
        "select word_id, polarity, base_polarity, delta_tfidf, seed from sentidb_store.lexicon_weights"
        " where version_id = %s",
        [version_id],
    )
    return frozen(Weight(*row) for row in rows)


def _threshold(values: Array, below: Array, above: Array) -> float:
    """The value that best parts two sets of examples."""
    order = np.argsort(values)
    gains = np.append(0, np.cumsum(below[order].astype(np.int64) - above[order]))
    edges = np.concatenate([[-np.inf], values[order], [np.inf]])
    best = gains.argmax()
    return float(edges[best : best + 2].mean())
