"""How N features are laid on a plane, and back."""

from dataclasses import dataclass

import numpy as np

from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.arrays import Array
from labworks.engine.text import Words, translator

_ = translator(__name__)

COMPARABLE = 8
"""Features whose spreads differ by more than this factor are taken to be in different units."""


@dataclass(frozen=True, eq=False)
class Projection:
    """xy = (x − anchor) @ onto. Going back gives the slice x = anchor + xy @ back."""

    anchor: Array
    onto: Array
    back: Array
    labels: tuple[Words, Words]

    def project(self, x: Array) -> Array:
        return (x - self.anchor) @ self.onto

    def lift(self, xy: Array) -> Array:
        return self.anchor + xy @ self.back


def projection_of(x: Array, features: tuple[str, ...], axes: tuple[int, int] | None) -> Projection:
    """A pair of features with the others held at their means, or else the first two principal components."""
    dimension = x.shape[1]
    if dimension == 1:
        return Projection(np.zeros(1), np.eye(1, 2), np.eye(2, 1), (features[0], ""))
    if axes is None and dimension > 2 and len(x) > 2:
        units = scaling.standard(x)
        spread = units.spread if units.spread.max() > COMPARABLE * units.spread.min() else np.ones(dimension)
        matrix = covariance(x / spread)
        if np.isfinite(matrix).all():
            leading = principal_axes(matrix)[1][:2]
            return Projection(units.centre, (leading / spread).T, leading * spread, (_("PC 1"), _("PC 2")))
    first, second = axes or (0, 1)
    anchor = x.sum(axis=0) / max(len(x), 1)
    anchor[[first, second]] = 0
    back = np.eye(dimension)[[first, second]]
    return Projection(anchor, back.T, back, (features[first], features[second]))
