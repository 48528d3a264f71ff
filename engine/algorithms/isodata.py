"""ISODATA: k-means that may drop, merge and split its groups each time it has settled."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms.assignment import Assignment, Rows
from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.arrays import Array, blocks

_TRAIL = 30


class Move(Enum):
    ASSIGN = auto()
    AVERAGE = auto()
    REVIVE = auto()
    DROP = auto()
    MERGE = auto()
    SPLIT = auto()
    STOP = auto()
    CYCLE = auto()


class Thresholds(NamedTuple):
    drop_below: float
    merge_below: float
    split_above: float
    most_groups: int


class Isodata(NamedTuple):
    trail: Array
    """The latest places of the centres (k, M, N), since their number last changed."""
    groups: Assignment | None = None
    """None until the rows have been assigned to these centres."""
    last: Move | None = None
    iterations: int = 0
    visited: tuple[int, ...] = ()
    """The fingerprints of the partitions that it has settled on."""

    @property
    def centres(self) -> Array:
        return self.trail[-1]

    @property
    def labels(self) -> Array | None:
        return self.groups.labels if self.groups else None

    @property
    def settled(self) -> bool:
        return self.groups is not None and not self.groups.changed


class Event(NamedTuple):
    move: Move
    groups: tuple[int, ...] = ()
    amount: float = 0.0
    """Rows reassigned, or the share, distance or variance that crossed its threshold."""


def start(centres: Array) -> Isodata:
    return Isodata(centres[None])


def step(state: Isodata, rows: Rows, thresholds: Thresholds | None = None) -> tuple[Isodata, Event]:
    """Make the next move. Without thresholds this is plain k-means, which is over once `settled`."""
    trail, groups, last, iterations, visited = state
    if groups is None or last is Move.AVERAGE:
        groups = rows.assign(trail[-1], groups)
        return Isodata(trail, groups, Move.ASSIGN, iterations, visited), Event(Move.ASSIGN, (), groups.changed)
    if thresholds and not groups.changed:
        return _adapt(state, rows.x, groups.labels, thresholds)
    if not groups.has_empty:
        centres = rows.means(groups)
    elif thresholds:  # the empty group will be dropped; until then its centre stays
        means = rows.means(groups._replace(sizes=np.maximum(groups.sizes, 1)))
        centres = np.where(groups.sizes[:, None] > 0, means, trail[-1])
    else:
        return _revive(state, rows.x, int(groups.sizes.argmin()))
    trail = np.concatenate([trail[-_TRAIL:], centres[None]])
    return Isodata(trail, groups, Move.AVERAGE, iterations + 1, visited), Event(Move.AVERAGE)


def iterate(state: Isodata, rows: Rows, most: int) -> Isodata:
    """Assign and average up to `most` times, as `step` would, but stop short of settling or of an empty group."""
    groups, places = state.groups, [state.centres]
    is_due = groups is None or state.last is Move.AVERAGE
    for _ in range(most if is_due else 0):
        following = rows.assign(places[-1], groups)
        if not following.changed or following.has_empty:
            break
        groups = following
        places.append(rows.means(groups))
    if len(places) == 1:
        return state
    trail = np.concatenate([state.trail[:-1], places])[-_TRAIL - 1 :]
    return Isodata(trail, groups, Move.AVERAGE, state.iterations + len(places) - 1, state.visited)


def _revive(state: Isodata, x: Array, empty: int) -> tuple[Isodata, Event]:
    centres = state.centres.copy()
    distances = [kmeans.squared_distances(centres, x[rows]).min(axis=0) for rows in blocks(len(x), len(centres))]
    centres[empty] = x[np.concatenate(distances).argmax()]
    return state._replace(trail=centres[None], groups=None, last=Move.REVIVE), Event(Move.REVIVE, (empty,))


def _adapt(state: Isodata, x: Array, labels: Array, thresholds: Thresholds) -> tuple[Isodata, Event]:
    # The centres will not do for a fingerprint: their last digits depend on the way by which they were reached.
    fingerprint = hash(tuple(sorted(np.bincount(labels, np.sqrt(np.arange(len(x)) + np.pi), len(state.centres)))))
    if fingerprint in state.visited:
        return state._replace(last=Move.CYCLE), Event(Move.CYCLE)
    centres, event = _regroup(state.centres, x, labels, thresholds)
    if event.move is Move.STOP:
        return state._replace(last=Move.STOP), event
    return Isodata(centres[None], None, event.move, state.iterations, (*state.visited, fingerprint)), event


def _regroup(centres: Array, x: Array, labels: Array, thresholds: Thresholds) -> tuple[Array, Event]:
    """The first of drop, merge and split that applies."""
    count, centres = len(centres), centres.copy()
    shares = np.bincount(labels, minlength=count) / len(x)
    smallest = int(shares.argmin())
    if shares[smallest] < thresholds.drop_below or shares[smallest] == 0:
        return np.delete(centres, smallest, axis=0), Event(Move.DROP, (smallest,), shares[smallest])

    gaps = np.sqrt(kmeans.squared_distances(centres, centres)) + np.diag(np.full(count, np.inf))
    first, second = pair = divmod(int(gaps.argmin()), count)
    if gaps[pair] < thresholds.merge_below:
        centres[first] = np.average(centres[[first, second]], axis=0, weights=shares[[first, second]])
        return np.delete(centres, second, axis=0), Event(Move.MERGE, pair, gaps[pair])

    variances, axes = principal_axes(
        np.array([covariance(x[labels == group] - centres[group]) for group in range(count)])
    )
    widest = int(variances[:, 0].argmax())
    variance = variances[widest, 0]
    if variance > thresholds.split_above and count < thresholds.most_groups:
        half = np.sqrt(variance) * axes[widest, 0]
        centres = np.vstack([centres, centres[widest] + half])
        centres[widest] -= half
        return centres, Event(Move.SPLIT, (widest, count), variance)
    return centres, Event(Move.STOP, (widest,), variance)
