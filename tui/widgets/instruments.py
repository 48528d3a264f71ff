"""The metrics, their chart and the second picture. They are read in spare time, so they never hold up the plot."""

import math
from collections.abc import Callable, Generator, Iterator, Mapping
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from labworks.engine import results
from labworks.engine.history import History
from labworks.engine.scene import Tone
from labworks.engine.text import translator
from labworks.tui.bench.background import Background
from labworks.tui.bench.viewer import HISTORY
from labworks.tui.canvas.drawing import Line
from labworks.tui.widgets.lines import Lines
from labworks.tui.widgets.scene_view import SceneView

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

T = TypeVar("T")

_SLICE = 0.004
_PATIENCE = 0.3
_CHART_ROWS = 9
_INSET_ROWS = 8
_FEWEST_SETTINGS = 5


class Instruments(Vertical):
    """The side panel. On a small screen it folds away, and the metrics go into `strip` under the plot."""

    def __init__(self, owner: LabScreen) -> None:
        super().__init__(id="instruments")
        self._owner = owner
        self.strip = Lines(id="strip")
        self._metrics, self._settings = Lines(id="metrics"), Lines(id="settings")
        self._chart, self._inset = SceneView(id="chart"), SceneView(id="inset")
        self._round: Iterator[None] | None = None
        self._charted: History | None = None
        self._background = Background()
        self._shown: list[str] = []
        self._outdated_at = math.inf
        self._stale = False
        self._credit = 0.0

    def compose(self) -> ComposeResult:
        yield from (self._metrics, self._chart, self._inset, self._settings)

    def invalidate(self, abandon: bool) -> None:
        """The run has moved. A round of readings that is under way goes on, unless the run itself has changed."""
        self._stale = True
        if abandon:
            self._round, self._credit = None, 0.0

    def read(self, playing: bool) -> bool:
        """Work for a slice of time; say whether all is up to date. In play, a slow reading is paid for by rests."""
        self._credit = min(self._credit + _SLICE, _SLICE) if playing else 4 * _SLICE
        while self._credit > 0 and (self._round or self._stale):
            if self._round is None:
                self._round, self._stale = self._readings(), False
            start = perf_counter()
            if next(self._round, True):
                self._round = None
            self._credit -= perf_counter() - start
        if not playing and perf_counter() > self._outdated_at:  # better no numbers than another step's
            self._show_metrics(dict.fromkeys(self._shown))
        return not (self._round or self._stale)

    def _readings(self) -> Iterator[None]:
        bench, look = self._owner.bench, self._owner.look
        run, frame, values = bench.run, bench.run.frame, {}
        if self.display and self._charted is not bench.history:  # nothing of another run may stay while this is read
            self._charted = bench.history
            self._show_settings()
            self._show_chart()
        self._outdated_at = min(self._outdated_at, perf_counter() + _PATIENCE)
        for name, metric in run.lab.metrics.items():
            if not metric.hidden and (value := (yield from self._found(run.measure, name, frame))) is not None:
                values[name] = value
        self._show_metrics(values)
        is_main = bench.viewer.current(run) == HISTORY
        for history in filter(None, (bench.history, bench.pinned)) if self.display or is_main else ():
            yield from self._filling(history)
        if is_main:
            self._owner.plot.invalidate()
        if self.display:
            self._show_settings()
            self._show_chart()
            yield
            view = bench.viewer.view("inset", self._inset.aspect)
            others = (run.scene(name, view) for name in bench.viewer.following(run) if name != HISTORY)
            is_roomy = self._inset.size.height >= _INSET_ROWS
            self._inset.draw((yield from self._found(next, filter(None, others), None)) if is_roomy else None, look)

    def _filling(self, history: History) -> Iterator[None]:
        """Measure the chart's points, and before long show those found, or give way if the run has moved on."""
        deadline = perf_counter() + _PATIENCE
        for step in history.missing():
            if perf_counter() > deadline:
                if self._stale:
                    return
                self._show_chart()
                deadline = perf_counter() + _PATIENCE
            while (frame := history.run.timeline.frame(step, perf_counter() + _SLICE)).step < step and not frame.status:
                yield
            history.values[step] = yield from self._found(history.measure, frame)

    def _found(self, reading: Callable[..., T], *arguments: object) -> Generator[None, None, T]:
        """Take a reading, and then a breath."""
        value = yield from self._background.result(self._owner.bench.run, partial(reading, *arguments))
        yield
        return value

    def _pinned_values(self) -> dict[str, float] | None:
        pinned = self._owner.bench.pinned
        return pinned.run.lab.derived("metrics", pinned.run.frame, lambda: pinned.run.metrics) if pinned else None

    def _show_metrics(self, values: Mapping[str, float | None]) -> None:
        self._shown, self._outdated_at = list(values), math.inf
        declared, pinned = self._owner.bench.run.lab.metrics, self._pinned_values()
        muted, ghost = self.strip.colour("secondary"), self._owner.look.style(Tone.PINNED)
        rows = []
        for name, value in values.items():
            other = (f" ({declared[name].show(pinned.get(name))})", ghost) if pinned is not None else ""
            rows.append((str(declared[name].label), Text.assemble((declared[name].show(value), "bold"), other)))
        if self.display:
            lines = [self._metrics.spread(Text(label, muted), Text.assemble(" ", value)) for label, value in rows]
            _fit(self._metrics, lines)
            return
        lines_of_text = [Text()]
        for label, reading in rows:
            item = Text.assemble((f" {label} ", muted), reading, " ")
            if lines_of_text[-1].cell_len + item.cell_len > self.strip.size.width:
                lines_of_text.append(Text())
            lines_of_text[-1] += item
        lines = [self.strip.spread(text, Text(), "─") for text in lines_of_text]
        _fit(self.strip, lines, keep=self._owner.bench.player.busy)

    def _show_chart(self) -> None:
        bench = self._owner.bench
        self._chart.draw(bench.history.plot(bench.pinned), self._owner.look)

    def _show_settings(self) -> None:
        bench = self._owner.bench
        muted = self._settings.colour("secondary")
        pairs = results.settings(bench.run.lab.params, bench.is_on_own_data)
        before = dict(results.settings(bench.pinned.run.lab.params, bench.is_on_own_data)) if bench.pinned else {}
        lines = [self._settings.spread(Text(str(_("Parameters (p) ")), muted), Text(), "─")]
        for label, value in pairs:
            other = f" ({before[label]})" if before.get(label, value) != value else ""
            shown = Text.assemble(
                " ", value if len(value) <= 18 else f"{value[:17]}…", (other[:14], self._owner.look.style(Tone.PINNED))
            )
            lines.append(self._settings.spread(Text(str(label), muted), shown))
        room = max(self.size.height - len(self._metrics.lines) - _CHART_ROWS - 2, 0)
        if room - _INSET_ROWS >= _FEWEST_SETTINGS:  # the form has them all, and the second picture has no other place
            room -= _INSET_ROWS
        _fit(self._settings, lines if len(lines) <= room else [*lines[: room - 1], [Segment("…", muted)]][:room])


def _fit(widget: Lines, lines: list[Line], keep: bool = False) -> None:
    """Show lines in a widget just tall enough for them; or, to `keep` the layout still, no shorter than before."""
    if len(lines) != len(widget.lines) and not (keep and len(lines) < widget.size.height):
        widget.styles.height = len(lines)
    widget.show(lines)
