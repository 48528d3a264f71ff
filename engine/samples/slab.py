"""Two classes with a gap around a hyperplane."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

_DEPTH = 1.3
_LENGTH = 3.0


@dataclass(frozen=True, eq=False)
class Slab:
    """Rows lie uniformly on both sides of (x, normal) = offset. A negative gap makes the sides overlap."""

    normal: Array
    offset: float
    gap: float
    classes = class_names(2)

    @classmethod
    def random(cls, random: RandomState, dimension: int, gap: float, origin_in_first: bool = False) -> Self:
        direction = random.standard_normal(dimension)
        direction[0] = np.tanh(direction[0]) * np.linalg.norm(direction[1:]) or direction[0]  # lying, to suit a screen
        offset = random.uniform(0.6, 1.2)
        return cls(direction / np.linalg.norm(direction), -offset if origin_in_first else offset, gap)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        uniform = random.uniform(-1, 1, (count, len(self.normal) + 1))
        along, across = _LENGTH * uniform[:, 1:], _DEPTH * uniform[:, 0]
        distance = self.offset + across + np.copysign(1, across) * self.gap / 2
        x = along + np.outer(distance - along @ self.normal, self.normal)
        return rounded(x), (across < 0).astype(int)
