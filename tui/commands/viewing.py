"""Choosing and moving the picture."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from labworks.engine.errors import InputError
from labworks.engine.scene import Window
from labworks.engine.text import Words, translator
from labworks.tui.bench.viewer import HISTORY
from labworks.tui.commands.table import Group
from labworks.tui.typed import pick

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("The picture"))

_ZOOM = 1.4
_PAN = 0.15


def _pictures(screen: LabScreen) -> dict[str, Words]:
    viewer, run = screen.bench.viewer, screen.bench.run
    return {name: viewer.title(run, name) for name in viewer.names(run)}


@group.command(
    _("view"), _("The next picture, or the one that you name."), "v", offers=lambda screen: _pictures(screen).values()
)
def view(screen: LabScreen, text: str = "") -> None:
    if screen.tab == "experiment" and not text:
        screen.experiments.toggle_table()
        return
    viewer, run = screen.bench.viewer, screen.bench.run
    has_history = screen.bench.history.metric is not None
    shown = (name for name in viewer.following(run) if (has_history if name == HISTORY else run.has_picture(name)))
    viewer.show(pick(text, _pictures(screen)) if text else next(shown, None))
    screen.show_tab("run")


@group.command(
    _("axes"),
    _("The next pair of features, or two that you name."),
    "a",
    offers=lambda screen: screen.bench.run.features,
)
def axes(screen: LabScreen, text: str = "") -> None:
    viewer, features = screen.bench.viewer, screen.bench.run.features
    if not text:
        if len(features) <= 2:
            raise InputError(_("There are no other axes to choose."))
        viewer.turn_axes(len(features))
        return
    numbered: dict[int, Words] = dict(enumerate(features, 1))
    chosen = [pick(name.strip(), numbered) - 1 for name in text.split("," if "," in text else None)]
    if len(set(chosen)) != 2 or len(chosen) != 2:
        raise InputError(_("Name two different features, or give their numbers."))
    viewer.axes, viewer.window = (chosen[0], chosen[1]), None


def move_window(screen: LabScreen, move: Callable[[Window], Window]) -> None:
    if area := screen.plot.area:
        screen.bench.viewer.window = move(screen.bench.viewer.window or area.window)


@group.command(_("zoom in"), _("Look closer."), "+", "=")
def zoom_in(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.zoomed(_ZOOM))


@group.command(_("zoom out"), _("Look from farther away."), "-")
def zoom_out(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.zoomed(1 / _ZOOM))


@group.command(_("left"), _("Pan left."), "shift+left", "ctrl+left")
def left(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.panned(-_PAN, 0))


@group.command(_("right"), _("Pan right."), "shift+right", "ctrl+right")
def right(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.panned(_PAN, 0))


@group.command(_("up"), _("Pan up."), "shift+up", "ctrl+up")
def up(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.panned(0, _PAN))


@group.command(_("down"), _("Pan down."), "shift+down", "ctrl+down")
def down(screen: LabScreen) -> None:
    move_window(screen, lambda window: window.panned(0, -_PAN))


@group.command(_("fit"), _("Show the whole sample again."), "0")
def fit(screen: LabScreen) -> None:
    screen.bench.viewer.window = None
