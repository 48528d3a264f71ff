"""Laws made out of uniform numbers, and an integral made out of those."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.risk import normal_cdf
from labworks.engine.samples.sample import UNKNOWN, rounded

Function = Callable[[Array], Array]
Continuous = Literal["exponential", "triangular", "cauchy"]


def normal_density(z: Array) -> Array:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


class Generator:
    """A law whose every row is made from `width` uniform numbers."""

    classes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return 1

    @property
    def spread(self) -> float:
        return 1.0

    @property
    def expectation(self) -> Array:
        """The mean of each coordinate; NaN if there is none."""
        raise NotImplementedError

    def transform(self, uniforms: Array) -> Array:
        """(..., width) → (..., N)"""
        raise NotImplementedError

    def cdf(self, x: Array) -> Array:
        """The distribution function that each coordinate is meant to have."""
        raise NotImplementedError

    def distance(self, x: Array) -> Array:
        """Kolmogorov's distance of rows (..., n, N) from `cdf`; the greatest over the coordinates."""
        count = x.shape[-2]
        excess = self.cdf(np.sort(x, axis=-2)) - np.arange(count)[:, None] / count
        return np.maximum(excess, 1 / count - excess).max(axis=(-2, -1))

    def uniforms(self, random: RandomState, count: int) -> Array:
        return random.random_sample((count, self.width))

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        return rounded(self.transform(self.uniforms(random, count)), self.spread), np.full(count, UNKNOWN)


@dataclass(frozen=True, eq=False)
class Discrete(Generator):
    """The values 1, 2, …, by cumulative sums."""

    probabilities: Array

    @cached_property
    def sums(self) -> Array:
        """From 0 to 1."""
        return np.concatenate([[0], self.probabilities.cumsum()[:-1], [1]])

    @property
    def expectation(self) -> Array:
        return np.array([self.probabilities @ np.arange(1, len(self.sums))])

    def transform(self, uniforms: Array) -> Array:
        return np.searchsorted(self.sums, uniforms, side="right").astype(float)

    def distance(self, x: Array) -> Array:
        return np.abs((x <= np.arange(len(self.sums))).mean(axis=-2) - self.sums).max(axis=-1)


@dataclass(frozen=True, eq=False)
class Inverse(Generator):
    """A continuous law, by its inverse distribution function."""

    quantile: Function
    distribution: Function
    density: Function
    span: tuple[float, float]
    """Where most of it lies."""
    mean: float
    formulas: tuple[str, str]
    """F(x) and F⁻¹(u), as they are written."""

    @property
    def expectation(self) -> Array:
        return np.array([self.mean])

    def transform(self, uniforms: Array) -> Array:
        return self.quantile(uniforms)

    def cdf(self, x: Array) -> Array:
        return self.distribution(x)


INVERSES: Mapping[Continuous, Inverse] = {
    "exponential": Inverse(
        lambda u: -np.log1p(-u),
        lambda x: -np.expm1(-x),
        lambda x: np.exp(-x),
        (0, 5),
        1,
        ("1 − exp(−x)", "−ln(1 − u)"),
    ),
    "triangular": Inverse(np.sqrt, np.square, lambda x: 2 * x, (0, 1), 2 / 3, ("x²", "√u")),
    "cauchy": Inverse(
        lambda u: np.tan(np.pi * (u - 0.5)),
        lambda x: 0.5 + np.arctan(x) / np.pi,
        lambda x: 1 / (np.pi * (1 + x * x)),
        (-6, 6),
        math.nan,
        ("½ + atan(x)/π", "tan π(u − ½)"),
    ),
}


@dataclass(frozen=True, eq=False)
class UniformSum(Generator):
    """A nearly normal law: the standardised sum of `terms` uniform numbers."""

    terms: int

    @property
    def width(self) -> int:
        return self.terms

    @property
    def expectation(self) -> Array:
        return np.zeros(1)

    def transform(self, uniforms: Array) -> Array:
        return (uniforms.sum(axis=-1, keepdims=True) - self.terms / 2) * math.sqrt(12 / self.terms)

    def cdf(self, x: Array) -> Array:
        return normal_cdf(x)


@dataclass(frozen=True, eq=False)
class NormalVector(Generator):
    """Bξ + a, with B Bᵀ = A."""

    mean: Array
    covariance: Array
    coordinate: UniformSum

    @cached_property
    def factor(self) -> Array:
        return np.linalg.cholesky(self.covariance)

    @property
    def width(self) -> int:
        return len(self.mean) * self.coordinate.width

    @property
    def spread(self) -> float:
        return float(self.factor.diagonal().min())

    @property
    def expectation(self) -> Array:
        return self.mean

    def standard(self, uniforms: Array) -> Array:
        """ξ"""
        return self.coordinate.transform(uniforms.reshape(*uniforms.shape[:-1], len(self.mean), -1))[..., 0]

    def transform(self, uniforms: Array) -> Array:
        return self.standard(uniforms) @ self.factor.T + self.mean

    def cdf(self, x: Array) -> Array:
        return normal_cdf((x - self.mean) / np.sqrt(self.covariance.diagonal()))


@dataclass(frozen=True, eq=False)
class Tail(Generator):
    """The points ξ from which ∫f is found, where f is the standard normal density beyond a threshold.

    They are standard normal themselves or, given a `rate`, exponential from the threshold on.
    """

    threshold: float
    rate: float | None = None

    @property
    def width(self) -> int:
        return 1 if self.rate else 2

    def transform(self, uniforms: Array) -> Array:
        exponential = -np.log1p(-uniforms[..., :1])
        if self.rate:
            return self.threshold + exponential / self.rate
        # Box and Muller's formula is exact in the tails, where a sum of uniform numbers is not.
        return np.sqrt(2 * exponential) * np.cos(2 * np.pi * uniforms[..., 1:])

    def integrand(self, x: Array) -> Array:
        return normal_density(x) * (x >= self.threshold)

    def density(self, x: Array) -> Array:
        if not self.rate:
            return normal_density(x)
        return self.rate * np.exp(-self.rate * np.abs(x - self.threshold)) * (x >= self.threshold)

    def terms(self, x: Array) -> Array:
        """f(ξ)/p(ξ)"""
        return self.integrand(x) / self.density(x)

    @cached_property
    def integral(self) -> float:
        return math.erfc(self.threshold / math.sqrt(2)) / 2

    @cached_property
    def variance(self) -> float:
        """Of one term: ∫f²/p − (∫f)²."""
        square = self.integral
        if rate := self.rate:
            square = math.exp(rate * (rate / 4 - self.threshold)) * math.erfc(self.threshold - rate / 2)
            square /= 4 * rate * math.sqrt(math.pi)
        return square - self.integral**2
