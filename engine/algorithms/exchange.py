"""Grouping by moving one row at a time, with sums of distances kept so that a move is cheap to try."""

from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.algorithms.distances import DistanceName, Distances
from labworks.engine.arrays import Array, blocks

Criterion = Literal["weighted", "within", "between", "ratio"]

UNPLACED = -1
_ROUNDING = 1e-11
_LOOKAHEAD = 128
_CANDIDATES = 100


class Partition(NamedTuple):
    labels: Array
    sizes: Array
    sums: Array
    """(n, M): from each row, placed or not, to all the rows of each group."""
    table: Array
    """(M, M): from all the rows of one group to all of another. The diagonal counts each pair twice."""
    moves: int = 0
    quiet: int = 0
    """Rows visited since the last change."""

    @property
    def is_settled(self) -> bool:
        return self.quiet >= len(self.labels)

    @property
    def pairs(self) -> Array:
        """The table with each pair counted once."""
        return self.table / (1 + np.eye(len(self.sizes)))


class Visit(NamedTuple):
    row: int
    source: int
    target: int
    values: Array
    """The criterion with the row in each group."""


def typical_first(name: DistanceName, x: Array, count: int) -> Array:
    """An order of the rows that starts with `count` founders, chosen among the early rows.

    Each founder in turn is the row that most lowers the total distance from those rows to their nearest founder.
    """
    early = x[: max(_CANDIDATES, 10 * count)]
    distances = Distances(name, early)
    table = np.vstack([distances.from_new(early[rows]) for rows in blocks(len(early), early.size)])
    founders: list[int] = []
    nearest = np.full(len(table), np.inf)
    for _ in range(count):
        totals = np.minimum(table, nearest).sum(axis=1)
        totals[founders] = np.inf
        founders.append(int((totals <= totals.min() * (1 + 1e-6)).argmax()))  # rounding must not break a tie
        nearest = np.minimum(nearest, table[founders[-1]])
    return np.append(founders, np.delete(np.arange(len(x)), founders))


def found(distances: Distances, count: int) -> Partition:
    """The first rows each found a group."""
    labels = np.full(len(distances), UNPLACED, np.int8)
    labels[:count] = np.arange(count)
    sums = np.stack([distances.from_row(row) for row in range(count)]).T
    return Partition(labels, np.ones(count), sums, sums[:count].copy())


def value(criterion: Criterion, sizes: Array, table: Array) -> Array:
    inner, across = _own_terms(criterion, sizes, np.diagonal(table)), _mean_distances(sizes, table)
    return _combined(criterion, inner.sum(), across.sum() / 2, len(sizes))


def joining(criterion: Criterion, sizes: Array, table: Array, sums: Array) -> Array:
    """The criterion (..., M) if a row, with these sums (..., M) to the groups, were added to each of them.

    Only that group's terms change, so each try costs O(M) at most.
    """
    inner = across = np.zeros(())
    if criterion != "between":
        twice = table.diagonal(0, -2, -1)
        terms = _own_terms(criterion, sizes, twice)
        inner = terms.sum(axis=-1, keepdims=True) - terms + _own_terms(criterion, sizes + 1, twice + 2 * sums)
    if criterion in ("between", "ratio"):
        terms, means = _mean_distances(sizes, table).sum(axis=-1), sums / sizes
        to_others = means.sum(axis=-1, keepdims=True) - means
        across = terms.sum(axis=-1, keepdims=True) / 2 + (to_others - terms) / (sizes + 1)
    return _combined(criterion, inner, across, sizes.shape[-1])


def _own_terms(criterion: Criterion, sizes: Array, twice: Array) -> Array:
    if criterion == "weighted":
        return twice / (2 * sizes)
    pair_counts: Array = sizes * (sizes - 1)
    return twice / pair_counts.clip(min=1)


def _mean_distances(sizes: Array, table: Array) -> Array:
    """Between different groups; the diagonal is zero."""
    return table / (sizes[..., :, None] * sizes[..., None, :]) * (1 - np.eye(sizes.shape[-1]))


def _combined(criterion: Criterion, inner: Array, across: Array, count: int) -> Array:
    if criterion == "weighted":
        return inner
    within, between = inner / count, across / max(count * (count - 1) / 2, 1)
    if criterion == "ratio":
        return within / np.where(between > 0, between, 1)
    return within if criterion == "within" else between


