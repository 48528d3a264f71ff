"""Lab 2.1. How long a sample is enough for all the rules' error frequencies to be trusted at once."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from labworks.engine.algorithms import sample_length as bounds
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Metric, Needs, Picture
from labworks.engine.kinds.promises import ALLOWED, BROKEN
from labworks.engine.kinds.watching import course
from labworks.engine.lab import Frame, Lab
from labworks.engine.labs.sample_length_setup import EXPERIMENTS, MOST_WATCHED, PRESETS, LengthParameters
from labworks.engine.notation import formula, number
from labworks.engine.samples.known_errors import Contest
from labworks.engine.scene import Axis, Curve, Marks, Points, Scene, Sheet, Tone, View, chart, geometry
from labworks.engine.text import Words, translator
from labworks.engine.timeline import next_mark

_ = translator(__name__)


class Tally(NamedTuple):
    rows: Array
    mistakes: Array
    """Each rule's (..., K)."""

    @property
    def length(self) -> Array:
        """The rows, to divide by: NaN before the first."""
        return np.where(self.rows > 0, self.rows, np.nan)

    @property
    def frequencies(self) -> Array:
        return self.mistakes / self.length[..., None]


class SampleLength(Lab[LengthParameters, Tally, Array]):
    Params = LengthParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    needs = Needs.NOTHING
    lockstep = True
    main_metrics = ("deviation",)
    pace = 100
    model_labels: ClassVar[Mapping[str, Words]] = {"chosen": _("chosen rule")}

    @property
    def law(self) -> Contest:
        return cast(Contest, self.sample.law)

    @property
    def length(self) -> int:
        return self.sample.n

    @property
    def footprint(self) -> int:
        return super().footprint + 16 * len(self.law.offsets)

    def start(self) -> Tally:
        return Tally(np.zeros(self.sample.runs, int), np.zeros((*self.sample.runs, len(self.law.offsets)), int))

    def step(self, state: Tally, t: int) -> tuple[Tally, Array]:
        return self._count(state, t, t + 1), self.sample.x[..., t, :]

    def leap(self, state: Tally, t: int, limit: int) -> tuple[Tally, int]:
        block = next(blocks(limit, state.mistakes.size // 16)).stop
        stop = min(limit, t + block, next_mark(t) - 1)  # the picture is drawn through the marks
        return self._count(state, t, stop), stop

    def _count(self, state: Tally, start: int, stop: int) -> Tally:
        found = self.law.mistakes(self.sample.x[..., start:stop, :], self.sample.y[..., start:stop])
        return Tally(state.rows + stop - start, state.mistakes + found)

    def is_event(self, frame: Frame[Tally, Array]) -> bool:
        """Another rule comes to look best."""
        return bool(frame.state.mistakes.argmin() != frame.before.mistakes.argmin())

    def model(self, state: Tally) -> dict[str, Any]:
        chosen = state.mistakes.argmin()
        return {"chosen": int(chosen) + 1, "u": self.law.normals[chosen], "gamma": -self.law.offsets[chosen]}

    @cached_property
    def _binary_rules(self) -> int:
        return bounds.binary_rules(self.params.dimension)

    @Metric(_("n for K rules"))
    def finite_length(self, state: Tally) -> int:
        return bounds.finite_length(self.params.rules, self.params.epsilon, self.params.eta)

    @Metric(_("n for all lines"))
    def linear_length(self, state: Tally) -> int:
        return bounds.linear_length(self.params.dimension, self.params.epsilon, self.params.eta)

    @Metric(_("n on binary features"))
    def binary_length(self, state: Tally) -> int | None:
        if not self.law.binary:
            return None
        return bounds.finite_length(self._binary_rules, self.params.epsilon, self.params.eta)

    @Metric(_("greatest deviation"))
    def deviation(self, state: Tally) -> Array:
        return np.abs(state.frequencies - self.law.errors).max(axis=-1)

    @Metric(_("ε for K rules"))
    def finite_epsilon(self, state: Tally) -> Array:
        return bounds.finite_epsilon(self.params.rules, state.length, self.params.eta)

    @Metric(_("ε for all lines"))
    def linear_epsilon(self, state: Tally) -> Array:
        return bounds.linear_epsilon(self.params.dimension, state.length, self.params.eta)

    @Metric(_("chosen rule's frequency"), share=True, hidden=True)
    def train_error(self, state: Tally) -> Array:
        return state.frequencies.min(axis=-1)

    @Metric(_("chosen rule's error"), share=True, hidden=True)
    def true_error(self, state: Tally) -> Array:
        return self.law.errors[state.mistakes.argmin(axis=-1)]

    @Metric(_("best rule's error"), share=True, hidden=True)
    def best_error(self, state: Tally) -> float:
        return float(self.law.errors.min())

    @Metric(BROKEN, share=True, hidden=True)
    def broken(self, state: Tally) -> Array:
        return 1.0 * (self.deviation(state) > self.finite_epsilon(state))

    @Metric(ALLOWED, share=True, hidden=True)
    def allowed_chance(self, state: Tally) -> float:
        return self.params.eta

    def notes(self, state: Tally) -> Sequence[Words]:
        if self.params.rules <= MOST_WATCHED:
            return ()
        return [_("The bounds are for all K rules; the deviation is of the first {count}.", count=MOST_WATCHED)]

    def introduce(self, state: Tally) -> Sequence[Words]:
        return [
            _("Enough for K rules: n ≥ ln(2K/η)/(2ε²), or {n} rows.", n=self.finite_length(state)),
            _(
                "Enough for all lines (h = {h}): 4(2en/h)ʰ·exp(−ε²n/8) ≤ η, or {n} rows.",
                h=self.params.dimension + 1,
                n=self.linear_length(state),
            ),
        ]

    def explain(self, frame: Frame[Tally, Array], record: Array) -> Sequence[Words]:
        state, errors = frame.state, self.law.errors
        farthest, chosen = np.abs(state.frequencies - errors).argmax(), state.mistakes.argmin()
        return [
            _(
                "Rule {rule} strays farthest: |ν − P| = |{count}/{n} − {p}| = {deviation}",
                rule=farthest + 1,
                count=state.mistakes[farthest],
                n=frame.step,
                p=errors[farthest],
                deviation=self.deviation(state),
            ),
            _(
                "ε = √(ln(2K/η)/2n) = √({log}/{twice}) = {epsilon}; for all lines, {linear}",
                log=math.log(2 * self.params.rules / self.params.eta),
                twice=2 * frame.step,
                epsilon=self.finite_epsilon(state),
                linear=self.linear_epsilon(state),
            ),
            _(
                "Rule {rule} looks best: ν = {seen:%}, P = {true:%}. The least P is {best:%}.",
                rule=chosen + 1,
                seen=self.train_error(state),
                true=errors[chosen],
                best=errors.min(),
            ),
        ]

    def exercise(self, frame: Frame[Tally, Array], record: Array) -> Exercise | None:
        params, state = self.params, frame.state
        if frame.step <= params.dimension:  # the bound for lines is stated for n ≥ h
            return None
        given = formula(
            "K = {K}, N = {N}, η = {eta}, n = {n}", K=params.rules, N=params.dimension, eta=params.eta, n=frame.step
        )
        wanted = [(_("ε for K rules"), self.finite_epsilon(state)), (_("ε for all lines"), self.linear_epsilon(state))]
        return Exercise([given], wanted)

    def verdict(self, frame: Frame[Tally, Array]) -> Words:
        found, promised = self.deviation(frame.state), self.finite_epsilon(frame.state)
        if self.broken(frame.state):
            return _("The promise is broken: the deviation {found} exceeds {promised}.", found=found, promised=promised)
        return _("The promise is kept: the deviation {found} is within {promised}.", found=found, promised=promised)

    @Picture(_("Greatest deviation under the bounds"))
    def deviations(self, frame: Frame[Tally, Array], view: View) -> Scene:
        params, n = self.params, np.geomspace(1, self.length, 40)
        seen = course(frame)
        path = np.column_stack([seen.rows, self.deviation(seen)])
        linear = bounds.linear_epsilon(params.dimension, n, params.eta)
        finite, binary = (bounds.finite_epsilon(rules, n, params.eta) for rules in (params.rules, self._binary_rules))
        return chart(
            Curve(np.array([[1, finite[-1] / 5]]), Tone.DIM),  # room for the curve that is to come
            Curve(np.column_stack([n, np.full_like(n, params.epsilon)]), Tone.DIM, "ε", dashed=True),
            Curve(np.column_stack([n, linear]), 1, _("all lines")),
            Curve(np.column_stack([n, binary]), 0, _("binary")) if self.law.binary else None,
            Curve(np.column_stack([n, finite]), Tone.TRUTH, _("K rules")),
            Curve(path, Tone.BRIGHT, _("observed")),
            Marks(path[-1:], "ring"),
            x=Axis("n", log=True),
            y=Axis("max |ν − P|", log=True),
        )

    @Picture(_("Each rule's frequency and probability"))
    def frequencies(self, frame: Frame[Tally, Array], view: View) -> Scene:
        errors, state = self.law.errors, frame.state
        xy = np.column_stack([errors, state.frequencies])
        ends, epsilon = np.array([errors.min() - 0.02, errors.max() + 0.02]), self.params.epsilon
        return chart(
            Curve(
                geometry.strokes(*(np.column_stack([ends, ends + side]) for side in (-epsilon, epsilon))),
                Tone.TRUTH,
                "P ± ε",
            ),
            Points(xy, np.zeros(len(xy), int)),
            Marks(xy[[state.mistakes.argmin()]], "cross", label=_("looks best")),
            x=Axis(_("probability P"), share=True),
            y=Axis(_("frequency ν"), share=True),
        )

    @Picture(_("Calculator"))
    def calculator(self, frame: Frame[Tally, Array], view: View) -> Scene:
        params, n = self.params, self.length
        finite = [(_("one rule"), 1), (_("K rules"), params.rules), (_("lines, binary features"), self._binary_rules)]
        found = [
            (name, bounds.finite_length(rules, params.epsilon, params.eta), bounds.finite_epsilon(rules, n, params.eta))
            for name, rules in finite
        ]
        found.append(
            (_("all lines"), self.linear_length(frame.state), bounds.linear_epsilon(params.dimension, n, params.eta))
        )
        return Sheet(
            ["", formula("n (ε = {epsilon})", epsilon=params.epsilon), formula("ε (n = {n})", n=n)],
            [[name, str(length), number(float(epsilon))] for name, length, epsilon in found],
            formula("η = {eta}, K = {K}, N = {N}", eta=params.eta, K=float(params.rules), N=params.dimension),
        )


LAB = SampleLength
