"""Moving through the run."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from labworks.engine.text import translator
from labworks.tui.commands.table import Group
from labworks.tui.typed import whole

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("Stepping"))


@group.command(_("run"), _("Run, or pause."), "space")
def run(screen: LabScreen) -> None:
    bench = screen.bench
    if bench.player.busy:
        bench.player.stop()
        return
    if bench.run.frame.status:
        bench.run.seek(0)
    bench.player.play()
    screen.show_tab("run")


@group.command(_("pause"), _("Pause."))
def pause(screen: LabScreen) -> None:
    screen.bench.player.stop()


@group.command(_("step"), _("One step forward, or as many as you type."), "right")
def step(screen: LabScreen, text: str = "1") -> None:
    _go(screen, screen.bench.run.steps + whole(text))


@group.command(_("back"), _("One step back, or as many as you type."), "left")
def back(screen: LabScreen, text: str = "1") -> None:
    _go(screen, screen.bench.run.steps - whole(text))


@group.command(_("next"), _("On to the next event, such as a correction or a split."), "n")
def next_event(screen: LabScreen) -> None:
    screen.bench.player.go_to_event()
    screen.show_tab("run")


@group.command(_("rewind"), _("To the start."), "home")
def rewind(screen: LabScreen) -> None:
    _go(screen, 0)


@group.command(_("finish"), _("To the end."), "end")
def finish(screen: LabScreen) -> None:
    _go(screen, math.inf)


@group.command(_("goto"), _("To the step whose number you type."), "g")
def goto(screen: LabScreen, text: str) -> None:
    _go(screen, whole(text))


@group.command(_("faster"), _("Play faster."), "up", "]")
def faster(screen: LabScreen) -> None:
    screen.bench.player.shift_speed(1)


@group.command(_("slower"), _("Play more slowly."), "down", "[")
def slower(screen: LabScreen) -> None:
    screen.bench.player.shift_speed(-1)


@group.command(_("speed"), _("Set the steps per second; 0 is as fast as possible."))
def speed(screen: LabScreen, text: str) -> None:
    screen.bench.player.speed = whole(text) or math.inf


def _go(screen: LabScreen, target: float) -> None:
    screen.bench.player.go_to(target)
    screen.show_tab("run")
