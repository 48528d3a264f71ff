"""Weldon's 1,000 Naples crabs, as Pearson tabulated them in 1894: the forehead's breadth over the body's length."""

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

_FIRST, _WIDTH, _SPREAD = 0.5815, 0.004, 0.02
_COUNTS = (1, 3, 5, 2, 7, 10, 13, 19, 20, 25, 40, 31, 60, 62, 54, 74, 84, 86, 96, 85, 75, 47, 43, 24, 19, 9, 5, 0, 1)


class Crabs:
    """Nobody knows which crab is of which kind, so they make one class."""

    classes = class_names(1)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        """The crabs in random order: all of them at 1,000, and over again beyond that."""
        ratios = np.repeat(_FIRST + _WIDTH * np.arange(len(_COUNTS)), _COUNTS)
        return rounded(np.resize(random.permutation(ratios), (count, 1)), _SPREAD), np.zeros(count, int)
