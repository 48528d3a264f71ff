"""Lab 1.3. The Bayes rule: shape the classes, watch the best possible surface, and try to beat it with a line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, cast

import numpy as np

from labworks.engine.algorithms.quadric import Kind
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Exercise, Metric, Picture, Retune
from labworks.engine.errors import InputError
from labworks.engine.kinds.watching import Seen, Watching
from labworks.engine.lab import Frame
from labworks.engine.labs import bayes_rule_pen as pen
from labworks.engine.labs.bayes_rule_pen import Line
from labworks.engine.labs.bayes_rule_setup import EXPERIMENTS, PRESETS, BayesParameters
from labworks.engine.notation import formula, percent
from labworks.engine.samples.decision import Decision
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Axis, Band, Curve, Marks, Plane, Scene, Sheet, Tone, View, Window, chart, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

_WIDEST_RANGE = 1e9
_NARROWEST, _FARTHEST = 1e-100, 1e100
_SURFACES = {
    Kind.NONE: _("one answer everywhere"),
    Kind.THRESHOLD: _("a threshold"),
    Kind.TWO_THRESHOLDS: _("two thresholds"),
    Kind.LINE: _("a straight line"),
    Kind.PARALLEL_LINES: _("two parallel lines"),
    Kind.CROSSING_LINES: _("two crossing lines"),
    Kind.ELLIPSE: _("an ellipse"),
    Kind.PARABOLA: _("a parabola"),
    Kind.HYPERBOLA: _("a hyperbola"),
    Kind.HYPERPLANE: _("a hyperplane"),
    Kind.QUADRIC: _("a surface of the second order"),
}


class BayesRule(Watching[BayesParameters]):
    Params = BayesParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    main_metrics = ("mean_loss",)
    first_tool = "mean"
    max_features = 20
    model_labels: ClassVar[Mapping[str, Words]] = {
        "losses": _("losses"),
        "surface": "g(x) = xᵀQx + (u,x) + γ",
        "square": "Q",
    }

    @classmethod
    def adopt(cls, params: BayesParameters, sample: Sample) -> Sample:
        law = cast(Mixture, sample.law)
        narrowest = np.linalg.svdvals(law.factors).min()
        if narrowest < max(_NARROWEST, max(np.abs(law.means).max(), np.abs(law.factors).max()) / _WIDEST_RANGE):
            message = _("A class is too thin: its deviations must be at least 1e−9 of every mean and deviation.")
            raise InputError(message, "covariances")
        return sample

    @property
    def law(self) -> Mixture:
        return cast(Mixture, self.sample.law)

    @cached_property
    def rule(self) -> Decision:
        return Decision(self.law, np.array(self.params.losses or 1 - np.eye(self.params.classes)))

    @cached_property
    def surface_name(self) -> Words:
        return _SURFACES[self.rule.surface_seen_from(0).kind()] if self.has_line else _("pieces of several surfaces")

    @cached_property
    def _answers(self) -> Array:
        return self.rule.decide(self.sample.x)

    def predict(self, state: Seen, x: Array) -> Array:
        return np.array(self.sample.classes)[self.rule.decide(x)]

    def details(self, state: Seen, x: Array) -> dict[str, Array]:
        return {"posteriors": self.rule.posteriors(x).T}

    def model(self, state: Seen) -> dict[str, Any]:
        law, size = self.law, self.sample.dimension
        model = {"priors": law.priors, "means": law.means, "covariances": law.covariances, "losses": self.rule.losses}
        if not self.has_line:
            return model
        square, linear, constant = self.rule.surface(np.zeros(size), np.eye(size))
        return {**model, "surface": {"square": square, "u": linear, "gamma": constant}}

    def is_event(self, frame: Frame[Seen, int]) -> bool:
        """A row on which even the best rule errs."""
        return bool(self._answers[frame.step - 1] != self.sample.y[frame.step - 1])

    # The student's line

    @property
    def has_line(self) -> bool:
        return self.params.classes == 2

    @cached_property
    def line(self) -> Line:
        return Line.at(self.params.angle, self.params.offset, self.sample.dimension)

    @cached_property
    def _line_risks(self) -> Array:
        return self.rule.line_risks(self.line.normal, np.array(self.line.offset))

    def _line_answers(self, x: Array) -> Array:
        """The line is given the better of the two ways to name its sides."""
        return (self.line.heights(x) < 0) ^ self._line_risks.argmin()

    # Metrics

    @Metric(_("Bayes risk"))
    def bayes_risk(self, state: Seen) -> float:
        return self.rule.risk

    @Metric(_("its standard error"))
    def bayes_risk_se(self, state: Seen) -> float | None:
        return self.rule.standard_error if self.rule.is_sampled else None

    @Metric(_("error probability"), share=True)
    def true_error(self, state: Seen) -> float | None:
        return max(1 - float(self.rule.joint.trace()), 0) if self.params.losses else None

    @Metric(_("your line"))
    def line_risk(self, state: Seen) -> float | None:
        return float(self._line_risks.min()) if self.has_line else None

    @Metric(_("best line"))
    def best_line_risk(self, state: Seen) -> float | None:
        return self.rule.best_line_risk if self.has_line and self.sample.dimension <= 2 else None

    @Metric(_("your line's risk above the best line's"), hidden=True)
    def line_excess(self, state: Seen) -> float | None:
        best = self.best_line_risk(state)
        return None if best is None else max(float(self._line_risks.min()) - best, 0)

    @Metric(_("mean loss"))
    def mean_loss(self, state: Seen) -> Array:
        return state.mean_of(self.rule.losses[self.sample.y, self._answers])

    @Metric(_("your line's mean loss"), hidden=True)
    def line_loss(self, state: Seen) -> Array | None:
        if not self.has_line:
            return None
        return state.mean_of(self.rule.losses[self.sample.y, self._line_answers(self.sample.x)])

    # The pen

    @Action(_("mean"), _("Move the nearest mean to the point with these coordinates."), pen=True, drag=True)
    def mean(self, state: Seen, *x: float) -> Retune:
        return pen.move_mean(self.law, self._point(x))

    @Action(_("stretch"), _("Pull the nearest ellipse through the point with these coordinates."), pen=True, drag=True)
    def stretch(self, state: Seen, *x: float) -> Retune:
        return pen.stretch(self.law, self._point(x))

    @Action(_("shift"), _("Shift your line to pass through the point with these coordinates."), pen=True, drag=True)
    def shift(self, state: Seen, *x: float) -> Retune:
        return pen.shift(self._line_in_hand(), self._point(x))

    @Action(_("turn"), _("Turn your line to pass through the point with these coordinates."), pen=True, drag=True)
    def turn(self, state: Seen, *x: float) -> Retune:
        return pen.turn(self._line_in_hand(), self._point(x), about=self.law.means.mean(axis=0))

    def _line_in_hand(self) -> Line:
        if not self.has_line:
            raise InputError(_("A line parts two classes, and here there are more."))
        return self.line

    def _point(self, x: Sequence[float]) -> Array:
        if len(x) != self.sample.dimension:
            raise InputError(_("Give a point's coordinates: {count} in all.", count=self.sample.dimension))
        return np.clip(x, -_FARTHEST, _FARTHEST)

    # Words

    def introduce(self, state: Seen) -> Sequence[Words]:
        known = _("The laws are known, so nothing is learned. Each step puts one row to the rule.")
        if not self.has_line:
            return [known]
        excess = round(max(float(self._line_risks.min()) - self.rule.risk, 0), 6)
        return [known, _("Your line's risk is above the rule's by {excess}.", excess=excess)]

    def probe(self, state: Seen, x: Array) -> Sequence[Words]:
        shares, answer = self.rule.posteriors(x[None])[:, 0], self.rule.decide(x[None])[0]
        return [
            formula("P(k|x) = pₖpₖ(x)/p(x) = {shares:.3f}", shares=shares),
            _(
                "Σₖ Cₖᵢ P(k|x) = {losses:.3f} is least for {name}",
                losses=shares @ self.rule.losses,
                name=self.sample.class_label(answer),
            ),
        ]

    def explain(self, frame: Frame[Seen, int], record: int) -> Sequence[Words]:
        x, own = self.sample.x[record], self.sample.y[record]
        shares, choice = self.probe(frame.state, x)
        name, costs = self.sample.class_label(own), self.rule.losses[own]
        loss = costs[self._answers[record]]
        outcome = _("Its class is {name}. The rule loses {loss}.", name=name, loss=loss)
        if self.has_line:
            line = costs[self._line_answers(x)]
            outcome = _(
                "Its class is {name}. The rule loses {loss}, and your line {line}.", name=name, loss=loss, line=line
            )
        return [formula("x = {x}   {shares}", x=x, shares=shares), choice, outcome]

    def exercise(self, frame: Frame[Seen, int], record: int) -> Exercise:
        law, x = self.law, self.sample.x[record]
        given = [
            formula(
                "p{k:sub} = {p}, a{k:sub} = {a}, A{k:sub} = {A}", k=index + 1, p=p, a=a.squeeze(), A=spread.squeeze()
            )
            for index, (p, a, spread) in enumerate(zip(law.priors, law.means, law.covariances, strict=True))
        ]
        shares = self.rule.posteriors(x[None])[:, 0]
        wanted = [("P(k|x)", shares), ("Σₖ Cₖᵢ P(k|x)", shares @ self.rule.losses)]
        return Exercise([*given, formula("C = {losses}, x = {x}", losses=self.rule.losses, x=x.squeeze())], wanted)

    def verdict(self, frame: Frame[Seen, int]) -> Words:
        own, line = self.mean_loss(frame.state), self.line_loss(frame.state)
        if line is None:
            return _("The mean loss on these rows is {loss}; the risk is {risk}.", loss=own, risk=self.rule.risk)
        if line < own:
            return _("Your line won on these rows, {line} to {own}. That is luck: see the risks.", line=line, own=own)
        return _("On these rows the rule lost {own} a row, and your line {line}.", own=own, line=line)

    # Pictures

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Seen, int], view: View) -> Scene:
        plane, law = self._plane(view), self.law
        rule = self.derived("rule", view, lambda: plane.decisions(plane.regions(self.rule.scores), _("Bayes")))
        return plane.plot(
            rule[0],
            plane.ellipses(law.means, law.covariances),
            self.derived("line", view, lambda: self._line_on(plane)) if self.has_line else None,
            rule[1],
            plane.rows(seen=frame.step),
            Marks(plane.projection.project(law.means), "centre", range(len(law.means))),
            plane.ring(self.sample.x[frame.step - 1]) if frame.step and not frame.status else None,
            caption=self.surface_name if self.sample.dimension <= 2 else "",
        )

    def _plane(self, view: View) -> Plane:
        """Framed on the laws and not on the rows, which are only a few of their draws."""
        if view.window or self.sample.dimension != 2:
            return self.plane(view)
        outlines = map(geometry.ellipse, self.law.means, self.law.covariances, strict=True)
        return self.plane(replace(view, window=Window.around(np.vstack([*outlines]), margin=0.12)))

    def _line_on(self, plane: Plane) -> Curve:
        sides = plane.regions(lambda x: np.outer([1, -1], self.line.heights(x)), coarseness=2)
        return plane.surface(sides, Tone.ACCENT, _("your line"))

    @Picture(_("Weighted densities"))
    def densities(self, frame: Frame[Seen, int], view: View) -> Scene | None:
        if self.sample.dimension > 1:
            return None
        (left, right, *_rest), offset = self.plane(view).window, self.params.offset
        x = np.linspace(left, right, 300)
        heights = np.exp(self.law.normals.scores(x[:, None]))
        lost = (self.rule.losses.T @ heights).min(axis=0)
        threshold = np.array([[offset, 0], [offset, heights.max()]])
        curves = (
            Curve(np.column_stack([x, height]), index, self.sample.class_label(index))
            for index, height in enumerate(heights)
        )
        return chart(
            Band(x, 0 * x, lost, Tone.ACCENT),
            *curves,
            Curve(threshold, Tone.ACCENT, _("your line")) if self.has_line and left < offset < right else None,
            x=Axis(self.sample.features[0]),
            y=Axis("pₖpₖ(x)"),
            from_zero=True,
            caption=_("the tinted area is the risk"),
        )

    @Picture(_("The rule's answers for each class"))
    def answers(self, frame: Frame[Seen, int], view: View) -> Scene:
        names = [self.sample.class_label(index) for index in range(self.params.classes)]
        shares = self.rule.joint / self.rule.joint.sum(axis=1, keepdims=True)
        rows = [[name, *map(percent, row)] for name, row in zip(names, shares, strict=True)]
        return Sheet([_("class ╲ answer"), *names], rows, "P(i|k)", [(k, k + 1) for k in range(len(names))])


LAB = BayesRule
