"""The Bayes surface between two normal laws, a quadric: its kind, and the probability on each side of it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.normal import Normals
from labworks.engine.arrays import Array

_NEGLIGIBLE = 1e-9


class Kind(Enum):
    NONE = auto()
    THRESHOLD = auto()
    TWO_THRESHOLDS = auto()
    LINE = auto()
    PARALLEL_LINES = auto()
    CROSSING_LINES = auto()
    ELLIPSE = auto()
    PARABOLA = auto()
    HYPERBOLA = auto()
    HYPERPLANE = auto()
    QUADRIC = auto()


class Quadric(NamedTuple):
    """g(z) = zᵀ square z + (linear, z) + constant"""

    square: Array
    linear: Array
    constant: float

    @classmethod
    def between(cls, normals: Normals, origin: Array, basis: Array) -> Quadric:
        """The first law's score less the second's, at x = origin + basis z."""
        maps = normals.whitening @ basis
        shifts = (normals.whitening @ (origin - normals.means)[..., None])[..., 0]
        squares = -0.5 * maps.mT @ maps
        linears = -(maps.mT @ shifts[..., None])[..., 0]
        constants = normals.log_heights - 0.5 * np.vecdot(shifts, shifts)
        return cls(squares[0] - squares[1], linears[0] - linears[1], float(constants[0] - constants[1]))

    def along(self, directions: Array) -> tuple[Array, Array, float]:
        """a, b and c of g(r e) = a r² + b r + c, for each direction e of (k, N)."""
        return np.vecdot(directions @ self.square, directions), directions @ self.linear, self.constant

    def kind(self) -> Kind:
        """What g = 0 is. The coordinates must be free of units, as a law's whitened ones are."""
        values, axes = np.linalg.eigh(self.square)
        slopes, curved = self.linear @ axes, np.abs(values) > _NEGLIGIBLE
        is_open = bool((np.abs(slopes[~curved]) > _NEGLIGIBLE).any())
        # With the squares completed, g = Σ value·z² + level, unless some flat direction has a slope.
        level = self.constant - (slopes[curved] ** 2 / (4 * values[curved])).sum()
        signs = set(np.sign(values[curved])) | ({np.sign(level)} if abs(level) > _NEGLIGIBLE else set())
        if not is_open and len(signs) < 2:
            return Kind.NONE
        if len(values) == 1:
            return Kind.TWO_THRESHOLDS if curved.any() else Kind.THRESHOLD
        if len(values) > 2:
            return Kind.QUADRIC if curved.any() else Kind.HYPERPLANE
        if not curved.any():
            return Kind.LINE
        if not curved.all():
            return Kind.PARABOLA if is_open else Kind.PARALLEL_LINES
        if values.prod() > 0:
            return Kind.ELLIPSE
        return Kind.HYPERBOLA if abs(level) > _NEGLIGIBLE else Kind.CROSSING_LINES


def roots(a: Array, b: Array, c: Array | float) -> Array:
    """Both roots (2, ...) of a r² + b r + c, without cancellation. One is infinite if a = 0; NaN if there are none."""
    with np.errstate(all="ignore"):
        half = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        return np.stack([half / (a + 0.0), c / half])


def positive_share(a: Array, b: Array, c: float, distribution: Callable[[Array], Array]) -> Array:
    """The probability that a r² + b r + c ≥ 0, where r has the given distribution function."""
    ends = roots(a, b, c)
    between = np.abs(np.subtract(*distribution(np.nan_to_num(ends).clip(-1e9, 1e9))))
    without_roots = np.where(a == 0, c >= 0, a > 0)
    return np.where(np.isnan(ends).any(axis=0), without_roots, np.where(a < 0, between, 1 - between))
