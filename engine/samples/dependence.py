"""A target that follows a curve along one direction of the feature space, with normal noise."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import rounded

Shape = Literal["rise", "line", "hump", "wave"]

_REACH = 3.0
_HEIGHT = 10.0


@dataclass(frozen=True, eq=False)
class Dependence:
    """The features are uniform on [−3, 3], and the curve runs between about 0 and 10."""

    shape: Shape
    direction: Array
    shift: float
    steepness: float
    noise: float
    classes = ()

    @classmethod
    def random(cls, random: RandomState, shape: Shape, dimension: int, noise: float) -> Self:
        shift, steepness = random.uniform(-0.7, 0.7), random.uniform(0.9, 1.4)
        direction = random.choice([-1, 1], dimension) * random.uniform(0.5, 1, dimension)
        return cls(shape, direction / np.linalg.norm(direction), shift, steepness, noise)

    def mean(self, x: Array) -> Array:
        """The noiseless target of rows (k, N)."""
        t = self.steepness * (x @ self.direction - self.shift)
        curves = {"rise": np.tanh(t), "line": t / _REACH, "hump": 2 * np.exp(-t * t / 2) - 1, "wave": np.sin(2 * t)}
        return _HEIGHT / 2 * (1 + curves[self.shape])

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        x = rounded(random.uniform(-_REACH, _REACH, (count, len(self.direction))))
        return x, rounded(self.mean(x) + self.noise * random.standard_normal(count))
