"""Grouping features, each a centred unit vector in the space of rows. Only their correlations R are needed."""

from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.principal_axes import mean_and_covariance
from labworks.engine.arrays import Array, one_hot

UNPLACED = -1
_DIGITS = 10
"""Correlations are compared to this many digits, so that rounding does not break ties."""


class Features(NamedTuple):
    """The features that vary. A constant one has no direction, and is in no group."""

    mean: Array
    columns: Array
    deviations: Array
    correlations: Array


def features_of(x: Array) -> Features:
    spans = np.ptp(x, axis=0)
    columns, units = np.flatnonzero(spans), np.where(spans > 0, spans, 1)
    mean, covariance = mean_and_covariance((x - x[0]) / units)
    deviations = np.sqrt(covariance.diagonal()[columns])
    correlations = covariance[np.ix_(columns, columns)] / deviations / deviations[:, None]
    return Features(x[0] + mean * units, columns, deviations * units[columns], correlations)


class Grouping(NamedTuple):
    groups: Array
    """Each feature's group (N,), or `UNPLACED`."""
    signs: Array
    """±1 for each feature: whether it points along its centre or against it."""
    weights: Array
    """Each centre as a sum of the features (k, N)."""


def _likeness(correlations: Array) -> Array:
    return np.abs(correlations).round(_DIGITS)


def start(correlations: Array, count: int) -> Grouping:
    """The least correlated pair found two groups; each further founder is the feature least like any before it."""
    size = len(correlations)
    likeness = _likeness(correlations) + 2 * np.eye(size)
    founders = list(divmod(int(likeness.argmin()), size))[:count]
    while len(founders) < count:
        founders.append(int(likeness[founders].max(axis=0).argmin()))
    groups = np.full(size, UNPLACED)
    groups[founders] = np.arange(count)
    return Grouping(groups, np.ones(size, int), np.eye(size)[founders])


def to_centres(correlations: Array, state: Grouping) -> Array:
    """Each centre's correlation with each feature (k, N)."""
    return state.weights @ correlations


def nearest(correlations: Array, state: Grouping) -> tuple[Array, Array]:
    """For each feature, the centre that it is most like, and the sign of their correlation."""
    table = to_centres(correlations, state).round(_DIGITS)
    groups = np.abs(table).argmax(axis=0)
    return groups, np.where(table[groups, np.arange(len(groups))] < 0, -1, 1)


def assign(state: Grouping, features: Array, chosen_groups: Array, chosen_signs: Array) -> Grouping:
    """Each of these features takes its chosen group and sign, unless it is the last of its group."""
    groups, signs = state.groups.copy(), state.signs.copy()
    for feature in features:
        if groups[feature] == UNPLACED or np.count_nonzero(groups == groups[feature]) > 1:
            groups[feature], signs[feature] = chosen_groups[feature], chosen_signs[feature]
    return state._replace(groups=groups, signs=signs)


def move(correlations: Array, state: Grouping) -> Grouping:
    """Each centre becomes the normalised sum of its members, signs aligned."""
    sums = one_hot(state.groups, len(state.weights)) * state.signs
    return state._replace(weights=sums / np.sqrt(np.vecdot(sums @ correlations, sums))[:, None])


def loss(correlations: Array, state: Grouping) -> float:
    """The mean of 1 − |correlation with the centre|. A feature not placed yet counts as 1."""
    own = one_hot(state.groups, len(state.weights)) * _likeness(to_centres(correlations, state))
    return float(1 - own.sum() / len(correlations))
