"""Rosenblatt's response element: it answers by the sign of (τ, x), and learns from its mistakes.

With a threshold, τ has one more entry than a row: the weight of a feature that is always 1.
"""

from labworks.engine.algorithms import correction, hyperplane
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array


def responses(tau: Array, x: Array, threshold: bool) -> Array:
    """(τ, x) for rows (..., n, K)."""
    return hyperplane.values(tau, x) if threshold else (x @ tau[..., None])[..., 0]


def step(state: Solver, x: Array, sign: Array, threshold: bool, beta: float | None) -> tuple[Solver, Correction]:
    """Show one row (..., K) of class σ = ±1, with φ = σ(τ, x). Without β, a mistake gives simply τ ← τ + σx."""
    phi = sign * responses(state.tau, x[..., None, :], threshold)[..., 0]
    gradient = hyperplane.affine_gradient(x, sign) if threshold else sign[..., None] * x
    return correction.add(state, phi, gradient) if beta is None else correction.correct(state, phi, gradient, beta)
