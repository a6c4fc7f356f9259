"""Applies the machines of `ngram` to documents, and shares each gram's weight among its words."""

from importlib import import_module

import numpy as np
from scipy import sparse

from sentidb.models.algorithm import Algorithm, Decisions, Fit, Weights
from sentidb.models.arrays import Array, bounds_of, changes
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods.ngram.explaining import explanation
from sentidb.models.methods.ngram.grams import BLOCKS, block_of, counting_sort, grams, locate, negated_tokens
from sentidb.models.methods.ngram.machines import Machines, decisions_of

_MANY_GRAMS = 20_000
_WORDS_OF_BLOCK = np.array([block.words for block in BLOCKS])


class Ngram(Algorithm):
    def warm_up(self) -> None:
        import_module("sentidb.models.methods.ngram.training")

    def fit(self, examples: Examples) -> Fit:
        # Classifying starts sooner without SciPy's solvers.
        from sentidb.models.methods.ngram.training import train

        return train(self.settings, examples)

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        negated = negated_tokens(documents)
        features, bounds, tokens = _known_grams(weights, documents, negated)
        owner = documents.owner.take(tokens)
        # A gram counts once in a document, however often it stands there.
        is_first = changes(owner)
        is_first[bounds[:-1]] = True
        firsts = np.flatnonzero(is_first)
        entries = np.ones(len(firsts), dtype=np.bool_), owner[firsts], np.searchsorted(firsts, bounds)
        present = sparse.csc_array(entries, shape=(len(documents), len(features)))
        found = Machines(weights["keys"][features], weights["slopes"][features], weights["intercepts"])
        margins = found.margins(present)
        decisions = decisions_of(self.settings.task, weights, margins)
        if not explain:
            return decisions

        # A gram's weight is shared among its repeats.
        push = found.slopes @ (weights["class_slopes"][-1] - weights["class_slopes"][0])
        repeats = np.diff(firsts, append=len(tokens))
        shares = np.repeat(np.repeat(push, np.diff(present.indptr)) / repeats, repeats)
        size, longest = len(documents.term), _WORDS_OF_BLOCK.max()
        places = np.repeat((_WORDS_OF_BLOCK.take(block_of(found.keys)) - 1) * size, np.diff(bounds)) + tokens
        by_length = np.bincount(places, shares, longest * size).reshape(longest, size)
        credit, phrase = explanation(documents, negated, by_length / margins.length.take(documents.owner))
        return decisions._replace(credit=credit, phrase=phrase)


def _known_grams(weights: Weights, documents: Documents, negated: Array) -> tuple[Array, Array, Array]:
    """The model's features that occur, the bounds of each one's occurrences, and the first token of each of those."""
    pieces = []
    for keys, tokens in grams(documents, negated, int(weights["blocks"])):
        found, feature = locate(weights["keys"], weights["directory"], keys)
        pieces.append((feature, tokens[found]))
    feature, tokens = map(np.concatenate, zip(*pieces, strict=True))
    if len(feature) < _MANY_GRAMS:
        features, sizes = np.unique(feature, return_counts=True)
        return features, bounds_of(sizes), tokens[np.argsort(feature, kind="stable")]
    # This takes a step for each feature, so it pays only with many grams.
    tokens, bounds = counting_sort(tokens, feature, len(weights["keys"]))
    features = np.flatnonzero(np.diff(bounds))
    return features, np.append(bounds[features], len(tokens)), tokens


ALGORITHM = Ngram
