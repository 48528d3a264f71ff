"""Lines and grids, worked out once for every kind of drawing."""

from functools import lru_cache

import numpy as np

from labworks.engine.arrays import Array, least
from labworks.engine.scene.layers import Regions
from labworks.engine.scene.view import Window


def strokes(*lines: Array) -> Array:
    """Join lines (..., k, 2) into one curve's points, lifting the pen between them."""
    ended = [np.concatenate([line, np.full((*line.shape[:-2], 1, 2), np.nan)], axis=-2) for line in lines]
    return np.vstack([np.empty((0, 2)), *(line.reshape(-1, 2) for line in ended)])


def grid(window: Window, rows: int, columns: int) -> Array:
    """Points (rows × columns, 2) from corner to corner, top row first."""
    x, y = np.linspace(window.left, window.right, columns), np.linspace(window.top, window.bottom, rows)
    return np.stack([np.tile(x, rows), np.repeat(y, columns)]).T


def boundaries(regions: Regions) -> Array:
    """Where the best score changes hands, as a curve's points.

    Marching squares for any number of classes: each crossing of a cell's edge is joined to the mean of the
    cell's crossings, which is a straight line for two and a junction for more.
    """
    scores, window = regions.scores, regions.window
    count, height, width = scores.shape
    flat = scores.reshape(count, -1)
    best = least(-flat)
    table = best.reshape(height, width)
    corner = table[:-1, :-1]
    row, column = np.nonzero((corner != table[:-1, 1:]) | (corner != table[1:, :-1]) | (corner != table[1:, 1:]))
    starts = (row * width + column)[:, None] + [0, 1, width + 1, width]
    ends = np.roll(starts, -1, axis=1)
    here, there = best[starts], best[ends]
    crossed = here != there
    with np.errstate(all="ignore"):
        lead, lag = flat[here, starts] - flat[there, starts], flat[there, ends] - flat[here, ends]
        share = np.nan_to_num(lead / (lead + lag), nan=0.5)[..., None]
    start, end = (np.stack([nodes % width, nodes // width], axis=-1) for nodes in (starts, ends))
    crossings = start + share * (end - start)
    middles = (crossings * crossed[..., None]).sum(axis=1) / crossed.sum(axis=1, keepdims=True)
    segments = np.stack([crossings[crossed], middles[np.nonzero(crossed)[0]]], axis=1)
    return strokes(segments * [window.width / (width - 1), -window.height / (height - 1)] + [window.left, window.top])


def winners(regions: Regions, window: Window, rows: int, columns: int) -> Array:
    """The best score's index at the centre of each of rows × columns cells that fill `window`."""
    count, height, width = regions.scores.shape
    own = regions.window
    down = _weights((own.top - window.top) / own.height, (own.top - window.bottom) / own.height, rows, height)
    across = _weights((window.left - own.left) / own.width, (window.right - own.left) / own.width, columns, width)
    scores = down @ np.fmin(np.fmax(regions.scores, -1e300), 1e300) @ across.T
    return least(-scores.reshape(count, -1)).reshape(rows, columns)


@lru_cache(maxsize=16)
def _weights(start: float, stop: float, cells: int, nodes: int) -> Array:
    """The matrix that interpolates linearly from nodes spanning 0…1 to the centres of cells spanning start…stop."""
    places = np.clip(start + (np.arange(cells) + 0.5) / cells * (stop - start), 0, 1) * (nodes - 1)
    return np.maximum(1 - np.abs(places[:, None] - np.arange(nodes)), 0)


def visible_segments(xy: Array, window: Window) -> tuple[Array, Array]:
    """The parts of a curve's segments within the window: starts and ends (k, 2), as shares from its top left."""
    points = np.column_stack(window.locate(xy))
    with np.errstate(all="ignore"):
        start, delta = points[:-1], points[1:] - points[:-1]
        finite = np.isfinite(delta[:, 0] + delta[:, 1])
        start, delta = start[finite], delta[finite]
        near, far = -start / delta, (1 - start) / delta
        enters, leaves = np.minimum(near, far), np.maximum(near, far)
        enter = np.fmax(np.fmax(enters[:, 0], enters[:, 1]), 0)
        leave = np.fmin(np.fmin(leaves[:, 0], leaves[:, 1]), 1)
    seen = enter <= leave
    start, delta = start[seen], delta[seen]
    return (start + enter[seen, None] * delta).clip(0, 1), (start + leave[seen, None] * delta).clip(0, 1)


def ellipse(centre: Array, covariance: Array, deviations: float = 2.0) -> Array:
    """The outline that lies `deviations` from a plane normal law's centre."""
    if not np.isfinite(covariance).all():
        return np.empty((0, 2))
    values, vectors = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 65)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return centre + deviations * (circle * np.sqrt(np.maximum(values, 0))) @ vectors.T


def arrow(tail: Array, head: Array) -> Array:
    """A shaft and two barbs, as a curve's points."""
    back = (tail - head) * 0.25
    side = 0.55 * np.array([-back[1], back[0]])
    return strokes(np.array([tail, head]), np.array([head + back + side, head, head + back - side]))
