"""Chapter III's labs: rows go round, and the rule changes only on those that it gets wrong."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.lib.stride_tricks import as_strided
from pydantic import Field

from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.stop_rule import streak_needed
from labworks.engine.arrays import Array, map_state, select_runs, store_runs
from labworks.engine.declaration import Metric, Status
from labworks.engine.errors import InputError
from labworks.engine.kinds.classifier import Classifier, Holdout
from labworks.engine.lab import Frame
from labworks.engine.parameters import About, Role, RowParameters, Rows, Scale
from labworks.engine.samples.sample import Sample
from labworks.engine.samples.source import MAX_NUMBERS
from labworks.engine.scene import Marks, Plane
from labworks.engine.text import Words, translator

_ = translator(__name__)

_USUAL_STEPS = 300_000
_FEWEST_PASSES = 3
_LONGEST_BLOCK = 1 << 16
_SHORTEST_BLOCK = 16
_STACK_LEAP = 2048
_STACK_ROUND = 1 << 15
"""About how many tests a stack makes at once: any more, and they no longer fit the processor's cache."""

Beta = Annotated[
    float,
    Field(ge=0, le=2),
    About(_("step β"), _("0 only nudges the rule, 1 also undoes the mistake, 2 also mirrors it."), Role.LIVE),
]


class TrainingParameters(RowParameters):
    usual_passes: ClassVar[int] = 100

    beta: Beta = 1.0
    n: Rows = 100
    stop: Annotated[
        Literal["clean-pass", "streak"],
        About(
            _("stop"),
            _("Stop after a pass without mistakes, or after a long enough streak of fresh draws (lab 2.2)."),
            choices={"clean-pass": _("clean pass"), "streak": _("streak")},
        ),
    ] = "clean-pass"
    epsilon: Annotated[
        float,
        Field(ge=1e-4, lt=1),
        About(_("error ε"), _("The error probability that the stop rule promises."), only=("stop", "streak")),
    ] = 0.05
    eta: Annotated[
        float,
        Field(ge=1e-12, lt=1),
        About(_("chance η"), _("The chance that the promise is broken."), only=("stop", "streak")),
    ] = 0.05
    passes: Annotated[
        int | None,
        Field(ge=1, le=100_000),
        About(_("passes"), _("Give up after this many passes. Auto is 100, and fewer past 3,000 rows.")),
    ] = None
    scale: Scale = "none"
    holdout: Holdout = 0.0


P = TypeVar("P", bound=TrainingParameters)
Rule = TypeVar("Rule")
R = TypeVar("R")


class Training[Rule](NamedTuple):
    rule: Rule
    corrections: Array
    corrected_at: Array
    """The step of the last correction."""


