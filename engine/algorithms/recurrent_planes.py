"""The recurrent search for hyperplanes: each row turns and shifts the nearest one towards itself."""

from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.arrays import Array

_FLAT = 1e-12


class Planes(NamedTuple):
    """Hyperplanes (x, u) + v = 0 with ‖u‖ = 1."""

    normals: Array
    """(..., M, N)"""
    offsets: Array
    counts: Array
    """κ for each (..., M)."""


class Tilt(NamedTuple):
    x: Array
    residuals: Array
    """To each hyperplane before the step."""
    winner: Array
    sizes: Array
    """The γ that each would have had."""


def common_scaling(x: Array) -> Scaling:
    """Centre the rows and divide all features by one factor, the root mean variance, which keeps angles."""
    centre = scaling.standard(x).centre
    spread = np.sqrt(np.square(x - centre[..., None, :]).mean(axis=(-2, -1)))[..., None]
    return Scaling(centre, np.where(spread > 0, spread, 1) * np.ones_like(centre))


def residuals(planes: Planes, x: Array) -> Array:
    """The signed distances of rows (..., n, N), as (..., M, n)."""
    return planes.normals @ x.mT + planes.offsets[..., None]


def spanned_axes(x: Array) -> tuple[Array, Array]:
    """The covariance's eigenvectors, and whether the rows vary along each."""
    variances, axes = principal_axes(covariance(x))
    return axes, variances > _FLAT * variances[..., :1]


def parallel_start(x: Array, count: int) -> Planes:
    """Parallel hyperplanes at the quantiles (i − ½)/M, across the eigenvector that gives the least risk.

    An eigenvector along which the rows do not vary is passed over: one hyperplane would hold them all.
    """
    axes, varies = spanned_axes(x)
    heights = axes @ x.mT
    levels = np.quantile(heights, (np.arange(count) + 0.5) / count, axis=-1)
    squares = np.full(heights.shape, np.inf)
    for level in levels:
        np.minimum(squares, np.square(heights - level[..., None]), out=squares)
    best = np.where(varies, squares.mean(axis=-1), np.inf).argmin(axis=-1)[..., None, None]
    offsets = -np.take_along_axis(np.moveaxis(levels, 0, -1), best, axis=-2)[..., 0, :]
    return Planes(np.take_along_axis(axes, best, axis=-2).repeat(count, axis=-2), offsets, np.ones_like(offsets))


def random_start(noise: Array) -> Planes:
    """From standard normal numbers (..., M, N + 1)."""
    normals, offsets = noise[..., :-1], noise[..., -1]
    return Planes(normals / np.linalg.norm(normals, axis=-1, keepdims=True), offsets, np.ones_like(offsets))


def damped_sizes(planes: Planes, x: Array) -> Array:
    """γ = 2/(κ + 10), but at most 2/‖x‖²: beyond that a far row, or one of many features, makes |r| grow."""
    return 2 / np.maximum(planes.counts + 10, np.vecdot(x, x)[..., None])


def step(planes: Planes, x: Array, sizes: Array) -> tuple[Planes, Tilt]:
    """For the hyperplane nearest to x (..., N), with its γ among the `sizes` (..., M):

    u ← u − γ r (x − r u),  v ← v − γ r,  and then both are divided by ‖u‖.
    """
    x_for_each = x[..., None, :]
    r = np.vecdot(planes.normals, x_for_each) + planes.offsets
    winner = np.abs(r).argmin(axis=-1)
    wins = np.arange(r.shape[-1]) == winner[..., None]
    pull = wins * sizes * r
    normals = planes.normals - pull[..., None] * (x_for_each - r[..., None] * planes.normals)
    lengths = np.sqrt(np.vecdot(normals, normals))
    turned = wins & (lengths > _FLAT)  # a step that cancels u leaves it no direction, so the old one stays
    lengths = np.where(turned, lengths, 1)
    normals = np.where(turned[..., None], normals / lengths[..., None], planes.normals)
    return Planes(normals, (planes.offsets - pull) / lengths, planes.counts + wins), Tilt(x, r, winner, sizes)
