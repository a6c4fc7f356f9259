"""From how aspects are used, and what they are called, to groups. Touches no database."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentidb.topics.listed import Listed
from sentidb.topics.usage import Usage

Matrix = NDArray[np.float64]

# Likeness is counted in standard deviations above that of any two aspects.
LEAST_LIKENESS = 3.0
SHARED_NAME = 3.0
HALF_TRUSTED = 5  # so many opinions tell half of what very many do


class Group(NamedTuple):
    key: str | None  # in the languages' lists
    members: dict[str, int]  # with their opinions


def groups_of(usage: Usage, listed: Listed, vectors: NDArray[np.floating] | None = None) -> list[Group]:
    """`vectors` has an encoder's unit vector of each aspect's name. Groups of one are among the result."""
    likeness = _likeness(usage, listed, vectors)
    places = [place for place, aspect in enumerate(usage.aspects) if aspect not in listed.vague]
    keys = {place: listed.keys_of(usage.aspects[place]) for place in places}
    keyed = _by_key(keys, likeness, np.array(usage.opinions))
    clusters = _merged([*keyed.values(), *([place] for place in places if not keys[place])], len(keyed), likeness)
    groups: dict[str | int, dict[str, int]] = {}
    for key, cluster in zip_longest(keyed, clusters):
        if cluster:
            # "Cable car" among shops and museums does not make them cables.
            commonest = min(cluster)
            groups[key if keys[commonest] else commonest] = {usage.aspects[at]: usage.opinions[at] for at in cluster}
    taken = set(usage.aspects)
    for expression, opinions in usage.expressions.items():
        if expression in listed.expressions and expression not in taken:
            groups.setdefault(listed.expressions[expression][0], {})[expression] = opinions
    return [Group(key if isinstance(key, str) else None, members) for key, members in groups.items()]


def _likeness(usage: Usage, listed: Listed, vectors: NDArray[np.floating] | None) -> Matrix:
    if len(usage.aspects) < 2:
        return np.zeros((len(usage.aspects),) * 2)
    opinions = np.array(usage.opinions)
    trust = np.sqrt(opinions / (opinions + HALF_TRUSTED))
    likeness: Matrix = _standardised(_cosines(usage.said) + _cosines(usage.around)) * np.outer(trust, trust)
    if vectors is not None:
        likeness = _standardised(_standardised(likeness) + _standardised(vectors @ vectors.T))
    places = {aspect: place for place, aspect in enumerate(usage.aspects)}
    for place, aspect in enumerate(usage.aspects):
        if (part := next((part for part in listed.parts(aspect)[1:] if part in places), None)) is not None:
            likeness[[place, places[part]], [places[part], place]] += SHARED_NAME
    return likeness


def _cosines(counts: sparse.csr_array) -> Matrix:
    """Of rows of positive pointwise mutual information, in which rare columns weigh less."""
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    bits = np.log(np.maximum(cells.data * columns.sum() / (rows[cells.row] * columns[cells.col]), 1))
    weights = sparse.csr_array((bits * np.log1p(cells.data), (cells.row, cells.col)), counts.shape)
    products: Matrix = (weights @ weights.T).toarray()
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    products /= np.outer(lengths, lengths)
    return products


def _standardised(matrix: NDArray[np.floating]) -> Matrix:
    others = matrix[~np.eye(len(matrix), dtype=np.bool_)]
    return np.asarray((matrix - others.mean()) / max(others.std(), 1e-9), dtype=np.float64)


def _by_key(keys: dict[int, list[str]], likeness: Matrix, opinions: NDArray[np.int64]) -> dict[str, list[int]]:
    """A name with several meanings takes the one whose other names are used most, and most as it is."""
    keyed = defaultdict(list)
    for place, its_keys in keys.items():
        if len(its_keys) == 1:
            keyed[its_keys[0]].append(place)
    sure = {key: list(places) for key, places in keyed.items()}
    for place, its_keys in keys.items():
        if len(its_keys) > 1:
            fits = [
                likeness[place, sure[key]].max() + np.log(opinions[sure[key]].sum()) if key in sure else -np.inf
                for key in its_keys
            ]
            keyed[its_keys[int(np.argmax(fits))]].append(place)
    return dict(keyed)


def _merged(clusters: list[list[int]], apart: int, likeness: Matrix) -> list[list[int]]:
    """Average linkage, in which the first `apart` clusters never join each other. One that joined is left empty."""
    weights = np.zeros((len(clusters), len(likeness)))
    for row, cluster in enumerate(clusters):
        weights[row, cluster] = 1 / len(cluster)
    between = weights @ likeness @ weights.T
    between[:apart, :apart] = -np.inf
    np.fill_diagonal(between, -np.inf)
    clusters = [list(cluster) for cluster in clusters]
    while between.size and between.max() >= LEAST_LIKENESS:
        kept, joined = sorted(divmod(int(between.argmax()), len(between)))
        share = len(clusters[kept]) / (len(clusters[kept]) + len(clusters[joined]))
        between[kept] = between[:, kept] = share * between[kept] + (1 - share) * between[joined]
        between[joined] = between[:, joined] = -np.inf
        clusters[kept], clusters[joined] = clusters[kept] + clusters[joined], []
    return clusters
