"""Waiting times: a skew law that is no mixture of normal ones."""

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded


class WaitingTimes:
    """Exponential, with the mean 1."""

    classes = class_names(1)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        return rounded(random.standard_exponential((count, 1))), np.zeros(count, int)
