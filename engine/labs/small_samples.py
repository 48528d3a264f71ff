"""Lab S.1. Small samples: rules that assume more, or trust their estimates less, side by side with the right one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import moments
from labworks.engine.algorithms.moments import Moments
from labworks.engine.algorithms.normal import LOG_ZERO, Normals, log_of
from labworks.engine.algorithms.predictive import Frequencies, Levels, Students
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.kinds.classifier import Classifier, Row
from labworks.engine.lab import Frame
from labworks.engine.labs.maximum_likelihood import LikelihoodParameters, MaximumLikelihood, regularised
from labworks.engine.labs.small_samples_contest import GALLERY_SHAPE, Contest
from labworks.engine.labs.small_samples_setup import (
    DISCRETE_RIVALS,
    EXPERIMENTS,
    MOST_VALUES,
    NORMAL_RIVALS,
    PRESETS,
    Rival,
    SmallSampleParameters,
)
from labworks.engine.notation import formula, number
from labworks.engine.samples.discrete import Discrete
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Curve, Plane, Plot, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_BRIGHT_ROWS = 60
"""More would bury the surface of a small plot, and are drawn faint."""


class Counts(NamedTuple):
    """All that any of the rules needs of the rows so far."""

    moments: Moments
    tallies: Array
    """For discrete features, the rows of each class with each value (..., M, N, v); for normal ones, empty."""


class SmallSamples(Classifier[SmallSampleParameters, Counts, Row]):
    Params = SmallSampleParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    lockstep = True
    main_metrics = ("true_error", "exam_error", "train_error")
    model_labels = {  # noqa: RUF012
        "freedom": _("degrees of freedom"),
        "scales": _("scales"),
        "values": _("values"),
        "probabilities": _("probabilities"),
    }
    max_rows = 100_000
    pace = 2

    @classmethod
    def adopt(cls, params: SmallSampleParameters, sample: Sample) -> Sample:
        if params.kind == "discrete":
            if isinstance(sample.law, Discrete):  # the pen puts rows between the values
                sample = replace(sample, x=sample.x.round().clip(1, params.values))
            sizes = _levels(sample).sizes
            if sizes.max() > MOST_VALUES:
                message = _(
                    "{name} takes {count} values, and a discrete feature may take at most {most}.",
                    name=sample.features[sizes.argmax()],
                    count=sizes.max(),
                    most=MOST_VALUES,
                )
                raise InputError(message, "kind")
        return super().adopt(params, sample)

    @cached_property
    def levels(self) -> Levels | None:
        return _levels(self.sample) if self.params.kind == "discrete" else None

    @cached_property
    def normal(self) -> MaximumLikelihood:
        """Lab 4.1 on the same rows. It keeps the moments, and can explain them."""
        return MaximumLikelihood(LikelihoodParameters(covariance=self.params.covariance), self.sample)

    @cached_property
    def rivals(self) -> dict[Rival, SmallSamples]:
        """This lab with each of the rules. They all share its states."""
        return {
            rival: SmallSamples(
                self.params.changed({"covariance": rival.covariance, "estimate": rival.estimate}), self.sample
            )
            for rival in (DISCRETE_RIVALS if self.levels else NORMAL_RIVALS)
        }

    @property
    def length(self) -> int:
        return self.sample.n

    def start(self) -> Counts:
        empty = self.normal.start()
        return Counts(empty, np.zeros((*empty.means.shape, self.levels.sizes.max() if self.levels else 0), int))

    def step(self, state: Counts, t: int) -> tuple[Counts, Row]:
        return self.leap(state, t, t + 1)[0], self.row(t)

    def leap(self, state: Counts, t: int, limit: int) -> tuple[Counts, int]:
        limit = min(limit, t + next(blocks(limit, state.tallies.size // 16)).stop)
        taken, stop = self.normal.leap(state.moments, t, limit)
        x, y = self.sample.x[..., t:stop, :], self.sample.y[..., t:stop]
        added = self.levels.tally(x, y, len(self.sample.classes)) if self.levels else 0
        return Counts(taken, state.tallies + added), stop

    def rule(self, state: Counts) -> Normals | Students | Frequencies:
        is_bayes = self.params.estimate == "bayes"
        if levels := self.levels:
            return self.derived("rule", state, lambda: Frequencies.from_tallies(levels, state.tallies, is_bayes))
        if is_bayes:
            return self.derived("rule", state, lambda: Students.from_moments(state.moments))
        return self.normal.rule(state.moments)

    def scores(self, state: Counts, x: Array) -> Array:
        return self.rule(state).scores(x)

    def hyperplane(self, state: Counts) -> tuple[Array, Array] | None:
        return None if self.levels else self.normal.hyperplane(state.moments)

    def details(self, state: Counts, x: Array) -> dict[str, Array]:
        logs = self.scores(state, x).T - log_of(state.moments.priors)
        return {"log_density": np.where(state.moments.counts > 0, logs, LOG_ZERO)}

    def is_event(self, frame: Frame[Counts, Row]) -> bool:
        """A row that the rule would have got wrong."""
        return frame.record is not None and self.mistakes(frame.before, frame.record.x[None], frame.record.y[None])[0]

    def model(self, state: Counts) -> dict[str, Any]:
        rule = self.rule(state)
        if isinstance(rule, Frequencies):
            tables = [
                [row[:size] for row, size in zip(own, rule.levels.sizes, strict=True)] for own in rule.probabilities
            ]
            return {"priors": rule.priors, "values": rule.levels.values, "probabilities": tables}
        model = self.normal.model(state.moments)
        if isinstance(rule, Students):
            model |= {"freedom": rule.freedom, "scales": rule.widths / np.sqrt(rule.freedom)[:, None]}
        return model

    @property
    def _table(self) -> tuple[Array, Array] | None:
        return self.sample.law.table if isinstance(self.sample.law, Discrete) else None

    def true_error(self, state: Counts) -> Array | None:
        if self._table is None:
            return super().true_error(state)
        rows, joint = self._table
        errors = [self.mistakes(state, rows, np.full(len(rows), k)) @ shares for k, shares in enumerate(joint)]
        return np.sum(errors, axis=0)

    def bayes_risk(self, state: Counts) -> float | None:
        return super().bayes_risk(state) if self._table is None else float(1 - self._table[1].max(axis=0).sum())

    @Metric(_("condition number"))
    def condition(self, state: Counts) -> Array | None:
        return None if self.levels else moments.condition(state.moments, self.params.covariance)

    @Metric(_("unseen values"))
    def unseen_values(self, state: Counts) -> Array | None:
        """Pairs of a class and a value of a feature that have not occurred together."""
        if not self.levels:
            return None
        return len(self.sample.classes) * self.levels.sizes.sum() - np.count_nonzero(state.tallies, axis=(-3, -2, -1))

    def notes(self, state: Counts) -> Sequence[Words]:
        rule, counts = self.rule(state), state.moments.counts
        if isinstance(rule, Frequencies):
            return ()
        early = np.flatnonzero((counts > 0) & (counts <= 2)).tolist() if isinstance(rule, Students) else []
        return [
            *regularised(self.sample, counts, rule.floored),
            *(
                _(
                    "Class {name} has fewer than the 3 rows that the Bayes estimate needs. "
                    "It borrows the sample's variances, with one degree of freedom.",
                    name=self.sample.class_label(index),
                )
                for index in early
            ),
        ]

    def introduce(self, state: Counts) -> Sequence[Words]:
        if self.levels:
            return [
                _("Each step counts one row: m of a class's n rows have a given value."),
                _("Its probability is m/n by likelihood, and (m + 1)/(n + v) by Bayes."),
            ]
        lines = [
            _("Each step gives one more row to all six rules. ★ marks the least error."),
            _("The metrics and the predictions are those of the rule in [brackets]."),
        ]
        return lines + [_("The regions are slices through the sample's mean.")] * (self.sample.dimension > 2)

    def _counted(self, state: Counts, row: Row) -> Array:
        """m for each of a row's values, in its class."""
        assert self.levels
        return np.take_along_axis(state.tallies[row.y], self.levels.codes(row.x[None]), axis=-1)[:, 0]

    def explain(self, frame: Frame[Counts, Row], record: Row) -> Sequence[Words]:
        count = frame.state.moments.counts[record.y]
        if not self.levels:
            arrival, mean, *_spread = self.normal.explain(_of_moments(frame), record)
            return [arrival, mean, self._steadiness(frame.state, int(record.y))]
        m, sizes = self._counted(frame.state, record), self.levels.sizes
        return [
            _(
                "x = {x} is row {count} of {name}; now m = {m}",
                x=record.x,
                count=count,
                name=self.sample.class_label(int(record.y)),
                m=m,
            ),
            formula("m/{n} = {p:.2f}", n=count, p=m / count),
            formula("(m + 1)/({n} + v) = {p:.2f}", n=count, p=(m + 1) / (count + sizes)),
        ]

    def _steadiness(self, state: Counts, own: int) -> Words:
        if isinstance(rule := self.rule(state), Students):
            freedom = rule.freedom[own]
            return _(
                "Student's law: ν = {freedom}, scale {scale:.3g}",
                freedom=freedom,
                scale=rule.widths[own] / freedom**0.5,
            )
        full, pooled, diagonal = (
            number(float(moments.condition(state.moments, form)), 3) for form in ("full", "pooled", "diagonal")
        )
        return _(
            "λmax/λmin: full {full}, pooled {pooled}, diagonal {diagonal}", full=full, pooled=pooled, diagonal=diagonal
        )

    def exercise(self, frame: Frame[Counts, Row], record: Row) -> Exercise | None:
        if not self.levels:
            return self.normal.exercise(_of_moments(frame), record)
        m, count = self._counted(frame.before, record)[0], frame.before.moments.counts[record.y]
        size = self.levels.sizes[0]
        given = _(
            "A feature has {v} values. Of a class's {n} rows, {m} had a certain one, and now it comes again. "
            "Estimate its probability anew.",
            v=size,
            n=count,
            m=m,
        )
        estimates = (m + 1) / (count + 1), (m + 2) / (count + 1 + size)
        return Exercise(
            [given], [(rival.label, value) for rival, value in zip(DISCRETE_RIVALS, estimates, strict=True)]
        )

    def probe(self, state: Counts, x: Array) -> Sequence[Words]:
        x = x.round() if isinstance(self.sample.law, Discrete) else x
        if (self.scores(state, x[None]) == LOG_ZERO).all():
            return [_("Every class gives x the probability 0, so the rule cannot choose.")]
        return super().probe(state, x)

    @cached_property
    def _judge(self) -> str:
        """The most honest of the errors that can be measured."""
        return "true_error" if self.risk or self._table else "exam_error" if self.exam else "train_error"

    def contest(self, state: Counts) -> Contest:
        def hold() -> Contest:
            errors = {rival: float(getattr(lab, self._judge)(state)) for rival, lab in self.rivals.items()}
            form = "diagonal" if self.levels else self.params.covariance
            chosen = next(rival for rival in errors if rival[1:] == (self.params.estimate, form))
            return Contest(errors, self.metrics[self._judge].label, chosen)

        return self.derived("contest", state, hold)

    def verdict(self, frame: Frame[Counts, Row]) -> Words:
        if self._judge == "train_error":
            return _("Training errors favour learning by heart. Hold rows out to rank the rules.")
        return self.contest(frame.state).summary()

    def _plot(self, frame: Frame[Counts, Row], plane: Plane, bayes: Curve | None, is_small: bool = False) -> Plot:
        has_regions = frame.step and not self.levels
        regions = plane.regions(self.rule(frame.state).scores, 2 if is_small else 1) if has_regions else None
        return plane.plot(
            bayes,
            regions and plane.decisions(regions, _("learned")),
            plane.rows(seen=0 if is_small and frame.step > _MOST_BRIGHT_ROWS else frame.step),
            plane.ring(frame.record.x) if frame.record and not frame.status else None,
        )

    @Picture(_("All the rules"))
    def rules(self, frame: Frame[Counts, Row], view: View) -> Scene:
        contest = self.contest(frame.state)
        if self.levels:
            return contest.tallies(
                self.sample, self.levels, frame.state.tallies, None if frame.status else frame.record
            )
        plane = self.plane(self.derived("cell", view, lambda: view.cell(*GALLERY_SHAPE)))
        bayes = self.bayes_surface(plane)
        return contest.gallery([lab._plot(frame, plane, bayes, is_small=True) for lab in self.rivals.values()])

    @Picture(_("Table of the rules"))
    def table(self, frame: Frame[Counts, Row], view: View) -> Scene:
        names = [name for name in ("train_error", "condition") if name != self._judge]
        columns = {
            self.metrics[name]: [getattr(lab, name)(frame.state) for lab in self.rivals.values()] for name in names
        }
        return self.contest(frame.state).table(columns)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Counts, Row], view: View) -> Scene:
        plane = self.plane(view)
        return self._plot(frame, plane, self.bayes_surface(plane))


def _levels(sample: Sample) -> Levels:
    """The law's values, or else those that occur in the table, held-out rows included."""
    if isinstance(sample.law, Discrete):
        return Levels((np.arange(1.0, sample.law.probabilities.shape[-1] + 1),) * sample.dimension)
    x = np.concatenate([sample.x, sample.held_out.x], axis=-2) if sample.held_out else sample.x
    return Levels(tuple(np.unique(column) for column in np.moveaxis(x, -1, 0)))


def _of_moments(frame: Frame[Counts, Row]) -> Frame[Moments, Row]:
    return Frame(frame.step, frame.state.moments, frame.before.moments, frame.record, frame.status)


LAB = SmallSamples
