"""Classes that fill separate parts of the plane, with empty strips between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

Depths = Callable[[Array], Array]
"""For points (k, 2), how deep each lies within each class's territory (M, k); negative outside it."""

Layout = Literal["cells", "pinwheel"]
Shape = Literal["wedge", "triangle", "zigzag", "xor", "disc"]

WIDEST_GAP = 0.8
_BLADE_WIDTH = 0.9
_FIELD = np.array([4.5, 2.2])
"""Half the width and half the height."""
_EDGES = {
    "wedge": [(45, 0.1), (135, 0.1)],
    "triangle": [(90, 1.1), (230, 1.15), (310, 1.15)],
    "zigzag": [(130, 1.6), (50, 0), (130, -1.6)],
    "xor": [(0, 0), (90, 0)],
    "disc": [(0, 0), (90, 0)],
}
"""The lines that make each shape: the direction of the outward normal in degrees, and the distance along it."""


@dataclass(frozen=True, eq=False)
class Territories:
    """The classes are equally likely. Each is uniform on its territory less half the gap, and then blurred."""

    depths: Depths
    count: int
    gap: float
    noise: float
    dimension: int
    """Features past the second are uniform within ±1, whatever the class."""

    @property
    def classes(self) -> tuple[str, ...]:
        return class_names(self.count)

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        y = (random.random_sample(count) * self.count).astype(int)
        x = self.noise * random.standard_normal((count, 2))
        waiting = [np.flatnonzero(y == index) for index in range(self.count)]
        while missing := sum(map(len, waiting)):
            places = rounded(_FIELD * random.uniform(-1, 1, (min(4 * missing + 200, 50_000), 2)))
            for index, is_inside in enumerate(self.depths(places) > self.gap / 2):
                found = places[is_inside][: len(waiting[index])]
                x[waiting[index][: len(found)]] += found
                waiting[index] = waiting[index][len(found) :]
        return rounded(np.hstack([x, random.uniform(-1, 1, (count, self.dimension - 2))])), y


def _directions(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _around(random: RandomState, count: int, jitter: float) -> Array:
    """Unit vectors spread round the circle, each astray by up to `jitter` of the angle between neighbours."""
    return _directions(
        2 * np.pi * (np.arange(count) + random.uniform() + random.uniform(-jitter, jitter, count)) / count
    )


def cells(random: RandomState, count: int) -> Depths:
    """Each class lies near its own centre, and nearer to it than to any other: one function per class parts them."""
    centres = _around(random, count, 0.15) * [1.3 + 0.28 * count, 0.5 + 0.15 * count]
    apart = np.linalg.norm(centres[:, None] - centres, axis=-1) + np.eye(count)
    own = np.where(np.eye(count), np.inf, 0)

    def depths(x: Array) -> Array:
        squares = (x[:, 0] - centres[:, :1]) ** 2 + (x[:, 1] - centres[:, 1:]) ** 2
        to_bisectors = (squares - squares[:, None] + own[..., None]) / (2 * apart[..., None])
        return np.minimum(to_bisectors.min(axis=1), 1.9 - np.sqrt(squares))

    return depths


def pinwheel(random: RandomState, count: int) -> Depths:
    """Blades along the extended sides of an empty polygon. Each pair has a line, but the lines do not meet."""
    normals = _around(random, count, 0) / [2.0, 1.0]
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)

    def depths(x: Array) -> Array:
        beyond = (normals @ x.T - 0.55) / lengths
        return np.where(beyond < _BLADE_WIDTH, np.minimum(beyond, -np.roll(beyond, -1, axis=0)), -1)

    return depths


def figure(random: RandomState, shape: Shape) -> Depths:
    """Two classes that no line parts: a shape and all that is around it; or, for XOR, two pairs of clumps."""
    centre = random.uniform(-0.3, 0.3, 2) * [1.0, 0.5]
    angles, offsets = np.array(_EDGES[shape]).T
    normals = _directions(np.radians(angles + random.uniform(-10, 10) + 180 * random.randint(2)))

    def depths(x: Array) -> Array:
        within = offsets[:, None] - normals @ (x - centre).T
        match shape:
            case "disc":
                inside = 1.6 - np.hypot(*within)
            case "xor":
                in_clump = 1.1 - np.hypot(*(np.abs(within) - [[2.0], [1.15]]))
                inside = np.sign(within.prod(axis=0)) * np.maximum(in_clump, 0)
            case "zigzag":
                inside = np.median(within, axis=0)
            case _:
                inside = within.min(axis=0)
        return np.stack([inside, -inside])

    return depths
