"""The course of a division into groups: the cuts made, the groups that wait, and the one under review."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import valleys
from labworks.engine.algorithms.valleys import Cut, Direction, Histogram, Valley
from labworks.engine.arrays import Array


class Review(NamedTuple):
    """One group's histogram, and the cut that is on offer."""

    group: int
    direction: Direction
    bins: Histogram
    valley: Valley | None
    is_placed: bool = False
    """The student chose the place."""


class Division(NamedTuple):
    labels: Array
    cuts: tuple[Cut, ...]
    waiting: tuple[int, ...]
    """The groups still to be decided on. The first is the one under review."""
    review: Review
    """When none waits, the last one."""

    @property
    def sizes(self) -> Array:
        return np.bincount(self.labels, minlength=len(self.cuts) + 1)


@dataclass(frozen=True, eq=False)
class Divider:
    x: Array
    width: float | None
    threshold: float
    """The least depth of a valley that is cut unasked."""
    directions: int
    """How many eigenvectors are tried before a group counts as unimodal."""
    spread: Array | None = None
    """If the rows are z-scores, what the features were divided by."""

    def start(self) -> Division:
        labels = np.zeros(len(self.x), np.int8)
        return Division(labels, (), (0,), self._first_review(labels, 0))

    def favours(self, review: Review) -> bool:
        return review.valley is not None and (review.is_placed or review.valley.depth >= self.threshold)

    def _directions(self, rows: Array) -> list[Direction]:
        """Z-scores shrink just the feature that parts the groups, so the unscaled rows' axis gets a look too."""
        unscaled = [] if self.spread is None else [valleys.unscaled_direction(rows, self.spread)]
        return valleys.directions(rows) + unscaled

    @cached_property
    def _grains(self) -> Array:
        return np.array([valleys.grain_of(feature) for feature in self.x.T])

    def _review(self, group: int, rows: Array, direction: Direction, width: float | None) -> Review:
        bins = valleys.histogram(direction.project(rows), width, np.abs(direction.unit * self._grains).max())
        return Review(group, direction, bins, valleys.deepest_valley(bins))

    def _first_review(self, labels: Array, group: int) -> Review:
        rows = self.x[labels == group]
        tried = (each for each in self._directions(rows) if each.rank < self.directions or each.rank == rows.shape[1])
        reviews = [self._review(group, rows, each, self.width) for each in tried]
        return next(filter(self.favours, reviews), reviews[0])

    def _going_on(self, state: Division, waiting: tuple[int, ...]) -> Division:
        review = self._first_review(state.labels, waiting[0]) if waiting else state.review
        return state._replace(waiting=waiting, review=review)

    def cut(self, state: Division, place: float) -> Division:
        """Cut the group under review; its two parts are reviewed next."""
        cut, new = Cut(state.review.group, state.review.direction, place), len(state.cuts) + 1
        labels = np.where((state.labels == cut.group) & (cut.margins(self.x) > 0), np.int8(new), state.labels)
        return self._going_on(
            state._replace(labels=labels, cuts=(*state.cuts, cut)), (cut.group, new, *state.waiting[1:])
        )

    def keep(self, state: Division) -> Division:
        """Leave the group under review whole."""
        return self._going_on(state, state.waiting[1:])

    def reopen(self, state: Division, group: int) -> Division:
        return self._going_on(state, (group, *(other for other in state.waiting if other != group)))

    def take_back(self, state: Division) -> Division:
        """Join the parts of the last cut, and review their group again."""
        group, gone = state.cuts[-1].group, len(state.cuts)
        labels = np.where(state.labels == gone, np.int8(group), state.labels)
        waiting = tuple(other for other in state.waiting if other != gone)
        return self.reopen(Division(labels, state.cuts[:-1], waiting, state.review), group)

    def rows(self, state: Division) -> Array:
        """Those of the group under review."""
        return self.x[state.labels == state.review.group]

    def rebinned(self, state: Division, width: float) -> Division:
        return _under_review(state, self._review(state.review.group, self.rows(state), state.review.direction, width))

    def turned(self, state: Division) -> Division:
        """Review the group along its next direction; after the last, along the first."""
        directions = self._directions(self.rows(state))
        return self.along(state, directions[(state.review.direction.rank + 1) % len(directions)])

    def along(self, state: Division, direction: Direction) -> Division:
        return _under_review(state, self._review(state.review.group, self.rows(state), direction, self.width))

    def placed(self, state: Division, place: float) -> Division:
        review = state.review
        return _under_review(state, review._replace(valley=valleys.valley_at(review.bins, place), is_placed=True))


def _under_review(state: Division, review: Review) -> Division:
    """A finished division opens again when its last group is looked at anew."""
    return state._replace(review=review, waiting=state.waiting or (review.group,))
