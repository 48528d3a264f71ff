"""The main plot, with the mouse and the light pen's cursor."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from textual import events
from textual.binding import BindingType

from labworks.engine.scene import Gallery, Labels, Layer, Marks, Plot, Scene, Tone
from labworks.tui.bench.background import Background
from labworks.tui.canvas.drawing import Area
from labworks.tui.commands.viewing import move_window, zoom_in, zoom_out
from labworks.tui.keys import bindings
from labworks.tui.widgets.scene_view import SceneView

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_PATIENCE = 0.03
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class PlotView(SceneView, can_focus=True):
    """Its keys work only while the pen is up; otherwise they pass to the screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding for key, (x, y) in _ARROWS.items() for binding in bindings([key], f"nudge({x}, {y})")),
        *(
            binding
            for key, (x, y) in _ARROWS.items()
            for binding in bindings([f"shift+{key}"], f"nudge({6 * x}, {3 * y})")
        ),
        *(binding for digit in "123456789" for binding in bindings([digit], f"choose_class('{digit}')")),
        *bindings(["enter"], "apply"),
        *bindings(["tab"], "turn_tool(1)"),
        *bindings(["shift+tab"], "turn_tool(-1)"),
    ]

    def __init__(self, owner: LabScreen) -> None:
        super().__init__(id="plot")
        self._owner = owner
        self._pressed: tuple[int, int] | None = None
        self._dragged = False
        self._changed = False
        self._drawn: object = None
        self._background = Background()
        self._painting: Iterator[None] | None = None
        self._stale = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        pen = self._owner.pen
        return pen.on and (action != "choose_class" or pen.tool in ("add", "spray"))

    def invalidate(self) -> None:
        self._stale = True

    @property
    def lags(self) -> bool:
        """Whether the picture on show is older than the run."""
        return self._stale or self._painting is not None

    def paint(self) -> None:
        """Draw the picture if it is ready. Until then the last one stays, unless it is of something else."""
        if self._painting is None and self._stale:
            self._painting, self._stale = self._paint(), False
        if self._painting and next(self._painting, True):
            self._painting = None
        if self._drawn != self._subject():
            self.draw(None, self._owner.look)

    def _paint(self) -> Iterator[None]:
        bench, subject = self._owner.bench, self._subject()
        make = partial(copy(bench.viewer).scene, bench.history, bench.pinned, self.aspect)
        scene = yield from self._background.result(bench.run, make, _PATIENCE)
        self._drawn = subject
        self.draw(self._with_cursor(scene) if scene and self._owner.pen.on else scene, self._owner.look)

    def _subject(self) -> object:
        bench = self._owner.bench
        return bench.run.features, bench.viewer.picture, bench.viewer.axes

    def _present_area(self) -> Area | None:
        """A key or a click may come before the next frame, and must not point into another space."""
        if self._drawn != self._subject():
            self.invalidate()
            self.paint()
        return self.area

    def _with_cursor(self, scene: Scene) -> Scene:
        if isinstance(scene, Gallery):
            first = self._with_cursor(scene.scenes[0])
            return replace(scene, scenes=[first, *scene.scenes[1:]]) if isinstance(first, Plot) else scene
        if not isinstance(scene, Plot) or self.area is None:
            return scene
        pen, sample = self._owner.pen, self._owner.bench.run.sample
        column, row = self._cursor_cell()
        sides = np.array([self.area.point_at(column + offset, row) for offset in (-1, 1)])
        layers: list[Layer] = [*scene.layers, Labels(sides, "▶◀", Tone.ACCENT)]
        if pen.held is not None and scene.projection:
            layers.append(Marks(scene.projection.project(sample.x[sample.ids == pen.held]), "ring"))
        return replace(scene, layers=layers)

    def _cursor_cell(self) -> tuple[int, int]:
        area, (across, down) = self.area, self._owner.pen.cursor
        return (area.left + int(across * area.columns), area.top + int(down * area.rows)) if area else (0, 0)

    def _point_at(self, column: int, row: int) -> None:
        if area := self.area:
            across = (min(max(column - area.left, 0), area.columns - 1) + 0.5) / area.columns
            self._owner.pen.cursor = across, (min(max(row - area.top, 0), area.rows - 1) + 0.5) / area.rows

    def action_nudge(self, columns: int, rows: int) -> None:
        column, row = self._cursor_cell()
        self._point_at(column + columns, row + rows)
        self._owner.redraw()

    def action_choose_class(self, digit: str) -> None:
        self._owner.attempt(lambda: self._owner.pen.choose_class(digit))

    def action_turn_tool(self, turns: int) -> None:
        pen = self._owner.pen
        tools = list(pen.tools())
        self._owner.attempt(lambda: pen.take(tools[(tools.index(pen.tool) + turns) % len(tools)]))

    def action_apply(self, dragged: bool = False) -> None:
        bench, area = self._owner.bench, self._present_area()
        if area:
            before, bench.joined = bench.recipe, dragged and self._changed
            self._owner.attempt(lambda: self._owner.pen.press(area, area.point_at(*self._cursor_cell()), dragged))
            self._changed, bench.joined = (dragged and self._changed) or bench.recipe is not before, False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.area and self.area.holds(event.x, event.y):
            self._pressed, self._dragged = (event.x, event.y), False
            self.capture_mouse()
            if self._owner.pen.on:
                self._point_at(event.x, event.y)
                self.action_apply()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        area = self.area
        if not (area and self._pressed) or self._pressed == (event.x, event.y):
            return
        (column, row), self._pressed, self._dragged = self._pressed, (event.x, event.y), True
        if self._owner.pen.on:
            cells = max(abs(event.x - column), abs(event.y - row)) if self._owner.pen.leaves_a_trace else 1
            for x, y in np.linspace((column, row), (event.x, event.y), cells + 1)[1:].round().astype(int).tolist():
                self._point_at(x, y)
                self.action_apply(dragged=True)
        else:
            shift = (column - event.x) / area.columns, (event.y - row) / area.rows
            move_window(self._owner, lambda window: window.panned(*shift))
            self._owner.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        area, pen = self._present_area(), self._owner.pen
        self.release_mouse()
        if self._dragged:
            pen.held = None
            self._owner.redraw()
        elif self._pressed and not pen.on and area and area.plot.projection:
            point = area.plot.projection.lift(np.array(area.point_at(*self._pressed)))
            self._owner.attempt(lambda: pen.probe(point))
        self._pressed = None

    def on_mouse_scroll_up(self) -> None:
        zoom_in(self._owner)
        self._owner.redraw()

    def on_mouse_scroll_down(self) -> None:
        zoom_out(self._owner)
        self._owner.redraw()
