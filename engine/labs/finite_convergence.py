"""Lab 3.2. Finitely convergent algorithms: a hyperplane that moves only when it is wrong."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from labworks.engine.algorithms import hyperplane, scaling
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.kinds.corrections import hyperplane_exercise, row_as_seen, row_to_work_on, step_size_formula
from labworks.engine.kinds.mistake_driven import MistakeDriven, Training
from labworks.engine.lab import Frame
from labworks.engine.labs.finite_convergence_setup import EXPERIMENTS, PRESETS, HyperplaneParameters
from labworks.engine.notation import formula
from labworks.engine.samples.slab import Slab
from labworks.engine.scene import Curve, Marks, Plane, Scene, Tone, View, Window, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

State = Training[Solver]
Moment = Frame[State, Correction]


class FiniteConvergence(MistakeDriven[HyperplaneParameters, Solver, Correction]):
    Params = HyperplaneParameters
    two_classes = True
    presets = PRESETS
    experiments = EXPERIMENTS

    @cached_property
    def units(self) -> scaling.Scaling:
        if self.params.form == "foot" and self.params.scale == "standard":
            return scaling.standard(self.sample.x, centred=False)
        return super().units

    def first_rule(self) -> Solver:
        return hyperplane.start(self.sample.runs, self.sample.dimension, self.params.form)

    def errs(self, rule: Solver, z: Array, y: Array) -> Array:
        return self.misses(hyperplane.values(rule.tau, z, self.params.form), y)

    def learn(self, rule: Solver, z: Array, y: Array) -> tuple[Solver, Array, Correction]:
        rule, record = hyperplane.step(rule, z, self.signs(y), self.params.beta, self.params.form)
        return rule, record.phi <= 0, record

    def values(self, state: State, x: Array) -> Array:
        return hyperplane.values(state.rule.tau, self.scaled(x), self.params.form)

    def scores(self, state: State, x: Array) -> Array:
        return self.two_scores(self.values(state, x))

    def model(self, state: State) -> dict[str, Any]:
        normal, offset = self.units.hyperplane(*hyperplane.coefficients(state.rule.tau, self.params.form))
        return {"u": normal, "gamma": offset}

    def corrections(self, state: State) -> Array:
        return state.rule.kappa - 1  # a mistake with ∇φ = 0 corrects nothing

    @Metric(_("Novikoff's bound for 3.1's rule"), hidden=True)
    def novikoff_bound(self, state: State) -> Array | None:
        """Bounds the corrections of the simple rule (a = 1) on the unscaled rows (x, 1), not those of this lab."""
        if not isinstance(law := self.sample.law, Slab) or law.gap <= 0:
            return None
        reach = (self.sample.x**2).sum(axis=-1).max(axis=-1) + 1
        return reach * (1 + law.offset**2) / (law.gap / 2) ** 2

    def introduce(self, state: State) -> Sequence[Words]:
        return [
            _("The rule starts at zero, with κ = 1. It is right on a row when {phi} > 0.", phi=self._phi),
            _("σ is +1 for {name} and −1 for the other class.", name=self.sample.class_label(self.first_class)),
        ]

    @property
    def _phi(self) -> str:
        return "φ = σ((x,u) + γ)" if self.params.form == "affine" else "φ = σ((x,u) − ‖u‖²)"

    def explain(self, frame: Moment, record: Correction) -> Sequence[Words]:
        _x, z, y = self.presented(frame.step)
        test = formula(
            "{row}, σ = {sign:+.0f}   {phi} = {value}",
            row=row_as_seen(z, self.params.scale),
            sign=self.signs(y),
            phi=self._phi,
            value=record.phi,
        )
        if record.phi > 0:
            return [_("{test} > 0: right", test=test), self.progress(frame)]
        mistake = _("{test} ≤ 0: a mistake", test=test)
        if not record.made:
            return [mistake, _("∇φ = 0 gives no direction to move in, so the row is skipped.")]
        step = formula(
            "{size}   φ → {phi}",
            size=step_size_formula(frame.before.rule.kappa, self.params.beta, record),
            phi=hyperplane.phi_of(frame.state.rule.tau, z, self.signs(y), self.params.form),
        )
        old, new = self._u_and_gamma(frame.before), self._u_and_gamma(frame.state)
        change = "u + aσ(x − 2u): {u} → {new_u}"
        if self.params.form == "affine":
            change = "u + aσx: {u} → {new_u}   γ + aσ: {gamma} → {new_gamma}"
        return [mistake, step, formula(change, u=old[:-1], new_u=new[:-1], gamma=old[-1], new_gamma=new[-1])]

    def _u_and_gamma(self, state: State) -> Array:
        return np.append(*hyperplane.coefficients(state.rule.tau, self.params.form))

    def exercise(self, frame: Moment, record: Correction) -> Exercise | None:
        _x, z, y = self.presented(frame.step)
        old, new = self._u_and_gamma(frame.before), self._u_and_gamma(frame.state)
        row = row_to_work_on(z, self.signs(y), self.params.beta)
        return hyperplane_exercise(old, new, frame.before.rule.kappa, row, self._phi)

    def probe(self, state: State, x: Array) -> Sequence[Words]:
        return [self.answer(state, x), formula("(x,u) + γ = {value}", value=self.values(state, x[None])[0])]

    def cause_of_failure(self) -> Words:
        if self.params.form == "affine":
            return super().cause_of_failure()
        rows = np.column_stack([self.scaled(self.sample.x), np.ones(self.sample.n)])
        if np.linalg.lstsq(rows, self.signs(self.sample.y))[0][-1] > 0:
            return _(
                "The origin lies on the first class's side, and the foot form always puts it in the second. "
                "Make the other class the first, or take the affine form."
            )
        return _("The classes may overlap; and the theorem does not cover the foot form. Try the affine one.")

    @Picture(_("Feature space"))
    def space(self, frame: Moment, view: View) -> Scene:
        plane = self.plane(view)
        origin = Marks(np.zeros((1, 2)), "centre", Tone.ACCENT, _("origin")) if self._shows_foot else None
        if not frame.step:
            return plane.plot(plane.rows(), origin)
        return plane.plot(
            plane.former(self.regions(plane, frame.before)) if self.is_event(frame) else None,
            plane.decisions(self.regions(plane, frame.state), _("line")),
            self._normal(plane, frame.state),
            plane.rows(),
            origin,
            self.ring(plane, frame),
        )

    @property
    def _shows_foot(self) -> bool:
        return self.params.form == "foot" and self.sample.dimension == 2

    def _normal(self, plane: Plane, state: State) -> Curve | None:
        """An arrow from the line into the first class; for the foot form, u itself."""
        normal = plane.projection.back @ self.model(state)["u"]
        if not plane.scatter.equal or not normal.any():
            return None
        start = np.zeros(2) if self._shows_foot else np.array(plane.window.centre)
        foot = start - normal * self.values(state, plane.projection.lift(start[None]))[0] / (normal @ normal)
        ends = (start, foot) if self._shows_foot else _near_the_edge(plane.window, foot, normal)
        return Curve(geometry.arrow(*ends), Tone.ACCENT, "u")


def _near_the_edge(window: Window, foot: Array, normal: Array) -> tuple[Array, Array]:
    """An arrow's ends, slid from `foot` along the line as far as stays in view, out from under the rows."""
    shaft = normal / np.linalg.norm(normal) * window.height / 5
    along = np.array([shaft[1], -shaft[0]])
    tails = foot + np.outer(np.arange(0, 20, 0.25), along)
    places = np.array([window.locate(tails), window.locate(tails + shaft)])
    in_view = (np.abs(places - 0.5) < 0.45).all(axis=(0, 1))
    tail = tails[in_view][-1] if in_view.any() else foot
    return tail, tail + shaft


LAB = FiniteConvergence
