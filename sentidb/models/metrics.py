"""How good a set of guesses is."""

from math import sqrt
from typing import Any

import numpy as np

from sentidb.models.arrays import Array
from sentidb.models.settings import Settings

_Z_95 = 1.959964


def wilson_interval(right: int, n: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual one, it holds near 0 and 1 and for small n."""
    centre = right + _Z_95**2 / 2
    reach = _Z_95 * sqrt(right * (n - right) / n + _Z_95**2 / 4)
    return max(0.0, (centre - reach) / (n + _Z_95**2)), min(1.0, (centre + reach) / (n + _Z_95**2))


def scores(settings: Settings, truth: Array, guessed: Array) -> dict[str, Any]:
    """`confusion[a][b]` counts the texts of class `a` that were taken for `b`."""
    n = len(truth)
    if not n:
        return {"n": 0}
    classes = np.union1d(truth, guessed)
    confusion = np.zeros((len(classes), len(classes)), dtype=np.int64)
    np.add.at(confusion, (np.searchsorted(classes, truth), np.searchsorted(classes, guessed)), 1)
    right = int(confusion.trace())
    names = [settings.class_name(value) for value in classes.tolist()]
    return {
        "n": n,
        "accuracy": right / n,
        "interval": list(wilson_interval(right, n)),
        "macro_f1": float(np.mean(2 * confusion.diagonal() / (confusion.sum(axis=0) + confusion.sum(axis=1)))),
        "mae": float(np.abs(truth - guessed).mean()) if settings.task == "stars" else None,
        "majority_baseline": int(confusion.sum(axis=1).max()) / n,
        "confusion": {
            name: dict(zip(names, row, strict=True)) for name, row in zip(names, confusion.tolist(), strict=True)
        },
    }
