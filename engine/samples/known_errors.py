"""Laws under which a rule's error probability is known exactly, so that a promise about it can be checked."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.decision import unit_vectors
from labworks.engine.samples.risk import normal_cdf
from labworks.engine.samples.sample import class_names, rounded

_MOST_BITS = 10
"""Rules on binary features read only so many, since their errors are summed over the cube's corners."""
_HALF_DISTANCE = 0.5


def _going_round(count: int, pool: int | None) -> Array:
    """Which draw each of `count` rows is, if only the first `pool` are ever made."""
    return np.arange(count) % (pool or count)


@dataclass(frozen=True, eq=False)
class HalvedDisc:
    """Rows lie uniformly in the unit disc. The first class is where (x, normal) > 0."""

    normal: Array
    pool: int | None = None
    classes = class_names(2)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        area, turn = random.random_sample((count, 2))[_going_round(count, self.pool)].T
        x = rounded(np.sqrt(area)[:, None] * unit_vectors(2 * np.pi * turn))
        return x, (x @ self.normal <= 0).astype(int)

    def turned(self, share: float) -> Array:
        """The unit u of a rule that errs on this share of the disc."""
        return unit_vectors(np.arctan2(self.normal[1], self.normal[0]) + np.pi * share)

    def error(self, u: Array) -> Array:
        """The rule "first class where (x, u) > 0" errs in two wedges, whose share is its angle to the truth over π."""
        return np.abs(np.arctan2(u @ self.turned(0.5), u @ self.normal)) / np.pi


@dataclass(frozen=True, eq=False)
class Contest:
    """Two equally likely classes, and K linear rules that were chosen before any row was seen.

    The features are independent: normal with unit variance and means ±`lead`, or bits with such means about ½.
    """

    lead: Array
    normals: Array
    """(K, N). A rule answers the first class where (x, normal) ≥ offset."""
    offsets: Array
    binary: bool
    pool: int | None = None
    classes = class_names(2)

    @classmethod
    def random(cls, random: RandomState, rules: int, dimension: int, binary: bool, pool: int | None) -> Self:
        direction = random.standard_normal(dimension)
        lead = rounded(_HALF_DISTANCE * direction / np.linalg.norm(direction))
        drawn = random.standard_normal((rules, dimension + 1))
        normals, offsets = drawn[:, 1:], drawn[:, 0]
        if binary:
            normals[:, _MOST_BITS:] = 0
            return cls(lead / 2, normals, (normals.sum(axis=1) + offsets) / 2, binary, pool)
        return cls(lead, normals, offsets, binary, pool)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        shape = (count, len(self.lead) + 1)
        noise = random.uniform(-0.5, 0.5, shape) if self.binary else random.standard_normal(shape)
        noise = noise[_going_round(count, self.pool)]
        y = (noise[:, 0] < 0).astype(int)
        x = noise[:, 1:] + np.outer(1 - 2 * y, self.lead)
        return (x > 0).astype(float) if self.binary else rounded(x), y

    def mistakes(self, x: Array, y: Array) -> Array:
        """How many of the rows (..., n, N) each rule gets wrong (..., K)."""
        wrong = (x @ self.normals.T >= self.offsets) == y[..., None].astype(bool)
        return wrong.sum(axis=-2, dtype=np.int32)

    @cached_property
    def errors(self) -> Array:
        """Each rule's error probability."""
        first, second = (self._accepted(lead) for lead in (self.lead, -self.lead))
        return (1 - first + second) / 2

    def _accepted(self, lead: Array) -> Array:
        """The probability that each rule answers the first class, for a class with this lead."""
        if not self.binary:
            return normal_cdf((self.normals @ lead - self.offsets) / np.linalg.norm(self.normals, axis=1))
        bits = min(len(lead), _MOST_BITS)
        corners = np.arange(1 << bits)[:, None] >> np.arange(bits) & 1
        chances = (0.5 + (2 * corners - 1) * lead[:bits]).prod(axis=1)
        return chances @ (corners @ self.normals[:, :bits].T >= self.offsets)
