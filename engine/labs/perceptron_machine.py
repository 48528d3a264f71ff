"""Lab 3.1's machine, without its words and pictures: how it sees a row, and how it learns."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import correction, perceptron, retina, scaling
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array
from labworks.engine.errors import InputError
from labworks.engine.kinds.mistake_driven import MistakeDriven, Training
from labworks.engine.labs.perceptron_setup import PerceptronParameters
from labworks.engine.samples.sample import Sample
from labworks.engine.samples.source import MAX_NUMBERS
from labworks.engine.text import translator

_ = translator(__name__)

_SMALLEST_SIDE = 8


@dataclass(frozen=True, eq=False)
class Desk:
    """What is kept beside the weights for the student's sake."""

    step: int = 0
    mistakes: tuple[int, ...] = ()
    """In each pass, up to the last that had any."""
    drawing: Array | None = None
    drawn_at: int | None = None
    """The step at which the drawing lies on the retina, instead of the sample's letter."""
    anchor: Array | None = None
    """Where a straight line has been begun."""

    def tally(self, passes: int) -> list[int]:
        return [*self.mistakes, *[0] * (passes - len(self.mistakes))]


class Memory(NamedTuple):
    weights: Solver
    desk: Desk | tuple[()] = ()
    """Empty at the start, and always in a stack of runs, whose state must hold only arrays."""


State = Training[Memory]


def side_of(params: PerceptronParameters, sample: Sample) -> int:
    """The side of the retina; 0 if the rows are not pictures, and their features go straight to the weights."""
    side = math.isqrt(sample.dimension)
    is_read = params.retina or sample.law is not None
    return side if is_read and side >= _SMALLEST_SIDE and side**2 == sample.dimension else 0


class Machine(MistakeDriven[PerceptronParameters, Memory, Correction]):
    two_classes = True
    exam_rows = 1000

    @classmethod
    def adopt(cls, params: PerceptronParameters, sample: Sample) -> Sample:
        if side_of(params, sample) and sample.n * params.probes > MAX_NUMBERS:
            raise InputError(_("n × probes may be at most {most}.", most=MAX_NUMBERS), "probes")
        return super().adopt(params, sample)

    @cached_property
    def side(self) -> int:
        return side_of(self.params, self.sample)

    @property
    def footprint(self) -> int:
        seen = self.length if self.params.stop == "streak" else 0
        return (self.sample.n + seen) * self.sample.dimension + self.exam_rows * self.params.probes * bool(self.side)

    @cached_property
    def probes(self) -> Array:
        return self.sample.random("probes", lambda random: retina.random_probes(random, self.params.probes, self.side))

    @cached_property
    def _exposure(self) -> tuple[Array, Array]:
        """The level that parts ink from paper, and whether ink lies below it. Ink is what there is less of."""
        x, whole = self.sample.x, (-2, -1)
        level = (x.min(whole, keepdims=True) + x.max(whole, keepdims=True)) / 2
        return level, (x > level).mean(whole, keepdims=True) > 0.5

    def figures(self, x: Array) -> Array:
        """Which receptors the rows (..., n, N) ink."""
        if self.sample.law:
            return x > 0.5
        level, is_negative = self._exposure
        return (x > level) != is_negative

    def _sensed(self, x: Array) -> Array:
        if not self.side:
            return x
        if not self.sample.runs:
            return retina.crossings(self.figures(x), self.probes)
        figures = np.broadcast_to(self.figures(x), (*self.sample.runs, *x.shape[-2:]))
        return np.stack(list(map(retina.crossings, figures, self.probes, strict=True)))

    @cached_property
    def units(self) -> scaling.Scaling:
        """Without a threshold the hyperplane must pass through the origin, which therefore stays where it is."""
        return scaling.standard(self._sensed(self.sample.x), centred=self.params.threshold)

    def features(self, sensed: Array) -> Array:
        """What the weights multiply, from the counts of crossings or a table's own columns."""
        return super().scaled(sensed)

    def scaled(self, x: Array) -> Array:
        return self.features(self._sensed(x))

    def first_rule(self) -> Memory:
        count = (self.params.probes if self.side else self.sample.dimension) + self.params.threshold
        return Memory(correction.start(np.zeros((*self.sample.runs, count))))

    def errs(self, rule: Memory, z: Array, y: Array) -> Array:
        return self.misses(perceptron.responses(rule.weights.tau, z, self.params.threshold), y)

    def learn(self, rule: Memory, z: Array, y: Array) -> tuple[Memory, Array, Correction]:
        beta = self.params.beta if self.params.rule == "theorem" else None
        weights, record = perceptron.step(rule.weights, z, self.signs(y), self.params.threshold, beta)
        return Memory(weights, rule.desk), record.phi <= 0, record

    def step(self, state: State, t: int) -> tuple[State, Correction]:
        state, record = super().step(state, t)
        if self.sample.runs:
            return state, record
        if record.phi > 0:
            return with_desk(state, step=t + 1), record
        *earlier, present = desk_of(state).tally(t // self.sample.n + 1)
        return with_desk(state, step=t + 1, mistakes=(*earlier, present + 1)), record

    def responses(self, state: State, x: Array) -> Array:
        return perceptron.responses(state.rule.weights.tau, self.scaled(x), self.params.threshold)

    def scores(self, state: State, x: Array) -> Array:
        return self.two_scores(self.responses(state, x))

    def mistakes(self, state: State, x: Array, y: Array) -> Array:
        """The training and the exam letters are measured often, and their crossings never change."""
        name = "training features" if x is self.sample.x else "exam features"
        return self.errs(state.rule, self.derived(name, x, lambda: self.scaled(x)), y)

    def model(self, state: State) -> dict[str, Any]:
        tau = state.rule.weights.tau
        weights, offset = (tau[:-1], tau[-1]) if self.params.threshold else (tau, np.zeros(()))
        if self.params.scale == "standard":
            weights, offset = self.units.hyperplane(weights, offset)
        return {"weights": weights} | ({"gamma": offset} if self.params.threshold else {})

    def corrections(self, state: State) -> Array:
        return state.rule.weights.kappa - 1  # a figure that meets no probe corrects nothing


def desk_of(state: State) -> Desk:
    return state.rule.desk or Desk()


def with_desk(state: State, **changes: Any) -> State:
    memory = Memory(state.rule.weights, replace(desk_of(state), **changes))
    return Training(memory, state.corrections, state.corrected_at)
