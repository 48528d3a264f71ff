"""Changes of origin and units."""

from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array


class Scaling(NamedTuple):
    """z = (x − centre)/spread, with both of shape (..., N)."""

    centre: Array
    spread: Array

    def apply(self, x: Array) -> Array:
        return (x - self.centre[..., None, :]) / self.spread[..., None, :]

    def undo(self, z: Array) -> Array:
        return z * self.spread[..., None, :] + self.centre[..., None, :]

    def hyperplane(self, normal: Array, offset: Array) -> tuple[Array, Array]:
        """The hyperplane (z, normal) + offset = 0 in the units of x."""
        normal = normal / self.spread
        return normal, offset - np.vecdot(normal, self.centre)


def standard(x: Array, centred: bool = True) -> Scaling:
    """Z-scores for rows (..., n, N). A constant feature is measured by its own size."""
    first = x[..., 0, :]
    offsets = np.ascontiguousarray(x.mT) - first[..., None]  # a constant feature becomes exactly zero
    spread = offsets.std(axis=-1)
    spread = np.where(spread > 0, spread, np.where(first != 0, np.abs(first), 1.0))
    return Scaling(first + offsets.mean(axis=-1) if centred else np.zeros_like(spread), spread)


def local(x: Array) -> Scaling:
    """Each feature in the usual span of a tenth of the rows, to which gaps between groups add nothing."""
    units, ordered, reach = standard(x), np.sort(x, axis=-2), x.shape[-2] // 10 + 1
    stretch = np.median(ordered[..., reach:, :] - ordered[..., :-reach, :], axis=-2) if reach < x.shape[-2] else 0
    return units._replace(spread=np.where(stretch > 0, stretch, units.spread))


def unchanged(x: Array) -> Scaling:
    shape = (*x.shape[:-2], x.shape[-1])
    return Scaling(np.zeros(shape), np.ones(shape))
