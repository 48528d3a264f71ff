"""Laws whose densities are known, so that an estimate can be set beside the truth."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array, least
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import Law, class_names, rounded

_NORMAL_REACH, _LAPLACE_REACH = 6, 14
"""In deviations and in scales: less than a millionth of the law lies beyond."""
_POINTS_ON_A_SIDE = {1: (2000, 100_000), 2: (80, 400)}
"""The fewest and the most, by the number of features."""


@dataclass(frozen=True, eq=False)
class Blend:
    """A normal mixture taken as a single class."""

    mixture: Mixture
    classes = class_names(1)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        return self.mixture.draw(random, count)[0], np.zeros(count, int)


@dataclass(frozen=True, eq=False)
class Laplace:
    """A single class of independent features, each with the density exp(−|x − centre|/scale)/(2 scale)."""

    centre: Array
    scale: Array
    classes = class_names(1)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        noise = random.laplace(size=(count, len(self.centre)))
        return rounded(self.centre + self.scale * noise), np.zeros(count, int)


@dataclass(frozen=True, eq=False)
class Truth:
    """What is known of a law's densities."""

    law: Mixture | Blend | Laplace

    @property
    def priors(self) -> Array:
        return self.law.priors if isinstance(self.law, Mixture) else np.ones(1)

    def densities(self, x: Array) -> Array:
        """Each class's density at points (k, N), as (M, k)."""
        law = self.law
        if isinstance(law, Laplace):
            return np.exp(-(np.abs(x - law.centre) / law.scale + np.log(2 * law.scale)).sum(axis=-1))[None]
        if isinstance(law, Blend):
            return np.exp(law.mixture.normals.scores(x)).sum(axis=0, keepdims=True)
        return np.exp(law.normals.scores(x)) / law.priors[:, None]

    def axes(self, points: int, margin: Array | float = 0.0) -> Array:
        """Even steps (N, points) along each side of a box that holds the law, with a margin around it."""
        law = self.law.mixture if isinstance(self.law, Blend) else self.law
        if isinstance(law, Laplace):
            centres, reaches = law.centre[None], _LAPLACE_REACH * law.scale
        else:
            centres, reaches = law.means, _NORMAL_REACH * np.sqrt(np.diagonal(law.covariances, axis1=1, axis2=2))
        low, high = (centres - reaches).min(axis=0), (centres + reaches).max(axis=0)
        return np.linspace(low - margin, high + margin, points, axis=-1)

    def fine_axes(self, widths: Array) -> Array | None:
        """Axes whose steps follow both this law and bumps of these widths (M, N), if their lattice is affordable."""
        margin, (fewest, most) = 3 * widths.max(axis=0), _POINTS_ON_A_SIDE[widths.shape[1]]
        needed = (np.ptp(self.axes(2, margin), axis=1) / np.minimum(widths.min(axis=0), self._finest)).max()
        return self.axes(max(int(needed) + 2, fewest), margin) if needed < most else None

    @property
    def _finest(self) -> float:
        """A step that still follows the densities' shape."""
        law = self.law.mixture if isinstance(self.law, Blend) else self.law
        return law.scale.min() / 4 if isinstance(law, Laplace) else np.linalg.eigvalsh(law.covariances).min() ** 0.5


def truth_of(law: Law | None) -> Truth | None:
    return Truth(law) if isinstance(law, Mixture | Blend | Laplace) else None


def lattice(axes: Array) -> tuple[Array, float]:
    """Every combination of the axes' values (N, g) as points (gᴺ, N), and the volume that each stands for."""
    points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    return points, float(np.prod(axes[:, 1] - axes[:, 0]))


def undisputed(axes: Array, scores: Array, x: Array) -> Array:
    """For points (k, N) within a `lattice`, the class that wins at all the corners of their cell, or else −1.

    `scores` (M, gᴺ) are of the lattice's points. Where none is positive, no class wins.
    """
    dimension, size = axes.shape
    winners = np.where(scores.max(axis=0) > 0, least(-scores), -1).reshape((size,) * dimension)
    for axis in range(dimension):
        lower, upper = np.delete(winners, -1, axis), np.delete(winners, 0, axis)
        winners = np.where(lower == upper, lower, -1)
    return winners[tuple(((x.T - axes[:, :1]) / np.diff(axes[:, :2])).astype(int))]
