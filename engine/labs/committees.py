"""Lab 3.4. Committees: hyperplanes that vote make a piecewise-linear surface."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from labworks.engine.algorithms import committee, correction, hyperplane
from labworks.engine.algorithms.committee import Vote
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.kinds.corrections import (
    hyperplane_exercise,
    move_formula,
    row_as_seen,
    row_to_work_on,
    step_size_formula,
    zero_lines,
)
from labworks.engine.kinds.mistake_driven import MistakeDriven, Training
from labworks.engine.lab import Frame
from labworks.engine.labs.committees_setup import EXPERIMENTS, PRESETS, CommitteeParameters
from labworks.engine.notation import number
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Cells, Curve, Layer, Plane, Scene, Sheet, Tone, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

State = Training[Solver]
Moment = Frame[State, Vote]

_START_SPREAD = 0.3
_MOST_SQUARED = 12
"""Features, for the quadratic basis."""


class Committees(MistakeDriven[CommitteeParameters, Solver, Vote]):
    Params = CommitteeParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    two_classes = True
    max_rows = 200_000
    model_labels: ClassVar[Mapping[str, Words]] = {"quadratic": _("matrices Q")}

    @classmethod
    def adopt(cls, params: CommitteeParameters, sample: Sample) -> Sample:
        if params.basis == "quadratic" and sample.dimension > _MOST_SQUARED:
            raise InputError(_("The quadratic basis takes at most {most} features.", most=_MOST_SQUARED), "basis")
        return super().adopt(params, sample)

    @property
    def quorum(self) -> int:
        return committee.quorum(self.params.committee, self.params.order)

    @property
    def tests_per_row(self) -> int:
        return self.params.order

    def scaled(self, x: Array) -> Array:
        z = super().scaled(x)
        return committee.quadratic(z) if self.params.basis == "quadratic" else z

    def first_rule(self) -> Solver:
        """Members that started alike would stay alike, so they start at random. One alone starts at zero, as in 3.2."""
        shape = self.params.order, self.scaled(self.sample.x[..., :1, :]).shape[-1] + 1
        tau = self.sample.random("members", lambda random: random.normal(0, _START_SPREAD, shape).round(3))
        return correction.start(tau if self.params.order > 1 else np.zeros_like(tau))

    def errs(self, rule: Solver, z: Array, y: Array) -> Array:
        return committee.errs(rule.tau, z, self.signs(y), self.quorum)

    def learn(self, rule: Solver, z: Array, y: Array) -> tuple[Solver, Array, Vote]:
        rule, record = committee.step(rule, z, self.signs(y), self.params.beta, self.quorum)
        return rule, np.asarray(record.members.made.any(axis=-1)), record

    def distances(self, state: State, x: Array) -> Array:
        return committee.signed_distances(state.rule.tau, self.scaled(x))

    def scores(self, state: State, x: Array) -> Array:
        return self.two_scores(committee.deciding(self.distances(state, x), self.quorum))

    def model(self, state: State) -> dict[str, Any]:
        if self.params.basis == "linear":
            normals, offsets = self.units.hyperplane(*hyperplane.coefficients(state.rule.tau))
            return {"u": normals, "gamma": offsets}
        matrices, *linear = committee.quadratic_form(state.rule.tau, self.sample.dimension)
        (normals, offsets), (centre, spread) = self.units.hyperplane(*linear), self.units
        matrices = matrices / spread / spread[:, None]
        pull = matrices @ centre
        return {"u": normals - 2 * pull, "gamma": offsets + pull @ centre, "quadratic": matrices}

    def corrections(self, state: State) -> Array:
        return (state.rule.kappa - 1).sum(axis=-1)

    @Metric(_("success"), share=True, higher_is_better=True, hidden=True)
    def success(self, state: State) -> Array:
        return np.where(self.train_error(state) == 0, 1.0, 0.0)

    # What it says

    def introduce(self, state: State) -> Sequence[Words]:
        vote = _(
            "{name} needs {quorum} of the {order} votes. A member votes for it where (x,u) + γ > 0.",
            name=self.sample.class_label(self.first_class),
            quorum=self.quorum,
            order=self.params.order,
        )
        if self.params.basis == "quadratic":
            return [vote, _("Here x holds the features, and then their squares and products.")]
        return [vote, _("The members start at random, each with its own κ = 1.")] if self.params.order > 1 else [vote]

    @staticmethod
    def _ballots(values: Array) -> str:
        return "".join(np.array(["−", "0", "+"])[np.sign(values).astype(int) + 1])

    @staticmethod
    def _corrected(record: Vote) -> list[int]:
        """The nearest first."""
        return [int(member) for member in np.argsort(record.distances, kind="stable") if record.members.made[member]]

    def explain(self, frame: Moment, record: Vote) -> Sequence[Words]:
        _x, z, y = self.presented(frame.step)
        phi, sign = record.members.phi, self.signs(y)
        vote = _(
            "{row}, σ = {sign:+.0f}   votes {ballots}: {right} right, {needed} needed",
            row=row_as_seen(z[: self.sample.dimension], self.params.scale),
            sign=sign,
            ballots=self._ballots(sign * phi),
            right=(phi > 0).sum(),
            needed=record.needed,
        )
        if not (corrected := self._corrected(record)):
            return [vote, self.progress(frame)]
        nearest, members = corrected[0], record.members
        own = Correction(phi[nearest], members.norm[0], members.size[nearest], members.made[nearest])
        change: Words = move_formula(frame.before.rule.tau[nearest], frame.state.rule.tau[nearest])
        if len(corrected) > 1:
            others = ", ".join(str(member + 1) for member in corrected[1:])
            change = _("{change}; also {others}", change=change, others=others)
        step = step_size_formula(frame.before.rule.kappa[nearest], self.params.beta, own)
        return [vote, _("Member {member}: {step}", member=nearest + 1, step=step), change]

    def exercise(self, frame: Moment, record: Vote) -> Exercise | None:
        if not (corrected := self._corrected(record)):
            return None
        _x, z, y = self.presented(frame.step)
        member, before = corrected[0], frame.before.rule
        return hyperplane_exercise(
            before.tau[member],
            frame.state.rule.tau[member],
            before.kappa[member],
            row_to_work_on(z, self.signs(y), self.params.beta),
            _("This is the nearest wrong member, and it is corrected."),
        )

    def probe(self, state: State, x: Array) -> Sequence[Words]:
        distances = self.distances(state, x[None])[:, 0]
        count = _(
            "Votes {ballots}: {votes} for {name}, which needs {quorum}.",
            ballots=self._ballots(distances),
            votes=(distances > 0).sum(),
            name=self.sample.class_label(self.first_class),
            quorum=self.quorum,
        )
        return [self.answer(state, x), count]

    def cause_of_failure(self) -> Words:
        if self.params.order == 1:
            return _("One member cannot part these classes, or needs more passes. Try a higher order.")
        if self.params.committee == "unanimity":
            return _("Unanimity needs the first class's convex hull free of the second. If it is, try a higher order.")
        return _("The rule has no guarantee, even if a committee exists. Try a higher order, or another repeat.")

    # Pictures

    def _members(self, plane: Plane, frame: Moment) -> tuple[Curve, Curve | None]:
        """The members that stand still, and those that this step has corrected."""
        coarseness = 8 if self.params.basis == "linear" else 2
        grid = plane.regions(lambda x: self.distances(frame.state, x), coarseness)
        is_moved = frame.state.rule.kappa > frame.before.rule.kappa
        still = Curve(zero_lines(grid, ~is_moved), Tone.DIM, _("members") if self.params.order > 1 else "")
        return still, Curve(zero_lines(grid, is_moved), Tone.ACCENT, _("corrected")) if is_moved.any() else None

    def _plot(self, plane: Plane, frame: Moment, shading: Layer | None = None, caption: Words = "") -> Scene:
        if not frame.state.rule.tau.any():
            return plane.plot(plane.rows())
        regions = self.regions(plane, frame.state)
        still, moved = self._members(plane, frame)
        surface = plane.surface(regions, label=_("surface"))
        return plane.plot(
            shading or regions, still, surface, moved, plane.rows(), self.ring(plane, frame), caption=caption
        )

    @Picture(_("Feature space"))
    def space(self, frame: Moment, view: View) -> Scene:
        return self._plot(self.plane(view), frame)

    @Picture(_("The vote on this row"))
    def ballot(self, frame: Moment, view: View) -> Scene:
        x, _z, y = self.presented(max(frame.step, 1))
        distances, kappa = self.distances(frame.before, x[None])[:, 0], frame.before.rule.kappa
        names = {
            1: self.sample.class_label(self.first_class),
            0: "—",
            -1: self.sample.class_label(1 - self.first_class),
        }
        rows = [
            [str(member + 1), names[int(np.sign(distance))], number(abs(distance), 2), str(kappa[member])]
            for member, distance in enumerate(distances)
        ]
        moved = np.flatnonzero(frame.state.rule.kappa > kappa)
        caption = _("a row of {name}, before the step", name=self.sample.class_label(int(y)))
        stressed = [(int(member), column) for member in moved for column in range(4)]
        return Sheet([_("member"), _("vote"), _("distance"), "κ"], rows, caption, stressed)

    @Picture(_("The votes everywhere"))
    def votes(self, frame: Moment, view: View) -> Scene:
        plane = self.plane(view)
        grid = plane.regions(lambda x: self.distances(frame.state, x))
        margins = (grid.scores > 0).sum(axis=0) - self.quorum + 0.5
        inks = self.first_class, 1 - self.first_class
        shading = Cells(0.3 * np.sign(margins) + 0.7 * margins / np.abs(margins).max(), grid.window, inks, faint=True)
        return self._plot(plane, frame, shading, _("brighter: surer"))


LAB = Committees
