"""Exact or nearly exact error probabilities under a normal mixture."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import NormalDist

import numpy as np

from labworks.engine.algorithms.normal import posteriors
from labworks.engine.arrays import Array, blocks
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import stream

_LATTICE_SIZE, _LATTICE_STEP = 10946, 6765  # consecutive Fibonacci numbers
_MONTE_CARLO_POINTS = 20_000


def normal_cdf(z: Array) -> Array:
    return 0.5 * np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2))


@lru_cache(maxsize=4)
def _standard_nodes(dimension: int, count: int) -> Array:
    """Equally weighted points of N(0, I): quantiles in 1-D, a lattice in 2-D, and random ones beyond."""
    if dimension > 2:
        return stream(0, "nodes").standard_normal((count, dimension))
    levels = (np.arange(_LATTICE_SIZE) + 0.5) / _LATTICE_SIZE
    if dimension == 1:
        return np.array([[NormalDist().inv_cdf(level)] for level in levels])
    angles = 2 * np.pi * (np.arange(_LATTICE_SIZE) * _LATTICE_STEP % _LATTICE_SIZE) / _LATTICE_SIZE
    return np.sqrt(-2 * np.log(levels))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


@dataclass(frozen=True, eq=False)
class Risk:
    """Integrals over a mixture, as weighted sums over fixed nodes.

    A rule's error is found as the Bayes risk plus the posterior probability that the rule gives away. That
    integrand is never negative and vanishes on the Bayes surface, so few nodes give a small excess accurately.
    """

    law: Mixture

    @cached_property
    def nodes(self) -> Array:
        count, dimension = self.law.means.shape
        standard = _standard_nodes(dimension, max(_MONTE_CARLO_POINTS // count, 2000))
        return (self.law.means[:, None] + standard @ self.law.factors.mT).reshape(-1, dimension)

    @cached_property
    def weights(self) -> Array:
        each = len(self.nodes) // len(self.law.priors)
        return np.repeat(self.law.priors / each, each)

    @cached_property
    def posteriors(self) -> Array:
        parts = blocks(len(self.nodes), self.law.means.size // 4)
        return np.hstack([posteriors(self.law.normals.scores(self.nodes[rows])) for rows in parts])

    @cached_property
    def _regret(self) -> Array:
        return self.weights * (self.posteriors.max(axis=0) - self.posteriors)

    @property
    def is_sampled(self) -> bool:
        """Whether the integrals are Monte Carlo estimates."""
        return self.law.means.shape[1] > 2

    @property
    def _is_linear(self) -> bool:
        return len(self.law.priors) == 2 and np.array_equal(*self.law.covariances)

    @cached_property
    def bayes(self) -> float:
        if self._is_linear:
            return float(self.of_hyperplane(*self.law.normals.hyperplane()))
        return float(self.weights @ (1 - self.posteriors.max(axis=0)))

    @cached_property
    def bayes_standard_error(self) -> float | None:
        sampled = self.is_sampled and not self._is_linear
        return float(self.standard_error(self.posteriors.argmax(axis=0))) if sampled else None

    def of_answers(self, answers: Array) -> Array:
        """The error of rules that give `answers` (..., nodes) at the nodes."""
        return self.bayes + self._regret[answers, np.arange(len(self.nodes))].sum(axis=-1)

    def standard_error(self, answers: Array) -> Array:
        losses = self.weights * (1 - self.posteriors[answers, np.arange(len(self.nodes))])
        return losses.std(axis=-1) * math.sqrt(len(self.nodes))

    def of_hyperplane(self, normal: Array, offset: Array) -> Array:
        """The error of "first class where (x, normal) + offset ≥ 0", in closed form."""
        centres = normal @ self.law.means.T + np.asarray(offset)[..., None]
        deviations = np.linalg.norm(np.einsum("...i,kij->...kj", normal, self.law.factors), axis=-1)
        z = np.divide(centres, deviations, out=np.where(centres >= 0, np.inf, -np.inf), where=deviations > 0)
        return normal_cdf(z * [-1, 1]) @ self.law.priors


@lru_cache(maxsize=4)
def risk_under(law: Mixture) -> Risk:
    return Risk(law)
