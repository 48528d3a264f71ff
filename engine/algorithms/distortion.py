"""How a map distorts the distances between pairs of points."""

from typing import NamedTuple, Self

import numpy as np

from labworks.engine.arrays import Array, pick_rows


class Pairs(NamedTuple):
    """Pairs of distinct points, the nearest first."""

    ends: Array
    """The points' indices (2, m)."""
    gaps: Array
    """δ (m,)"""

    @classmethod
    def among(cls, points: Array, ends: Array) -> Self:
        gaps = _lengths(points, ends)
        return cls(ends[:, gaps.argsort()], np.sort(gaps))

    def lengths(self, images: Array) -> Array:
        """d (m,)"""
        return _lengths(images, self.ends)

    def near_and_far_errors(self, images: Array) -> tuple[float, float]:
        """The mean |d − δ|/δ over the nearest tenth of the pairs, and over the farthest."""
        errors, tenth = np.abs(self.lengths(images) / self.gaps - 1), len(self.gaps) // 10 + 1
        return errors[:tenth].mean(), errors[-tenth:].mean()

    def worst(self, images: Array) -> tuple[Array, float]:
        """The two images (2, 2) and the δ of the pair with the greatest |d − δ|."""
        worst = np.abs(self.lengths(images) - self.gaps).argmax()
        return images[self.ends[:, worst]], self.gaps[worst]


def _lengths(points: Array, ends: Array) -> Array:
    first, second = pick_rows(points, ends)
    return np.linalg.norm(first - second, axis=1)
