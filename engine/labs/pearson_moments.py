"""Lab 5.1. Pearson's method of moments: from five moments to an equation, and from its roots to two normal laws."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from labworks.engine.algorithms import pearson, scaling
from labworks.engine.algorithms.normal import posteriors
from labworks.engine.algorithms.pearson import Pair, Shape
from labworks.engine.algorithms.pearson_walk import Stage, Walk, advance, next_stage
from labworks.engine.arrays import Array, least
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.errors import InputError
from labworks.engine.kinds.clustering import Clustering, group_names
from labworks.engine.lab import Frame
from labworks.engine.labs import pearson_moments_pictures as pictures
from labworks.engine.labs.pearson_moments_setup import EXPERIMENTS, PRESETS, PearsonParameters
from labworks.engine.notation import formula, number
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import UNKNOWN, Sample
from labworks.engine.scene import Gallery, Plane, Plot, Regions, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)


class PearsonMoments(Clustering[PearsonParameters, Walk, Stage]):
    Params = PearsonParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    main_metrics = ("log_likelihood",)
    pace = 1
    model_labels: ClassVar[Mapping[str, Words]] = {"solutions": _("solutions"), "variances": _("variances")}

    @classmethod
    def adopt(cls, params: PearsonParameters, sample: Sample) -> Sample:
        if params.feature > sample.dimension:
            raise InputError(_("feature must be from 1 to {count}.", count=sample.dimension), "feature")
        if not np.ptp(sample.x[:, params.feature - 1]):
            name = sample.features[params.feature - 1]
            raise InputError(_("“{name}” is the same in every row, so there is nothing to part.", name=name), "feature")
        return sample

    def __init__(self, params: PearsonParameters, sample: Sample) -> None:
        super().__init__(params, sample)
        self.values = self._chosen(sample.x)[:, 0]
        units = scaling.standard(self.values[:, None])
        self._mean, self._deviation = units.centre[0], units.spread[0]
        self.shape: Shape = pearson.shape_of(units.apply(self.values[:, None]))

    def _chosen(self, x: Array) -> Array:
        return x[:, self.params.feature - 1, None]

    @cached_property
    def length(self) -> int:
        if self.params.method != "general":
            return 2
        candidates = Walk(roots=pearson.real_roots(pearson.polynomial(self.shape))).candidates
        return 3 + candidates + bool(candidates)

    def start(self) -> Walk:
        return Walk()

    def _next_stage(self, state: Walk) -> Stage | None:
        return next_stage(state, self.params.method == "general")

    def step(self, state: Walk, t: int) -> tuple[Walk, Stage]:
        stage = self._next_stage(state) or Stage.CHOICE
        square = 1 - self._deviation**-2 if self.params.method == "unit" else np.sqrt(max(-self.shape.k4 / 2, 0))
        return advance(state, stage, self.shape, square), stage

    def status(self, state: Walk, t: int) -> Status:
        if self._next_stage(state):
            return Status.RUNNING
        return Status.CONVERGED if self._ranked(state) else Status.NO_SOLUTION

    def _ranked(self, state: Walk) -> list[Pair]:
        return pearson.ranked([pair for pair in state.trials if pair], self.shape)

    def _in_units(self, pair: Pair) -> Pair:
        return Pair(pair.priors, self._mean + self._deviation * pair.means, self._deviation**2 * pair.variances)

    def _solutions(self, state: Walk) -> list[Pair]:
        return [self._in_units(pair) for pair in self._ranked(state)]

    def _best(self, state: Walk) -> Pair:
        """Until there is a solution, one normal law stands in."""
        return next(iter(self._solutions(state)), self._in_units(Pair(np.ones(1), np.zeros(1), np.ones(1))))

    @cached_property
    def _truth(self) -> Pair | None:
        if not isinstance(law := self.sample.law, Mixture):
            return None
        column = self.params.feature - 1
        order = law.means[:, column].argsort(kind="stable")
        return Pair(law.priors[order], law.means[order, column], law.covariances[order, column, column])

    def model(self, state: Walk) -> dict[str, Any]:
        return {"solutions": [pair._asdict() for pair in self._solutions(state)]}

    def _scores(self, state: Walk, x: Array) -> Array:
        return self._best(state).scores(self._chosen(x))

    def predict(self, state: Walk, x: Array) -> Array:
        return least(-self._scores(state, x))

    def regions(self, plane: Plane, state: Walk) -> Regions | None:
        return plane.regions(lambda x: self._scores(state, x)) if self._ranked(state) else None

    def agreement(self, state: Walk) -> Array | None:
        return super().agreement(state) if len(self.sample.classes) > 1 else None

    @Metric(_("solutions"))
    def solutions(self, state: Walk) -> int:
        return len(self._ranked(state))

    @Metric(_("log-likelihood"), higher_is_better=True)
    def log_likelihood(self, state: Walk) -> float:
        return np.logaddexp.reduce(self._scores(state, self.sample.x)).mean()

    @Metric(_("relative error"))
    def parameter_error(self, state: Walk) -> float | None:
        """‖τ̂ − τ‖/‖τ‖ for τ = (p₁, a₁, a₂, σ₁², σ₂²), with the components paired at best."""
        if self._truth is None:
            return None
        if not self._ranked(state):
            return np.nan
        truth, found = np.delete(self._truth, 1), np.array(self._best(state))
        errors = (np.linalg.norm(np.delete(pair, 1) - truth) for pair in (found, found[:, ::-1]))
        return float(min(errors) / np.linalg.norm(truth))

    def notes(self, state: Walk) -> Sequence[Words]:
        if self.sample.dimension == 1:
            return []
        name = self.sample.features[self.params.feature - 1]
        return [_("The method takes one feature, and uses “{name}”. Set feature to choose another.", name=name)]

    def probe(self, state: Walk, x: Array) -> Sequence[Words]:
        if not self._ranked(state):
            return [_("There is no solution yet, so all the rows make one group.")]
        shares = posteriors(self._scores(state, x[None]))[:, 0]
        return [_("Group {group}. The components claim it as {shares:.3f}.", group=shares.argmax() + 1, shares=shares)]

    def introduce(self, state: Walk) -> Sequence[Words]:
        return [
            _("{n} values come from p₁·N(a₁, σ₁²) + p₂·N(a₂, σ₂²), without their classes.", n=self.sample.n),
            _("We look for the mixture whose moments equal the sample's."),
        ]

    def explain(self, frame: Frame[Walk, Stage], record: Stage) -> Sequence[Words]:
        shape, state = self.shape, frame.state
        match record:
            case Stage.MOMENTS:
                return [
                    _(
                        "Mean {mean}, deviation {deviation}. Standardise, so that m₂ = 1:",
                        mean=self._mean,
                        deviation=self._deviation,
                    ),
                    formula("mₖ = Σzᵏ/n:   m₃ = {m3}   m₄ = {m4}   m₅ = {m5}   m₆ = {m6}", **shape._asdict()),
                    _("One normal law would give 0, 3, 0 and 15. The differences are the evidence."),
                ]
            case Stage.EQUATION:
                return [
                    _("k₄ = m₄ − 3 = {k4},  k₅ = m₅ − 10m₃ = {k5}.  For u = a₁a₂:", k4=shape.k4, k5=shape.k5),
                    f"P(u) = {pictures.written(state.coefficients)} = 0",
                ]
            case Stage.ROOTS:
                return [
                    _("Real roots: {roots}", roots=";  ".join(map(number, state.roots))),
                    _("The two means lie on either side of 0, so u = a₁a₂ must be negative."),
                    _("Negative roots to try: {count}.", count=state.candidates),
                ]
            case Stage.TRIAL:
                return self._explain_trial(state.last_tried, state.trials[-1])
            case Stage.FORMULA:
                return self._explain_formula(state.trials[-1])
            case Stage.CHOICE:
                return self._explain_choice(self._ranked(state))

    def _explain_choice(self, ranked: Sequence[Pair]) -> Sequence[Words]:
        if not ranked:
            return [_("Every negative root has been tried, and none is admissible.")]
        m6, fits = self.shape.m6, ";  ".join(number(pair.shape.m6) for pair in ranked)
        return [
            _("The sample's m₆ is {m6}, the solutions' {fits}. The nearest wins:", m6=m6, fits=fits)
            if len(ranked) > 1
            else _("One root is admissible. Its m₆ is {fits}, and the sample's {m6}.", m6=m6, fits=fits),
            pictures.described(self._in_units(ranked[0])),
        ]

    def _explain_trial(self, u: float, pair: Pair | None) -> Sequence[Words]:
        if pair is None:
            return [_("u = {u}: the formula for s is 0/0, so this root stands for no mixture.", u=u)]
        return [
            formula("u = {u}   s = {s}   a² − sa + u = 0:  a = {a}", u=u, s=pair.means.sum(), a=pair.means),
            formula("p₁ = a₂/(a₂ − a₁) = {p}   σ² = {variances}", p=pair.priors[0], variances=pair.variances),
            _("Both σ² > 0: a solution. In the data's units a = {a}.", a=self._in_units(pair).means)
            if pair.is_admissible
            else _("A variance is not positive, so this root is no mixture."),
        ]

    def _explain_formula(self, pair: Pair | None) -> Sequence[Words]:
        rule = (
            _("Weights ½ and variances 1: m₂ = a² + 1 = {m2} in the data's units.", m2=self._deviation**2)
            if self.params.method == "unit"
            else _("Weights ½ and equal variances: k₄ = m₄ − 3 = −2a⁴ = {k4}, σ² = 1 − a².", k4=self.shape.k4)
        )
        if pair is None:
            return [rule, _("No real a satisfies this.")]
        half = self._deviation * pair.means[1]
        return [
            rule,
            _("The means lie {half} on either side of the mean:", half=half),
            pictures.described(self._in_units(pair)),
        ]

    def exercise(self, frame: Frame[Walk, Stage], record: Stage) -> Exercise | None:
        shape, trials = self.shape, frame.state.trials
        moments = formula("m₂ = 1, m₃ = {m3:.6g}, m₄ = {m4:.6g}, m₅ = {m5:.6g}", **shape._asdict())
        if record is Stage.EQUATION:
            return Exercise([moments], [("k₄", shape.k4), ("k₅", shape.k5)])
        if record is Stage.TRIAL and (pair := trials[-1]):
            root = formula("u = {u:.6g}, s = {s:.6g}, a₁ < a₂", u=pair.u, s=pair.means.sum())
            return Exercise(
                [moments, root], [("a₁, a₂", pair.means), ("p₁", pair.priors[0]), ("σ₁², σ₂²", pair.variances)]
            )
        return None

    def verdict(self, frame: Frame[Walk, Stage]) -> Words:
        if count := len(self._ranked(frame.state)):
            return _("Mixtures that match the moments: {count}.", count=count)
        if self.params.method != "general":
            return _("No solution: two such humps cannot have this sample's moments. Try the general method.")
        cause = _("no root gives two positive variances") if frame.state.trials else _("there is no negative root")
        return _(
            "No solution: {cause}. No two normal laws have these five moments: "
            "either chance has distorted them, or the data are no such mixture.",
            cause=cause,
        )

    @Picture(_("The method, step by step"))
    def walk(self, frame: Frame[Walk, Stage], view: View) -> Scene | None:
        state = frame.state
        if state.stage is Stage.TRIAL or (state.coefficients.size and frame.status is Status.NO_SOLUTION):
            return Gallery([pictures.equation(state), self._histogram(state)], 2)
        return pictures.equation(state) if state.stage in (Stage.EQUATION, Stage.ROOTS) else self._histogram(state)

    @Picture(_("The equation"))
    def equation(self, frame: Frame[Walk, Stage], view: View) -> Scene | None:
        return pictures.equation(frame.state) if frame.state.coefficients.size else None

    @Picture(_("Moments compared"))
    def moments(self, frame: Frame[Walk, Stage], view: View) -> Scene:
        return pictures.moment_table(self.shape, self._ranked(frame.state))

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Walk, Stage], view: View) -> Scene:
        plane, state = self.plane(view), frame.state
        if (regions := self.regions(plane, state)) is None:
            return plane.plot(plane.rows(np.full(self.sample.n, UNKNOWN)))
        return plane.plot(plane.decisions(regions), plane.rows(lambda x: self.predict(state, x), group_names(2)))

    def _histogram(self, state: Walk) -> Plot:
        bars = self.derived("bars", None, lambda: pictures.bars(self.values))
        name = self.sample.features[self.params.feature - 1]
        if state.stage is Stage.TRIAL:
            pair = state.trials[-1]
            return pictures.fits(bars, name, [self._in_units(pair)] if pair else [], self._truth)
        shown = (self._solutions(state) or [self._best(state)]) if state.stage else []
        return pictures.fits(bars, name, shown, self._truth)


LAB = PearsonMoments