def costs(criterion: Criterion, values: Array) -> Array:
    """The values with the sign that makes less better."""
    return -values if criterion == "between" else values


def _shifted(table: Array, members: Array, sums: Array) -> Array:
    """The table after a row joins (1 in `members`) or leaves (−1) a group."""
    change = members[..., :, None] * sums[..., None, :]
    return table + change + change.mT


def _best(criterion: Criterion, values: Array) -> Array:
    """Which of the values (..., M) are the best, up to rounding."""
    cost = costs(criterion, values)
    return cost <= cost.min(axis=-1, keepdims=True) + _ROUNDING * np.abs(cost).max(axis=-1, keepdims=True)


def _tries(state: Partition, rows: slice | int, criterion: Criterion) -> tuple[Array, Array]:
    """For placed rows: the criterion with each in each group (..., M), and whether it stays where it is."""
    own, sums = np.equal.outer(state.labels[rows], np.arange(len(state.sizes))), state.sums[rows]
    alone = own @ state.sizes == 1
    rest = np.maximum(state.sizes - own, 1)  # a row alone in its group stays, whatever its values
    values = joining(criterion, rest, _shifted(state.table, -1.0 * own, sums), sums)
    return values, alone | (_best(criterion, values) & own).any(axis=-1)


def visit(state: Partition, row: int, distances: Distances, criterion: Criterion) -> tuple[Partition, Visit]:
    """Put the row in the group that makes the criterion best. No group may empty."""
    source = int(state.labels[row])
    if source == UNPLACED:
        values, stays = joining(criterion, state.sizes, state.table, state.sums[row]), np.array(False)
    else:
        values, stays = _tries(state, row, criterion)
    target = source if stays else int(_best(criterion, values).argmax())
    return put(state, row, target, distances), Visit(row, source, target, values)


def put(state: Partition, row: int, target: int, distances: Distances) -> Partition:
    """Put the row in a group, which may be its own."""
    if (source := state.labels[row]) == target:
        return state._replace(quiet=state.quiet + 1)
    labels, sums, to_row = state.labels.copy(), state.sums.copy(order="F"), distances.from_row(row)
    members = np.zeros(len(state.sizes))
    labels[row], members[target] = target, 1
    sums[:, target] += to_row
    if source != UNPLACED:
        members[source] = -1
        sums[:, source] -= to_row
    table = _shifted(state.table, members, state.sums[row])
    return Partition(labels, state.sizes + members, sums, table, state.moves + int(source != UNPLACED))


def skip(state: Partition, row: int, most: int, criterion: Criterion) -> tuple[Partition, int]:
    """Pass over up to `most` rows that would stay, short of the one that would settle it; say how many."""
    count = len(state.labels)
    most = min(most, _LOOKAHEAD, count - row, count - 1 - state.quiet)
    if most < 1 or state.labels[-1] == UNPLACED:
        return state, 0
    stays = _tries(state, slice(row, row + most), criterion)[1]
    passed = most if stays.all() else int(stays.argmin())
    return state._replace(quiet=state.quiet + passed), passed


def settle(distances: Distances, count: int, criterion: Criterion, sweeps: int) -> Partition:
    """The whole method, from the founding rows to a sweep that moves nothing."""
    state, place, rows = found(distances, count), count, len(distances)
    while not state.is_settled and place < rows * (sweeps + 1):
        state, passed = skip(state, place % rows, rows, criterion)
        state, place = visit(state, (place + passed) % rows, distances, criterion)[0], place + passed + 1
    return state


def silhouette(state: Partition) -> float:
    """The mean of (b − a)/max(a, b) over the placed rows, with 0 for a row alone in its group.

    a is a row's mean distance to the rest of its group, and b its least mean distance to another group.
    """
    placed = state.labels != UNPLACED
    labels, sums = state.labels[placed], state.sums[placed]
    rows, others = np.arange(len(labels)), state.sizes[labels] - 1
    a, means = sums[rows, labels] / np.maximum(others, 1), sums / state.sizes
    means[rows, labels] = np.inf
    b = means.min(axis=1)
    larger = np.maximum(a, b)
    return float(np.divide(b - a, larger, out=np.zeros_like(a), where=(others > 0) & (larger > 0)).mean())
