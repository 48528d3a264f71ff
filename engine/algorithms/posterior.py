"""Stochastic approximation of a class's probability, d(x) ≈ f((τ, ψ(x)))."""

from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.arrays import Array

Link = Literal["identity", "logistic"]


class Weights(NamedTuple):
    tau: Array
    """(..., K)"""


def linked(value: Array, link: Link) -> Array:
    """f. The logistic is written with tanh, which cannot overflow."""
    return value if link == "identity" else 0.5 + 0.5 * np.tanh(value / 2)


def threshold(link: Link) -> float:
    """The (τ, ψ) at which f = ½."""
    return 0.5 if link == "identity" else 0.0


def slow_gain(t: int) -> float:
    """γₜ/γ₀ = (1 + t/100)^−0.6. Like 1/t it has Σγ = ∞ and Σγ² < ∞, but its sum grows far faster."""
    return (1 + t / 100) ** -0.6


def step(state: Weights, psi: Array, y: Array, gain: float, link: Link) -> tuple[Weights, Array]:
    """τ ← τ + γ (y − f((τ, ψ))) ψ, for y ∈ {0, 1}. Also gives the f that was corrected."""
    estimate = linked(np.vecdot(state.tau, psi), link)
    return Weights(state.tau + (gain * (y - estimate))[..., None] * psi), estimate
