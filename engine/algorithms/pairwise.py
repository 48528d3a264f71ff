"""Several classes, parted by a function φ_ki = −φ_ik for each pair: it should be positive on class k.

With `separate` parameters each pair k < i has its own τ = (u, γ) and its own κ. With shared ones each class has
(w, b), φ_ki = (w_k − w_i, x) + b_k − b_i, and all of them laid end to end make one τ.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import correction, hyperplane
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array, one_hot


class Showing(NamedTuple):
    """What a row of class k did. The entries (..., M) go by the rival class i; the k-th means nothing."""

    phi: Array
    made: Array
    size: Array
    norm: Array
    kappa: Array
    """Before the step."""


@cache
def pairs(count: int) -> Array:
    """The pairs k < i, in order (P, 2)."""
    return np.column_stack(np.triu_indices(count, 1))


@cache
def sides(count: int) -> Array:
    """For each class and pair (M, P): +1 if the class is the pair's first, −1 if its second, otherwise 0."""
    first, second = one_hot(pairs(count).T, count)
    return first.astype(float) - second


@cache
def pair_numbers(count: int) -> Array:
    """Which pair two classes make (M, M)."""
    numbers = np.zeros((count, count), int)
    numbers[*pairs(count).T] = np.arange(len(pairs(count)))
    return numbers + numbers.T


def start(runs: tuple[int, ...], count: int, dimension: int, shared: bool) -> Solver:
    shape = (count * (dimension + 1),) if shared else (len(pairs(count)), dimension + 1)
    return correction.start(np.zeros((*runs, *shape)))


def by_class(tau: Array, count: int) -> Array:
    """A shared τ as a row (w, b) for each class (..., M, N + 1)."""
    return tau.reshape(*tau.shape[:-1], count, -1)


def penalties(values: Array, count: int) -> Array:
    """From the pairs' values (..., P, n), Σ_k max(0, −φ_ik) for each class i (..., M, n)."""
    is_first, is_second = (np.maximum(sign * sides(count), 0) for sign in (1, -1))
    return is_first @ np.maximum(-values, 0) + is_second @ np.maximum(values, 0)


def errs_separate(tau: Array, x: Array, y: Array, count: int) -> Array:
    """Which rows (..., n, N) have some φ_ki ≤ 0."""
    signs = sides(count).T.take(y, axis=1)
    signs = np.moveaxis(signs, 0, -2)
    return ((signs * hyperplane.family_values(tau, x) <= 0) & (signs != 0)).any(axis=-2)


def errs_shared(tau: Array, x: Array, y: Array, count: int) -> Array:
    values = hyperplane.family_values(by_class(tau, count), x)
    return (values >= np.take_along_axis(values, y[..., None, :], axis=-2)).sum(axis=-2) > 1


def step_separate(state: Solver, x: Array, y: Array, count: int, beta: float) -> tuple[Solver, Showing]:
    """Correct every φ_ki ≤ 0 of the row's class k."""
    after, record = hyperplane.step(state, x[..., None, :], sides(count)[y], beta)  # the other pairs have ∇φ = 0
    phi, norm, size, made, kappa = (
        np.take_along_axis(values, pair_numbers(count)[y], axis=-1) for values in (*record, state.kappa)
    )
    return after, Showing(phi, made & (np.arange(count) != y[..., None]), size, norm, kappa)


def step_shared(state: Solver, x: Array, y: Array, count: int, beta: float) -> tuple[Solver, Showing]:
    """Correct the least φ_ki of the row's class k, if it is not positive."""
    values = hyperplane.family_values(by_class(state.tau, count), x[..., None, :])[..., 0]
    is_own = np.arange(count) == y[..., None]
    phi = np.take_along_axis(values, y[..., None], axis=-1) - values
    rivals = np.where(is_own, np.inf, phi)
    is_worst = np.arange(count) == rivals.argmin(axis=-1)[..., None]
    gradient = hyperplane.affine_gradient(x[..., None, :], is_own.astype(float) - is_worst)
    after, record = correction.correct(state, rivals.min(axis=-1), gradient.reshape(state.tau.shape), beta)
    made, size, norm, kappa = (
        is_worst * one[..., None] for one in (record.made, record.size, record.norm, state.kappa)
    )
    return after, Showing(phi, made, size, norm, kappa)


def against(record: Showing, rival: int) -> Correction:
    return Correction(record.phi[rival], record.norm[rival], record.size[rival], record.made[rival])
