"""Densities that allow for how little is known of their parameters: the Bayes estimates, and their plain rivals."""

import math
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import moments
from labworks.engine.algorithms.moments import Moments
from labworks.engine.algorithms.normal import FLOOR, LOG_ZERO, log_of
from labworks.engine.arrays import Array, one_hot

_log_gamma = np.vectorize(math.lgamma, otypes=[float])


class Students(NamedTuple):
    """M weighted laws of independent features, each of which follows Student's law."""

    means: Array
    widths: Array
    """√(degrees of freedom) × scale (..., M, N)."""
    freedom: Array
    """(..., M)"""
    log_heights: Array
    floored: Array
    """Which classes had a feature with no spread (..., M)."""

    @classmethod
    def from_moments(cls, state: Moments) -> Students:
        """Under a flat prior on mean and deviation: n − 2 degrees of freedom, and scale² = (n + 1)σ̂²/(n − 2).

        That needs n > 2. Until then a class has one degree of freedom, and the variances of all the classes.
        """
        common, own = moments.feature_variances(state)[..., None, :], moments.variances(state)
        is_ready = state.counts > 2
        variances = np.where(is_ready[..., None], np.maximum(own, FLOOR * common), common)
        widths, freedom = np.sqrt((state.counts + 1)[..., None] * variances), np.maximum(state.counts - 2, 1)
        constants = _log_gamma((freedom + 1) / 2) - _log_gamma(freedom / 2) - np.log(np.pi) / 2
        heights = log_of(state.priors) + (constants[..., None] - np.log(widths)).sum(axis=-1)
        return cls(state.means, widths, freedom, heights, is_ready & (own < FLOOR * common).any(axis=-1))

    def scores(self, x: Array) -> Array:
        """ln(prior × density) for rows (..., n, N), as (..., M, n)."""
        z = (np.ascontiguousarray(x.mT)[..., None, :, :] - self.means[..., None]) / self.widths[..., None]
        return self.log_heights[..., None] - (self.freedom[..., None] + 1) / 2 * np.log1p(z * z).sum(axis=-2)


class Levels(NamedTuple):
    """The values that discrete features take."""

    values: tuple[Array, ...]
    """Ascending, for each feature."""

    @property
    def sizes(self) -> Array:
        return np.array([len(values) for values in self.values])

    def codes(self, x: Array) -> Array:
        """Each value's place among its feature's, for rows (..., n, N), as (..., N, n). A strange value has −1."""
        codes = []
        for values, column in zip(self.values, np.moveaxis(x, -1, 0), strict=True):
            place = np.searchsorted(values, column).clip(max=len(values) - 1)
            codes.append(np.where(values[place] == column, place, -1))
        return np.stack(codes, axis=-2)

    def tally(self, x: Array, y: Array, classes: int) -> Array:
        """How many rows of each class have each value of each feature (..., M, N, v)."""
        has_value = one_hot(self.codes(x), int(self.sizes.max()))
        return np.einsum("...mn,...jvn->...mjv", one_hot(y, classes).astype(int), has_value)


class Frequencies(NamedTuple):
    """M weighted laws of independent discrete features."""

    levels: Levels
    priors: Array
    probabilities: Array
    """(..., M, N, v + 1). The last is for a strange value."""

    @classmethod
    def from_tallies(cls, levels: Levels, tallies: Array, added: int) -> Frequencies:
        """(m + added)/(n + added·v): maximum likelihood adds 0, and the Bayes estimate under a flat prior adds 1."""
        counts = tallies[..., 0, :].sum(axis=-1)
        padded = np.concatenate([tallies, np.zeros_like(tallies[..., :1])], axis=-1)
        totals = np.maximum(counts[..., None] + added * levels.sizes, 1)
        return cls(
            levels, counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1), (padded + added) / totals[..., None]
        )

    def scores(self, x: Array) -> Array:
        """ln(prior × probability) for rows (..., n, N), as (..., M, n)."""
        logs, codes = log_of(self.probabilities), self.levels.codes(x)
        codes = np.broadcast_to(codes[..., None, :, :], (*logs.shape[:-1], x.shape[-2]))
        sums = log_of(self.priors)[..., None] + np.take_along_axis(logs, codes, axis=-1).sum(axis=-2)
        # Rounding lets equal products tie, in whatever order their factors come.
        return np.where(sums > LOG_ZERO, np.maximum(sums, -1e100).round(10), LOG_ZERO)
