"""Points on a rule's decision surface, in any number of dimensions."""

from collections.abc import Callable

import numpy as np

from labworks.engine.arrays import Array

_BISECTIONS = 30


def surface_points(decide: Callable[[Array], Array], first: Array, second: Array) -> Array:
    """Bisect between each of the rows `first` (m, N) and its partner in `second`, if `decide` tells the two apart."""
    sides = decide(first)
    apart = sides != decide(second)
    near, far, sides = first[apart], second[apart], sides[apart]
    for _bisection in range(_BISECTIONS):
        middle = (near + far) / 2
        same = (decide(middle) == sides)[:, None]
        near, far = np.where(same, middle, near), np.where(same, far, middle)
    return (near + far) / 2
