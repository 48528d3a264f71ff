"""When a mistake-driven rule has been right for long enough."""

from functools import lru_cache

import numpy as np

from labworks.engine.arrays import Array

_TERMS = 1000


@lru_cache(maxsize=16)
def zeta(q: float) -> float:
    """Σ 1/kᵠ for q > 1: the first terms, and Euler and Maclaurin's estimate of the rest."""
    rest = _TERMS**-q * (_TERMS / (q - 1) + 1 / 2 + q / (12 * _TERMS))
    return float((np.arange(1.0, _TERMS) ** -q).sum() + rest)


def streak_needed(rule_number: Array | int, epsilon: float, eta: float, q: float = 2.0) -> Array:
    """How many fresh draws the k-th rule must survive for its error to be at most ε with probability 1 − η.

    m(k) = ⌈(ln η − ln ζ(q) − q ln k)/ln(1 − ε)⌉
    """
    return _streak_for(np.log(eta / zeta(q)) - q * np.log(rule_number), epsilon)


def single_streak(epsilon: float, eta: float) -> Array:
    """The streak that would be enough if only one rule were ever tried."""
    return _streak_for(np.log(eta), epsilon)


def _streak_for(log_chance: Array | float, epsilon: float) -> Array:
    return np.ceil(log_chance / np.log1p(-epsilon)).astype(int)
