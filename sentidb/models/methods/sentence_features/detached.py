"""The features of `review_measures.sql` for an exported model, which has no database. A test holds the two equal."""

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.models.arrays import Array, owners
from sentidb.models.inputs.documents import Documents
from sentidb.word_classes import CONTENT_CLASSES

_IRREALIS = {form for language in LANGUAGES.values() for form in language.irrealis}
_PURE = 0.8 - 1e-9


def review_measures(documents: Documents, weights: Array, prune: str | None, twice: str | None) -> Array:
    """`weights` has each term's polarity, delta tf-idf and seed sign."""
    vocabulary, term, count = documents.vocabulary, documents.term, len(documents)
    polarity, delta, seed = weights.T
    marks = [
        (
            pos in CONTENT_CLASSES, (pos == "PUNCT") * form.count("!"), (pos == "PUNCT") * form.count("?"),
            tag == "SMILEY_POSITIVE", tag == "SMILEY_NEGATIVE", pos != "NOUN" and spelling in _IRREALIS,
        )
        for (form, _, pos, tag), spelling in zip(vocabulary.terms, vocabulary.spellings, strict=True)
    ]  # fmt: skip
    sentence, owner = owners(documents.starts), owners(documents.bounds)
    total, strength, deltas, weighted, words, *signs, irrealis = (
        np.bincount(sentence, column[term], len(owner))
        for column in (polarity, np.abs(polarity), delta, delta * polarity, *np.reshape(marks, (-1, 6)).T)
    )
    kinds = {
        "subjective": (strength > 0) | (signs[2] + signs[3] > 0),
        "pure": np.abs(_ratio(total, strength)) >= _PURE,
        "non-irrealis": irrealis == 0,
    }
    kept = kinds[prune] if prune else np.ones(len(owner), dtype=np.bool_)

    def summed(values: Array) -> Array:
        return np.bincount(owner, values * kept, count)

    def mean_polarity(weight: Array) -> Array:
        return _ratio(summed(weight * total), summed(weight * words))

    def at_ends(*columns: Array) -> list[Array]:
        """In the first sentence that is kept, and then in the last."""
        places = np.flatnonzero(kept)
        first, end = (np.searchsorted(owner[places], np.arange(count), side) for side in ("left", "right"))
        return [np.append(column[places], 0)[at] * (end > first) for at in (first, end - 1) for column in columns]

    tokens = np.flatnonzero(((delta != 0) | (seed != 0))[term] & kept[sentence])
    keys = documents.owner[tokens].astype(np.int64) << 32 | vocabulary.word_ids[term[tokens]]
    distinct = tokens[np.unique(keys, return_index=True)[1]]
    holder, is_seed = documents.owner[distinct], seed != 0
    seeds, delta_sum, seed_sum = (
        np.bincount(holder, column[term[distinct]], count) for column in (is_seed, delta, is_seed * polarity)
    )
    seed_mean = _ratio(seed_sum, seeds)
    spread = np.bincount(holder, is_seed[term[distinct]] * (polarity[term[distinct]] - seed_mean[holder]) ** 2, count)
    return np.column_stack(
        [
            mean_polarity(1 + kinds[twice] if twice else kept), _ratio(summed(total), summed(strength)),
            summed(kinds["subjective"]) > 0, delta_sum, _ratio(summed(weighted), summed(words)),
            _ratio(seeds, summed(words)), seed_mean, np.sqrt(_ratio(spread, seeds)), *map(summed, signs),
            *at_ends(_ratio(total, words)), *at_ends(_ratio(total, strength)), *at_ends(deltas, weighted),
            summed(kept), *map(mean_polarity, kinds.values()),
        ]
    )  # fmt: skip


def _ratio(part: Array, whole: Array) -> Array:
    ratio: Array = np.divide(part, whole, out=np.zeros(len(part)), where=whole != 0)
    return ratio
