"""A committee of hyperplanes. It answers "first class" where at least `quorum` of its members are positive."""

from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.algorithms import correction, hyperplane
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array

Kind = Literal["majority", "unanimity"]


class Vote(NamedTuple):
    members: Correction
    """An entry for each member (..., order)."""
    distances: Array
    """From the row to each member's hyperplane."""
    needed: Array
    """How many members must be right for the committee to be."""


def quorum(kind: Kind, order: int) -> int:
    return order // 2 + 1 if kind == "majority" else order


def votes_needed(sign: Array, order: int, quorum: int) -> Array:
    return np.where(sign > 0, quorum, order - quorum + 1)


def _lengths(tau: Array) -> Array:
    """‖u‖ of each member; 1 for one that has no direction."""
    lengths = np.linalg.norm(tau[..., :-1], axis=-1)
    return np.where(lengths > 0, lengths, 1)


def signed_distances(tau: Array, x: Array) -> Array:
    """From each member (..., order, N + 1) to each row (..., n, N): (..., order, n)."""
    return hyperplane.family_values(tau, x) / _lengths(tau)[..., None]


def deciding(distances: Array, quorum: int) -> Array:
    """Of values (..., order, n), that of the member whose vote decides. Its sign is the committee's answer."""
    return np.sort(distances, axis=-2)[..., -quorum, :]


def errs(tau: Array, x: Array, sign: Array, quorum: int) -> Array:
    right = (sign[..., None, :] * hyperplane.family_values(tau, x) > 0).sum(axis=-2, dtype=np.int8)
    return right < votes_needed(sign, tau.shape[-2], quorum)


def step(state: Solver, x: Array, sign: Array, beta: float, quorum: int) -> tuple[Solver, Vote]:
    """On a wrong vote correct just enough wrong members to turn it, the nearest first.

    Under unanimity that is every wrong member for a row of the first class, and one for a row of the second.
    """
    phi = hyperplane.phi_of(state.tau, x[..., None, :], sign[..., None])
    distances = np.abs(phi) / _lengths(state.tau)
    needed = votes_needed(sign, phi.shape[-1], quorum)
    queue = np.where(phi > 0, -1, distances).argsort(axis=-1, kind="stable")  # those that are right already lead it
    gradient = hyperplane.affine_gradient(x, sign)[..., None, :]
    state, record = correction.correct(state, phi, gradient, beta, queue.argsort(axis=-1) < needed[..., None])
    return state, Vote(record, distances, needed)


def quadratic(x: Array) -> Array:
    """Rows (..., N) followed by their products x_j·x_k, j ≤ k."""
    first, second = np.triu_indices(x.shape[-1])
    return np.concatenate([x, x[..., first] * x[..., second]], axis=-1)


def quadratic_form(tau: Array, dimension: int) -> tuple[Array, Array, Array]:
    """Members (order, K + 1) on `quadratic` features as xᵀQx + (x, u) + γ: symmetric Q, u and γ."""
    upper = np.zeros((len(tau), dimension, dimension))
    upper[:, *np.triu_indices(dimension)] = tau[:, dimension:-1]
    return (upper + upper.mT) / 2, tau[:, :dimension], tau[:, -1]
