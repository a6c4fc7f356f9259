"""The two fits that `ngram` needs.

Those of scikit-learn are slow to import, copy the matrix for each contrast, and are repeatable only one at a time.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from sentidb.models.arrays import Array
from sentidb.models.methods.ngram.machines import vector_length

_MACHINE_PENALTY = 1.1
_NEWTON_STEPS, _MOST_PASSES, _TOLERANCE = 2, 50, 0.07  # coming closer gains no accuracy
_MOST_HALVINGS = 10
_MULTINOMIAL_PENALTY = 0.02
_TINY = 1e-12


def support_vector_machines(
    present: sparse.csc_array, scales: Array, contrasts: Array, shown: Array
) -> tuple[Array, Array, Array]:
    """For each contrast: the slopes of the scaled grams, the scales that they go with, and the intercept.

    The loss is the squared hinge. The unknowns are a weight for each row, so one pass over the matrix, neither scaled
    nor cut to the rows shown, serves all contrasts.
    """
    shrink = (shown / vector_length(present @ np.ones(len(scales))))[:, None]
    # With rows of about length 1, one penalty suits every corpus.
    typical = (np.square(scales) * (present.T @ np.square(shrink))).sum(axis=0) / max(shown.sum(), 1)
    scales = scales / np.sqrt(typical + _TINY)
    squares, answers = np.square(scales), 2.0 * contrasts - 1

    def margins(weights: Array) -> Array:
        found: Array = shrink * (present @ (squares * (present.T @ (shrink * weights)))) + weights.sum(axis=0)
        return found

    def loss(weights: Array, fitted: Array) -> Array:
        hinge = shown[:, None] * np.maximum(1 - answers * fitted, 0)
        found: Array = (np.square(hinge) + _MACHINE_PENALTY * weights * fitted).sum(axis=0)
        return found

    weights, fitted = np.zeros(contrasts.shape), np.zeros(contrasts.shape)
    for _ in range(_NEWTON_STEPS):
        close = shown[:, None] & (answers * fitted < 1)
        before, old_weights, old_fitted = loss(weights, fitted), weights, fitted
        weights, fitted = _conjugate_gradients(margins, close, answers, close * weights)
        # A step ignores the rows beyond the margin, which may be a whole class. One that does harm is shortened.
        for _ in range(_MOST_HALVINGS):
            if not (harms := loss(weights, fitted) > before).any():
                break
            weights = np.where(harms, (weights + old_weights) / 2, weights)
            fitted = np.where(harms, (fitted + old_fitted) / 2, fitted)
    return scales * (present.T @ (shrink * weights)), scales, weights.sum(axis=0)


def _conjugate_gradients(
    margins: Callable[[Array], Array], rows: Array, answers: Array, weights: Array
) -> tuple[Array, Array]:
    """Better weights for a ridge regression of each column on its rows, and their margins.

    SciPy's would take one step size for all columns, and wake the threads of BLAS.
    """
    fitted = margins(weights)
    direction = residual = rows * (answers - fitted) - _MACHINE_PENALTY * weights
    error = np.square(residual).sum(axis=0)
    for _ in range(_MOST_PASSES):
        if (error <= _TOLERANCE**2 * rows.sum(axis=0)).all():
            break
        moved = margins(direction)
        effect = rows * moved + _MACHINE_PENALTY * direction
        step = error / ((direction * effect).sum(axis=0) + _TINY)
        weights, fitted, residual = weights + step * direction, fitted + step * moved, residual - step * effect
        error, before = np.square(residual).sum(axis=0), error
        direction = residual + error / (before + _TINY) * direction
    return weights, fitted


def multinomial(values: Array, is_class: Array, row_weights: Array) -> tuple[Array, Array]:
    """Each class's slopes and intercept, by logistic regression."""
    rows = np.column_stack([values, np.ones(len(values))])
    penalty = _MULTINOMIAL_PENALTY * np.append(np.ones(values.shape[1]), 0)

    def loss_and_gradient(flat: Array) -> tuple[float, Array]:
        model = flat.reshape(is_class.shape[1], -1)
        logs = log_softmax(rows @ model.T, axis=1)
        gradient = (row_weights[:, None] * (np.exp(logs) - is_class)).T @ rows + 2 * penalty * model
        return (penalty * np.square(model)).sum() - row_weights @ logs[is_class], gradient.ravel()

    best = minimize(loss_and_gradient, np.zeros(is_class.shape[1] * rows.shape[1]), jac=True, method="L-BFGS-B").x
    model = best.reshape(is_class.shape[1], -1)
    return model[:, :-1], model[:, -1]
