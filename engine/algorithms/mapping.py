"""Maps onto the plane that keep distances: the stress Σ w (d − δ)² over pairs, and its descent."""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.algorithms.centres import squared_distances
from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.arrays import Array, blocks

Criterion = Literal["sammon", "absolute", "relative"]
Descent = Literal["quasi-newton", "majorisation", "steepest"]

TOLERANCE = 1e-7
"""The descent ends when a step takes less than this share off the stress."""
_POWERS = {"absolute": 0, "sammon": 1, "relative": 2}
"""A pair's weight is δ to minus this power."""
_ALIKE = 1e-6
"""Rows nearer than this share of a typical distance count as equal."""
_TOUCHING = 1e-12
_EXACT = 1e-24
_MEMORY = 6
_HALVINGS = 40
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def distances(first: Array, second: Array) -> Array:
    """From rows (m, N) to rows (n, N), as (m, n)."""
    second = np.asfortranarray(second)
    return np.sqrt(np.vstack([squared_distances(first[rows], second) for rows in blocks(len(first), len(second))]))


def spring(offset: Array, gap: float, criterion: Criterion) -> tuple[float, Array]:
    """One pair's term of the stress, less the common factor, and its gradient by yᵢ. The offset is yᵢ − yⱼ."""
    length, weight = float(np.linalg.norm(offset)), gap ** -_POWERS[criterion]
    return weight * (length - gap) ** 2, 2 * weight * (1 - gap / length) * offset


