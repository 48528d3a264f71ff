"""Changing the parameters and the sample."""

from __future__ import annotations

from typing import TYPE_CHECKING

from labworks.engine import results
from labworks.engine.text import Words, translator
from labworks.tui.bench.guide import guide as guided_dialogue
from labworks.tui.commands.table import Group
from labworks.tui.screens.dialog import Menu
from labworks.tui.typed import pick, whole

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("Parameters"))


def _presets(screen: LabScreen) -> dict[str, Words]:
    return {preset.name: preset.title for preset in screen.bench.recipe.lab_type.presets}


@group.command(_("parameters"), _("Open or close the form of parameters."), "p")
def parameters(screen: LabScreen) -> None:
    screen.show_panel(None if screen.panel and screen.panel.kind == "form" else "form")


@group.command(_("preset"), _("Choose a prepared case."), "x", offers=lambda screen: _presets(screen).values())
def preset(screen: LabScreen, text: str = "") -> None:
    bench, names = screen.bench, list(_presets(screen))
    bench.require_freedom()
    if text:
        bench.choose_preset(pick(text, _presets(screen)))
        screen.show_tab("run")
        return
    items = [(preset.title, preset.lesson) for preset in bench.recipe.lab_type.presets]
    screen.ask(Menu(_("Presets"), items, names.index(bench.recipe.preset)), lambda index: preset(screen, names[index]))


@group.command(_("seed"), _("A new sample: the next seed, or the one that you type."), "s")
def seed(screen: LabScreen, text: str = "") -> None:
    screen.bench.reseed(whole(text) if text else screen.bench.recipe.seed + 1)


@group.command(_("guide"), _("Let the machine ask you for each parameter, and what to do next."), "i")
def guide(screen: LabScreen) -> None:
    screen.command_line.converse(guided_dialogue(screen.bench, screen.execute))


@group.command(_("compare"), _("Pin this run to compare the next one with it, or unpin it."), "c")
def compare(screen: LabScreen) -> None:
    screen.bench.pin()
    pinned = _("Pinned. Change a parameter, and both runs are shown on the same sample.")
    screen.tell(pinned if screen.bench.pinned else _("Unpinned."))


@group.command(_("undo"), _("Take back the last change."), "u", "ctrl+z")
def undo(screen: LabScreen) -> None:
    screen.bench.undo()


@group.command(_("redo"), _("Make it again."), "U", "ctrl+y")
def redo(screen: LabScreen) -> None:
    screen.bench.redo()


@group.command(_("results"), _("Print the metrics and the model."), "m")
def print_results(screen: LabScreen) -> None:
    run = screen.bench.run
    for section in results.sections(run):
        screen.transcript.say("   ".join(f"{label} {value}" for label, value in section))
    screen.transcript.say(*run.cautions(), voice="note")
