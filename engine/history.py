"""A run's main metric by step."""

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.lab import AnyFrame
from labworks.engine.run import Run
from labworks.engine.scene import Axis, Curve, Plot, Tone, chart
from labworks.engine.text import translator
from labworks.engine.timeline import marks_before

_ = translator(__name__)


class History:
    """The run's values at its marks. The screen measures the `missing` ones itself, a few at a time."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.metric = next((name for name in run.lab.main_metrics if run.measure(name) is not None), None)
        self._recipe = run.recipe
        self.values: dict[int, float | None] = {}

    def missing(self) -> list[int]:
        """The steps, up to the run's, that have not been measured yet."""
        if self._recipe is not self.run.recipe:
            self._recipe, self.values = self.run.recipe, {}
        return [step for step in self._steps() if self.metric and step not in self.values]

    def measure(self, frame: AnyFrame) -> float | None:
        return self.run.measure(self.metric or "", frame)

    def fill(self) -> None:
        for step in self.missing():
            self.values[step] = self.measure(self.run.timeline.frame(step))

    def points(self) -> Array:
        values = self.values  # read once, since a thread may be drawing the chart
        known = [(step, values[step]) for step in self._steps() if step in values]
        return np.array(known, float).reshape(-1, 2)

    def plot(self, pinned: History | None = None) -> Plot | None:
        if self.metric is None:
            return None
        metric = self.run.lab.metrics[self.metric]
        points = self.points()
        return chart(
            Curve(pinned.points(), Tone.PINNED, dashed=True) if pinned and pinned.metric == self.metric else None,
            Curve(np.array([[0, np.nan], [max(self.run.steps, 5), np.nan]])),
            Curve(np.vstack([points, points[-1:]]), 0),
            x=Axis(_("step"), whole=True),
            y=Axis(metric.label, share=metric.share),
            from_zero=not (points[:, 1] < 0).any(),
        )

    def _steps(self) -> list[int]:
        return [*marks_before(self.run.steps), self.run.steps]
