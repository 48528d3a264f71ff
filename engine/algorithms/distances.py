"""Distances between rows. Most are a plain one taken after a change of coordinates."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.centres import squared_distances
from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.arrays import Array

DistanceName = Literal[
    "euclidean",
    "squared",
    "chebyshev",
    "manhattan",
    "mahalanobis",
    "matusita",
    "divergence",
    "correlation",
    "potential",
]

_FLAT = 1e-10
_POLE = 1e-6


class Distances:
    """From any rows to those of one sample (n, N). No n × n table is kept."""

    def __init__(self, name: DistanceName, x: Array) -> None:
        self._coordinates = _coordinates(name, x)
        self._compare = _COMPARISONS.get(name, _euclidean)
        self._z = np.asfortranarray(self._coordinates(x))

    def __len__(self) -> int:
        return len(self._z)

    def from_row(self, row: int) -> Array:
        return self._compare(self._z[row, None], self._z)[0]

    def from_new(self, x: Array) -> Array:
        """From rows (k, N), as (k, n)."""
        return self._compare(self._coordinates(x), self._z)


def _coordinates(name: DistanceName, sample: Array) -> Callable[[Array], Array]:
    match name:
        case "mahalanobis":
            return _whitening(sample)
        case "matusita":
            return lambda x: np.sqrt(np.abs(x))
        case "correlation":
            return _directions
        case _:
            return lambda x: x


def _whitening(sample: Array) -> Callable[[Array], Array]:
    """Coordinates in which the sample has unit covariance. Directions in which it does not vary count for nothing."""
    units = scaling.standard(sample)
    variances, axes = principal_axes(covariance(units.apply(sample)))
    weights = np.divide(1, np.sqrt(variances), out=np.zeros_like(variances), where=variances > _FLAT * variances[0])
    return lambda x: units.apply(x) @ axes.T * weights


def _directions(x: Array) -> Array:
    """Unit vectors. A zero row gets an axis of its own, and so resembles no other."""
    lengths = np.linalg.norm(x, axis=1, keepdims=True)
    return np.hstack([x / np.where(lengths > 0, lengths, 1), lengths == 0])


def _euclidean(a: Array, b: Array) -> Array:
    return np.sqrt(squared_distances(a, b))


def _gaps(a: Array, b: Array) -> Array:
    return np.abs(a[:, :, None] - b.T)


def _divergence(a: Array, b: Array) -> Array:
    """Where xⱼ = −yⱼ the formula divides by zero. That term is taken as 1, the most that positive values give."""
    gaps, totals = _gaps(a, b), _gaps(-a, b)
    terms = np.divide(gaps, totals, out=np.sign(gaps), where=totals > _POLE * gaps)
    return np.sqrt(np.square(terms).mean(axis=1))


def _potential(a: Array, b: Array) -> Array:
    """1 − 1/(1 + r²), in a form that keeps a small r."""
    squares = squared_distances(a, b)
    return squares / (1 + squares)


_COMPARISONS: dict[DistanceName, Callable[[Array, Array], Array]] = {
    "squared": squared_distances,
    "chebyshev": lambda a, b: _gaps(a, b).max(axis=1),
    "manhattan": lambda a, b: _gaps(a, b).sum(axis=1),
    "divergence": _divergence,
    "correlation": lambda a, b: squared_distances(a, b) / 2,  # 1 − cos, for unit vectors
    "potential": _potential,
}
