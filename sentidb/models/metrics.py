"""How good a set of guesses is."""

from typing import Any

import numpy as np

from sentidb.models.arrays import Array
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

_INTERVAL = """
    select sentidb.share_bound(%(right)s, %(n)s, -z), sentidb.share_bound(%(right)s, %(n)s, z)
    from (values (1.959964)) as of_95_percent (z)
"""


def scores(connection: Connection, settings: Settings, truth: Array, guessed: Array) -> dict[str, Any]:
    """`confusion[a][b]` counts the texts of class `a` that were taken for `b`."""
    n = len(truth)
    if not n:
        return {"n": 0}
    classes = np.union1d(truth, guessed)
    confusion = np.zeros((len(classes), len(classes)), dtype=np.int64)
    np.add.at(confusion, (np.searchsorted(classes, truth), np.searchsorted(classes, guessed)), 1)
    right = int(confusion.trace())
    (interval,) = connection.execute(_INTERVAL, {"right": right, "n": n})
    names = [settings.class_name(value) for value in classes.tolist()]
    return {
        "n": n,
        "accuracy": right / n,
        "interval": [min(max(end, 0.0), 1.0) for end in interval],
        "macro_f1": float(np.mean(2 * confusion.diagonal() / (confusion.sum(axis=0) + confusion.sum(axis=1)))),
        "mae": float(np.abs(truth - guessed).mean()) if settings.task == "stars" else None,
        "majority_baseline": int(confusion.sum(axis=1).max()) / n,
        "confusion": {
            name: dict(zip(names, row, strict=True)) for name, row in zip(names, confusion.tolist(), strict=True)
        },
    }
