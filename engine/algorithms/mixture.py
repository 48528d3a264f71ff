"""Estimating a mixture of normal laws: a row at a time, by two rules, or from all the rows at once by EM."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms import moments
from labworks.engine.algorithms.normal import FLOOR, Normals, log_of, posteriors
from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.arrays import Array, blocks, either, identity

LEAST_WEIGHT = 1e-3
"""The book's rule divides by the weights, so they are projected back to this and not to zero."""
_UNRATED = -1e300
_LEAST_SIZE = 1e-100


class Estimate(NamedTuple):
    priors: Array
    """(..., M)"""
    means: Array
    """(..., M, N)"""
    covariances: Array
    """(..., M, N, N)"""
    units: Array
    """Each feature's variance within the starting groups (..., N), against which a covariance counts as singular."""
    steps: Array
    projections: Array
    """How often the book's weights have had to be projected back."""
    likelihood: Array
    """EM's last log-likelihood per row, found before it moved."""
    gain: Array
    """By how much that exceeded the one before."""

    @property
    def regular_covariances(self) -> Array:
        """Raising the diagonals a little keeps the densities finite when a component collapses."""
        own = self.covariances.diagonal(0, -2, -1)
        ridge = FLOOR * self.units[..., None, :] + FLOOR**2 * own
        return self.covariances + ridge[..., None] * identity(own.shape[-1])

    def normals(self) -> Normals:
        return Normals.from_factors(self.priors, self.means, np.linalg.cholesky(self.regular_covariances))

    @property
    def collapsed(self) -> Array:
        return Normals.from_estimates(self.priors, self.means, self.covariances, self.units).floored


class Claim(NamedTuple):
    """What one row did."""

    x: Array
    shares: Array
    """Its memberships r (..., M)."""
    gamma: float
    priors: Array
    """The weights as the formula gave them, before any projection."""


def start(centres: Array, x: Array, units: Scaling) -> Estimate:
    """Equal weights, and for all one covariance: that of the rows within the groups around the centres."""
    *runs, count, dimension = centres.shape
    labels = kmeans.assign(units.apply(centres), units.apply(x))
    groups = moments.absorb(moments.start(tuple(runs), count, dimension), x, labels)
    pooled = np.repeat(groups.scatters.sum(axis=-3, keepdims=True) / x.shape[-2], count, axis=-3)
    priors, zero, unrated = np.full((*runs, count), 1 / count), np.zeros(runs, int), np.full(runs, _UNRATED)
    return Estimate(priors, centres, pooled, moments.feature_variances(groups), zero, zero, unrated, -unrated)


def memberships(state: Estimate, x: Array) -> Array:
    """r (..., M) for a row (..., N). For one row, solving is quicker than preparing `normals`."""
    covariances, d = state.regular_covariances, x[..., None, :] - state.means
    squares = np.vecdot(d, np.linalg.solve(covariances, d[..., None])[..., 0])
    scores = log_of(state.priors) - (squares + np.linalg.slogdet(covariances)[1]) / 2
    return posteriors(scores[..., None])[..., 0]


def _meet(state: Estimate, x: Array) -> tuple[Array, Array]:
    """d = x − a, and ddᵀ."""
    d = x[..., None, :] - state.means
    return d, d[..., :, None] * d[..., None, :]


def stepwise(state: Estimate, x: Array, shares: Array, gamma: float) -> tuple[Estimate, Claim]:
    """p ← p + γ(r − p);  w = γr/p;  A ← (1 − w)(A + w ddᵀ);  a ← a + w d"""
    d, outer = _meet(state, x)
    priors = (1 - gamma) * state.priors + gamma * shares
    w = np.divide(gamma * shares, priors, out=np.zeros_like(priors), where=priors > 0)[..., None]
    covariances = (1 - w[..., None]) * (state.covariances + w[..., None] * outer)
    state = state._replace(priors=priors, means=state.means + w * d, covariances=covariances, steps=state.steps + 1)
    return state, Claim(x, shares, gamma, priors)


