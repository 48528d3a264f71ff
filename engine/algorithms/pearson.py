"""Pearson's method of moments for a mixture of two normal laws on a line.

The equations are written in standard units: the sample's mean is 0 and its variance m₂ is 1.
"""

from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.normal import Normals
from labworks.engine.arrays import Array

_ROUNDING = 1e-7
"""Roots, variances and misfits under this are taken for zero."""


class Shape(NamedTuple):
    """The central moments that are left once the mean and the variance have been scaled away."""

    m3: float
    m4: float
    m5: float
    m6: float

    @property
    def k4(self) -> float:
        return self.m4 - 3

    @property
    def k5(self) -> float:
        return self.m5 - 10 * self.m3


class Pair(NamedTuple):
    """Two weighted normal laws, the lower mean first. The variances are as the equations give them, even negative."""

    priors: Array
    means: Array
    variances: Array

    @property
    def u(self) -> float:
        return float(self.means.prod())

    @property
    def is_admissible(self) -> bool:
        return bool(self.variances.min() > _ROUNDING)

    @property
    def shape(self) -> Shape:
        a, v = self.means, self.variances
        moments = [np.ones(2), a]
        for order in range(1, 6):
            moments.append(a * moments[-1] + order * v * moments[-2])
        return Shape(*(float(self.priors @ moment) for moment in moments[3:]))

    def scores(self, x: Array) -> Array:
        """ln(p_i N(x; a_i, σ_i²)) for rows (n, 1), as (2, n)."""
        return Normals.from_factors(self.priors, self.means[:, None], np.sqrt(self.variances)[:, None, None]).scores(x)


def shape_of(z: Array) -> Shape:
    square = z * z
    cube = square * z
    return Shape(*(float(np.mean(power)) for power in (cube, square * square, cube * square, cube * cube)))


def polynomial(shape: Shape) -> Array:
    """The coefficients of Pearson's equation for u = a₁a₂, from u⁹ down."""
    m3, k4, k5 = shape.m3, shape.k4, shape.k5
    return np.array(
        [
            24,
            0,
            84 * k4,
            36 * m3**2,
            90 * k4**2 + 72 * m3 * k5,
            444 * m3**2 * k4 - 18 * k5**2,
            288 * m3**4 - 108 * m3 * k4 * k5 + 27 * k4**3,
            -63 * m3**2 * k4**2 - 72 * m3**3 * k5,
            -96 * m3**4 * k4,
            -24 * m3**6,
        ]
    )


def real_roots(coefficients: Array) -> Array:
    """In ascending order, a multiple root as often as it occurs."""
    roots = np.roots(coefficients)
    real = np.sort(roots.real[np.abs(roots.imag) < _ROUNDING])
    return np.where(np.abs(real) < _ROUNDING, 0.0, real)


def pair_at(u: float, shape: Shape) -> Pair | None:
    """The mixture that a negative root stands for; None where the formula for s = a₁ + a₂ is 0/0.

    That happens at the double root of a symmetric sample, which came in when s was eliminated.
    """
    m3, k4, k5 = shape.m3, shape.k4, shape.k5
    terms = np.array([2 * u**3, 3 * k4 * u, 4 * m3**2])
    if abs(terms.sum()) <= 10 * _ROUNDING * np.abs(terms).sum():
        return None
    s = (-8 * m3 * u**3 + 3 * k5 * u**2 + 6 * m3 * k4 * u + 2 * m3**3) / (u * terms.sum())
    far = (s + np.copysign(np.sqrt(s * s - 4 * u), s)) / 2  # the other root, from the product, loses no digits
    means = np.sort([far, u / far])
    priors = np.abs(means[::-1]) / (means[1] - means[0])
    return Pair(priors, means, 1 + means * (2 * s - m3 / u) / 3 - means**2)


def mirrored(square: float) -> Pair:
    """Equal weights and equal variances, with the means at ±a, from a² > 0."""
    return Pair(np.full(2, 0.5), np.sqrt(square) * np.array([-1.0, 1.0]), np.full(2, 1 - square))


def ranked(pairs: list[Pair], shape: Shape) -> list[Pair]:
    """The admissible ones; first the one whose sixth moment is nearest the sample's."""
    return sorted((pair for pair in pairs if pair.is_admissible), key=lambda pair: abs(pair.shape.m6 - shape.m6))
