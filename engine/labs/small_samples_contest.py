"""How the rules of lab S.1 stand at one step, as words and as pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from labworks.engine.algorithms.predictive import Levels
from labworks.engine.arrays import Array
from labworks.engine.declaration import Metric
from labworks.engine.kinds.classifier import Row
from labworks.engine.labs.small_samples_setup import Rival
from labworks.engine.notation import formula, percent
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Axis, Curve, Gallery, Layer, Plot, Points, Sheet
from labworks.engine.text import Words, translator

_ = translator(__name__)

GALLERY_SHAPE = (3, 2)
"""Columns and rows."""


@dataclass(frozen=True, eq=False)
class Contest:
    errors: Mapping[Rival, float]
    measure: Words
    """Which error they are."""
    chosen: Rival
    """The rule that the parameters name."""

    @property
    def best(self) -> Rival:
        return min(self.errors, key=self.errors.__getitem__)

    def summary(self) -> Words:
        best = self.best
        return _(
            "The rule “{rule}” has the least {measure}, {error:%}.",
            measure=self.measure,
            error=self.errors[best],
            rule=best.label,
        )

    def _title(self, rival: Rival) -> str:
        return f"[{rival.label}]" if rival is self.chosen else str(rival.label)

    def _result(self, rival: Rival) -> str:
        """Errors are compared as they are shown, so that rounding wins no star."""
        own, least, most = map(percent, (self.errors[rival], self.errors[self.best], max(self.errors.values())))
        return "★ " * (own == least != most) + own

    def gallery(self, plots: Sequence[Plot]) -> Gallery:
        """The rules' plots, with a name and an error in place of the legend and the axes."""
        cells = [
            Plot(
                [_unnamed(layer) for layer in plot.layers],
                plot.window,
                Axis(self._result(rival), ticks=()),
                Axis(self._title(rival), ticks=()),
                plot.equal,
            )
            for rival, plot in zip(self.errors, plots, strict=True)
        ]
        return Gallery(cells, GALLERY_SHAPE[0])

    def table(self, others: Mapping[Metric, Sequence[float | None]]) -> Sheet:
        """The errors, and each rule's values of the other metrics that apply."""
        columns = {metric: values for metric, values in others.items() if values[0] is not None}
        rows = [
            [
                self._title(rival),
                self._result(rival),
                *(metric.show(values[index]) for metric, values in columns.items()),
            ]
            for index, rival in enumerate(self.errors)
        ]
        header = ["", self.measure, *(metric.label for metric in columns)]
        return Sheet(header, rows, stressed=[(list(self.errors).index(self.best), 1)])

    def tallies(self, sample: Sample, levels: Levels, tallies: Array, latest: Row | None) -> Sheet:
        """The counts m (M, N, v) of discrete features, with a dash for each value that is still unseen."""
        digits = len(str(tallies.max()))
        rows = [
            [name, *(" ".join(str(m or "–").rjust(digits) for m in own[:size]) for own in tallies[:, feature])]
            for feature, (name, size) in enumerate(zip(sample.features, levels.sizes, strict=True))
        ]
        classes = (formula("{name}: {n}", name=sample.class_label(k), n=own[0].sum()) for k, own in enumerate(tallies))
        results = ", ".join(f"{self._title(rival)} {self._result(rival)}" for rival in self.errors)
        stressed = [(feature, int(latest.y) + 1) for feature in range(len(rows))] if latest else []
        return Sheet([_("m for each value"), *classes], rows, f"{self.measure}: {results}", stressed)


def _unnamed(layer: Layer) -> Layer:
    if isinstance(layer, Points):
        return replace(layer, names=())
    return replace(layer, label="") if isinstance(layer, Curve) else layer
