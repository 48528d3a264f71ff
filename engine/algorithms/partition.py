"""Cutting numbers into intervals with the least squared deviation from the intervals' means."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array


class Partition(NamedTuple):
    """The best L intervals, and the table from which dynamic programming finds the best L + 1."""

    edges: Array
    """The inner ones (L − 1,), each midway between two neighbouring values."""
    means: Array
    counts: Array
    error: Array
    least: Array
    """For each j, the least error of L intervals over the j lowest distinct values, in units of their range."""
    last_cuts: tuple[Array, ...]
    """For 2, …, L intervals and each j, how many of those values lie below the last cut."""

    def interval_of(self, y: Array) -> Array:
        return np.searchsorted(self.edges, y)


def whole(y: Array) -> Partition:
    """One interval."""
    values, cost = _costs(y)
    stops = np.arange(1, len(values) + 1)
    return _traced(y, values, np.append(0.0, cost(np.zeros_like(stops), stops)), ())


def refined(partition: Partition, y: Array) -> Partition:
    """The best partition with one interval more; the same one if each distinct value has its own already.

    G(j, L + 1) = min over i of G(i, L) + Q(i, j). The best i never falls as j rises, so once it is known for every
    2s-th j, the j halfway between need look only between their neighbours' choices: m log m trials in place of m².
    """
    values, cost = _costs(y)
    size, made = len(values), len(partition.means)
    if made == size:
        return partition
    least, cuts = np.zeros(size + 1), np.full(2 * size + 1, size - 1)
    cuts[: made + 1] = made
    for stride in 2 ** np.arange(size.bit_length())[::-1]:
        stops = np.arange(stride, size + 1, 2 * stride)
        stops = stops[stops > made]
        low, high = cuts[stops - stride], np.minimum(cuts[stops + stride], stops - 1)
        lengths = high - low + 1
        firsts = lengths.cumsum() - lengths
        trials = np.arange(lengths.sum()) + np.repeat(low - firsts, lengths)
        errors = partition.least[trials] + cost(trials, np.repeat(stops, lengths))
        least[stops] = np.minimum.reduceat(errors, firsts)
        cuts[stops] = np.minimum.reduceat(np.where(errors == np.repeat(least[stops], lengths), trials, size), firsts)
    return _traced(y, values, least, (*partition.last_cuts, cuts[: size + 1]))


def _costs(y: Array) -> tuple[Array, Callable[[Array, Array], Array]]:
    """The distinct values, and Q(i, j): the error of an interval from the i-th of them to just before the j-th."""
    values, repeats = np.unique(y, return_counts=True)
    middle = len(values) // 2
    z = (values - values[middle]) / (np.ptp(values) or 1.0)
    terms = repeats * z ** np.arange(3)[:, None]
    # The sums run outwards from the middle, so that a far value costs the others no digits.
    below, above = -terms[:, :middle][:, ::-1].cumsum(axis=1)[:, ::-1], terms[:, middle:].cumsum(axis=1)
    counts, sums, squares = np.hstack([below, np.zeros((3, 1)), above])

    def cost(start: Array, stop: Array) -> Array:
        return squares[stop] - squares[start] - (sums[stop] - sums[start]) ** 2 / (counts[stop] - counts[start])

    return values, cost


def _traced(y: Array, values: Array, least: Array, last_cuts: tuple[Array, ...]) -> Partition:
    """Follow the cuts back from the highest value."""
    places = [len(values)]
    for cuts in reversed(last_cuts):
        places.append(cuts[places[-1]])
    cuts = np.array(places[:0:-1], int)
    lower, upper = values[cuts - 1], values[cuts]
    edges = np.minimum((lower + upper) / 2, np.nextafter(upper, lower))  # rounding must not lift an edge onto a value
    intervals = np.searchsorted(edges, y)
    counts, lowest = np.bincount(intervals), values[np.append(0, cuts)]
    means = lowest + np.bincount(intervals, y - lowest[intervals]) / counts
    return Partition(edges, means, counts, np.square(y - means[intervals]).sum(), least, last_cuts)
