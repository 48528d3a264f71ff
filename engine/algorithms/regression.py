"""The usual ways to restore a dependence y(x), and cross-validation to judge them by."""

from collections.abc import Callable, Iterator

import numpy as np

from labworks.engine.algorithms import parzen, scaling
from labworks.engine.algorithms.centres import squared_distances
from labworks.engine.arrays import Array, blocks

FOLDS = 5

Regression = Callable[[Array, Array, Array], Array]
"""From rows (n, N) and their targets (n,), the values (k,) at new rows (k, N)."""

_ROWS_TO_TUNE_ON = 1000
_ROWS_TO_TUNE_BY = 300
_FACTORS = 2.0 ** np.arange(-6, 2)


def folds(count: int, most_examined: int | None = None) -> Iterator[tuple[Array, Array]]:
    """The numbers of the rows to learn from and of those to be examined on, so that each row is examined once.

    If there are more rows than `most_examined`, the examined ones are thinned evenly.
    """
    rows = np.arange(count)
    every = -(-count // (most_examined or count))
    for fold in range(min(FOLDS, count) if count > 1 else 0):
        yield rows[rows % FOLDS != fold], rows[fold :: FOLDS * every]


def rmse(answers: Array, targets: Array) -> float:
    return float(np.sqrt(np.square(answers - targets).mean()))


def linear_fit(x: Array, y: Array) -> tuple[Array, Array]:
    """The w and w₀ of least squares for y ≈ (x, w) + w₀. Features that repeat each other share their weight."""
    units = scaling.standard(x)
    return units.hyperplane(np.linalg.lstsq(units.apply(x), y - y.mean())[0], y.mean())


def least_squares(x: Array, y: Array, new: Array) -> Array:
    weights, constant = linear_fit(x - x[0], y)
    return (new - x[0]) @ weights + constant


def kernel_smoothing(x: Array, y: Array, new: Array, factor: float) -> Array:
    """The targets' mean, weighted by Gaussian bumps of Parzen's widths."""
    return parzen.smooth(x, y, new, widths(x, factor))


def nearest_neighbours(x: Array, y: Array, new: Array, factor: float) -> Array:
    """The mean target of the nearest rows, by z-scores. Their number grows with n as it does under a bump."""
    count = int(np.clip(round(factor * len(x) ** (4 / (x.shape[1] + 4)) / 4), 1, len(x)))
    units = scaling.standard(x)
    rows, points = np.asfortranarray(units.apply(x)), units.apply(new)
    distances = (squared_distances(points[part], rows) for part in blocks(len(points), len(rows)))
    return np.concatenate([y[part.argpartition(count - 1)[:, :count]].mean(axis=1) for part in distances])


def widths(x: Array, factor: float) -> Array:
    """hⱼ = c·sⱼ·n^(−1/(N + 4))"""
    return factor * scaling.standard(x).spread * parzen.shrinkage(*x.shape)


def tuned(method: Callable[[Array, Array, Array, float], Array]) -> Regression:
    """A local method that chooses its own factor, by cross-validation within the rows that it learns from."""

    def regression(x: Array, y: Array, new: Array) -> Array:
        every = -(-len(x) // _ROWS_TO_TUNE_ON)
        rows, targets = x[::every], y[::every]
        splits = list(folds(len(rows), _ROWS_TO_TUNE_BY))

        def error(factor: float) -> float:
            misses = (method(rows[seen], targets[seen], rows[rest], factor) - targets[rest] for seen, rest in splits)
            return sum(miss @ miss for miss in misses)

        return method(x, y, new, min(_FACTORS, key=error))

    return regression
