"""How alike a corpus uses each two of its aspects, in standard deviations above what is usual for the two."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentidb.topics.listed import Listed
from sentidb.topics.usage import Usage
from sentidb.topics.wholes import pointing

Matrix = NDArray[np.float64]

HALF_TRUSTED = 10  # so many opinions tell half of what very many do
_RUN = 5


def likeness_of(usage: Usage, listed: Listed, vectors: NDArray[np.floating] | None = None) -> Matrix:
    """`vectors` has an encoder's unit vector of each aspect's name."""
    if len(usage.aspects) < 2:
        return np.zeros((len(usage.aspects),) * 2)
    pointed, mentions = pointing(usage.sample, usage.aspects, listed)
    # Any noun follows "this" now and then.
    rate = np.maximum(0, (pointed - 0.5) / (mentions + 5) - 0.03)
    likeness = _centred(
        _centred(_cosines(usage.said))
        + _centred(_cosines(usage.around))
        + _centred(_cosines(_letter_runs(usage.aspects)))
        + _centred(np.sqrt(np.outer(rate, rate)))
        + 0.5 * _centred(_cosines(usage.beside))
        + 0.5 * _centred(np.sqrt(usage.joined.toarray() / np.sqrt(np.outer(mentions + 1, mentions + 1))))
    )
    opinions = np.array([usage.sample.aspects[aspect] for aspect in usage.aspects])
    trust = np.sqrt(opinions / (opinions + HALF_TRUSTED))
    likeness = _centred(likeness + 2 * _by_neighbours(likeness, trust))
    likeness = _centred(likeness * np.outer(trust, trust))
    return likeness if vectors is None else _centred(likeness + _centred(vectors @ vectors.T))


def _cosines(counts: sparse.csr_array) -> Matrix:
    """Of rows of positive pointwise mutual information, in which rare columns weigh less."""
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    bits = np.log(np.maximum(cells.data * columns.sum() / (rows[cells.row] * columns[cells.col]), 1))
    weights = sparse.csr_array((bits * np.log1p(cells.data), (cells.row, cells.col)), counts.shape)
    return _as_cosines((weights @ weights.T).toarray())


def _as_cosines(products: Matrix) -> Matrix:
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    cosines: Matrix = products / np.outer(lengths, lengths)
    return cosines


def _letter_runs(names: list[str]) -> sparse.csr_array:
    """Compounds, derivations and misspellings share these. Endings are left out, since rhymes share them too."""
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(stem[start : start + _RUN], len(columns)))
        for row, name in enumerate(names)
        for stem in (f" {word[: max(_RUN, len(word) - 2)]}" for word in name.replace("-", " ").split() or [name])
        for start in range(max(1, len(stem) - _RUN + 1))
    ]
    return sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))


def _by_neighbours(likeness: Matrix, trust: Matrix) -> Matrix:
    """Two rare aspects seldom share a word, but they are like the same common ones."""
    profiles = np.maximum(likeness, 0)
    np.fill_diagonal(profiles, profiles.max(axis=1))
    profiles = (profiles - profiles.mean(axis=0)) * trust
    return _centred(_as_cosines(profiles @ profiles.T))


def _centred(matrix: NDArray[np.floating]) -> Matrix:
    """Without each row's own mean, or the commonest aspects would be like everything."""
    centred = np.array(matrix, dtype=np.float64)
    np.fill_diagonal(centred, 0)
    means = centred.sum(axis=1) / (len(centred) - 1)
    centred -= means[:, None] + means - means.mean()
    np.fill_diagonal(centred, 0)
    return centred / max(float(centred.std()), 1e-9)
