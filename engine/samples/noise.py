"""The noise through which a function with a hidden root is seen."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import UNKNOWN, rounded


@dataclass(frozen=True, eq=False)
class NoisyRoot:
    """A row is one normal error of measurement."""

    root: float
    deviation: float
    classes = ()

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        return self.deviation * rounded(random.standard_normal((count, 1))) + 0.0, np.full(count, UNKNOWN)