class MistakeDriven(Classifier[P, Training[Rule], R]):
    """A lab of this kind gives `first_rule`, `errs` and `learn`, on scaled rows z and over leading axes."""

    lockstep = True
    main_metrics = ("train_error",)

    def first_rule(self) -> Rule:
        raise NotImplementedError

    def errs(self, rule: Rule, z: Array, y: Array) -> Array:
        """Which of the rows (..., b, N) call for a correction."""
        raise NotImplementedError

    def learn(self, rule: Rule, z: Array, y: Array) -> tuple[Rule, Array, R]:
        """Show one row (..., N): the new rule, whether the row was a mistake, and the record."""
        raise NotImplementedError

    @property
    def tests_per_row(self) -> int:
        """How many functions φ `errs` works out for one row."""
        return 1

    def misses(self, values: Array, y: Array) -> Array:
        """Where σ·values ≤ 0, for two classes."""
        return ((values > 0) != (y == self.first_class)) | (values == 0)

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        if params.stop == "streak" and _passes(params, sample.n) * sample.x.size > MAX_NUMBERS:
            raise InputError(
                _("Fresh draws: passes × n × dimension may be at most {most}.", most=MAX_NUMBERS), "passes"
            )
        return super().adopt(params, sample)

    @cached_property
    def units(self) -> scaling.Scaling:
        return (scaling.standard if self.params.scale == "standard" else scaling.unchanged)(self.sample.x)

    def scaled(self, x: Array) -> Array:
        return self.units.apply(x) if self.params.scale == "standard" else x

    @cached_property
    def shown(self) -> tuple[Array, Array]:
        """The rows and classes that the steps go round: the sample, or fresh draws for the stop rule."""
        return self.sample.fresh(self.length) if self.params.stop == "streak" else (self.sample.x, self.sample.y)

    @cached_property
    def _z(self) -> Array:
        return self.scaled(self.shown[0])

    def row_of(self, step: int) -> int:
        """Which of `shown` a step presents."""
        return (step - 1) % self._z.shape[-2]

    @cached_property
    def length(self) -> int:
        return _passes(self.params, self.sample.n) * self.sample.n

    @property
    def horizon(self) -> int:
        return self.sample.n

    @property
    def footprint(self) -> int:
        return super().footprint + self.length * self.sample.dimension * (self.params.stop == "streak")

    def start(self) -> Training[Rule]:
        return Training(self.first_rule(), np.zeros(self.sample.runs, int), np.zeros(self.sample.runs, int))

    def step(self, state: Training[Rule], t: int) -> tuple[Training[Rule], R]:
        row = self.row_of(t + 1)
        return self._show(state, self._z[..., row, :], self.shown[1][..., row], t + 1)

    def _show(self, state: Training[Rule], z: Array, y: Array, step: int | Array) -> tuple[Training[Rule], R]:
        rule, wrong, record = self.learn(state.rule, z, y)
        if not np.count_nonzero(wrong):
            return state, record
        return Training(rule, state.corrections + wrong, np.where(wrong, step, state.corrected_at)), record

    def leap(self, state: Training[Rule], t: int, limit: int) -> tuple[Training[Rule], int]:
        """Test a block of rows at once, and step only where a rule errs."""
        first = self.row_of(t + 1)
        reach = (_STACK_LEAP if self.sample.runs else _LONGEST_BLOCK) // self.tests_per_row
        count = min(limit - t, self._room(state, t), reach)
        if not self.sample.runs:
            count = min(count, _block(t, state.corrections))
        if count < 2:
            return state, t
        z, y = self._z[..., first : first + count, :], self.shown[1][..., first : first + count]
        if self.sample.runs:
            return self._leap_stack(state, z, y, t), t + count
        wrong = self.errs(state.rule, z, y)
        found = int(wrong.argmax())
        return state, t + (found if wrong[found] else count)

    def _leap_stack(self, state: Training[Rule], z: Array, y: Array, t: int) -> Training[Rule]:
        """Take every run through its rows z at its own pace: each round, to its next mistake or a window's end."""
        count, y = y.shape[-1], y.astype(np.int8)
        result = map_state(np.copy, state)
        runs, done = np.arange(len(y)), np.zeros(len(y), int)
        while len(runs):
            affordable = _SHORTEST_BLOCK + _STACK_ROUND // (len(runs) * self.tests_per_row)
            width = min(count, affordable, _block(t * len(runs) + int(done.sum()), state.corrections))
            starts = np.minimum(done, count - width)
            rows, classes = (_windows(values, runs, starts, width) for values in (z, y))
            wrong = self.errs(state.rule, rows, classes)
            wrong &= np.arange(width) >= (done - starts)[:, None]
            wrong[:, -1] = True  # showing a row that is right does no harm
            found = starts + wrong.argmax(axis=-1)
            done = found + 1
            state = self._show(state, z[runs, found], y[runs, found], t + done)[0]
            if (through := done == count).any():
                store_runs(result, runs[through], select_runs(state, through))
                state, runs, done = select_runs(state, ~through), runs[~through], done[~through]
        return result

    def _room(self, state: Training[Rule], t: int) -> int:
        """How many steps can surely be made before any run stops."""
        if self.params.stop == "clean-pass":
            return self.sample.n - 1 - t % self.sample.n
        left = np.asarray(state.corrected_at + self.streak_needed(state) - t)
        return int(left[left > 0].min(initial=self.streak_needed(state).min())) - 1

    def presented(self, step: int) -> tuple[Array, Array, Array]:
        """A step's row, the same row as the rule sees it, and its class."""
        row = self.row_of(step)
        return self.shown[0][row], self._z[row], self.shown[1][row]

    def streak_needed(self, state: Training[Rule]) -> Array:
        return streak_needed(state.corrections + 1, self.params.epsilon, self.params.eta)

    def status(self, state: Training[Rule], t: int) -> Status | Array:
        if self.params.stop == "clean-pass" and t % self.sample.n:
            return Status.RUNNING
        needed = self.sample.n if self.params.stop == "clean-pass" else self.streak_needed(state)
        otherwise = Status.LIMIT if t >= self.length else Status.RUNNING
        return np.where(t - state.corrected_at >= needed, Status.CONVERGED, otherwise)

    def is_event(self, frame: Frame[Training[Rule], R]) -> bool:
        return bool(frame.state.corrections > frame.before.corrections)

    @Metric(_("corrections"))
    def corrections(self, state: Training[Rule]) -> Array:
        return state.corrections

    @Metric(_("promised error ε"), share=True, hidden=True)
    def promised_error(self, state: Training[Rule]) -> float | None:
        return self.params.epsilon if self.params.stop == "streak" else None

    def progress(self, frame: Frame[Training[Rule], R]) -> Words:
        """How near the run is to stopping: the line that explains a step without a correction."""
        streak = frame.step - frame.state.corrected_at
        if self.params.stop == "streak":
            needed = self.streak_needed(frame.state)
            return _("Nothing changes. Right in a row: {streak} of the {needed} needed.", streak=streak, needed=needed)
        passes = (frame.step - 1) // self.sample.n + 1
        return _("Nothing changes. Pass {passes}; right in a row: {streak}.", passes=passes, streak=streak)

    def verdict(self, frame: Frame[Training[Rule], R]) -> Words:
        if frame.status is Status.LIMIT:
            passes = frame.step // self.sample.n
            return _("Passes ran out ({passes}). {cause}", passes=passes, cause=self.cause_of_failure())
        if self.params.stop == "clean-pass":
            return _("A whole pass had no mistakes. Corrections in all: {count}.", count=self.corrections(frame.state))
        return _(
            "The streak reached {streak}. At most {eta:%} of runs stop on an error above {epsilon:%}.",
            streak=self.streak_needed(frame.state),
            epsilon=self.params.epsilon,
            eta=self.params.eta,
        )

    def notes(self, state: Training[Rule]) -> Sequence[Words]:
        if self.sample.law or self.params.stop != "streak":
            return ()
        return [_("The stop rule draws from your rows again and again, so its promise is about them, not new ones.")]

    def ring(self, plane: Plane, frame: Frame[Training[Rule], R]) -> list[Marks]:
        """Single out the row that a step presents, while the run lasts."""
        if frame.status or not frame.step:
            return []
        x, _z, y = self.presented(frame.step)
        return plane.ring(x, int(y))

    def cause_of_failure(self) -> Words:
        return _("The classes overlap, or the gap between them is too thin for so few passes.")


def _passes(params: TrainingParameters, rows: int) -> int:
    return params.passes or min(params.usual_passes, max(_FEWEST_PASSES, _USUAL_STEPS // rows))


def _block(steps: int, corrections: Array) -> int:
    """How many rows are worth testing at once: a few times the mean run of right answers so far."""
    return _SHORTEST_BLOCK + 3 * steps // (int(corrections.sum()) + 1)


def _windows(values: Array, runs: Array, starts: Array, width: int) -> Array:
    """From values (R, n, ...), `width` successive rows for each of the `runs`, from its own start."""
    (stacked, count, *rest), (outer, along, *inner) = values.shape, values.strides
    shape, strides = (stacked, count - width + 1, width, *rest), (outer, along, along, *inner)
    return as_strided(values, shape, strides, writeable=False)[runs, starts]
