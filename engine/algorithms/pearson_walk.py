"""Pearson's method a stage at a time: the moments, the equation, its roots, a trial of each, and the choice."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import pearson
from labworks.engine.algorithms.pearson import Pair, Shape
from labworks.engine.arrays import Array


class Stage(Enum):
    MOMENTS = auto()
    EQUATION = auto()
    ROOTS = auto()
    TRIAL = auto()
    """One negative root is turned into a mixture."""
    FORMULA = auto()
    """A symmetric formula does the work of the last three."""
    CHOICE = auto()


class Walk(NamedTuple):
    stage: Stage | None = None
    coefficients: Array = np.empty(0)
    roots: Array = np.empty(0)
    """The real ones, in ascending order, so that the negative ones come first."""
    trials: tuple[Pair | None, ...] = ()
    """What each root tried so far has given, in standard units."""

    @property
    def candidates(self) -> int:
        return int(np.count_nonzero(self.roots < 0))

    @property
    def last_tried(self) -> float:
        return self.roots[len(self.trials) - 1]


def next_stage(walk: Walk, is_general: bool) -> Stage | None:
    match walk.stage:
        case None:
            return Stage.MOMENTS
        case Stage.MOMENTS:
            return Stage.EQUATION if is_general else Stage.FORMULA
        case Stage.EQUATION:
            return Stage.ROOTS
        case Stage.ROOTS | Stage.TRIAL if walk.candidates:
            return Stage.TRIAL if len(walk.trials) < walk.candidates else Stage.CHOICE
        case _:
            return None


def advance(walk: Walk, stage: Stage, shape: Shape, square: float) -> Walk:
    """`square` is a² by a symmetric formula; it is not positive if there is no such a."""
    if stage is Stage.EQUATION:
        walk = walk._replace(coefficients=pearson.polynomial(shape))
    elif stage is Stage.ROOTS:
        walk = walk._replace(roots=pearson.real_roots(walk.coefficients))
    elif stage is Stage.TRIAL:
        walk = walk._replace(trials=(*walk.trials, pearson.pair_at(walk.roots[len(walk.trials)], shape)))
    elif stage is Stage.FORMULA:
        walk = walk._replace(trials=(pearson.mirrored(square) if square > 0 else None,))
    return walk._replace(stage=stage)
