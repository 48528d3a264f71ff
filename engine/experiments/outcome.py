"""What an experiment found, as numbers, as a table and as a plot."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Metric, Status
from labworks.engine.experiments.design import STEP
from labworks.engine.experiments.plan import Plan
from labworks.engine.notation import formula
from labworks.engine.run import Run
from labworks.engine.scene import Axis, Band, Curve, Layer, Marks, Plot, Sheet, Tone, chart
from labworks.engine.tables.export import to_csv
from labworks.engine.text import Words, translator

_ = translator(__name__)


class Summary(NamedTuple):
    """One curve, with a value for each x. The percentiles and the mean are of the runs that did not fail."""

    median: Array
    low: Array
    high: Array
    mean: Array
    failed: Array
    """Runs that diverged, found no solution, or gave no value."""
    unfinished: Array
    """Runs that stopped at their limit. They are counted in, as they stood."""
    worst: Array
    """The number of the worst repeat. A failed run is worse than any other."""


def summarise(values: Array, status: Array, metric: Metric) -> Summary:
    """From one curve's values and statuses, by x and repeat."""
    failed = (status >= Status.DIVERGED) | ~np.isfinite(values)
    values = np.where(failed, np.nan, values)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # where every run failed
        median, low, high = np.nanpercentile(values, [50, 10, 90], axis=-1)
        mean = np.nanmean(values, axis=-1)
    unfinished = (status == Status.LIMIT) & ~failed
    worst = np.where(failed, np.inf, -values if metric.higher_is_better else values).argmax(axis=-1)
    return Summary(median, low, high, mean, failed.sum(axis=-1), unfinished.sum(axis=-1), worst)


@dataclass(frozen=True, eq=False)
class Outcome:
    plan: Plan
    summaries: Sequence[Summary]
    """One for each of the plan's series."""

    def metric(self, series: int) -> Metric:
        return self.plan.base.lab_type.metrics[self.plan.series[series].metric]

    def worst(self, series: int = 0, place: int = -1) -> Run:
        return self.repeat(int(self.summaries[series].worst[place]), series, place)

    def repeat(self, draw: int, series: int = 0, place: int = -1) -> Run:
        """One repeat as an ordinary run, at the step where it was measured."""
        recipe, step = self.plan.repeat(draw, series, place)
        return Run(recipe).seek(step)

    def to_dict(self) -> dict[str, Any]:
        plan = self.plan
        curves = list(zip(plan.series, self.summaries, strict=True))
        return {
            "lab": plan.base.entry.id,
            "name": plan.experiment.name,
            "repeats": plan.repeats,
            "x": {"name": plan.experiment.x, "values": list(plan.values)},
            "series": [
                {"name": plan.name_of(series), **found._asdict()} for series, found in curves if not series.theory
            ],
            "theory": [
                {"name": plan.name_of(series), "values": found.median} for series, found in curves if series.theory
            ],
        }

    def to_csv(self) -> str:
        rows = [
            [
                self.plan.name_of(series),
                x,
                *("" if np.isnan(column[place]) else column[place].item() for column in summary),
            ]
            for series, summary in zip(self.plan.series, self.summaries, strict=True)
            for place, x in enumerate(self.plan.values)
        ]
        return to_csv([["series", self.plan.experiment.x, *Summary._fields], *rows])

    def x_text(self, place: int) -> str:
        spec, value = self.plan.x_spec, self.plan.values[place]
        return spec.show(value) if spec else str(value)

    def remarks(self) -> list[Words]:
        """How many runs failed or did not finish, and under what conditions."""
        measured = [
            summary for summary, series in zip(self.summaries, self.plan.series, strict=True) if not series.theory
        ]
        by_step = self.plan.experiment.x == STEP
        failed, unfinished = (
            sum(int(counts.max() if by_step else counts.sum()) for counts in column)
            for column in ([summary.failed for summary in measured], [summary.unfinished for summary in measured])
        )
        total = self.plan.repeats * len(measured) * (1 if by_step else len(self.plan.values))
        remarks: list[Words] = [_("Failed runs: {count} of {total}.", count=failed, total=total)]
        if unfinished:
            remarks.append(_("Runs stopped at their limit, and counted as they stood: {count}.", count=unfinished))
        return [*remarks, *self.plan.conditions, *self.plan.notes]

    def sheet(self) -> Sheet:
        plan = self.plan
        rows = [
            [self.x_text(place), *(self.cell(index, place) for index in range(len(plan.series)))]
            for place in range(len(plan.values))
        ]
        return Sheet([plan.x_label, *map(plan.label_of, plan.series)], rows, self._caption)

    def cell(self, series: int, place: int) -> str:
        summary, show = self.summaries[series], self.metric(series).show
        if self.plan.series[series].theory:
            return show(summary.median[place])
        text = formula(
            "{median} [{low} … {high}]",
            **{name: show(getattr(summary, name)[place]) for name in ("median", "low", "high")},
        )
        text = show(summary.mean[place]) if self.plan.experiment.mean else text
        failed = summary.failed[place]
        return str(_("{text}; failed: {count}", text=text, count=failed)) if failed else text

    @property
    def _caption(self) -> Words:
        if self.plan.experiment.mean:
            return _("mean; repeats: {repeats}", repeats=self.plan.repeats)
        return _("median and 10–90%; repeats: {repeats}", repeats=self.plan.repeats)

    def plot(self, ringed: tuple[int, int] | None = None) -> Plot:
        """The curves; optionally with a ring at one series and x."""
        plan, experiment = self.plan, self.plan.experiment
        numeric = all(isinstance(value, int | float) and not isinstance(value, bool) for value in plan.values)
        x = np.array(plan.values if numeric else range(len(plan.values)), float)
        order = x.argsort()
        layers: list[Layer] = []
        for index, (series, summary) in enumerate(zip(plan.series, self.summaries, strict=True)):
            centre = np.column_stack([x, summary.mean if experiment.mean else summary.median])
            if series.theory:
                layers.append(Curve(centre[order], Tone.TRUTH, plan.label_of(series), dashed=True))
                continue
            if not experiment.mean:
                layers.insert(0, Band(x[order], summary.low[order], summary.high[order], index))
            layers += [Curve(centre[order], index), Marks(centre, "class", index, plan.label_of(series))]
            if ringed and ringed[0] == index:
                layers.append(Marks(centre[[ringed[1]]], "ring"))
        ticks = None if numeric else [(float(place), self.x_text(place)) for place in range(len(x))]
        whole = all(isinstance(value, int) for value in plan.values)
        labels = {self.metric(index).label for index, series in enumerate(plan.series) if not series.theory}
        log_y = experiment.log_y and any((summary.median > 0).any() for summary in self.summaries)
        return chart(
            *layers,
            x=Axis(plan.x_label, log=experiment.log_x and numeric, whole=whole, ticks=ticks),
            y=Axis(labels.pop() if len(labels) == 1 else "", log=log_y, share=self.metric(0).share),
            from_zero=not log_y and not any((summary.low < 0).any() for summary in self.summaries),
            caption=self._caption,
        )
