"""How many rows keep every rule's error frequency within ε of its probability, with probability 1 − η."""

import math
from bisect import bisect_left

import numpy as np

from labworks.engine.arrays import Array

_LONGEST = 1 << 62


def finite_length(rules: int, epsilon: float, eta: float) -> int:
    """The least n ≥ ln(2K/η)/(2ε²)."""
    return math.ceil(_log_odds(rules, eta) / (2 * epsilon**2))


def finite_epsilon(rules: int, n: Array | int, eta: float) -> Array:
    return np.asarray(np.sqrt(_log_odds(rules, eta) / (2 * n)))


def _log_odds(rules: int, eta: float) -> float:
    return math.log(2 * rules) - math.log(eta)  # apart, since K may be too great for a float


def linear_epsilon(dimension: int, n: Array | int, eta: float) -> Array:
    """The ε at which 4 (2en/h)ʰ exp(−ε²n/8) = η, with h = N + 1."""
    capacity = np.minimum(dimension + 1, 2 * n)  # 2n rows can be split in no more than 2²ⁿ ways
    return np.sqrt(8 * (capacity * np.log(2 * np.e * n / capacity) + np.log(4 / eta)) / n)


def linear_length(dimension: int, epsilon: float, eta: float) -> int:
    """The least n ≥ h whose `linear_epsilon`, which falls with n, is at most ε."""
    lengths = range(dimension + 1, _LONGEST)
    return lengths[bisect_left(lengths, True, key=lambda n: bool(linear_epsilon(dimension, n, eta) <= epsilon))]


def binary_rules(dimension: int) -> int:
    """Schläfli's bound on the ways in which a hyperplane can split the 2ᴺ corners of a cube. Exact for N ≤ 2."""
    return 2 * sum(math.comb(2**dimension - 1, size) for size in range(dimension + 1))
