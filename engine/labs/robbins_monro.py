"""Lab A.1. Robbins–Monro: a root found through noise, by steps that fade neither too fast nor too slowly."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from labworks.engine.algorithms import robbins_monro
from labworks.engine.algorithms.robbins_monro import SHAPES, Search
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Exercise, Metric, Needs, Picture, Status
from labworks.engine.errors import InputError
from labworks.engine.kinds.watching import course
from labworks.engine.lab import Frame, Lab
from labworks.engine.labs.robbins_monro_setup import EXPERIMENTS, FARTHEST_START, PRESETS, SearchParameters
from labworks.engine.notation import formula
from labworks.engine.samples.noise import NoisyRoot
from labworks.engine.scene import Axis, Band, Curve, Marks, Scene, Tone, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_LOST = 1e30
_WIDEST_VIEW = 30
_FORMULAS = {"linear": "c·d", "cubic": "c(d + d³)", "fading": "c·d·exp(−d²/2)"}


class Measurement(NamedTuple):
    gamma: float
    value: Array
    """f(τ)"""
    noise: Array

    @property
    def observed(self) -> Array:
        return self.value + self.noise


class RobbinsMonro(Lab[SearchParameters, Search, Measurement]):
    Params = SearchParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    needs = Needs.NOTHING
    lockstep = True
    main_metrics = ("error",)
    first_tool = "throw"
    max_rows = 100_000
    pace = 30
    model_labels: ClassVar[Mapping[str, Words]] = {"tau": "τ", "root": _("root τ*")}

    @property
    def root(self) -> float:
        return cast(NoisyRoot, self.sample.law).root

    @property
    def length(self) -> int:
        return self.sample.n

    @property
    def _is_linear(self) -> bool:
        return self.params.function == "linear"

    def f(self, tau: Array) -> Array:
        return self.params.slope * SHAPES[self.params.function](tau - self.root)

    def start(self) -> Search:
        return robbins_monro.start(np.full(self.sample.runs, self.params.start), self.root)

    def step(self, state: Search, t: int) -> tuple[Search, Measurement]:
        params = self.params
        gamma = robbins_monro.step_size(t + 1, params.gamma0, params.alpha)
        record = Measurement(gamma, self.f(state.tau), self.sample.x[..., t, 0])
        slope = params.slope * self._is_linear  # the moments serve no other shape, and must not overflow for it
        return robbins_monro.step(state, record.observed, gamma, slope, params.noise), record

    def status(self, state: Search, t: int) -> Status | Array:
        lost = np.abs(state.tau) > _LOST
        return np.where(lost, Status.DIVERGED, super().status(state, t)) if lost.any() else super().status(state, t)

    def is_event(self, frame: Frame[Search, Measurement]) -> bool:
        """τ crosses the root."""
        return bool((frame.state.tau > self.root) != (frame.before.tau > self.root))

    def model(self, state: Search) -> dict[str, Any]:
        return {"tau": state.tau, "root": self.root}

    @Action(
        _("throw"),
        _("Put τ at this value, and see whether the steps can still bring it back."),
        pen=True,
        picture="function",
    )
    def throw(self, state: Search, tau: float, height: float = 0.0) -> Search:
        if abs(tau) > FARTHEST_START:
            raise InputError(_("τ may be up to {most} in size.", most=FARTHEST_START))
        return state._replace(tau=np.array(tau), bias=np.array(tau - self.root), variance=np.zeros(()))

    def respond(self, action: str, before: Search, after: Search) -> Sequence[Words]:
        move = formula("τ: {old} → {new}", old=before.tau, new=after.tau)
        to_come = range(int(after.steps) + 1, self.length + 1)
        if not to_come:
            return [_("{move}. No steps are left to bring it back: go back, or raise n.", move=move)]
        total = sum(robbins_monro.step_size(t, self.params.gamma0, self.params.alpha) for t in to_come)
        return [_("{move}. The steps that are left add up to Σγ = {total}.", move=move, total=total)]

    @Metric(_("error |τ − τ*|"))
    def error(self, state: Search) -> Array:
        return np.abs(state.tau - self.root)

    @Metric(_("expected (r.m.s.)"))
    def expected_error(self, state: Search) -> Array | None:
        return np.sqrt(state.bias**2 + state.variance) if self._is_linear else None

    @Metric(_("Σγ"))
    def step_sum(self, state: Search) -> Array:
        return state.step_sum

    @Metric(_("Σγ²"))
    def square_sum(self, state: Search) -> Array:
        return state.square_sum

    @Metric(_("squared error"), hidden=True)
    def squared_error(self, state: Search) -> Array:
        return self.error(state) ** 2

    @Metric(_("theory"), hidden=True)
    def expected_squared_error(self, state: Search) -> Array | None:
        error = self.expected_error(state)
        return None if error is None else error**2

    def probe(self, state: Search, x: Array) -> Sequence[Words]:
        return [formula("f({tau}) = {value}", tau=x[0], value=self.f(x[0]))]

    def introduce(self, state: Search) -> Sequence[Words]:
        shape = _FORMULAS[self.params.function]
        return [
            _(
                "f = {shape}, with d = τ − τ*, is seen only through noise. τ starts at {tau}.",
                shape=shape,
                tau=state.tau,
            )
        ]

    def explain(self, frame: Frame[Search, Measurement], record: Measurement) -> Sequence[Words]:
        params, observed = self.params, record.observed
        return [
            _("y = f(τ) + noise = {value} + {noise:()} = {y}", value=record.value, noise=record.noise, y=observed),
            formula(
                "γ = γ₀/t^α = {first}/{t}^{alpha} = {gamma}",
                first=params.gamma0,
                t=frame.step,
                alpha=params.alpha,
                gamma=record.gamma,
            ),
            formula(
                "τ ← τ − γy = {old} − {gamma}·{y:()} = {new}",
                old=frame.before.tau,
                gamma=record.gamma,
                y=observed,
                new=frame.before.tau - record.gamma * observed,
            ),
        ]

    def exercise(self, frame: Frame[Search, Measurement], record: Measurement) -> Exercise:
        params = self.params
        given: list[Words] = [
            formula(
                "t = {t}, γ₀ = {first:.6g}, α = {alpha:.6g}", t=frame.step, first=params.gamma0, alpha=params.alpha
            ),
            _("τ = {tau:.6g}, and f(τ) + noise = {y:.6g}", tau=frame.before.tau, y=record.observed),
        ]
        return Exercise(given, [("γ", record.gamma), ("τ", frame.state.tau)])

    def verdict(self, frame: Frame[Search, Measurement]) -> Words:
        if self.params.alpha > 1:
            return _("Σγ is finite: however long the run, τ need not reach the root.")
        if self.params.alpha == 0:
            return _("The steps never fade, so any noise keeps τ moving for ever.")
        if self.params.alpha <= 0.5:
            return _("Σγ² is infinite, so Theorem A.1 does not apply.")
        if not self._is_linear:
            return _("Both sums are right, but this f does not meet the conditions of Theorem A.1.")
        return _("Σγ = ∞ and Σγ² < ∞, so τ tends to the root in mean square.")

    def cause_of_overflow(self) -> Words:
        if self._is_linear:
            return _("While cγ > 2, each step overshoots the root by more than the last. Take a smaller γ₀.")
        return _("f is so steep out here that each step overshoots by more than the last. Take a smaller γ₀.")

    @Picture(_("The path of τ"))
    def path(self, frame: Frame[Search, Measurement], view: View) -> Scene:
        states = course(frame)
        x, centre, reach = states.steps + 1, self.root + states.bias, 2 * np.sqrt(states.variance)
        path = np.column_stack([x, states.tau])
        last = frame.step if frame.status is Status.DIVERGED else self.length
        room = self.root + 0.4 * (self.root - self.params.start)
        plot = chart(
            Band(x, centre - reach, centre + reach, 0) if self._is_linear and frame.step else None,
            Curve(np.array([[1, room]]), Tone.DIM),  # keeps the root away from the frame
            Curve(np.array([[1, self.root], [last + 1, self.root]]), Tone.TRUTH, "τ*", dashed=True),
            Curve(path, Tone.BRIGHT, "τ"),
            Marks(path[-1:], "ring"),
            x=Axis("t + 1", log=True),
            caption=_("tinted: where 95% of runs lie") if self._is_linear and frame.step else "",
        )
        # A run that flies off would flatten its own first steps.
        limit = _WIDEST_VIEW * max(abs(self.params.start - self.root), self.params.noise, 1)
        bottom, top = np.clip(plot.window[2:], self.root - limit, self.root + limit)
        return replace(plot, window=plot.window._replace(bottom=bottom, top=top))

    @Picture(_("The function and the measurement"))
    def function(self, frame: Frame[Search, Measurement], view: View) -> Scene:
        old, new, record = frame.before.tau, frame.state.tau, frame.record
        reach = 1.1 * np.abs(np.array([self.params.start, old, new]) - self.root).max(initial=1)
        tau = self.root + np.linspace(-reach, reach, 201)
        values, spread = self.f(tau), 2 * self.params.noise
        return chart(
            Band(tau, values - spread, values + spread, Tone.TRUTH),
            Curve(np.column_stack([tau, 0 * tau]), Tone.DIM),
            Curve(np.column_stack([tau, values]), Tone.TRUTH, "f"),
            record
            and Curve(np.array([[old, record.observed], [old - record.gamma * record.observed, 0]]), Tone.ACCENT),
            record and Marks(np.array([[old, record.observed]]), "cross", label=_("measured")),
            Marks(np.array([[new, 0]]), "centre", Tone.BRIGHT, "τ"),
            x=Axis("τ"),
            caption=_("tinted: 95% of measurements") if spread else "",
        )

    @Picture(_("The two sums"))
    def sums(self, frame: Frame[Search, Measurement], view: View) -> Scene:
        states = course(frame)
        return chart(
            Curve(np.column_stack([states.steps, states.step_sum]), 0, "Σγ"),
            Curve(np.column_stack([states.steps, states.square_sum]), 1, "Σγ²"),
            x=Axis("t", log=True),
            from_zero=True,
        )


LAB = RobbinsMonro
