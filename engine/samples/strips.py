"""Long thin classes, each around a piece of a hyperplane."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

_HALF_LENGTH = 4.0


@dataclass(frozen=True, eq=False)
class Strips:
    """Equally likely strips. Rows are uniform along a strip, and normal across it with the deviation `thickness`."""

    normals: Array
    middles: Array
    thickness: float

    @classmethod
    def random(
        cls, random: RandomState, count: int, dimension: int, gap: float, angle: float, thickness: float, shift: float
    ) -> Self:
        """Neighbours' middles are `gap` apart and their normals `angle` radians. All lie `shift` from the origin."""
        tilt = random.uniform(-0.25, 0.25)  # nearly level, to suit a screen
        up = np.append(0, random.standard_normal(dimension - 1))
        up, along = up / np.linalg.norm(up), np.eye(dimension)[0]

        def turned(angles: Array) -> Array:
            return np.outer(np.cos(angles), up) + np.outer(np.sin(angles), along)

        places = np.arange(count) - (count - 1) / 2
        across, away = turned(np.array([tilt, random.uniform(0.5, 1)]))
        return cls(turned(tilt + angle * places), np.outer(gap * places, across) + shift * away, thickness)

    @property
    def classes(self) -> tuple[str, ...]:
        return class_names(len(self.normals))

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        # One call draws everything, so a longer sample begins with the shorter one.
        uniform = random.random_sample((count, self.normals.shape[1] + 2))
        y = (uniform[:, 0] * len(self.normals)).astype(int)
        across = (
            self.thickness * np.sqrt(-2 * np.log1p(-uniform[:, 1])) * np.cos(2 * np.pi * uniform[:, 2])
        )  # Box–Muller
        flat = np.column_stack([_HALF_LENGTH * (2 * uniform[:, 3:] - 1), across])
        return rounded(self.middles[y] + _mirrored(flat, self.normals[y])), y


def _mirrored(rows: Array, normals: Array) -> Array:
    """Reflect each row in the mirror that takes the last axis onto the line of its normal."""
    mirrors = normals.copy()
    mirrors[:, -1] += np.copysign(1, normals[:, -1])
    return rows - 2 * mirrors * (np.vecdot(rows, mirrors) / np.vecdot(mirrors, mirrors))[:, None]
