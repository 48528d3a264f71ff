"""The light pen: what pointing at the plot does."""

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.notation import formula
from labworks.engine.samples.edits import Add, Erase, Move
from labworks.engine.samples.gaussian import MAX_CLASSES
from labworks.engine.samples.sample import rounded, stream
from labworks.engine.scene import Plot
from labworks.engine.scene.projection import Projection
from labworks.engine.text import Message, translator
from labworks.tui.bench.bench import Bench
from labworks.tui.canvas.drawing import Area

_ = translator(__name__)

ROW_TOOLS = {"add": _("add"), "spray": _("spray"), "move": _("move"), "erase": _("erase"), "probe": _("probe")}

_SPRAYED = 8
_SPRAY_RADIUS = 0.05
_REACH = 2.5
"""How near a row must be to be caught, in columns."""


class Pen:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.on = False
        self.tool = bench.recipe.lab_type.first_tool
        self.cursor = (0.5, 0.5)
        """As shares of the plot, from its top left corner."""
        self.held: int | None = None
        """The row that is being moved."""
        self._class: tuple[object, str] = None, ""
        """The chosen class, and the table that it was chosen for."""

    def tools(self) -> dict[str, Message]:
        lab_type = self.bench.recipe.lab_type
        own = {name: action.word for name, action in lab_type.actions.items() if action.pen}
        if lab_type.editable and lab_type.needs is not Needs.NOTHING and self.bench.locked is None:
            return {**ROW_TOOLS, **own}
        return own | {"probe": ROW_TOOLS["probe"]} if "space" in lab_type.pictures else own

    def take(self, tool: str) -> None:
        """Take up a tool, and turn to the picture that it works on."""
        self.on, self.tool, self.held = True, tool, None
        action, viewer = self.bench.recipe.lab_type.actions.get(tool), self.bench.viewer
        picture = (action and action.picture) or "space"
        if picture != viewer.current(self.bench.run):
            viewer.show(picture)

    @property
    def label(self) -> str | None:
        """The class that new rows get."""
        classes, (data, chosen) = self.bench.run.rows.classes, self._class
        return chosen if chosen and data is self.bench.recipe.data else classes[0] if classes else None

    def choose_class(self, name: str) -> None:
        """A class by its name or its number. Any other name starts a new class."""
        classes = self.bench.run.rows.classes
        if name not in classes and name.isdecimal() and 1 <= int(name) <= len(classes):
            name = classes[int(name) - 1]
        takes_two = getattr(self.bench.recipe.lab_type, "two_classes", False)
        if name not in classes and len(classes) >= (2 if takes_two else MAX_CLASSES):
            raise InputError(_("This lab takes no more classes."))
        self._class = self.bench.recipe.data, name

    @property
    def leaves_a_trace(self) -> bool:
        """Whether a drag must use the tool on every cell on its way, and not only where the mouse was seen."""
        action = self.bench.recipe.lab_type.actions.get(self.tool)
        return bool(action.drag and action.picture) if action else self.tool == "erase"

    def press(self, area: Area, at: tuple[float, float], dragged: bool = False) -> None:
        """Use the tool at a place on the plot."""
        bench, xy = self.bench, np.array(at)
        action = bench.recipe.lab_type.actions.get(self.tool)
        if dragged and not (action.drag if action else self.tool != "add"):
            return
        if area.plot.projection:
            bench.viewer.window = area.plot.window  # the plot must not shift under the pen
        if action:
            point = xy if action.picture else _feature_plane(area.plot).lift(xy)
            bench.act(self.tool, rounded(point, _grain(area)).tolist())
        elif self.tool == "probe":
            self.probe(_feature_plane(area.plot).lift(xy))
        elif self.tool in ("add", "spray"):
            self._add(area, xy)
        elif self.tool == "erase":
            self._erase(area, xy)
        else:
            self._move(area, xy, dragged)

    def probe(self, x: Array) -> None:
        self.bench.transcript.say(formula("x = {x}", x=x), *self.bench.run.probe(x))

    def add(self, points: Array) -> None:
        """Add rows. In a regression each ends with its target."""
        if self.bench.recipe.lab_type.needs is not Needs.TARGET:
            self.bench.edit(Add(points=points.tolist(), label=self.label))
        elif points.shape[1] == self.bench.run.sample.dimension + 1:
            self.bench.edit(Add(points=points[:, :-1].tolist(), label=points[:, -1].tolist()))
        else:
            raise InputError(_("A new row needs its features and then its target."))

    def _add(self, area: Area, xy: Array) -> None:
        places = xy[None]
        if self.tool == "spray":
            noise = stream(self.bench.recipe.seed, "spray", len(self.bench.recipe.edits)).standard_normal((_SPRAYED, 2))
            places = xy + _SPRAY_RADIUS * noise * [area.window.width * 2 * area.rows / area.columns, area.window.height]
        self.add(rounded(_feature_plane(area.plot).lift(places), _grain(area)))

    def _distances(self, area: Area, xy: Array) -> Array:
        """From a place to each row, in columns."""
        _feature_plane(area.plot)
        run = self.bench.run
        places = run.lab.plane(self.bench.viewer.view("pen", 1)).scatter.place(run.sample.x)
        return np.hypot(*((places - xy) * [area.columns / area.window.width, 2 * area.rows / area.window.height]).T)

    def _erase(self, area: Area, xy: Array) -> None:
        caught = self.bench.run.sample.ids[self._distances(area, xy) <= _REACH * 0.7]
        if len(caught):
            self.bench.edit(Erase(rows=caught.tolist()))

    def _move(self, area: Area, xy: Array, dragged: bool) -> None:
        """The first press takes the nearest row; dragging carries it, and a second press puts it down."""
        sample = self.bench.run.sample
        if self.held is None or self.held not in sample.ids:
            distances = self._distances(area, xy)
            caught = not dragged and distances.min(initial=np.inf) <= _REACH
            self.held = int(sample.ids[distances.argmin()]) if caught else None
            return
        projection, row = _feature_plane(area.plot), sample.x[sample.ids == self.held][0]
        if len(projection.anchor) > len(row):  # a regression's graph
            feature, target = rounded(projection.lift(xy), _grain(area)).tolist()
            self.bench.edit(Move(row=self.held, to=(feature,), target=target))
        else:
            shift = rounded((xy - projection.project(row)) @ projection.back, _grain(area))
            self.bench.edit(Move(row=self.held, to=tuple(float(f"{value:.15g}") for value in row + shift)))
        self.held = self.held if dragged else None


def _feature_plane(plot: Plot) -> Projection:
    if plot.projection is None:
        raise InputError(_("This tool works in the feature space. Press v to change the picture."))
    return plot.projection


def _grain(area: Area) -> float:
    """The spread that coordinates are rounded for: a tenth of the picture's shorter side."""
    return min(area.window.width, area.window.height) / 10
