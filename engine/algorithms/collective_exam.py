"""A collective's error on rows that it has not seen, and its rivals' errors on the same rows."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import collective, regression
from labworks.engine.algorithms.collective import Collective, Method
from labworks.engine.algorithms.regression import Regression
from labworks.engine.arrays import Array

EXAM_ROWS = 2000


class Paper(NamedTuple):
    """Rows to learn from, and new ones to be examined on."""

    x: Array
    y: Array
    new: Array
    targets: Array


class Exam:
    """On `fresh` rows with their targets if there are any, or else by cross-validation."""

    def __init__(self, x: Array, y: Array, method: Method, fresh: tuple[Array, Array] | None) -> None:
        self._method, self._is_fresh = method, fresh is not None
        folds = (Paper(x[seen], y[seen], x[rest], y[rest]) for seen, rest in regression.folds(len(x), EXAM_ROWS))
        self.papers = [Paper(x, y, *fresh)] if fresh else list(folds)
        self.targets = np.concatenate([paper.targets for paper in self.papers])

    def answers(self, state: Collective) -> Array:
        return np.concatenate([own.predict(paper.new) for paper, own in self._candidates(state)])

    def single_classifier(self, state: Collective) -> float:
        answers = [
            collective.single_classifier(paper.x, paper.y, paper.new, own.partition, self._method)
            for paper, own in self._candidates(state)
        ]
        return regression.rmse(np.concatenate(answers), self.targets)

    @cached_property
    def least_squares(self) -> float:
        return self._error(regression.least_squares)

    @cached_property
    def kernel_smoothing(self) -> float:
        return self._error(regression.tuned(regression.kernel_smoothing))

    @cached_property
    def nearest_neighbours(self) -> float:
        return self._error(regression.tuned(regression.nearest_neighbours))

    def _error(self, rival: Regression) -> float:
        answers = [rival(paper.x, paper.y, paper.new) for paper in self.papers]
        return regression.rmse(np.concatenate(answers), self.targets)

    def _candidates(self, state: Collective) -> Iterator[tuple[Paper, Collective]]:
        """Each paper with a collective that has come as far as this one without its new rows, even for the cuts."""
        states = [state] if self._is_fresh else [stages[state.steps] for stages in self._stages]
        return zip(self.papers, states, strict=True)

    @cached_property
    def _stages(self) -> list[list[Collective]]:
        return [collective.stages(paper.x, paper.y, self._method) for paper in self.papers]