def book(state: Estimate, x: Array, shares: Array, gamma: float) -> tuple[Estimate, Claim]:
    """a ← a + γr d;  A ← A + γr (ddᵀ − A);  p ← p + γ(N − N_M)/p(x), the last weight taking the rest."""
    d, outer = _meet(state, x)
    w = gamma * shares[..., None]
    ratios = shares / state.priors  # N_i/p(x)
    raw = state.priors + gamma * (ratios - ratios[..., -1:])
    raw[..., -1] = 1 - raw[..., :-1].sum(axis=-1)
    return state._replace(
        priors=onto_simplex(raw) if raw.min() < LEAST_WEIGHT else raw,
        means=state.means + w * d,
        covariances=state.covariances + w[..., None] * (outer - state.covariances),
        steps=state.steps + 1,
        projections=state.projections + (raw.min(axis=-1) < LEAST_WEIGHT),
    ), Claim(x, shares, gamma, raw)


def onto_simplex(weights: Array) -> Array:
    """For weights (..., M) that add up to 1, the nearest that do so with none under `LEAST_WEIGHT`."""
    count = weights.shape[-1]
    spare = weights - LEAST_WEIGHT
    excesses = -np.sort(-spare).cumsum(axis=-1) - (1 - count * LEAST_WEIGHT)
    level = (excesses / np.arange(1, count + 1)).max(axis=-1, keepdims=True)
    return np.where(spare.min(axis=-1, keepdims=True) < 0, np.maximum(spare - level, 0) + LEAST_WEIGHT, weights)


def _expect(normals: Normals, d: Array) -> tuple[Array, Array]:
    """From the rows' offsets (..., M, N, n): their memberships, and the sum of their log-densities."""
    whitened = (normals.whitening * np.sqrt(0.5)) @ d
    scores = np.einsum("...in,...in->...n", whitened, whitened)
    np.subtract(normals.log_heights[..., None], scores, out=scores)
    greatest = scores.max(axis=-2, keepdims=True)
    scores -= greatest
    shares = np.exp(scores, out=scores)
    totals = shares.sum(axis=-2, keepdims=True)
    shares /= totals
    return shares, (greatest + np.log(totals)).sum(axis=(-2, -1))


def _offsets(state: Estimate, x: Array) -> Iterator[Array]:
    """x − a for each component (..., M, N, b), a block of rows at a time."""
    for rows in blocks(x.shape[-2], state.means.size):
        yield np.ascontiguousarray(x[..., None, rows, :].mT) - state.means[..., None]


def log_likelihood(state: Estimate, x: Array) -> Array:
    """Per row."""
    normals = state.normals()
    return np.sum([_expect(normals, d)[1] for d in _offsets(state, x)], axis=0) / x.shape[-2]


def em_step(state: Estimate, x: Array) -> Estimate:
    """Share every row among the components, then give each the weight, mean and covariance of its share.

    The sums are of d = x − a, so a far origin costs no digits. A component with no share stays where it is.
    """
    normals = state.normals()
    sizes, pulls, scatters, total = map(np.zeros_like, (state.priors, state.means, state.covariances, state.gain))
    for d in _offsets(state, x):
        shares, log_density = _expect(normals, d)
        weighted = d * shares[..., None, :]
        sizes += shares.sum(axis=-1)
        pulls += weighted.sum(axis=-1)
        scatters += weighted @ d.mT
        total += log_density
    is_alive = sizes > _LEAST_SIZE
    divisors = np.where(is_alive, sizes, 1)[..., None]
    shifts = pulls / divisors
    covariances = scatters / divisors[..., None] - shifts[..., :, None] * shifts[..., None, :]
    likelihood = total / x.shape[-2]
    return state._replace(
        priors=sizes / x.shape[-2],
        means=state.means + shifts,
        covariances=np.where(is_alive[..., None, None], _mended(covariances, shifts), state.covariances),
        steps=state.steps + 1,
        likelihood=likelihood,
        gain=likelihood - state.likelihood,
    )


def _mended(covariances: Array, shifts: Array) -> Array:
    """Made symmetric, and raised by what rounding may have taken when a long shift's square was subtracted."""
    return (covariances + covariances.mT) / 2 + (FLOOR * shifts[..., None]) ** 2 * identity(shifts.shape[-1])


def em(state: Estimate, x: Array, tolerance: float, most_steps: int) -> Estimate:
    """Repeat `em_step` until the gain is under the tolerance; each run of a stack stops by itself."""
    for _ in range(most_steps):
        if (settled := np.abs(state.gain) < tolerance).all():
            break
        state = either(settled, state, em_step(state, x))
    return state
