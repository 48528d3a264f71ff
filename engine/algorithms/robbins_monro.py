"""Finding the root of a function that is seen only through noise."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.arrays import Array

Shape = Literal["linear", "cubic", "fading"]

SHAPES: Mapping[Shape, Callable[[Array], Array]] = {
    "linear": lambda d: d,
    "cubic": lambda d: d + d**3,
    "fading": lambda d: d * np.exp(-d * d / 2),
}
"""Functions of the distance d = τ − τ* from the root. Each has the slope 1 there."""


class Search(NamedTuple):
    tau: Array
    steps: Array
    step_sum: Array
    square_sum: Array
    """Σγ and Σγ² so far."""
    bias: Array
    variance: Array
    """The mean and the variance of τ − τ* over all noises. They are exact for a linear function."""


def start(tau: Array, root: float) -> Search:
    zeros = np.zeros_like(tau)
    return Search(tau, zeros, zeros, zeros, tau - root, zeros)


def step_size(t: int, first: float, alpha: float) -> float:
    return float(first / t**alpha)


def step(state: Search, observed: Array, gamma: float, slope: float, noise: float) -> Search:
    """τ ← τ − γ(f(τ) + noise), where `observed` is the bracket."""
    kept = 1 - gamma * slope
    return Search(
        state.tau - gamma * observed,
        state.steps + 1,
        state.step_sum + gamma,
        state.square_sum + gamma**2,
        kept * state.bias,
        kept**2 * state.variance + (gamma * noise) ** 2,
    )