class Stress:
    """A criterion on given rows, not all equal. Equal rows are one point, and lengths are in units of `unit`."""

    def __init__(self, x: Array, criterion: Criterion) -> None:
        self._origin, self._power = x[0], _POWERS[criterion]
        span = np.abs(x - x[0]).max()
        gaps = distances((x - x[0]) / span, (x - x[0]) / span)
        some = gaps[:: len(x) // 50 + 1]
        typical = np.median(some[some > 0])
        first = (gaps <= _ALIKE * typical).argmax(axis=1)
        while (first[first] != first).any():
            first = first[first]
        kept, self.point_of, self.counts = np.unique(first, return_inverse=True, return_counts=True)
        self.unit = float(span * typical)
        self.points = (x[kept] - x[0]) / self.unit
        gaps = gaps[np.ix_(kept, kept)] / typical
        np.fill_diagonal(gaps, 1)
        weights = np.triu(self.counts * self.counts[:, None] / gaps**self._power, 1)
        if criterion != "relative":
            weights /= np.vdot(weights, gaps**2)
        self._total = float(np.vdot(weights, gaps**2))
        # The upper triangle, in strips that fit the processor's cache.
        self._strips = [
            (rows, gaps[rows, rows.start :].copy(), weights[rows, rows.start :].copy())
            for rows in blocks(len(kept), len(kept))
        ]

    def at(self, images: Array) -> tuple[float, Array]:
        """The stress of the points' images (n, 2), and its gradient 2 Σ w (1 − δ/d)(yᵢ − yⱼ)."""
        ones = np.ones_like(images.T)
        padded = np.column_stack([images, ones[0]])
        # yᵢ − yⱼ as the product of (yᵢ, 1) and (1, −yⱼ) is the same number, in half the time that broadcasting takes.
        firsts, seconds = np.stack([images.T, ones], axis=2), np.stack([ones, -images.T], axis=1)
        value, sums = 0.0, np.zeros_like(padded)
        for rows, gaps, weights in self._strips:
            later = slice(rows.start, None)
            lengths, misses = firsts[:, rows] @ seconds[:, :, later]
            lengths *= lengths
            lengths += np.square(misses, out=misses)
            np.sqrt(lengths, out=lengths)
            pulls = weights * np.subtract(lengths, gaps, out=misses)
            value += float(np.vdot(pulls, misses))
            lengths += _TOUCHING
            pulls /= lengths
            sums[rows] += pulls @ padded[later]
            sums[later] += pulls.T @ padded[rows]
        return value, 2 * (sums[:, 2:] * images - sums[:, :2])

    def is_exact(self, value: float) -> bool:
        return value <= _EXACT * self._total

    @cached_property
    def inverse_curvature(self) -> Array:
        """(2V)⁺ on centred vectors, with V the Laplacian of the weights. 2V bounds the stress's curvature."""
        laplacian = np.zeros((len(self.points),) * 2)
        for rows, _gaps, weights in self._strips:
            laplacian[rows, rows.start :] = -2 * weights
        laplacian += laplacian.T
        degrees = -laplacian.sum(axis=1)
        np.fill_diagonal(laplacian, degrees)
        return np.linalg.inv(laplacian + degrees.min() / len(degrees))

    def principal_images(self) -> Array:
        """The first two principal components. Points that fall on one spot are nudged, or they might never part."""
        rows = self.points[self.point_of]
        axes = principal_axes(covariance(rows))[1][:2]
        images = (self.points - rows.mean(axis=0)) @ axes.T @ np.eye(len(axes), 2)
        hidden = np.flatnonzero(np.tril(distances(images, images) < _ALIKE / 2, -1).any(axis=1))
        images[hidden] += 1e-3 * np.column_stack([np.cos(hidden * _GOLDEN_ANGLE), np.sin(hidden * _GOLDEN_ANGLE)])
        return images

    def gaps_to(self, x: Array) -> Array:
        """δ from new rows (m, N) to the points."""
        return distances((x - self._origin) / self.unit, self.points)

    def place(self, gaps: Array, images: Array, steps: int) -> Array:
        """Images for new rows at the distances `gaps`, by the same criterion, with the points' images held still.

        Each starts on its nearest point's image. Each step goes to the weighted mean of where the points want it.
        """
        weights = self.counts / np.maximum(gaps, _ALIKE) ** self._power
        weights /= weights.sum(axis=1, keepdims=True)
        anchors, reaches, start = weights @ images, weights * gaps, images[gaps.argmin(axis=1)]
        places = start
        for _step in range(steps):
            lengths = np.sqrt(squared_distances(places, images))
            pushes = np.divide(reaches, lengths, out=np.zeros_like(lengths), where=lengths > _TOUCHING)
            places = anchors + pushes.sum(axis=1, keepdims=True) * places - pushes @ images
        return np.where(gaps.min(axis=1, keepdims=True) <= _ALIKE, start, places)


class Layout(NamedTuple):
    images: Array
    stress: float
    gradient: Array
    size: float = 0.0
    """The step size that led here."""
    memory: tuple[tuple[Array, Array], ...] = ()
    """The last few moves, each with the change that it made in the gradient."""
    settled: bool = False


def begin(stress: Stress, images: Array) -> Layout:
    return Layout(images, *stress.at(images))


def descend(stress: Stress, layout: Layout, descent: Descent) -> Layout:
    """One step, halved until the stress falls. The layout is settled if it hardly does."""
    if stress.is_exact(layout.stress) or not layout.gradient.any():
        return layout._replace(size=0.0, settled=True)
    if descent == "steepest":
        direction = layout.gradient
        size = 2 * layout.size or layout.stress / float(np.vdot(direction, direction))
    else:
        direction, size = _newton_direction(stress, layout), 1.0
    for _halving in range(_HALVINGS):
        move = -size * direction
        value, gradient = stress.at(layout.images + move)
        if value < layout.stress:
            change = gradient - layout.gradient
            remembers = descent == "quasi-newton" and np.vdot(move, change) > 0
            memory = (*layout.memory, (move, change))[-_MEMORY:] if remembers else ()
            settled = layout.stress - value <= TOLERANCE * value
            return Layout(layout.images + move, value, gradient, size, memory, settled)
        size /= 2
    return layout._replace(size=0.0, settled=True)


def _newton_direction(stress: Stress, layout: Layout) -> Array:
    """Limited-memory BFGS on top of (2V)⁺. With nothing in memory, it is the step of majorisation."""
    direction, shares = layout.gradient, []
    for move, change in reversed(layout.memory):
        shares.append(np.vdot(move, direction) / np.vdot(move, change))
        direction = direction - shares[-1] * change
    direction = np.column_stack([stress.inverse_curvature @ axis for axis in direction.T])  # quicker than both at once
    for (move, change), share in zip(layout.memory, reversed(shares), strict=True):
        direction += (share - np.vdot(change, direction) / np.vdot(move, change)) * move
    return direction
