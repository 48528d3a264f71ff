"""Wire figures in three dimensions, turned at random: shapes whose maps can be judged by eye."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

_TURNS = 3
_RISE = 7.0


@dataclass(frozen=True, eq=False)
class Figure:
    rotation: Array

    @classmethod
    def turned(cls, random: RandomState) -> Self:
        axes, triangle = np.linalg.qr(random.standard_normal((3, 3)))
        return cls(axes * np.sign(triangle.diagonal()))

    @property
    def classes(self) -> tuple[str, ...]:
        raise NotImplementedError

    def upright(self, count: int) -> tuple[Array, Array]:
        """The rows before they are turned, and their classes."""
        raise NotImplementedError

    def wires(self, count: int) -> Array:
        """The pairs of rows (k, 2) that a drawing joins."""
        raise NotImplementedError

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        x, y = self.upright(count)
        return rounded(x @ self.rotation), y


class Cube(Figure):
    """The vertices, over again if more than eight rows are drawn. The classes are two opposite faces."""

    classes = class_names(2)

    def upright(self, count: int) -> tuple[Array, Array]:
        bits = np.arange(count)[:, None] >> np.arange(3) & 1
        return 2.0 * bits - 1, bits[:, 2]

    def wires(self, count: int) -> Array:
        pairs = [(low, high) for high in range(min(count, 8)) for low in range(high) if (low ^ high).bit_count() == 1]
        return np.array(pairs)


class Helix(Figure):
    """Evenly spaced rows. Each turn is a class."""

    classes = class_names(_TURNS)

    def upright(self, count: int) -> tuple[Array, Array]:
        along = np.arange(count) / count
        angles = 2 * np.pi * _TURNS * along
        return np.column_stack([np.cos(angles), np.sin(angles), _RISE * along]), np.arange(count) * _TURNS // count

    def wires(self, count: int) -> Array:
        return np.arange(count - 1)[:, None] + [0, 1]
