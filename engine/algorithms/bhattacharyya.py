"""Bhattacharyya's distance between two normal laws, and the ascent to the projection that keeps most of it."""

from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.normal import Normals
from labworks.engine.arrays import Array

TOLERANCE = 1e-9
"""The ascent ends when a step adds less than this share of B."""
_LONGEST_MOVE = 0.15
_FLAT = 1e-100
_HALVINGS = 30
_RIDGE = 1e-13
"""Added to the whitened variances, so that rounding cannot make one negative."""


class Pair(NamedTuple):
    """Two normal laws."""

    delta: Array
    """Δ = a₁ − a₂"""
    covariances: Array
    """A₁ and A₂ (2, N, N), positive definite."""

    @property
    def mean_covariance(self) -> Array:
        return (self.covariances[0] + self.covariances[1]) / 2

    def through(self, rows: Array) -> Pair:
        """The laws of Tx."""
        return Pair(rows @ self.delta, rows @ self.covariances @ rows.T)


class Problem(NamedTuple):
    """Two classes in the whitened coordinates W(x − a), where a is midway between their means."""

    priors: Array
    origin: Array
    whitening: Array
    unwhitening: Array
    pair: Pair
    floored: Array


class Climb(NamedTuple):
    rows: Array
    """T, with orthonormal rows."""
    distance: float
    slope: Array
    """The direction of the next step."""
    size: float
    """The step size to try first."""
    settled: bool = False


def terms(pair: Pair) -> tuple[float, float]:
    """The parts of B that come from the means and from the covariances."""
    mean = pair.mean_covariance
    volumes = np.linalg.slogdet(mean).logabsdet - np.linalg.slogdet(pair.covariances).logabsdet.mean()
    return float(pair.delta @ np.linalg.solve(mean, pair.delta)) / 8, max(float(volumes) / 2, 0.0)


def distance(pair: Pair) -> float:
    return sum(terms(pair))


def gradient(pair: Pair, rows: Array) -> Array:
    """∇B = ¼(vΔᵀ − vvᵀTA) + S⁻¹TA − ½ Σ (TAᵢTᵀ)⁻¹TAᵢ, with S = TATᵀ and v = S⁻¹TΔ."""
    each = rows @ pair.covariances
    both = (each[0] + each[1]) / 2
    inverse = np.linalg.inv(both @ rows.T)
    v = inverse @ rows @ pair.delta
    return np.outer(v, pair.delta - v @ both) / 4 + inverse @ both - np.linalg.solve(each @ rows.T, each).mean(axis=0)


def whitened(priors: Array, normals: Normals) -> Problem:
    # 2A = FFᵀ for the classes' factors F side by side. QR finds its root without squaring the condition number.
    factors = np.linalg.inv(normals.whitening)
    root = np.linalg.qr(np.hstack(list(factors)).T / np.sqrt(2)).R.T
    sizes = np.abs(root).max(axis=1)
    scaled_root: Array = root / sizes[:, None]
    whitening = np.linalg.inv(scaled_root) / sizes
    white = whitening @ factors
    pair = Pair(whitening @ (normals.means[0] - normals.means[1]), white @ white.mT + _RIDGE * np.eye(len(root)))
    return Problem(priors, normals.means.mean(axis=0), whitening, root, pair, normals.floored)


def canonical_axes(pair: Pair) -> Array:
    """The eigenvectors of A₂⁻¹A₁ as rows, scaled so that A becomes I. Both classes' coordinates are independent."""
    white = np.linalg.inv(np.linalg.cholesky(pair.mean_covariance))
    return np.linalg.eigh(white @ pair.covariances[0] @ white.T).eigenvectors.T @ white


def _exponents(pair: Pair, axes: Array, s: Array) -> Array:
    """Each canonical axis's part (..., N) of μ(s) = −ln ∫p₁ˢp₂¹⁻ˢ. B is μ(½)."""
    first, second = np.vecdot(axes @ pair.covariances, axes)
    s = s[..., None]
    blend = (1 - s) * first + s * second
    volumes = np.log(blend) - (1 - s) * np.log(first) - s * np.log(second)
    return (s * (1 - s) * (axes @ pair.delta) ** 2 / blend + volumes) / 2


def chernoff_bounds(pair: Pair, priors: Array, s: Array) -> Array:
    """The bound p₁ˢp₂¹⁻ˢ exp(−μ(s)) on the Bayes risk, for each s within 0…1."""
    return priors[0] ** s * priors[1] ** (1 - s) * np.exp(-_exponents(pair, canonical_axes(pair), s).sum(axis=-1))


def eigenvector_start(pair: Pair, count: int) -> Array:
    """The canonical axes that add most to B."""
    axes = canonical_axes(pair)
    return axes[np.argsort(-_exponents(pair, axes, np.array(0.5)), kind="stable")[:count]]


def fisher_start(pair: Pair, count: int) -> Array:
    """Fisher's direction A⁻¹Δ, and then the canonical axes along which the variances differ most."""
    rest = eigenvector_start(pair._replace(delta=np.zeros_like(pair.delta)), count - 1)
    return np.vstack([np.linalg.solve(pair.mean_covariance, pair.delta), rest])


def _orthonormal(rows: Array) -> Array:
    """The nearest orthonormal rows. They span the same space, so B stays as it is."""
    left, _values, right = np.linalg.svd(rows, full_matrices=False)
    return left @ right


def begin(pair: Pair, rows: Array, skew: Array | None = None) -> Climb:
    """`skew`, UᵀU, gives the steps that the ascent would make in the coordinates Ux."""
    sizes = np.abs(rows).max(axis=1, keepdims=True)
    rows = _orthonormal(rows / np.where(sizes > 0, sizes, 1))
    return Climb(rows, distance(pair.through(rows)), _slope(pair, rows, skew), 1.0)


def _slope(pair: Pair, rows: Array, skew: Array | None) -> Array:
    return gradient(pair, rows) if skew is None else gradient(pair, rows) @ skew


def ascend(pair: Pair, climb: Climb, skew: Array | None = None) -> tuple[Climb, float]:
    """One step T ← T + γ∇B, and its γ: Barzilai and Borwein's, halved until B rises. Zero if B cannot rise."""
    size = min(climb.size, _LONGEST_MOVE / max(float(np.linalg.norm(climb.slope)), _FLAT))
    for _halving in range(_HALVINGS if len(climb.rows) < len(pair.delta) else 0):
        rows = _orthonormal(climb.rows + size * climb.slope)
        if (reached := distance(pair.through(rows))) > climb.distance:
            slope, move = _slope(pair, rows, skew), rows - climb.rows
            bend = float(np.vdot(move, climb.slope - slope))
            following = float(np.vdot(move, move)) / bend if bend > 0 else 4 * size
            return Climb(rows, reached, slope, following, reached - climb.distance <= TOLERANCE * reached), size
        size /= 2
    return climb._replace(settled=True), 0.0


def summit(pair: Pair, climb: Climb, steps: int, skew: Array | None = None) -> tuple[Climb, int]:
    """Ascend until B settles, or for `steps` steps; and how many were made."""
    made = 0
    while made < steps and not climb.settled:
        climb, made = ascend(pair, climb, skew)[0], made + 1
    return climb, made
