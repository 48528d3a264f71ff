"""The recurrent search for centres: each row pulls its nearest centre towards itself."""

from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array, identity


class Centres(NamedTuple):
    centres: Array
    """(..., M, N)"""
    counts: Array
    """κ for each centre (..., M)."""


class Pull(NamedTuple):
    x: Array
    distances: Array
    """Squared, to each centre before the step."""
    winner: Array


def start(centres: Array) -> Centres:
    # Fortran order keeps the runs next to each other in memory, which nearly doubles the speed of a stack.
    return Centres(np.asfortranarray(centres), np.ones(centres.shape[:-1], order="F"))


def step(state: Centres, x: Array, size: float | None = None) -> tuple[Centres, Pull]:
    """For the centre nearest to x (..., N):  κ ← κ + 1,  τ ← τ + (x − τ)/κ.  A given `size` replaces 1/κ."""
    offsets = x[..., None, :] - state.centres
    distances = np.add.reduce(offsets * offsets, axis=-1)
    winner = distances.argmin(axis=-1)
    wins = identity(distances.shape[-1]).take(winner.T, axis=1).T
    counts = state.counts + wins
    offsets *= (wins / counts if size is None else wins * size)[..., None]
    return Centres(state.centres + offsets, counts), Pull(x, distances, winner)
