"""Fits and applies a machine on the features, with thresholds between the classes."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from sentidb.errors import SentidbError
from sentidb.lexicons.weights import Weight, learn_weights
from sentidb.models.algorithm import Algorithm, Decisions, Fit, Weights, learned_languages
from sentidb.models.arrays import Array
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods.sentence_features.features import frozen, review_features, term_weights
from sentidb.models.methods.sentence_features.kernels import fit_machine, machine_values
from sentidb.models.phrases import explained
from sentidb.models.settings import Settings

_LEAST_SPREAD = 0.75
_SMILEYS = {"SMILEY_POSITIVE": 1.0, "SMILEY_NEGATIVE": -1.0}


class SentenceFeatures(Algorithm):
    def fit(self, examples: Examples) -> Fit:
        if examples.are_sentences:
            raise SentidbError(
                f'sentence-features learns from labelled reviews, but in "{examples.name}" only sentences '
                "have labels. Use --method ngram or --method rmi."
            )
        lexicon = self.lexicon(examples)
        features = review_features(self.connection, self.settings, lexicon, examples.documents)
        return Fit(lexicon | fit_on_features(self.settings, features, examples), learned_languages(examples))

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        features = review_features(self.job.connection, self.settings, weights, documents)
        values = machine_values(weights, features)
        polarity, delta_tfidf, _ = term_weights(weights, documents).T
        polarity = polarity + [_SMILEYS.get(term.tag, 0) for term in documents.vocabulary.terms]
        known = ((polarity != 0) | (delta_tfidf != 0))[documents.term]
        decisions = Decisions(
            classes_of(weights, features),
            np.tanh(values) if self.settings.task == "binary" else np.clip(values / 2, -1, 1),
            np.bincount(documents.owner[known], minlength=len(documents)) > 0,
            np.zeros((len(documents), 0)),
        )
        if not explain:
            return decisions
        return explained(decisions, documents, polarity[documents.term], np.zeros_like(documents.negated))

    def word_ids(self, weights: Weights) -> Iterable[int]:
        return map(int, weights["words"])

    def lexicon(self, examples: Examples) -> Weights:
        """A published version, or one learned from these examples alone."""
        if self.job.lexicon_version_id is None:
            base = self.settings.options.get("base")
            return frozen(learn_weights(*self.job.database, examples.review_ids.tolist(), base))
        rows = self.connection.execute(
            "select word_id, polarity, base_polarity, delta_tfidf, seed from sentidb_store.lexicon_weights"
            " where version_id = %s",
            [self.job.lexicon_version_id],
        )
        return frozen(Weight(*row) for row in rows)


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


def _threshold(values: Array, below: Array, above: Array) -> float:
    """The value that best parts two sets of examples."""
    order = np.argsort(values)
    gains = np.append(0, np.cumsum(below[order].astype(np.int64) - above[order]))
    edges = np.concatenate([[-np.inf], values[order], [np.inf]])
    best = gains.argmax()
    return float(edges[best : best + 2].mean())


ALGORITHM = SentenceFeatures
