"""Giving rows to their nearest centres again and again, without measuring those that cannot have changed sides."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.centres import assign, squared_distances
from labworks.engine.arrays import Array, blocks, identity, least, one_hot

_FEW_NUMBERS = 20_000
"""Rows × features × centres. Up to here it is quicker to measure every row than to keep track of margins."""
_CALM = 0.1
"""While a greater share of the rows changes groups, the centres move too far for margins to be of use."""
_SAFETY = 1 - 1e-9


@dataclass(frozen=True, eq=False)
class Margins:
    """By the triangle inequality, a row keeps its centre until two centres have together moved by its margin."""

    centres: Array
    """Where they stood when every row was last measured."""
    gaps: Array
    """By how much each row's second-nearest centre was then farther than its nearest."""
    drift: float = 0.0
    """The most that two centres have been away from there."""
    measured: int = 0
    """How many rows have been measured again since."""


class Assignment(NamedTuple):
    labels: Array
    sums: Array
    """Σ(x − origin) over each group (M, N)."""
    sizes: Array
    changed: int
    margins: Margins | None = None

    @property
    def has_empty(self) -> bool:
        return 0 in self.sizes.tolist()


class Rows:
    """Rows (n, N), laid out for assigning. They are summed from an origin among them, so an offset costs no digits."""

    def __init__(self, x: Array) -> None:
        self.x = np.asfortranarray(x)
        self.origin = np.sort(x[:5], axis=0)[min(len(x), 5) // 2]  # a median, lest it be an outlier

    def means(self, groups: Assignment) -> Array:
        return self.origin + groups.sums / groups.sizes[:, None]

    def grouped(self, labels: Array, count: int, last: Assignment | None = None) -> Assignment:
        """The sums for labels that were found elsewhere."""
        changed = int(np.count_nonzero(labels != last.labels)) if last else len(labels)
        if last and not changed:
            return Assignment(labels, last.sums, last.sizes, 0)
        sums = identity(count).take(labels, axis=1).dot(self._centred)
        return Assignment(labels, sums, np.bincount(labels, minlength=count), changed)

    def assign(self, centres: Array, last: Assignment | None = None) -> Assignment:
        """The same labels as if every row were measured. `last` is for the same centres, before they moved."""
        if self.x.size * len(centres) <= _FEW_NUMBERS or len(centres) == 1:
            return self._assign_few(centres, last)
        if last is None:
            return self._assign_first(centres)
        if margins := last.margins:
            shifts = np.sort(np.linalg.norm(centres - margins.centres, axis=1))
            drift = max(margins.drift, shifts[-2:].sum())
            is_due = margins.gaps <= drift / _SAFETY
            # Once the rechecks have cost as much as measuring afresh, fresh margins are the better buy.
            if (measured := margins.measured + int(np.count_nonzero(is_due))) < len(self.x) // 2:
                return self._recheck(
                    centres, last, np.flatnonzero(is_due), replace(margins, drift=drift, measured=measured)
                )
        return self._assign_all(centres, last)

    def _assign_few(self, centres: Array, last: Assignment | None) -> Assignment:
        offsets = self.x.T - centres[:, :, None]
        labels = np.add.reduce(np.square(offsets, out=offsets), axis=1).argmin(axis=0)
        return self.grouped(labels, len(centres), last)

    @cached_property
    def _centred(self) -> Array:
        return self.x - self.origin

    def _assign_first(self, centres: Array) -> Assignment:
        labels = np.empty(len(self.x), np.int16)
        sums, sizes = np.zeros_like(centres), np.zeros(len(centres), int)
        for rows in blocks(len(labels), 2):
            labels[rows] = assign(centres, self.x[rows])
            members = one_hot(labels[rows], len(centres))
            sums += self._sums(members, self.x[rows])
            sizes += [np.count_nonzero(group) for group in members]
        return Assignment(labels, sums, sizes, len(labels))

    def _assign_all(self, centres: Array, last: Assignment) -> Assignment:
        count = len(self.x)
        is_calm = last.changed < _CALM * count
        labels, gaps = np.empty(count, np.int16), np.empty(count if is_calm else 0)
        for rows in blocks(count, 2):
            distances = squared_distances(centres, self.x[rows])
            labels[rows] = least(distances)
            if is_calm:
                gaps[rows] = _gaps(distances)
        margins = Margins(centres, gaps) if is_calm else None
        return self._transfer(last, labels, np.flatnonzero(labels != last.labels), margins)

    def _recheck(self, centres: Array, last: Assignment, due: Array, margins: Margins) -> Assignment:
        found = np.concatenate([assign(centres, self._take(due[rows])) for rows in blocks(len(due), 2)])
        differs = np.flatnonzero(found != last.labels.take(due))
        labels = last.labels.copy()
        labels[due[differs]] = found[differs]
        return self._transfer(last, labels, due[differs], margins)

    def _transfer(self, last: Assignment, labels: Array, moved: Array, margins: Margins | None) -> Assignment:
        """Carry the rows that have changed groups from their old sums to their new."""
        sums, sizes = last.sums.copy(), last.sizes.copy()
        for rows in blocks(len(moved), 2):
            new, old = (one_hot(each.take(moved[rows]), len(sizes)) for each in (labels, last.labels))
            signs = np.subtract(new, old, dtype=float)
            sums += self._sums(signs, self._take(moved[rows]))
            sizes += signs.sum(axis=1).astype(int)
        return Assignment(labels, sums, sizes, len(moved), margins)

    def _take(self, index: Array) -> Array:
        return self.x.T.take(index, axis=1).T

    def _sums(self, weights: Array, x: Array) -> Array:
        return weights.astype(float, copy=False) @ (x - self.origin)


def _gaps(distances: Array) -> Array:
    """From squared distances (M, n), the second least distance less the least, rounded down."""
    first, second = np.minimum(distances[0], distances[1]), np.maximum(distances[0], distances[1])
    for row in distances[2:]:
        np.minimum(second, np.maximum(first, row), out=second)
        np.minimum(first, row, out=first)
    return np.sqrt(second, out=second) * _SAFETY - np.sqrt(first, out=first)
