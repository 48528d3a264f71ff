"""Normal densities and the Bayes rule built from them."""

from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array

FLOOR = 1e-6
"""The least variance allowed in any direction, as a share of the features' own variances."""
LOG_ZERO = -1e300
"""Stands for ln 0, and keeps sums and differences finite."""
_LOG_TWO_PI = np.log(2 * np.pi)


class Normals(NamedTuple):
    """M weighted normal laws, ready to be evaluated."""

    means: Array
    whitening: Array
    """W (..., M, N, N) with WᵀW = A⁻¹."""
    log_heights: Array
    """ln(p N(a; a, A)) for each law (..., M)."""
    floored: Array
    """Whose covariance was singular, and was raised to the floor (..., M)."""

    @classmethod
    def from_factors(cls, priors: Array, means: Array, factors: Array) -> Normals:
        """From the Cholesky factors of covariances known to be positive definite."""
        log_volumes = np.log(np.diagonal(factors, axis1=-2, axis2=-1)).sum(axis=-1)
        heights = _log_heights(priors, log_volumes, means.shape[-1])
        return cls(means, np.linalg.inv(factors), heights, np.zeros(priors.shape, bool))

    @classmethod
    def from_estimates(cls, priors: Array, means: Array, covariances: Array, variances: Array) -> Normals:
        """From covariances that may be singular. `variances` (..., N) are positive and set each feature's floor."""
        units = np.sqrt(variances)[..., None, None, :]
        values, vectors = np.linalg.eigh(covariances / units / units.mT)
        deviations = np.sqrt(np.maximum(values, FLOOR))
        log_volumes = np.log(deviations * units[..., 0, :]).sum(axis=-1)
        heights = _log_heights(priors, log_volumes, means.shape[-1])
        return cls(means, vectors.mT / deviations[..., None] / units, heights, (values[..., 0] < FLOOR) & (priors > 0))

    def scores(self, x: Array) -> Array:
        """ln(p_i N(x; a_i, A_i)) for rows (..., n, N), as (..., M, n)."""
        columns = np.ascontiguousarray(x.mT)[..., None, :, :]
        whitened = self.whitening @ (columns - self.means[..., None])
        return self.log_heights[..., None] - 0.5 * np.einsum("...in,...in->...n", whitened, whitened)

    def hyperplane(self) -> tuple[Array, Array]:
        """For two laws with one covariance, the u and γ of their surface (x, u) + γ = 0."""
        whitening, first, second = self.whitening[..., 0, :, :], self.means[..., 0, :], self.means[..., 1, :]
        normal = (whitening.mT @ whitening @ (first - second)[..., None])[..., 0]
        return normal, self.log_heights[..., 0] - self.log_heights[..., 1] - np.vecdot(normal, first + second) / 2


def log_of(probabilities: Array) -> Array:
    return np.log(probabilities, out=np.full(probabilities.shape, LOG_ZERO), where=probabilities > 0)


def _log_heights(priors: Array, log_volumes: Array, dimension: int) -> Array:
    return log_of(priors) - log_volumes - dimension / 2 * _LOG_TWO_PI


def posteriors(scores: Array) -> Array:
    """Logarithmic scores (..., M, n) as probabilities."""
    weights = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return weights / weights.sum(axis=-2, keepdims=True)
