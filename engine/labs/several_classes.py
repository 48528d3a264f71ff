"""Lab 3.3. Several classes: a hyperplane for each pair, and a rule for where they disagree."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from labworks.engine.algorithms import hyperplane, pairwise
from labworks.engine.algorithms.correction import Solver
from labworks.engine.algorithms.pairwise import Showing
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.kinds.corrections import (
    hyperplane_exercise,
    move_formula,
    row_as_seen,
    step_size_formula,
    zero_lines,
)
from labworks.engine.kinds.mistake_driven import MistakeDriven, Training
from labworks.engine.lab import Frame
from labworks.engine.labs.several_classes_setup import EXPERIMENTS, PRESETS, PairwiseParameters
from labworks.engine.notation import formula, number, subscript
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Bars, Cells, Curve, Layer, Plane, Regions, Scene, Sheet, Tone, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

State = Training[Solver]
Moment = Frame[State, Showing]

_MOST_CLASSES = 20
_MOST_LINES = 15
_RIVALS_NAMED = 3


class SeveralClasses(MistakeDriven[PairwiseParameters, Solver, Showing]):
    Params = PairwiseParameters
    max_rows = 200_000
    model_labels: ClassVar[Mapping[str, Words]] = {"pairs": _("pairs")}
    presets = PRESETS
    experiments = EXPERIMENTS

    @classmethod
    def adopt(cls, params: PairwiseParameters, sample: Sample) -> Sample:
        if (count := len(sample.classes)) > _MOST_CLASSES:
            raise InputError(_("There are {count} classes; this lab takes {most}.", count=count, most=_MOST_CLASSES))
        return super().adopt(params, sample)

    @property
    def count(self) -> int:
        return len(self.sample.classes)

    @property
    def is_shared(self) -> bool:
        return self.params.rule == "shared"

    @property
    def tests_per_row(self) -> int:
        return self.count if self.is_shared else len(pairwise.pairs(self.count))

    def first_rule(self) -> Solver:
        return pairwise.start(self.sample.runs, self.count, self.sample.dimension, self.is_shared)

    def errs(self, rule: Solver, z: Array, y: Array) -> Array:
        return (pairwise.errs_shared if self.is_shared else pairwise.errs_separate)(rule.tau, z, y, self.count)

    def learn(self, rule: Solver, z: Array, y: Array) -> tuple[Solver, Array, Showing]:
        step = pairwise.step_shared if self.is_shared else pairwise.step_separate
        rule, record = step(rule, z, y, self.count, self.params.beta)
        return rule, np.asarray(record.made.any(axis=-1)), record

    def _lines(self, state: State) -> Array:
        """Each pair's (u, γ), whichever way it is learned."""
        tau = state.rule.tau
        return pairwise.sides(self.count).T @ pairwise.by_class(tau, self.count) if self.is_shared else tau

    def values(self, state: State, x: Array) -> Array:
        return hyperplane.family_values(self._lines(state), self.scaled(x))

    def penalties(self, state: State, x: Array) -> Array:
        return pairwise.penalties(self.values(state, x), self.count)

    def scores(self, state: State, x: Array) -> Array:
        if self.is_shared:  # the greatest function has no penalty
            return hyperplane.family_values(pairwise.by_class(state.rule.tau, self.count), self.scaled(x))
        return -self.penalties(state, x)

    def model(self, state: State) -> dict[str, Any]:
        names = np.array(self.sample.classes)[pairwise.pairs(self.count)].tolist()
        normals, offsets = self.units.hyperplane(*hyperplane.coefficients(self._lines(state)))
        model = {"pairs": names, "u": normals, "gamma": offsets}
        if self.is_shared:
            functions = hyperplane.coefficients(pairwise.by_class(state.rule.tau, self.count))
            model["w"], model["b"] = self.units.hyperplane(*functions)
        return model

    @Metric(_("corrections"))
    def corrections(self, state: State) -> Array:
        return state.corrections if self.is_shared else (state.rule.kappa - 1).sum(axis=-1)

    @Metric(_("disputed"), share=True)
    def disputed(self, state: State) -> Array:
        """The share of the exam rows, or else of the training rows, on which every class loses to some other."""
        x = (self.exam or (self.sample.x,))[0]
        parts = blocks(x.shape[-2], state.corrections.size * self.count)
        return np.concatenate([self._is_disputed(state, x[..., rows, :]) for rows in parts], axis=-1).mean(axis=-1)

    def _is_disputed(self, state: State, x: Array) -> Array:
        return self.penalties(state, x).min(axis=-2) > 0

    # What it says

    def _phi(self, own: int, rival: int) -> str:
        return "φ" + ("," if self.count > 9 else "").join(subscript(index + 1) for index in (own, rival))

    def introduce(self, state: State) -> Sequence[Words]:
        form = "φₖᵢ = (wₖ − wᵢ, x) + bₖ − bᵢ" if self.is_shared else "φₖᵢ = (x,u) + γ = −φᵢₖ"
        return [
            _("Each pair of classes has {form}, zero at first.", form=form),
            _("A row of class k is right when φₖᵢ > 0 against every other class i."),
        ]

    def _worst(self, record: Showing, own: int) -> list[int]:
        """The rivals, from the least φ up."""
        return [int(rival) for rival in np.argsort(record.phi, kind="stable") if rival != own]

    def explain(self, frame: Moment, record: Showing) -> Sequence[Words]:
        _x, z, y = self.presented(frame.step)
        own = int(y)
        rivals = self._worst(record, own)
        terms = [f"{self._phi(own, rival)} = {number(record.phi[rival], 3)}" for rival in rivals[:_RIVALS_NAMED]]
        test = formula(
            "{row}, {name}:  {terms}",
            row=row_as_seen(z, self.params.scale),
            name=self.sample.class_label(own),
            terms=", ".join(terms + ["…"] * (len(rivals) > _RIVALS_NAMED)),
        )
        if not record.made.any():
            return [test, _("Every φ is positive: right."), self.progress(frame)]
        worst, others = rivals[0], int(record.made.sum()) - 1
        step = step_size_formula(record.kappa[worst], self.params.beta, pairwise.against(record, worst))
        change: Words = move_formula(*self._against(frame, own, worst))
        if self.is_shared:
            change = formula("(w, b){k:sub} + a(x, 1), (w, b){i:sub} − a(x, 1)", k=own + 1, i=worst + 1)
        elif others:
            change = _("{change}; and {others} more", change=change, others=others)
        return [test, formula("{phi} ≤ 0:  {step}", phi=self._phi(own, worst), step=step), change]

    def _against(self, frame: Moment, own: int, rival: int) -> tuple[Array, Array]:
        """(u, γ) of φ_ki for k = `own` and i = `rival`, before the step and after it."""
        pair, sign = pairwise.pair_numbers(self.count)[own, rival], np.sign(rival - own)
        return sign * self._lines(frame.before)[pair], sign * self._lines(frame.state)[pair]

    def exercise(self, frame: Moment, record: Showing) -> Exercise | None:
        _x, z, y = self.presented(frame.step)
        own = int(y)
        rival = self._worst(record, own)[0]
        given: list[Words] = [
            formula("x = {x}, β = {beta}", x=z, beta=self.params.beta),
            _("{phi} = (x,u) + γ is this row's least φ, and should be positive.", phi=self._phi(own, rival)),
        ]
        if self.is_shared:
            given.append(formula("u = w{k:sub} − w{i:sub}, γ = b{k:sub} − b{i:sub}", k=own + 1, i=rival + 1))
        return hyperplane_exercise(*self._against(frame, own, rival), record.kappa[rival], *given)

    def probe(self, state: State, x: Array) -> Sequence[Words]:
        penalties = self.penalties(state, x[None])[:, 0]
        terms = ", ".join(f"{self.sample.class_label(k)}: {number(value, 3)}" for k, value in enumerate(penalties))
        disputed = [_("The pairs contradict each other here.")] if penalties.min() > 0 else []
        return [self.answer(state, x), _("Penalties Σ max(0, −φ): {terms}", terms=terms), *disputed]

    def cause_of_failure(self) -> Words:
        if self.is_shared:
            return _("The classes may overlap, or be separable only in pairs. Try the rule by pairs.")
        return super().cause_of_failure()

    # Pictures

    @Picture(_("Feature space"))
    def space(self, frame: Moment, view: View) -> Scene:
        plane = self.plane(view)
        if not frame.step:
            return plane.plot(plane.rows())
        regions = self.regions(plane, frame.state)
        return plane.plot(
            regions,
            self._disputes(regions),
            self._pair_lines(plane, frame, moved=False),
            plane.surface(regions),
            self._pair_lines(plane, frame, moved=True),
            plane.rows(),
            self.ring(plane, frame),
        )

    def _disputes(self, regions: Regions) -> list[Layer]:
        if self.is_shared or not (is_disputed := regions.scores.max(axis=0) < 0).any():
            return []
        shading = Cells(is_disputed * 1.0, regions.window, (Tone.BRIGHT, Tone.BRIGHT), faint=True)
        return [shading, Bars(np.zeros(1), np.zeros(0), Tone.DIM, _("disputed"))]

    def _pair_lines(self, plane: Plane, frame: Moment, moved: bool) -> Curve | None:
        """The lines of the pairs that this step has corrected, or those of the others."""
        is_moved = np.zeros(len(pairwise.pairs(self.count)), bool)
        if frame.record and not frame.status:
            is_moved[pairwise.pair_numbers(self.count)[self.presented(frame.step)[2]][frame.record.made]] = True
        chosen = is_moved == moved
        if not 0 < chosen.sum() <= _MOST_LINES:
            return None
        lines = zero_lines(plane.regions(lambda x: self.values(frame.state, x), coarseness=8), chosen)
        return Curve(lines, Tone.ACCENT, _("corrected")) if moved else Curve(lines, Tone.DIM, _("pairs"))

    @Picture(_("The pairs on this row"))
    def table(self, frame: Moment, view: View) -> Scene:
        x, _z, y = self.presented(max(frame.step, 1))
        values = self.values(frame.before, x[None])
        phi = pairwise.sides(self.count) * values.T @ np.abs(pairwise.sides(self.count)).T
        penalties = pairwise.penalties(values, self.count)[:, 0]
        names = [self.sample.class_label(index) for index in range(self.count)]
        rows = [
            [name, *("" if k == i else number(phi[k, i], 2) for i in range(self.count)), number(penalties[k], 2)]
            for k, name in enumerate(names)
        ]
        caption = _("a row of {name}, before the step", name=names[y])
        return Sheet(["φₖᵢ", *names, _("penalty")], rows, caption, [(int(penalties.argmin()), self.count + 1)])


LAB = SeveralClasses
