"""How alike two groupings are, whatever numbers their groups bear."""

from functools import cache
from itertools import permutations

import numpy as np

from labworks.engine.arrays import Array

_MAX_ENUMERATED = 5


def contingency(first: Array, second: Array, shape: tuple[int, int]) -> Array:
    """Count the rows of each pair of labels (..., n). Rows whose first label is negative are not counted."""
    runs, cells = second.shape[:-1], shape[0] * shape[1]
    tables = int(np.prod(runs))
    index = first.astype(int) * shape[1] + second + cells * np.arange(tables).reshape(*runs, 1)
    return np.bincount(index[np.broadcast_to(first >= 0, index.shape)], minlength=tables * cells).reshape(*runs, *shape)


def adjusted_rand(table: Array) -> Array:
    """The adjusted Rand index of a contingency table: 1 for the same partition, about 0 for chance."""

    def pairs(counts: Array) -> Array:
        return counts * (counts - 1.0) / 2

    together = pairs(table).sum(axis=(-2, -1))
    first, second = pairs(table.sum(axis=-1)).sum(axis=-1), pairs(table.sum(axis=-2)).sum(axis=-1)
    chance = first * second / np.maximum(pairs(table.sum(axis=(-2, -1))), 1)
    room = (first + second) / 2 - chance
    return np.divide(together - chance, room, out=np.ones_like(room), where=room != 0)


@cache
def _orders(size: int) -> Array:
    return np.array(list(permutations(range(size))))


def best_matching(costs: Array) -> tuple[Array, Array]:
    """Pair rows with columns of `costs` (..., M, M): each row's column (..., M), and the least total (...)."""
    size = costs.shape[-1]
    if size <= _MAX_ENUMERATED:
        orders = _orders(size)
        totals = sum(costs[..., row, orders[:, row]] for row in range(size))
        return orders[np.argmin(totals, axis=-1)], np.min(totals, axis=-1)
    columns = np.empty(costs.shape[:-1], int)
    for run in np.ndindex(costs.shape[:-2]):
        columns[run] = _solve_assignment(np.nan_to_num(costs[run], nan=0, posinf=0, neginf=0))
    return columns, np.take_along_axis(costs, columns[..., None], axis=-1).sum(axis=(-2, -1))


def _solve_assignment(costs: Array) -> Array:
    """The Hungarian method on finite `costs` (M, M): each row joins by its shortest augmenting path."""
    size = len(costs)
    row_prices, column_prices, owners = np.zeros(size), np.zeros(size + 1), np.full(size + 1, -1)
    for row in range(size):
        column, owners[size] = size, row  # the extra column is the root of the search
        slack, parents, visited = np.full(size, np.inf), np.full(size, size), np.zeros(size + 1, bool)
        while owners[column] >= 0:
            visited[column] = True
            reduced = costs[owners[column]] - row_prices[owners[column]] - column_prices[:size]
            is_shorter = ~visited[:size] & (reduced < slack)
            slack[is_shorter], parents[is_shorter] = reduced[is_shorter], column
            column = int(np.where(visited[:size], np.inf, slack).argmin())
            distance = slack[column]
            row_prices[owners[visited]] += distance
            column_prices[visited] -= distance
            slack -= distance
        while column != size:
            owners[column], column = owners[parents[column]], parents[column]
    return owners[:size].argsort()
