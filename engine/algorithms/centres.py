"""Groups given by their centres: the two steps of k-means, and a good way to start them."""

import numpy as np

from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.arrays import Array, least, one_hot, pick_rows

SEEDINGS = 5
_SETTLING_STEPS = 10


def squared_distances(centres: Array, x: Array) -> Array:
    """From centres (..., M, N) to rows (..., n, N), as (..., M, n)."""
    total = np.square(x[..., None, :, 0] - centres[..., 0, None])
    for feature in range(1, x.shape[-1]):
        difference = x[..., None, :, feature] - centres[..., feature, None]
        total += np.square(difference, out=difference)
    return total


def assign(centres: Array, x: Array) -> Array:
    """Each row's nearest centre."""
    return least(squared_distances(centres, x))


def move(centres: Array, x: Array, labels: Array, weights: Array | float = 1.0) -> Array:
    """Each centre goes to the mean of its rows; one without rows stays."""
    members = one_hot(labels, centres.shape[-2]) * weights
    totals = members.sum(axis=-1, keepdims=True)
    return np.divide(members @ x, totals, out=centres.copy(), where=totals > 0)


def risk(centres: Array, x: Array) -> Array:
    """The mean squared distance to the nearest centre."""
    return squared_distances(centres, x).min(axis=-2).mean(axis=-1)


def settle(centres: Array, x: Array, steps: int, weights: Array | float = 1.0) -> Array:
    """Assign and move, at most `steps` times. A run that has settled costs nothing more."""
    centres, moving = centres.copy(), np.ones(centres.shape[:-2], bool)
    x = np.broadcast_to(x, (*moving.shape, *x.shape[-2:]))
    for _ in range(steps):
        before, rows = centres[moving], x[moving]
        centres[moving] = after = move(before, rows, assign(before, rows), weights)
        moving[moving] = (after != before).any(axis=(-2, -1))
        if not moving.any():
            break
    return centres


def far_apart(x: Array, uniform: Array) -> Array:
    """k-means++: choose rows with odds in proportion to their squared distance from those chosen before.

    `uniform` (..., M) holds a random number for each choice.
    """
    chosen: list[Array] = []
    odds = np.ones((*uniform.shape[:-1], x.shape[-2]))
    for level in np.moveaxis(uniform, -1, 0):
        ladder = odds.cumsum(axis=-1)
        row = pick_rows(x, (ladder > level[..., None] * ladder[..., -1:]).argmax(axis=-1, keepdims=True))
        distances = squared_distances(row, x)[..., 0, :]
        odds = np.minimum(odds, distances) if chosen else distances
        chosen.append(row)
    return np.concatenate(chosen, axis=-2)


def spread_start(x: Array, uniform: Array, units: Scaling) -> Array:
    """The best of several settled k-means++ seedings, made in the given units; `uniform` is (..., SEEDINGS, M)."""
    z = np.ascontiguousarray(units.apply(x).mT).mT[..., None, :, :]
    candidates = settle(far_apart(z, uniform), z, _SETTLING_STEPS)
    # Seedings that found the same groups differ by rounding alone, which must not decide among them.
    risks = risk(candidates, z)
    best = (risks <= (1 + 1e-9) * risks.min(axis=-1, keepdims=True)).argmax(axis=-1)
    return units.undo(np.take_along_axis(candidates, best[..., None, None, None], axis=-3)[..., 0, :, :])
