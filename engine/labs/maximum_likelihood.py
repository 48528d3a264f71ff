"""Lab 4.1. Maximum likelihood: estimate each class's normal law, and put the estimates into the Bayes rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from labworks.engine.algorithms import moments
from labworks.engine.algorithms.moments import Moments
from labworks.engine.algorithms.normal import FLOOR, Normals
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Picture, Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Classifier, Holdout, Row
from labworks.engine.lab import Frame
from labworks.engine.notation import formula
from labworks.engine.parameters import About, Role
from labworks.engine.samples.gaussian import GaussianParameters, Mixture
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Curve, Layer, Marks, Plane, Scene, Tone, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_BY_HAND = 6

COVARIANCE = About(
    _("covariance"),
    _("What the rule assumes of the covariances. Each form is steadier on little data than the one before."),
    Role.LIVE,
    choices={
        "full": _("full"),
        "pooled": _("pooled"),
        "diagonal": _("diagonal"),
        "pooled-diagonal": _("pooled diagonal"),
        "identity": _("identity"),
    },
)


class LikelihoodParameters(GaussianParameters):
    covariance: Annotated[moments.Form, COVARIANCE] = "full"
    holdout: Holdout = 0.0


class MaximumLikelihood(Classifier[LikelihoodParameters, Moments, Row]):
    Params = LikelihoodParameters
    lockstep = True
    main_metrics = ("true_error", "exam_error", "train_error")
    presets = (
        Preset(
            "default",
            _("Two normal classes"),
            _("Each row refines its class's ellipse. The learned surface closes in on the Bayes surface."),
        ),
        Preset(
            "three",
            _("Three classes"),
            _("Every class is estimated from its own rows alone; the Bayes rule then compares them."),
            {"classes": 3, "n": 300, "separation": 3.5},
        ),
        Preset(
            "nested",
            _("One class inside another"),
            _("The means are equal, so only the covariances tell the classes apart. A pooled form sees nothing."),
            {"means": [[0, 0], [0, 0]], "covariances": [[[0.3, 0], [0, 0.3]], [[4, 1], [1, 3]]]},
        ),
        Preset(
            "rare",
            _("A rare class"),
            _("One row in twenty belongs to the second class, so its ellipse rests on a handful and stays unsure."),
            {"priors": [0.95, 0.05]},
        ),
        Preset(
            "few-rows",
            _("Ten features, thirty rows"),
            _(
                "Each covariance has 55 entries to be found from about 15 rows. The rule learns its rows by heart "
                "and fails the exam. Try a simpler covariance."
            ),
            {"dimension": 10, "n": 30},
        ),
    )
    experiments = (
        Experiment(
            "convergence",
            _("True error by step"),
            [Series("true_error", otherwise="exam_error"), Series("bayes_risk", theory=True)],
            settings={"holdout": 0.3},
            log_x=True,
            repeats=50,
        ),
        Experiment(
            "length",
            _("Excess error against n"),
            [Series("excess_error")],
            "n",
            [10, 20, 50, 100, 200, 500, 1000],
            log_x=True,
            log_y=True,
            lesson=_("The slope is about −1: ten times the rows, a tenth of the excess."),
        ),
        Experiment(
            "dimension",
            _("Excess error against N"),
            [Series("excess_error", {"covariance": "full"}), Series("excess_error", {"covariance": "pooled"})],
            "dimension",
            [1, 2, 4, 6, 10, 15],
            {"n": 100, "shapes": "equal"},
            repeats=30,
            lesson=_("The full form has about N² entries to estimate, and pays for every one of them."),
        ),
    )

    @property
    def length(self) -> int:
        return self.sample.n

    def start(self) -> Moments:
        return moments.start(self.sample.runs, len(self.sample.classes), self.sample.dimension)

    def step(self, state: Moments, t: int) -> tuple[Moments, Row]:
        return self._absorb(state, slice(t, t + 1)), self.row(t)

    def leap(self, state: Moments, t: int, limit: int) -> tuple[Moments, int]:
        stop = min(limit, t + next(blocks(limit, state.means.size // 4)).stop)
        return self._absorb(state, slice(t, stop)), stop

    def _absorb(self, state: Moments, rows: slice) -> Moments:
        return moments.absorb(state, self.sample.x[..., rows, :], self.sample.y[..., rows])

    def rule(self, state: Moments) -> Normals:
        def make() -> Normals:
            seen = slice(state.counts.sum(axis=-1).max())
            return moments.rule(state, self.sample.x[..., seen, :], self.sample.y[..., seen], self.params.covariance)

        return self.derived("rule", state, make)

    def scores(self, state: Moments, x: Array) -> Array:
        return self.rule(state).scores(x)

    def hyperplane(self, state: Moments) -> tuple[Array, Array] | None:
        is_linear = len(self.sample.classes) == 2 and self.params.covariance not in ("full", "diagonal")
        return self.rule(state).hyperplane() if is_linear else None

    def is_event(self, frame: Frame[Moments, Row]) -> bool:
        """A row that the rule would have got wrong."""
        return frame.record is not None and self.decide(frame.before, frame.record.x[None])[0] != frame.record.y

    def model(self, state: Moments) -> dict[str, Any]:
        covariances = moments.covariances(state, self.params.covariance)
        return {"priors": state.priors, "means": state.means, "covariances": covariances}

    def notes(self, state: Moments) -> Sequence[Words]:
        return regularised(self.sample, state.counts, self.rule(state).floored)

    def introduce(self, state: Moments) -> Sequence[Words]:
        return [_("Each step takes one row into its class's prior p, mean a and covariance A.")]

    def explain(self, frame: Frame[Moments, Row], record: Row) -> Sequence[Words]:
        own, count = int(record.y), frame.state.counts[record.y]
        old, new = frame.before.means[own], frame.state.means[own]
        is_short = len(old) <= 2
        arrival = _(
            "{row} is row {count} of {name}:   p = {count}/{step} = {prior}",
            row=formula("x = {x}", x=record.x) if is_short else "x",
            count=count,
            name=self.sample.class_label(own),
            step=frame.step,
            prior=frame.state.priors[own],
        )
        if count == 1:
            return [arrival, _("A first row is its class's mean, and shows no spread yet: a = x, A = 0.")]
        before, after = (moments.covariances(state)[own] for state in (frame.before, frame.state))
        traces = formula("{old} → {new}", old=np.trace(before), new=np.trace(after))
        mean = "d = x − a = {d}   a ← a + d/{n} = {new}" if is_short else "a ← a + (x − a)/{n} = {new}"
        spread = "A ← {less}/{n}·(A + ddᵀ/{n})" + (" = {after}" if is_short else ",  d = x − a,  tr A: {traces}")
        return [
            arrival,
            formula(mean, d=record.x - old, n=count, new=new),
            formula(spread, less=count - 1, n=count, after=after, traces=traces),
        ]

    def exercise(self, frame: Frame[Moments, Row], record: Row) -> Exercise | None:
        """The features are worked apart, so the first few will do."""
        states, part = (frame.before, frame.state), (record.y, slice(_MOST_BY_HAND))
        old_mean, mean = (state.means[part] for state in states)
        old_variances, variances = (moments.variances(state)[part] for state in states)
        if np.abs(mean).max() >= 300 * np.sqrt(variances.max()):  # x − a would lose the digits that are given
            return None
        given = [
            _("Rows of the class so far: {n}. Its mean a = {a:.7g}.", n=frame.before.counts[record.y], a=old_mean),
            _("Its variances are {v:.5g}.", v=old_variances),
            _("Its next row is x = {x:.7g}.", x=record.x[:_MOST_BY_HAND]),
        ]
        return Exercise(given, [("a", mean), (_("variances"), variances)])

    def verdict(self, frame: Frame[Moments, Row]) -> Words:
        return _("All rows are in. The running estimates equal those made from them all at once.")

    def _true_ellipses(self, plane: Plane) -> list[Layer]:
        law = self.sample.law
        return plane.ellipses(law.means, law.covariances, _("true"), truth=True) if isinstance(law, Mixture) else []

    def _estimated_ellipses(self, plane: Plane, state: Moments) -> list[Layer]:
        means = np.where(state.counts[:, None] > 1, state.means, np.nan)
        return plane.ellipses(means, moments.covariances(state, self.params.covariance), _("estimate"))

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Moments, Row], view: View) -> Scene:
        plane, had_surface = self.plane(view), np.count_nonzero(frame.before.counts) > 1
        return plane.plot(
            plane.former(self.regions(plane, frame.before)) if had_surface and not frame.status else None,
            self._true_ellipses(plane),
            self.bayes_surface(plane),
            self._estimated_ellipses(plane, frame.state),
            plane.decisions(self.regions(plane, frame.state), _("learned")) if frame.step else None,
            plane.rows(seen=frame.step),
            plane.ring(frame.record.x) if frame.record and not frame.status else None,
        )

    @Picture(_("Ellipses"))
    def ellipses(self, frame: Frame[Moments, Row], view: View) -> Scene:
        """Without the rows and the surfaces, which bury them on a small screen."""
        plane, present = self.plane(view), np.flatnonzero(frame.state.counts)
        truths = [curve for curve in self._true_ellipses(plane) if isinstance(curve, Curve)]
        plot = plane.plot(
            [replace(curve, ink=Tone.TRUTH, faint=False) for curve in truths],
            self._estimated_ellipses(plane, frame.state),
            Marks(plane.projection.project(frame.state.means[present]), "centre", present.tolist(), _("mean")),
        )
        return replace(plot, window=chart(*plot.layers).window)


def regularised(sample: Sample, counts: Array, floored: Array) -> list[Words]:
    """A note for each class whose covariance was raised to the floor."""
    return [
        _(
            "Class {name} (rows: {rows}) has a singular covariance. It is regularised: "
            "variances are kept above {floor} of the features' own.",
            name=sample.class_label(index),
            rows=counts[index],
            floor=FLOOR,
        )
        for index in np.flatnonzero(floored).tolist()
    ]


LAB = MaximumLikelihood
