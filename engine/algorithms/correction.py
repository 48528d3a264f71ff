"""The rule behind chapter III: solve φ(x, τ) > 0 for every x by correcting τ wherever it fails."""

from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array


class Solver(NamedTuple):
    tau: Array
    """(..., K)"""
    kappa: Array
    """One more than the corrections made (...)."""


class Correction(NamedTuple):
    phi: Array
    norm: Array
    """‖∇φ‖², where a correction was made."""
    size: Array
    """The step a; zero where nothing was corrected."""
    made: Array


def start(tau: Array) -> Solver:
    return Solver(tau, np.ones(tau.shape[:-1], int))


def correct(
    state: Solver, phi: Array, gradient: Array, beta: float, chosen: Array | bool = True
) -> tuple[Solver, Correction]:
    """Where φ ≤ 0:  τ ← τ + a∇φ,  a = 1/κ − βφ/‖∇φ‖²,  κ ← κ + 1.

    Only the `chosen` inequalities are corrected. One with ∇φ = 0 gives no direction, and is skipped.
    """
    norm = np.vecdot(gradient, gradient)
    made = (phi <= 0) & (norm > 0) & chosen
    size = made * (1 / state.kappa - beta * phi / (norm + ~made))
    return _apply(state, gradient, Correction(phi, norm, size, made))


def unneeded(phi: Array) -> Correction:
    """The record of inequalities that all hold, for which nobody need find ∇φ."""
    return Correction(phi, 0 * phi, 0 * phi, phi <= 0)


def add(state: Solver, phi: Array, gradient: Array) -> tuple[Solver, Correction]:
    """The same with the constant step a = 1, as Rosenblatt had it."""
    norm = np.vecdot(gradient, gradient)
    made = (phi <= 0) & (norm > 0)
    return _apply(state, gradient, Correction(phi, norm, made.astype(float), made))


def _apply(state: Solver, gradient: Array, record: Correction) -> tuple[Solver, Correction]:
    return Solver(state.tau + record.size[..., None] * gradient, state.kappa + record.made), record
