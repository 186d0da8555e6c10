"""The one learner: Robust Risk Minimisation (Zhang, Damerau and Johnson 2002).

For each class it minimises `regularisation / 2 * |w|^2 + sum(weight * loss(y * w.x))`. The loss
is zero above a margin of 1, quadratic down to -1 and only linear below, so a wrong label cannot
pull far. SciPy only multiplies the sparse matrices.

    train(examples, labels)   named features and any labels -> a Classifier to save
    fit(matrix, signs)        a dense or sparse matrix and +1/-1 -> weights, with no bias added
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from timegraph.analyser.learning.rrm import BIAS, Classifier, Features, Floats, encode

Vector = NDArray[Any]
_SLACK = 0.2  # examples this far past the margin stay in the working set


def loss(margins: Vector) -> Vector:
    return np.where(margins < -1, -2 * margins, np.maximum(1 - margins, 0) ** 2 / 2)


def _pull(margins: Vector) -> Vector:
    """Minus the slope of the loss."""
    pulls: Vector = np.clip(1 - margins, 0, 2)
    return pulls


def fit(
    matrix: Any,
    signs: ArrayLike,
    sample_weights: ArrayLike | None = None,
    regularisation: float = 1.0,
    tolerance: float = 1e-3,
) -> Floats:
    """The weights of one binary problem. `signs` is positive (or True) for the class.

    Most examples lie safely past the margin and cost nothing. So it solves for a working set, adds
    the examples that this solution gets wrong, and repeats until there are none to speak of.
    """
    rows = csr_array(matrix, dtype=np.float32)
    y = np.where(np.asarray(signs) > 0, 1, -1).astype(np.float32)
    costs = np.ones_like(y) if sample_weights is None else np.asarray(sample_weights, np.float32)
    weights = np.zeros(rows.shape[1], np.float32)
    working = (y > 0) | (np.arange(len(y)) % max(1, len(y) // 20_000) == 0)
    for attempt in range(30):
        part = rows[working]
        used = np.bincount(part.indices, minlength=len(weights)) > 0
        columns = (np.cumsum(used, dtype=np.int32) - 1)[part.indices]
        part = csr_array((part.data, columns, part.indptr), (part.shape[0], used.sum()))
        weights[~used] = 0
        weights[used] = _newton(
            part, y[working], costs[working], weights[used], regularisation, tolerance
        )
        margins = y * (rows @ weights)
        pulls = costs * _pull(margins)
        if pulls[~working].sum() <= tolerance * pulls.sum():
            break
        # After a few rounds the set only grows, so it cannot go round in a circle.
        working = (margins < 1 + _SLACK) | (working & (attempt > 2))
    return weights


def _newton(
    rows: Any, y: Vector, costs: Vector, weights: Vector, penalty: float, tolerance: float
) -> Vector:
    margins = y * (rows @ weights)
    for _ in range(100):
        gradient = penalty * weights - rows.T @ (costs * y * _pull(margins))
        curved = np.abs(margins) < 1
        step = _solve(rows[curved], costs[curved], penalty, -gradient)
        change = y * (rows @ step)
        objective = penalty / 2 * (weights @ weights) + costs @ loss(margins)
        low, high = 0.0, 2.0
        along, square = penalty * (weights @ step), penalty * (step @ step)
        for _ in range(14):  # bisect for the length at which the objective stops falling
            length = (low + high) / 2
            slope = along + length * square - (costs * change) @ _pull(margins + length * change)
            low, high = (length, high) if slope < 0 else (low, length)
        weights, margins = weights + length * step, margins + length * change
        if -(gradient @ step) <= tolerance * objective:
            break
    return weights


def _solve(rows: Any, costs: Vector, penalty: float, target: Vector) -> Vector:
    """Conjugate gradients on the Hessian, stopped early: a rough Newton step is enough."""
    columns = rows.T
    squares = csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape)
    scale = 1 / np.sqrt(penalty + squares.T @ costs)
    step, residual = np.zeros_like(target), target.copy()
    direction = residual * scale
    size = first_size = residual @ direction
    for _ in range(50):
        if size <= 0.01 * first_size:
            break
        product = penalty * direction + columns @ (costs * (rows @ direction))
        length = size / (direction @ product)
        step += length * direction
        residual -= length * product
        scaled = residual * scale
        size, previous = residual @ scaled, size
        direction = scaled + size / previous * direction
    return step


def fit_classes(
    matrix: Any,
    classes: ArrayLike,
    count: int,
    sample_weights: ArrayLike | None = None,
    regularisation: float = 1.0,
    tolerance: float = 1e-3,
) -> Floats:
    """One column of weights for each of `count` classes, trained against all the others."""
    rows, numbers = csr_array(matrix, dtype=np.float32), np.asarray(classes)
    columns = [
        fit(rows, numbers == number, sample_weights, regularisation, tolerance)
        for number in range(1 if count == 2 else count)
    ]
    return np.stack([columns[0], -columns[0]] if count == 2 else columns, axis=1)


def train(
    examples: Sequence[Features],
    labels: Sequence[str],
    sample_weights: ArrayLike | None = None,
    regularisation: float = 10.0,
    min_count: int = 1,
) -> Classifier:
    """A classifier over the features that occur at least `min_count` times.

    Tune `regularisation` by cross-validation: too little also makes it overconfident.
    """
    counts = Counter(chain.from_iterable(examples))
    features = sorted({BIAS, *(name for name, count in counts.items() if count >= min_count)})
    rows = {name: row for row, name in enumerate(features)}
    matrix = csr_array(encode(examples, rows), (len(examples), len(rows) + 1))[:, :-1]
    names, classes = np.unique(labels, return_inverse=True)
    weights = fit_classes(matrix, classes, len(names), sample_weights, regularisation)
    return Classifier(names.tolist(), features, weights)
