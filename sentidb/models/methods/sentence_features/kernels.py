"""Support vector machines with an RBF kernel, as plain arrays."""

import numpy as np

from sentidb.models.algorithm import Weights
from sentidb.models.arrays import Array

# The exact machine's time grows with the square of the examples.
MOST_FOR_EXACT = 5000
_CENTRES = 300
_COST = 1.0
_WIDTH = 0.5
_TUBE = 0.1
_FARTHEST = 4.0


def fit_machine(features: Array, target: Array, regression: bool, exact: bool | None = None) -> Weights:
    """A regression on the target, or a machine whose value is above 0 where the target is."""
    from sklearn.kernel_approximation import Nystroem
    from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR

    spread = features.std(axis=0)
    machine = {"means": features.mean(axis=0), "spreads": np.where(spread > 1e-9, spread, 1)}
    points = _scaled(machine, features)
    gamma = _WIDTH / features.shape[1]
    if exact is None:
        exact = len(points) <= MOST_FOR_EXACT
    if exact:
        fitted = SVR(C=_COST, gamma=gamma, epsilon=_TUBE) if regression else SVC(C=_COST, gamma=gamma)
        fitted.fit(points, target)
        centres, slopes, intercept = fitted.support_vectors_, fitted.dual_coef_[0], fitted.intercept_[0]
    else:
        kernel = Nystroem(gamma=gamma, n_components=_CENTRES, random_state=0).fit(points)
        if regression:
            fitted = LinearSVR(C=_COST, epsilon=_TUBE, tol=0.01, random_state=0)
        else:
            fitted = LinearSVC(C=_COST, loss="hinge", tol=0.1, random_state=0)
        # These machines penalise their intercept, so it should be small.
        middle = target.mean() * regression
        fitted.fit(kernel.transform(points), target - middle)
        centres, slopes = kernel.components_, kernel.normalization_.T @ fitted.coef_.ravel()
        intercept = fitted.intercept_[0] + middle
    return machine | {
        "gamma": np.array(gamma),
        "centres": centres,
        "slopes": slopes,
        "intercept": np.array(intercept),
    }


def machine_values(machine: Weights, features: Array) -> Array:
    centres = machine["centres"]
    values = []
    for points in np.array_split(_scaled(machine, features), len(features) // 1000 + 1):
        distances = (points**2).sum(axis=1)[:, None] - 2 * points @ centres.T + (centres**2).sum(axis=1)
        values.append(np.exp(-machine["gamma"] * distances) @ machine["slopes"] + machine["intercept"])
    return np.concatenate(values)


def _scaled(machine: Weights, features: Array) -> Array:
    """One extreme count would otherwise put a text far from every example, where the kernel says nothing."""
    scaled: Array = np.clip((features - machine["means"]) / machine["spreads"], -_FARTHEST, _FARTHEST)
    return scaled
