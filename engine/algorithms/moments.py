"""Running maximum-likelihood estimates of each class's prior, mean and covariance."""

from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.algorithms.normal import FLOOR, Normals
from labworks.engine.arrays import Array, identity, one_hot, pick_rows

Form = Literal["full", "pooled", "diagonal", "pooled-diagonal", "identity"]


class Moments(NamedTuple):
    counts: Array
    """(..., M)"""
    means: Array
    """(..., M, N)"""
    scatters: Array
    """Σ (x − a)(x − a)ᵀ over each class's rows (..., M, N, N)."""

    @property
    def priors(self) -> Array:
        return self.counts / np.maximum(self.counts.sum(axis=-1, keepdims=True), 1)


def start(runs: tuple[int, ...], classes: int, dimension: int) -> Moments:
    shape = (*runs, classes)
    return Moments(np.zeros(shape, int), np.zeros((*shape, dimension)), np.zeros((*shape, dimension, dimension)))


def absorb(state: Moments, x: Array, y: Array) -> Moments:
    """Take in rows (..., b, N). With d = x − a and n the class's new count:

        a ← a + Σd/n,    S ← S + Σddᵀ − (Σd)(Σd)ᵀ/n

    A new class starts from its first row, so a far origin costs no digits and a constant feature stays exact.
    """
    members = one_hot(y, state.counts.shape[-1])
    arrivals = members.sum(axis=-1)
    means = state.means
    if np.count_nonzero(state.counts) < state.counts.size:
        is_new = (state.counts == 0) & (arrivals > 0)
        means = np.where(is_new[..., None], pick_rows(x, members.argmax(axis=-1)), means)
    deviations = x - pick_rows(means, y)
    by_class = members.astype(float)[..., None, :] * np.ascontiguousarray(deviations.mT)[..., None, :, :]
    counts, sums = state.counts + arrivals, by_class.sum(axis=-1)
    shifts = sums / np.maximum(counts, 1)[..., None]
    gain = by_class @ deviations[..., None, :, :] - sums[..., :, None] * shifts[..., None, :]
    return Moments(counts, means + shifts, state.scatters + gain)


def covariances(state: Moments, form: Form = "full") -> Array:
    """Each class's covariance in the given form. Pooling is the plain mean over the classes that have rows."""
    matrices = state.scatters / np.maximum(state.counts, 1)[..., None, None]
    if form == "full":
        return matrices
    unit = identity(matrices.shape[-1])
    if form == "identity":
        return np.broadcast_to(unit, matrices.shape)
    if form.startswith("pooled"):
        present = np.maximum(np.count_nonzero(state.counts, axis=-1), 1)[..., None, None, None]
        matrices = np.broadcast_to(matrices.sum(axis=-3, keepdims=True) / present, matrices.shape)
    return matrices * unit if form.endswith("diagonal") else matrices


def variances(state: Moments) -> Array:
    """Each feature's variance in each class (..., M, N)."""
    return np.diagonal(state.scatters, axis1=-2, axis2=-1) / np.maximum(state.counts, 1)[..., None]


def feature_variances(state: Moments) -> Array:
    """A positive scale for each feature: its variance within the classes, or failing that between them."""
    total = np.maximum(state.counts.sum(axis=-1, keepdims=True), 1)
    within = state.scatters.diagonal(axis1=-2, axis2=-1).sum(axis=-2) / total
    if within.all():
        return within
    offsets = state.means - pick_rows(state.means, state.counts.argmax(axis=-1)[..., None])
    between = (state.priors[..., None] * offsets**2).sum(axis=-2)
    found = np.where(within > 0, within, between)
    greatest = found.max(axis=-1, keepdims=True)
    return np.where(found > 0, found, np.where(greatest > 0, greatest, 1.0))


def _scales(state: Moments, form: Form) -> Array:
    return np.ones_like(state.means[..., 0, :]) if form == "identity" else feature_variances(state)


def rule(state: Moments, x: Array, y: Array, form: Form = "full") -> Normals:
    """The Bayes rule with the estimates in place of the truth, given the rows that they were made from."""
    matrices, scales = covariances(state, form), _scales(state, form)
    if (own := matrices.diagonal(axis1=-2, axis2=-1)).all():
        return Normals.from_estimates(state.priors, state.means, matrices, scales)
    lent = np.where(own == 0, _lent_variances(state, x, y), 0)
    raised = matrices + lent[..., None] * identity(x.shape[-1])
    normals = Normals.from_estimates(state.priors, state.means, raised, scales)
    return normals._replace(floored=normals.floored | (lent.any(axis=-1) & (state.counts > 0)))


def _lent_variances(state: Moments, x: Array, y: Array) -> Array:
    """For features constant within a class (..., M, N): q²σ², where the classes in which the feature varies have
    the variance σ², and the share q of their rows has that very value.

    The value then speaks for the class by odds of about 1/q. At the bare floor, a flag that is 0 in nearly every row
    would give them all to the one class that has no 1.
    """
    scatters = state.scatters.diagonal(axis1=-2, axis2=-1)
    varies = pick_rows(scatters > 0, y)
    rows = np.maximum(varies.sum(axis=-2, keepdims=True), 1)
    sharing = [((x == mean[..., None, :]) & varies).sum(axis=-2) for mean in np.moveaxis(state.means, -2, 0)]
    return (np.stack(sharing, axis=-2) / rows) ** 2 * scatters.sum(axis=-2, keepdims=True) / rows


def condition(state: Moments, form: Form = "full") -> Array:
    """The greatest λmax/λmin among the covariances, at the floor if singular, each feature in its own spread."""
    units = np.sqrt(_scales(state, form))[..., None, None, :]
    values = np.maximum(np.linalg.eigvalsh(covariances(state, form) / units / units.mT), FLOOR)
    is_singular = (values[..., 0] == FLOOR) & (state.counts > 0)  # a class of one row has no λmax to speak of either
    return (np.maximum(values[..., -1], is_singular) / values[..., 0]).max(axis=-1)
