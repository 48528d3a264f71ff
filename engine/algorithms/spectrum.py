"""A sample's principal components, and what any other axes would keep of it."""

from typing import NamedTuple, Self

import numpy as np

from labworks.engine.algorithms.principal_axes import entropy, mean_and_covariance, principal_axes
from labworks.engine.arrays import Array


class Spectrum(NamedTuple):
    mean: Array
    spread: Array
    """What each feature is divided by."""
    covariance: Array
    variances: Array
    axes: Array

    @classmethod
    def of(cls, x: Array, standardise: bool) -> Self:
        mean, covariance = mean_and_covariance(x)
        spread = np.ones(len(mean))
        if standardise:
            np.sqrt(covariance.diagonal(), out=spread, where=covariance.diagonal() > 0)
            covariance = covariance / spread / spread[:, None]
        return cls(mean, spread, covariance, *principal_axes(covariance))

    @property
    def entropy(self) -> float | None:
        """Found from the correlations, so that features in very unlike units do not pass for a flat."""
        if not (deviations := np.sqrt(self.covariance.diagonal())).all():
            return None
        found = entropy(np.linalg.eigvalsh(self.covariance / deviations / deviations[:, None]))
        return None if found is None else found + float(np.log(deviations).sum())

    def variance_along(self, axes: Array) -> Array:
        """uᵀAu for unit vectors (..., N)."""
        return np.vecdot(axes @ self.covariance, axes)

    def axis_at(self, degrees: Array | float) -> Array:
        """Unit vectors (..., N), turned from the first feature towards the second."""
        angles = np.radians(degrees)
        return np.stack([np.cos(angles), np.sin(angles)], axis=-1) @ np.eye(2, len(self.mean))

    def reconstruct(self, x: Array, axes: Array) -> Array:
        """Rows (n, N) from their coordinates along orthonormal axes (k, N)."""
        return self.mean + (x - self.mean) / self.spread @ axes.T @ axes * self.spread


class Basis(NamedTuple):
    """The components taken so far."""

    variances: Array
    axes: Array
    own_axis: Array | None = None
    """The unit vector that the student is turning. The next step puts it away."""

    @property
    def size(self) -> int:
        return len(self.axes)
