"""A separating hyperplane (x, u) + γ = 0, in the two forms that the correction rule can learn.

`affine` has τ = (u, γ). `foot` has τ = u, the foot of the perpendicular from the origin, and γ = −‖u‖².
"""

from typing import Literal

import numpy as np

from labworks.engine.algorithms import correction
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array

Form = Literal["affine", "foot"]


def start(runs: tuple[int, ...], dimension: int, form: Form = "affine") -> Solver:
    return correction.start(np.zeros((*runs, dimension + (form == "affine"))))


def coefficients(tau: Array, form: Form = "affine") -> tuple[Array, Array]:
    """u and γ."""
    return (tau[..., :-1], tau[..., -1]) if form == "affine" else (tau, -np.vecdot(tau, tau))


def values(tau: Array, x: Array, form: Form = "affine") -> Array:
    """(x, u) + γ for rows (..., n, N)."""
    normal, offset = coefficients(tau, form)
    return (x @ normal[..., None])[..., 0] + offset[..., None]


def phi_of(tau: Array, x: Array, sign: Array, form: Form = "affine") -> Array:
    """φ = σ((x, u) + γ) for one row (..., N)."""
    normal, offset = coefficients(tau, form)
    return sign * (np.vecdot(x, normal) + offset)


def step(state: Solver, x: Array, sign: Array, beta: float, form: Form = "affine") -> tuple[Solver, Correction]:
    """Show one row (..., N) of class σ = ±1, with φ = σ((x, u) + γ)."""
    phi = phi_of(state.tau, x, sign, form)
    if not np.count_nonzero(phi <= 0):
        return state, correction.unneeded(phi)
    gradient = affine_gradient(x, sign) if form == "affine" else np.asarray(sign)[..., None] * (x - 2 * state.tau)
    return correction.correct(state, phi, gradient, beta)


def family_values(tau: Array, x: Array) -> Array:
    """For affine hyperplanes (..., K, N + 1) and rows (..., n, N), the value of each on each (..., K, n)."""
    normals, offsets = coefficients(tau)
    return normals @ x.mT + offsets[..., None]


def affine_gradient(x: Array, sign: Array) -> Array:
    """∇φ = σ(x, 1)"""
    return np.asarray(sign)[..., None] * np.concatenate([x, np.ones((*x.shape[:-1], 1))], axis=-1)
