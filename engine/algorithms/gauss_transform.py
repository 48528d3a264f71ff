"""Sums of many Gaussian bumps on a line or a plane, in time that grows with the rows plus the points.

A bump is two narrower ones convolved: exp(−(z − r)²/2) = √(2/π) ∫ exp(−(z − u)²) exp(−(u − r)²) du. So the rows are
spread over a lattice of u, and each point gathers from it. With a step δ, the sum that stands for the integral is off
by the share 2 exp(−π²/2δ²) for every pair, however far apart.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from labworks.engine.arrays import Array, blocks

_STEP = 0.4
"""δ, which leaves thirteen digits."""
_MARGIN = 4.5
"""A pair's integrand vanishes this far from its midpoint."""
_REACH = 16
"""No point this far beyond the rows has a sum above `_FAINTEST`."""
_LEAST_EXPONENT = -170
"""Four such factors still make a normal number. Those below are slow to work with."""
_FAINTEST = 1e-45
"""A smaller sum may have felt the lattice's edge, or the least exponent."""
_MOST_NODES = 1000
_PRODUCTS_PER_EXPONENTIAL = 100


def sums(centres: Array, points: Array) -> Array:
    """At points (k, N), the sum of the standard normal densities around centres (n, N).

    Zero marks a point that is left to the direct sum: a far one, or every one if that would be quicker.
    """
    count, dimension = centres.shape
    if dimension > 2 or not len(points):
        return np.zeros(len(points))
    low, high = centres.min(axis=0), centres.max(axis=0)
    low = low - (low - points.min(axis=0)).clip(0, _REACH) / 2 - _MARGIN
    high = high + (points.max(axis=0) - high).clip(0, _REACH) / 2 + _MARGIN
    sizes = (high - low) / _STEP + 1
    cost = (count + len(points)) * (sizes.sum() + sizes.prod() / _PRODUCTS_PER_EXPONENTIAL)
    if not (sizes.max() <= _MOST_NODES and cost < count * len(points)):
        return np.zeros(len(points))
    axes = [start + _STEP * np.arange(int(size)) for start, size in zip(low, sizes, strict=True)]
    lattice = sum((across.T @ up for across, up in _factors(centres, axes)), np.zeros(()))
    found = np.concatenate([np.vecdot(across @ lattice, up) for across, up in _factors(points, axes)])
    return np.where(found > _FAINTEST, found * (_STEP / np.pi) ** dimension, 0)


def _factors(places: Array, axes: Sequence[Array]) -> Iterator[tuple[Array, Array]]:
    """exp(−(z − u)²) along each axis, a block of places at a time. A line is a plane that is one node wide."""
    for rows in blocks(len(places), 2 * len(axes[0])):
        squares = (np.square(along[:, None] - nodes) for along, nodes in zip(places[rows].T, axes, strict=True))
        across, *others = (np.exp(np.maximum(-square, _LEAST_EXPONENT)) for square in squares)
        yield across, others[0] if others else np.ones((len(across), 1))
