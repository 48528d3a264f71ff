"""A square retina, and the probes that count how often a figure on it crosses them.

A figure is a row of side² receptors, the top line first. Places are (x, y) in receptors from the bottom left corner.
"""

import math

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array

_NIB = np.array([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]])
_SHORTEST, _LONGEST = 0.35, 0.8
"""A probe's length, as shares of the side."""


def receptors(places: Array, side: int) -> Array:
    """The receptor under each place (..., 2), or the nearest one."""
    cells = places.clip(0, side - 1).astype(int)
    return (side - 1 - cells[..., 1]) * side + cells[..., 0]


def inked(places: Array, side: int) -> Array:
    """The receptors (..., 4k) that a pen covers at places (..., k, 2). No probe can slip through so wide a stroke."""
    return np.concatenate([receptors(places + corner, side) for corner in _NIB], axis=-1)


def stroke(start: Array, end: Array, spacing: float = 1.0) -> Array:
    """Places from `start` to `end`, at most `spacing` apart along each axis."""
    return np.linspace(start, end, math.ceil(np.abs(end - start).max() / spacing) + 1)


def random_probes(random: RandomState, count: int, side: int) -> Array:
    """Segments (count, 2, 2) within the retina. Asking for more leaves the first ones as they were."""
    turn, length, *middle = random.random_sample((count, 4)).T
    reach = (_SHORTEST + (_LONGEST - _SHORTEST) * length) / 2
    half = reach[:, None] * np.column_stack([np.cos(np.pi * turn), np.sin(np.pi * turn)])
    centre = np.abs(half) + np.column_stack(middle) * (1 - 2 * np.abs(half))
    return np.round(side * np.stack([centre - half, centre + half], axis=1), 2)


def tracks(probes: Array, side: int) -> Array:
    """Places (count, side, 2) along each probe, less than a receptor apart."""
    return np.linspace(probes[:, 0], probes[:, 1], side, axis=1)


def crossings(figures: Array, probes: Array) -> Array:
    """For figures (n, side²), how many times each probe enters the ink (n, count)."""
    side = math.isqrt(figures.shape[1])
    by_receptor = np.ascontiguousarray(figures.T)
    counts = np.zeros((len(probes), len(figures)), np.uint8)
    before = np.zeros(counts.shape, bool)
    for under in receptors(tracks(probes, side), side).T:
        now = by_receptor[under]
        counts += (now > before).view(np.uint8)
        before = now
    return np.ascontiguousarray(counts.T).astype(float)


def crossing_places(figure: Array, probes: Array) -> tuple[Array, Array]:
    """The middle (k, 2) of each crossing of one figure, and the probe (k,) that makes it."""
    side = math.isqrt(len(figure))
    places = tracks(probes, side)
    owners, edges = np.nonzero(np.diff(figure[receptors(places, side)], axis=1, prepend=False, append=False))
    return places[owners[::2], (edges[::2] + edges[1::2] - 1) // 2], owners[::2]


def weight_map(weights: Array, probes: Array, side: int) -> Array:
    """For each receptor (side, side), the sum of the weights of the probes that a dot of ink on it would touch."""
    touched = np.zeros((len(probes), side * side), bool)
    np.put_along_axis(touched, inked(tracks(probes, side), side), True, axis=1)
    return (weights @ touched).reshape(side, side)
