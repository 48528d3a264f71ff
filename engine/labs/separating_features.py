"""Lab 6.2. Features that keep classes apart: the projection with the greatest Bhattacharyya distance."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import bhattacharyya
from labworks.engine.algorithms.bhattacharyya import Climb, Pair, Problem
from labworks.engine.algorithms.normal import FLOOR, Normals
from labworks.engine.algorithms.principal_axes import mean_and_covariance, principal_axes
from labworks.engine.arrays import Array, least
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError
from labworks.engine.kinds.classifier import Classifier
from labworks.engine.kinds.reduction import LinearReduction
from labworks.engine.lab import Frame
from labworks.engine.labs import separating_features_pictures as pictures
from labworks.engine.labs import separating_features_setup as setup
from labworks.engine.notation import formula
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.risk import Risk
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Gallery, Plot, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_STARTS = (
    _("the principal components"),
    _("Fisher's direction"),
    _("the eigenvectors of A₂⁻¹A₁"),
    *[_("a random projection")] * 3,
)
_POWERS = np.linspace(0, 1, 201)
_REAL_GAIN = 1e-6
"""A summit must be higher by this share to count as another one."""


class Search(NamedTuple):
    best: Climb
    start: int = 0
    """Which start the best came from."""
    climbs: int = 0
    """How many climbs are over. The first is shown step by step; each of the others takes one step."""


class Stride(NamedTuple):
    size: float


class Restart(NamedTuple):
    first: float
    last: float
    steps: int


Record = Stride | Restart


class SeparatingFeatures(LinearReduction[setup.Params, Search, Record], Classifier[setup.Params, Search, Record]):
    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    two_classes = True
    main_metrics = ("distance_after",)
    pace = 6
    model_labels = {  # noqa: RUF012
        "projection": _("projection T"),
        "bhattacharyya_bound": _("Bhattacharyya's bound"),
        "chernoff_bound": _("Chernoff's bound"),
        "embedding": _("new features"),
    }
    model_freedom = {"projection": Freedom.ORDER | Freedom.SIGN}  # noqa: RUF012

    @classmethod
    def adopt(cls, params: setup.Params, sample: Sample) -> Sample:
        sample = super().adopt(params, sample)
        if sample.y.min() == sample.y.max():
            raise InputError(
                _("Every row is of the class {name}; both are needed.", name=sample.class_label(sample.y[0]))
            )
        return sample

    @property
    def _known_law(self) -> Mixture | None:
        return law if self.params.known and isinstance(law := self.sample.law, Mixture) else None

    @cached_property
    def problem(self) -> Problem:
        if law := self._known_law:
            return bhattacharyya.whitened(law.priors, law.normals)
        estimates = self.learned_rule(self.sample.x)
        assert estimates, "`adopt` has made sure of two classes"
        return bhattacharyya.whitened(np.bincount(self.sample.y) / self.sample.n, estimates)

    @cached_property
    def _skew(self) -> Array | None:
        back = self.problem.unwhitening / np.abs(self.problem.unwhitening).max()
        return None if self.params.whiten else back.T @ back

    @cached_property
    def _principal_axes(self) -> Array:
        return principal_axes(mean_and_covariance(self.sample.x)[1])[1][: self.count]

    def _begin(self, start: int) -> Climb:
        pair = self.problem.pair
        if start == 0:
            rows = self._principal_axes @ self.problem.unwhitening
        elif start <= 2:
            rows = (bhattacharyya.fisher_start if start == 1 else bhattacharyya.eigenvector_start)(pair, self.count)
        else:
            shape = self.count, self.sample.dimension
            rows = self.sample.random(f"start {start}", lambda random: random.standard_normal(shape))
        return bhattacharyya.begin(pair, rows, self._skew)

    @property
    def _starts(self) -> int:
        return len(_STARTS) if self.params.restarts and self.count < self.sample.dimension else 1

    @property
    def length(self) -> int:
        return self.params.iterations + self._starts - 1

    def start(self) -> Search:
        return self._first

    @cached_property
    def _first(self) -> Search:
        return Search(self._begin(0))

    def step(self, state: Search, t: int) -> tuple[Search, Record]:
        pair, iterations = self.problem.pair, self.params.iterations
        if not state.climbs:
            climb, size = bhattacharyya.ascend(pair, state.best, self._skew)
            return Search(climb, climbs=int(climb.settled or t + 1 >= iterations)), Stride(size)
        foot = self._begin(state.climbs)
        top, steps = bhattacharyya.summit(pair, foot, iterations, self._skew)
        if top.distance > state.best.distance * (1 + _REAL_GAIN * state.best.settled):
            state = state._replace(best=top, start=state.climbs)
        return state._replace(climbs=state.climbs + 1), Restart(foot.distance, top.distance, steps)

    def status(self, state: Search, t: int) -> Status:
        if state.climbs < self._starts:
            return Status.RUNNING
        return Status.CONVERGED if state.best.settled else Status.LIMIT

    def is_event(self, frame: Frame[Search, Record]) -> bool:
        """The end of a climb."""
        return frame.state.climbs > 0

    @property
    def origin(self) -> Array:
        return self.problem.origin

    def matrix(self, state: Search) -> Array:
        return state.best.rows @ self.problem.whitening

    def _projected(self, state: Search) -> Pair:
        return self.problem.pair.through(state.best.rows)

    def _rule(self, state: Search) -> Normals:
        """The Bayes rule for the two normal laws in the new features."""
        delta, covariances = self._projected(state)
        return Normals.from_factors(self.problem.priors, np.array([delta, -delta]) / 2, np.linalg.cholesky(covariances))

    def scores(self, state: Search, x: Array) -> Array:
        return self._rule(state).scores(self.transform(state, x))

    def predict(self, state: Search, x: Array) -> Array:
        return Classifier.predict(self, state, x)

    def details(self, state: Search, x: Array) -> dict[str, Array]:
        return {"new_features": self.transform(state, x)}

    def probe(self, state: Search, x: Array) -> Sequence[Words]:
        return [*super().probe(state, x), *Classifier.probe(self, state, x)]

    @Metric(_("B after"), higher_is_better=True)
    def distance_after(self, state: Search) -> float:
        return state.best.distance

    @Metric(_("B before"))
    def distance_before(self, state: Search) -> float:
        return bhattacharyya.distance(self.problem.pair)

    def _answers(self, state: Search, risk: Risk) -> Array:
        return least(-self._rule(state).scores(risk.nodes))

    def _reduced_risk(self, state: Search) -> Risk | None:
        """The rule sees only the new features, so its error is an integral over them, like the risk after."""
        return self.risk_after(state) if self.risk and self.count < self.sample.dimension else None

    def true_error(self, state: Search) -> Array | None:
        risk = self._reduced_risk(state)
        return risk.of_answers(self._answers(state, risk)) if risk else super().true_error(state)

    def true_error_se(self, state: Search) -> Array | None:
        if (risk := self._reduced_risk(state)) is None:
            return super().true_error_se(state)
        return risk.standard_error(self._answers(state, risk)) if risk.is_sampled else None

    @Metric(_("Bhattacharyya's bound"), share=True, hidden=True)
    def bhattacharyya_bound(self, state: Search) -> float:
        return np.sqrt(self.problem.priors.prod()) * np.exp(-state.best.distance)

    def _chernoff_bounds(self, state: Search) -> Array:
        return bhattacharyya.chernoff_bounds(self._projected(state), self.problem.priors, _POWERS)

    @Metric(_("Chernoff's bound"), share=True, hidden=True)
    def chernoff_bound(self, state: Search) -> float:
        return self._chernoff_bounds(state).min()

    @Metric(_("risk in principal components"), share=True, hidden=True)
    def principal_risk(self, state: Search) -> float | None:
        return self.bayes_risk_after(self._first)

    def model(self, state: Search) -> dict[str, Any]:
        return {
            "projection": self.matrix(state),
            "bhattacharyya_bound": self.bhattacharyya_bound(state),
            "chernoff_bound": self.chernoff_bound(state),
            "embedding": self.embedding(state),
        }

    def notes(self, state: Search) -> Sequence[Words]:
        return [
            _(
                "Class {name} is flat in some direction, where B would be infinite. It is regularised: "
                "variances are kept above {floor} of the features' own.",
                name=self.sample.class_label(index),
                floor=FLOOR,
            )
            for index in np.flatnonzero(self.problem.floored).tolist()
        ]

    def introduce(self, state: Search) -> Sequence[Words]:
        return [
            _(
                "T starts on the principal components, where B = {after} out of {before}.",
                after=state.best.distance,
                before=self.distance_before(state),
            ),
            _("Each step turns it up the gradient of B."),
        ]

    def explain(self, frame: Frame[Search, Record], record: Record) -> Sequence[Words]:
        old, new = frame.before.best, frame.state.best
        means, spreads = bhattacharyya.terms(self._projected(frame.state))
        parts = _(
            "B = {means} from the means + {spreads} from the covariances = {total}",
            means=means,
            spreads=spreads,
            total=new.distance,
        )
        bounds = _(
            "{risk} ≤ √(p₁p₂)·exp(−B) = {bound:%}; by Chernoff, ≤ {chernoff:%}",
            risk=_("The Bayes risk") if self._known_law else _("The estimated laws' risk"),
            bound=self.bhattacharyya_bound(frame.state),
            chernoff=self.chernoff_bound(frame.state),
        )
        if isinstance(record, Restart):
            is_higher = frame.state.start != frame.before.start
            return [
                _("A new climb, from {start}.", start=_STARTS[frame.before.climbs]),
                _(
                    "B: {first} → {last}; steps: {steps}. {outcome}",
                    **record._asdict(),
                    outcome=_("This summit is higher.") if is_higher else _("No higher: the old T stays."),
                ),
                bounds,
            ]
        move = formula(
            "T ← T + γ∇B   γ = {size}   ‖∇B‖ = {slope}   ΔB = {gain}",
            size=record.size,
            slope=np.linalg.norm(old.slope),
            gain=new.distance - old.distance,
        )
        return [move if record.size else _("No step along the gradient raises B."), parts, bounds]

    def exercise(self, frame: Frame[Search, Record], record: Record) -> Exercise | None:
        if self.count > 2:
            return None
        delta, (first, second) = self._projected(frame.state)
        given: list[Words] = [
            _("The priors are {priors:.6g}. In the new features:", priors=self.problem.priors),
            formula("Δ = {delta:.6g}", delta=delta.squeeze()),
            formula("A₁ = {first:.6g}", first=first.squeeze()),
            formula("A₂ = {second:.6g}", second=second.squeeze()),
        ]
        bound = self.bhattacharyya_bound(frame.state)
        return Exercise(given, [("B", frame.state.best.distance), (_("Bhattacharyya's bound"), bound)])

    def verdict(self, frame: Frame[Search, Record]) -> Words:
        state = frame.state
        if frame.status is Status.LIMIT:
            return _("The iterations ran out at B = {after}, while it was still rising.", after=state.best.distance)
        return _(
            "B = {after} out of {before}, reached from {start}.",
            after=state.best.distance,
            before=self.distance_before(state),
            start=_STARTS[state.start],
        )

    @Picture(_("New features and principal components"))
    def parting(self, frame: Frame[Search, Record], view: View) -> Scene:
        def panel(matrix: Array, title: Words) -> Plot:
            return self.seen_through(matrix, self.telling(matrix, view) if self.count > 2 else View(), title)

        ours = panel(self.matrix(frame.state), _("ascent: B = {distance:.2f}", distance=frame.state.best.distance))
        theirs = panel(self._principal_axes, _("principal: B = {distance:.2f}", distance=self._first.best.distance))
        return Gallery([ours if self.count > 2 else pictures.tinted(ours, self._rule(frame.state)), theirs], 2)

    @Picture(_("B against the direction"))
    def summits(self, frame: Frame[Search, Record], view: View) -> Scene | None:
        if (self.count, self.sample.dimension) != (1, 2):
            return None
        curve = self.derived("summits", None, lambda: pictures.distance_by_angle(self.problem))
        return pictures.summits(curve, self.matrix(frame.state)[0], frame.state.best.distance)

    @Picture(_("Bounds on the risk"))
    def bounds(self, frame: Frame[Search, Record], view: View) -> Scene:
        curve = np.column_stack([_POWERS, self._chernoff_bounds(frame.state)])
        return pictures.bounds(curve, self.bayes_risk_after(frame.state), is_estimated=self._known_law is None)

    def space(self, frame: Frame[Search, Record], view: View) -> Scene:
        """With more than two features a slice would mislead: the rule looks along what the plane leaves out."""
        if self.sample.dimension > 2:
            return super().space(frame, view)
        plane = self.plane(view)
        decisions = plane.decisions(self.regions(plane, frame.state), _("learned"))
        return plane.plot(self.bayes_surface(plane), decisions, plane.rows())


LAB = SeparatingFeatures
