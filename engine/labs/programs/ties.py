"""Telling the ties that a program must settle from those that rounding settles."""

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms.centres import squared_distances
from labworks.engine.arrays import Array


def rounding_decides(centres: Array, x: Array) -> bool:
    """Whether some row (n, N) has two nearest centres, at distances that right programs may round differently."""
    distances = squared_distances(centres, x)
    is_nearest = distances <= distances.min(axis=0) * (1 + 1e-9)
    are_exact = not (np.vstack([centres, x]) * 4 % 1).any()
    return bool(is_nearest.sum(axis=0).max() > 1) and not are_exact


def rows_with_a_tie(random: RandomState) -> tuple[Array, None]:
    """Whole numbers, of which the third row lies midway between the first two."""
    x = random.randint(-5, 6, (20, 2))
    half = random.randint(1, 4, 2)
    x[0], x[1] = x[2] - half, x[2] + half
    return x, None
