"""Lab 2.2. The stop rule: a long enough streak of right answers is a promise about the error."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from labworks.engine.algorithms import correction, stop_rule
from labworks.engine.algorithms.correction import Solver
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Needs, Picture, Status
from labworks.engine.kinds.promises import ALLOWED, BROKEN
from labworks.engine.lab import Frame, Lab
from labworks.engine.labs.stop_rule_setup import EXPERIMENTS, PRESETS, StopParameters
from labworks.engine.notation import formula, number
from labworks.engine.samples.known_errors import HalvedDisc
from labworks.engine.scene import Axis, Bars, Curve, Plane, Points, Regions, Scene, Sheet, Tone, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_RULES_KEPT = 15
_LONGEST_LEAP = 512
_JUST_OVER = 1.01


class Trial(NamedTuple):
    rule: Solver
    """Its κ is the rule's number k."""
    draws: Array
    streak: Array
    earlier: Array
    """The streaks of the last few rules before this one, oldest first."""


class StopRule(Lab[StopParameters, Trial, Array]):
    """The record of a step is φ = σ(x, u)."""

    Params = StopParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    needs = Needs.NOTHING
    lockstep = True
    main_metrics = ("true_error",)
    pace = 30
    model_labels: ClassVar[Mapping[str, Words]] = {"calculator": _("calculator")}

    @property
    def law(self) -> HalvedDisc:
        return cast(HalvedDisc, self.sample.law)

    @property
    def length(self) -> int:
        return self.sample.n

    def needed(self, k: Array | int) -> Array:
        params = self.params
        if params.schedule == "fixed":
            return np.full(np.shape(k), stop_rule.single_streak(params.epsilon, params.eta))
        return stop_rule.streak_needed(k, params.epsilon, params.eta, params.q)

    def start(self) -> Trial:
        error = min(_JUST_OVER * self.params.epsilon, 1) if self.params.learner == "stubborn" else 0.5
        zeros = np.zeros(self.sample.runs, int)
        rule = correction.start(np.tile(self.law.turned(error), (*zeros.shape, 1)))
        return Trial(rule, zeros, zeros, np.zeros((*zeros.shape, _RULES_KEPT), int))

    def _signed(self, rows: int | slice) -> Array:
        """σx, which is ∇φ."""
        return self.sample.x[..., rows, :] * (1 - 2 * self.sample.y[..., rows, None])

    def step(self, state: Trial, t: int) -> tuple[Trial, Array]:
        gradient, u = self._signed(t), state.rule.tau
        phi = np.vecdot(gradient, u)
        rule, record = correction.correct(state.rule, phi, gradient, beta=1)
        wrong = record.made[..., None]
        if self.params.learner == "stubborn":
            mirrored = 2 * (u @ self.law.normal)[..., None] * self.law.normal - u
            rule = rule._replace(tau=np.where(wrong, mirrored, u))
        shifted = np.concatenate([state.earlier[..., 1:], state.streak[..., None]], axis=-1)
        streak = (state.streak + 1) * ~record.made
        return Trial(rule, state.draws + 1, streak, np.where(wrong, shifted, state.earlier)), phi

    def leap(self, state: Trial, t: int, limit: int) -> tuple[Trial, int]:
        """One run goes straight to its next mistake. In a stack some run errs at almost every step."""
        if self.sample.runs:
            return state, t
        count = min(limit - t, int(self.streak_needed(state) - state.streak) - 1, _LONGEST_LEAP)
        wrong = np.vecdot(self._signed(slice(t, t + count)), state.rule.tau) <= 0
        right = int(np.append(wrong, True).argmax())
        return state._replace(draws=state.draws + right, streak=state.streak + right), t + right

    def _has_stopped(self, state: Trial) -> Array:
        return state.streak >= self.streak_needed(state)

    def status(self, state: Trial, t: int) -> Array:
        return np.where(
            self._has_stopped(state), Status.CONVERGED, Status.LIMIT if t >= self.length else Status.RUNNING
        )

    def is_event(self, frame: Frame[Trial, Array]) -> bool:
        return not frame.state.streak

    def model(self, state: Trial) -> dict[str, Any]:
        return {"u": state.rule.tau, "calculator": {"k": self.params.k, "m": self.needed(self.params.k)}}

    def _scores(self, state: Trial, x: Array) -> Array:
        return np.outer([1, -1], x @ state.rule.tau)

    def predict(self, state: Trial, x: Array) -> Array:
        return np.array(self.sample.classes)[self._scores(state, x).argmax(axis=0)]

    def probe(self, state: Trial, x: Array) -> Sequence[Words]:
        value = x @ state.rule.tau
        return [
            _("(x,u) = {value}: the rule answers {name}.", value=value, name=self.sample.class_label(int(value < 0)))
        ]

    @Metric(_("corrections"))
    def corrections(self, state: Trial) -> Array:
        return state.rule.kappa - 1

    @Metric(_("streak"))
    def streak(self, state: Trial) -> Array:
        return state.streak

    @Metric(_("needed m(k)"))
    def streak_needed(self, state: Trial) -> Array:
        return self.needed(state.rule.kappa)

    @Metric(_("true error"), share=True)
    def true_error(self, state: Trial) -> Array:
        return self.law.error(state.rule.tau)

    @Metric(_("draws"), hidden=True)
    def draws(self, state: Trial) -> Array:
        return state.draws

    @Metric(_("promised error ε"), share=True, hidden=True)
    def promised_error(self, state: Trial) -> float:
        return self.params.epsilon

    @Metric(BROKEN, share=True, hidden=True)
    def broken(self, state: Trial) -> Array:
        return 1.0 * (self._has_stopped(state) & (self.true_error(state) > self.params.epsilon))

    @Metric(ALLOWED, share=True, hidden=True)
    def allowed_chance(self, state: Trial) -> float:
        return self.params.eta

    def _formula(self, state: Trial) -> str:
        params = self.params
        template = "m({k}) = ⌈(ln η − ln ζ(q) − q ln k)/ln(1 − ε)⌉ = ⌈{above}/{below:()}⌉ = {m}"
        above: Array | float = np.log(params.eta / stop_rule.zeta(params.q)) - params.q * np.log(state.rule.kappa)
        if params.schedule == "fixed":
            template, above = "m = ⌈ln η/ln(1 − ε)⌉ = ⌈{above}/{below:()}⌉ = {m}", np.log(params.eta)
        below = np.log1p(-params.epsilon)
        return formula(template, k=state.rule.kappa, above=above, below=below, m=self.streak_needed(state))

    def introduce(self, state: Trial) -> Sequence[Words]:
        return [self._formula(state)]

    def explain(self, frame: Frame[Trial, Array], record: Array) -> Sequence[Words]:
        before, state, row = frame.before, frame.state, frame.step - 1
        test = formula(
            "x = {x}, σ = {sign:+.0f}   σ(x,u) = {phi}",
            x=self.sample.x[row],
            sign=1 - 2 * self.sample.y[row],
            phi=record,
        )
        if self.is_event(frame):
            fate = _(
                "Rule {k} falls after a streak of {streak}. True error: {old:%} → {new:%}.",
                k=before.rule.kappa,
                streak=before.streak,
                old=self.true_error(before),
                new=self.true_error(state),
            )
            return [_("{test}: a mistake", test=test), fate, self._formula(state)]
        return [
            _("{test}: right", test=test),
            _(
                "Rule {k} has a streak of {streak}, and needs {m}.",
                k=state.rule.kappa,
                streak=state.streak,
                m=self.streak_needed(state),
            ),
            _(
                "A rule with error ε gets this far with probability (1 − ε)^{streak} = {chance}.",
                streak=state.streak,
                chance=(1 - self.params.epsilon) ** state.streak,
            ),
        ]

    def exercise(self, frame: Frame[Trial, Array], record: Array) -> Exercise:
        params = self.params
        given: list[Words] = [
            formula(
                "ε = {epsilon}, η = {eta}, k = {k}", epsilon=params.epsilon, eta=params.eta, k=frame.state.rule.kappa
            )
        ]
        if params.schedule == "growing":
            given.append(formula("q = {q}, ζ(q) = {zeta:.6f}", q=params.q, zeta=stop_rule.zeta(params.q)))
        else:
            given.append(_("The streak is fixed at what a single rule would need."))
        return Exercise(given, [("m", self.streak_needed(frame.state))])

    def verdict(self, frame: Frame[Trial, Array]) -> Words:
        if frame.status is Status.LIMIT:
            return _("No rule reached its streak in n draws, so nothing was promised.")
        error, epsilon = self.true_error(frame.state), self.params.epsilon
        if self.broken(frame.state):
            return _(
                "Stop. The promise is broken: the error {error:%} exceeds {epsilon:%}.", error=error, epsilon=epsilon
            )
        return _("Stop. The promise is kept: the error {error:%} is within {epsilon:%}.", error=error, epsilon=epsilon)

    @Picture(_("Streaks against m(k)"))
    def streaks(self, frame: Frame[Trial, Array], view: View) -> Scene:
        state, k = frame.state, int(frame.state.rule.kappa)
        heights = np.append(state.earlier, state.streak)[-k:]
        numbers = np.arange(k - len(heights) + 1, max(k, 8) + 2)
        edges = np.append(numbers, numbers[-1] + 1) - 0.5
        stairs = np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(self.needed(numbers), 2)])
        return chart(
            Bars(edges[: len(heights) + 1], heights, [*[0] * (len(heights) - 1), Tone.ACCENT], _("streak"), gap=0.25),
            Curve(stairs, Tone.TRUTH, "m(k)"),
            x=Axis(_("rule number k"), whole=True),
            y=Axis(whole=True),
            from_zero=True,
        )

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Trial, Array], view: View) -> Scene:
        plane, state = self.plane(view), frame.state
        since = max(frame.step - int(state.streak) - 1, 0)
        rows = slice(since, frame.step)
        names = [self.sample.class_label(index) for index in range(2)]
        return plane.plot(
            plane.former(self._regions(plane, frame.before)) if frame.step and self.is_event(frame) else None,
            plane.decisions(self._regions(plane, state), _("rule")),
            plane.path(np.outer([-1, 1], self.law.turned(0.5)), Tone.TRUTH, _("truth"), dashed=True),
            Points(self.sample.x[rows], self.sample.y[rows], names),
            plane.ring(self.sample.x[frame.step - 1]) if frame.step and not frame.status else None,
            caption=_("the rows of this streak"),
        )

    def _regions(self, plane: Plane, state: Trial) -> Regions:
        return plane.regions(lambda x: self._scores(state, x), coarseness=2)

    @Picture(_("Calculator"))
    def calculator(self, frame: Frame[Trial, Array], view: View) -> Scene:
        params, numbers = self.params, sorted({1, 2, 3, 10, 100, self.params.k})
        needed = self.needed(np.array(numbers)).tolist()
        return Sheet(
            ["k", "m(k)", "(1 − ε)ᵐ"],
            [[str(k), str(m), number((1 - params.epsilon) ** m)] for k, m in zip(numbers, needed, strict=True)],
            formula("ε = {epsilon}, η = {eta}", epsilon=params.epsilon, eta=params.eta),
            [(numbers.index(params.k), 1)],
        )


LAB = StopRule
