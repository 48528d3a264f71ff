"""The light pen, and its typed equivalents."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import InputError
from labworks.engine.samples.edits import Clear, Erase, Move
from labworks.engine.text import printable, translator
from labworks.engine.typed import read_number
from labworks.tui.commands.table import Group
from labworks.tui.typed import pick

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("The light pen"))


@group.command(
    _("pen"),
    _("Take up the light pen, or put it down. Arrows or the mouse point, Enter applies, Tab changes the tool."),
    "l",
    offers=lambda screen: screen.pen.tools().values(),
)
def pen(screen: LabScreen, text: str = "") -> None:
    tools = screen.pen.tools()
    if screen.pen.on and not text:
        screen.pen.on = False
    elif tools:
        screen.pen.take(
            pick(text, tools) if text else screen.pen.tool if screen.pen.tool in tools else next(iter(tools))
        )
        screen.show_tab("run")
    else:
        raise InputError(_("This lab has nothing for the light pen to do."))


@group.command(
    _("class"),
    _("Name or number the class of the points that you add."),
    offers=lambda screen: screen.bench.run.rows.classes,
)
def choose_class(screen: LabScreen, text: str) -> None:
    screen.pen.choose_class(printable(text))


@group.command(_("add"), _("Add a point with the coordinates that you type."))
def add(screen: LabScreen, text: str) -> None:
    _require_rows(screen)
    screen.pen.add(_numbers(text)[None])


@group.command(_("move"), _("Type a point's coordinates, and then where it goes."))
def move(screen: LabScreen, text: str) -> None:
    start, end = _points(screen, text, 2)
    screen.bench.edit(Move(row=_nearest(screen, start), to=end.tolist()))


@group.command(_("erase"), _("Erase the point nearest to the coordinates that you type."))
def erase(screen: LabScreen, text: str) -> None:
    screen.bench.edit(Erase(rows=(_nearest(screen, _points(screen, text)[0]),)))


@group.command(_("probe"), _("The rule's answer, with its numbers, at the coordinates that you type."))
def probe(screen: LabScreen, text: str) -> None:
    screen.pen.probe(_points(screen, text)[0])


@group.command(_("clear"), _("Start from an empty plane."), "delete")
def clear(screen: LabScreen) -> None:
    _require_rows(screen)
    area = screen.plot.area
    screen.bench.edit(Clear())
    screen.pen.take("add")
    screen.bench.viewer.window = area.plot.window if area and area.plot.projection else None
    screen.show_tab("run")


def _require_rows(screen: LabScreen) -> None:
    screen.bench.require_freedom()
    if "add" not in screen.pen.tools():
        raise InputError(_("The rows of this lab cannot be edited."))


def _numbers(text: str) -> Array:
    values = [read_number(word.strip(",;()")) for word in text.split()]
    if None in values or not (np.abs(numbers := np.array(values, float)) < 1e100).all():
        raise InputError(_("Type numbers with spaces between them, such as 1.5 −2."))
    return numbers


def _points(screen: LabScreen, text: str, count: int = 1) -> Array:
    numbers, dimension = _numbers(text), screen.bench.run.sample.dimension
    if len(numbers) != count * dimension:
        raise InputError(_("Numbers needed: {needed}; given: {given}.", needed=count * dimension, given=len(numbers)))
    return numbers.reshape(count, dimension)


def _nearest(screen: LabScreen, point: Array) -> int:
    _require_rows(screen)
    sample = screen.bench.run.sample
    if not sample.n:
        raise InputError(_("The plane is empty."))
    return int(sample.ids[np.abs(sample.x - point).sum(axis=1).argmin()])
