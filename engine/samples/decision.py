"""The Bayes rule of a known normal mixture under given losses, its risk, and the risks of straight rivals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labworks.engine.algorithms.normal import Normals, posteriors
from labworks.engine.algorithms.quadric import Quadric, positive_share, roots
from labworks.engine.arrays import Array, least, one_hot
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.risk import normal_cdf, risk_under

_TINY = 1e-300
_DIAMETERS = 4096
_ANGLES_TRIED, _ZOOMS = 48, 4


def unit_vectors(angles: Array | float) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _radial_cdf(r: Array) -> Array:
    """The distribution of a standard normal point of the plane along the diameter that it lies on."""
    return 0.5 - 0.5 * np.sign(r) * np.expm1(-r * r / 2)


def _standard_share(surface: Quadric) -> float:
    """P(g(z) ≥ 0) for z ~ N(0, I): in closed form along one line, or else along each diameter of the plane."""
    if not surface.square.any():
        slope = np.linalg.norm(surface.linear[None], axis=1)
        return positive_share(np.zeros(1), slope, surface.constant, normal_cdf).item()
    if len(surface.linear) == 1:
        return positive_share(*surface.along(np.ones((1, 1))), normal_cdf).item()
    diameters = unit_vectors((np.arange(_DIAMETERS) + 0.5) * np.pi / _DIAMETERS)
    return float(positive_share(*surface.along(diameters), _radial_cdf).mean())


@dataclass(frozen=True, eq=False)
class Decision:
    law: Mixture
    losses: Array
    """C (M, M): what it costs to call an object of class k by the name i. No row has less than its diagonal."""

    @cached_property
    def _regrets(self) -> Array:
        return self.losses - self.losses.diagonal()[:, None]

    def posteriors(self, x: Array) -> Array:
        return posteriors(self.law.normals.scores(x))

    def scores(self, x: Array) -> Array:
        """(..., M, n), greatest for the answer of least expected loss. Logarithms keep the surface smooth on a grid."""
        return -np.log(np.maximum(self._regrets.T @ self.posteriors(x), _TINY))

    def decide(self, x: Array) -> Array:
        return least(-self.scores(x))

    @property
    def is_sampled(self) -> bool:
        """Whether the risk is a Monte Carlo estimate."""
        return risk_under(self.law).is_sampled and not self._is_exact

    @property
    def _is_exact(self) -> bool:
        count, dimension = self.law.means.shape
        return count == 2 and (dimension <= 2 or np.array_equal(*self.law.covariances))

    @cached_property
    def joint(self) -> Array:
        """The probability (M, M) that an object is of class k and gets the answer i."""
        if self._is_exact:
            first = np.array([_standard_share(self.surface_seen_from(index)) for index in range(2)])
            return self.law.priors[:, None] * np.column_stack([first, 1 - first])
        nodes = risk_under(self.law)
        answers = least(self._regrets.T @ nodes.posteriors)
        return (nodes.posteriors * nodes.weights) @ one_hot(answers, len(self.losses)).T

    @property
    def risk(self) -> float:
        return float((self.losses * self.joint).sum())

    @cached_property
    def standard_error(self) -> float:
        nodes = risk_under(self.law)
        terms = nodes.weights * (self.losses.T @ nodes.posteriors).min(axis=0)
        return float(terms.std() * np.sqrt(len(terms)))

    # For two classes

    @cached_property
    def _stakes(self) -> Array:
        """Each class's prior times what a mistake on it adds to the loss. The rule compares stake × density."""
        return np.maximum(self.law.priors * self._regrets.sum(axis=1), _TINY)

    def surface(self, origin: Array, basis: Array) -> Quadric:
        """g at x = origin + basis z. The rule answers the first class where g ≥ 0."""
        return Quadric.between(Normals.from_factors(self._stakes, self.law.means, self.law.factors), origin, basis)

    def surface_seen_from(self, index: int) -> Quadric:
        """g in the coordinates in which one class is N(0, I)."""
        return self.surface(self.law.means[index], self.law.factors[index])

    def line_risks(self, normals: Array, offsets: Array) -> Array:
        """The risks (2, ...) of cutting at (x, normal) = offset, with the first class above the cut or below it."""
        centres, deviations = self._projected(normals)
        above = normal_cdf((centres - offsets[..., None]) / deviations)
        first, second = self.law.priors * self.losses.T
        return np.stack([above @ first + (1 - above) @ second, above @ second + (1 - above) @ first])

    @cached_property
    def best_line_risk(self) -> float:
        """The least risk of a line in the plane, or of a threshold on the axis."""
        if self.law.means.shape[1] == 1:
            return float(self._best_cuts(np.ones((1, 1)))[0])
        whitening = np.linalg.inv(np.linalg.cholesky(self.law.covariances.mean(axis=0)))
        best, reach = 0.0, np.pi / 2
        for _zoom in range(_ZOOMS):
            angles = best + np.linspace(-reach, reach, _ANGLES_TRIED + 1)
            risks = self._best_cuts(unit_vectors(angles) @ whitening)
            best, reach = angles[risks.argmin()], 2 * reach / _ANGLES_TRIED
        return float(risks.min())

    def _best_cuts(self, normals: Array) -> Array:
        """For each direction (k, N), the least risk: at a crossing of the projected densities, or with no cut."""
        centres, deviations = self._projected(normals)
        gap, ratio = (centres[:, 1] - centres[:, 0]) / deviations[:, 1], deviations[:, 0] / deviations[:, 1]
        lead = np.subtract(*np.log(self._stakes)) - np.log(ratio)
        crossings = np.nan_to_num(roots(ratio**2 - 1, -2 * gap * ratio, gap**2 + 2 * lead)).clip(-1e15, 1e15)
        risks = self.line_risks(normals, centres[:, 0] + deviations[:, 0] * crossings)
        return np.minimum(risks.min(axis=(0, 1)), (self.law.priors @ self.losses).min())

    def _projected(self, normals: Array) -> tuple[Array, Array]:
        """Each class's mean and deviation (..., M) along the normals."""
        spans = np.einsum("...i,kij->...kj", normals, self.law.factors)
        return normals @ self.law.means.T, np.linalg.norm(spans, axis=-1)
