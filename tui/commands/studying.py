"""The theory page and the experiments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from labworks.engine.errors import InputError
from labworks.engine.experiments import plan
from labworks.engine.experiments.design import STEP
from labworks.engine.text import Words, translator
from labworks.engine.typed import read_values
from labworks.tui.commands.dialogue import find_parameter, split_phrase
from labworks.tui.commands.table import Group
from labworks.tui.screens.sweep import SweepDialog
from labworks.tui.typed import pick, whole

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("Theory and experiments"))


@group.command(_("plot"), _("Back to the run and its plot."), "r")
def plot(screen: LabScreen) -> None:
    screen.show_panel(None)


@group.command(_("theory"), _("The setting, the theorem and the tasks."), "t")
def theory(screen: LabScreen) -> None:
    screen.show_tab("theory")


@group.command(_("hint"), _("Open the next hint of a proof."), "h")
def hint(screen: LabScreen) -> None:
    screen.show_tab("theory")
    screen.theory.open_hint()


def _experiments(screen: LabScreen) -> dict[str, Words]:
    return {experiment.name: experiment.title for experiment in screen.bench.recipe.lab_type.experiments}


@group.command(
    _("experiment"),
    _("The list of experiments, or the one that you name."),
    "e",
    offers=lambda screen: _experiments(screen).values(),
)
def experiment(screen: LabScreen, text: str = "") -> None:
    tab, recipe = screen.experiments, screen.bench.recipe
    if text:
        tab.start(plan.plan(recipe, plan.named(recipe, pick(text, _experiments(screen))), tab.repeats))
    elif screen.tab == "experiment":
        tab.show_list()
    screen.show_tab("experiment")


@group.command(
    _("sweep"),
    _("Your own experiment. Type a parameter, and if you wish a metric and values: sweep beta corrections 0 1 2."),
    offers=lambda screen: (spec.name for spec in plan.sweepable(screen.bench.recipe)),
)
def sweep(screen: LabScreen, text: str = "") -> None:
    tab, recipe = screen.experiments, screen.bench.recipe
    screen.show_tab("experiment")
    if not text:
        screen.ask(SweepDialog(screen.bench.run, tab.repeats), tab.start)
        return
    parameter, rest = find_parameter(screen, text) or split_phrase(text, {STEP: _("step")}) or (text.split()[0], "")
    metrics = {name: metric.label for name, metric in recipe.lab_type.metrics.items()}
    metric, rest = split_phrase(rest, metrics) or (None, rest)
    tab.start(plan.plan(recipe, plan.sweep(recipe, parameter, metric, read_values(rest)), tab.repeats))


@group.command(_("repeats"), _("Set how many runs an experiment makes at each point."))
def repeats(screen: LabScreen, text: str) -> None:
    if not 1 <= whole(text) <= plan.MAX_REPEATS:
        raise InputError(_("The repeats must be from 1 to {most}.", most=plan.MAX_REPEATS))
    screen.experiments.repeats = whole(text)


@group.command(_("cancel"), _("Cancel the experiment that is running."))
def cancel(screen: LabScreen) -> None:
    screen.experiments.cancel()


@group.command(_("worst"), _("Open the worst repeat at the ringed point, or the repeat whose number you type."))
def worst(screen: LabScreen, text: str = "") -> None:
    screen.bench.open(*screen.experiments.repeat(whole(text) if text else None))
    screen.show_tab("run")


@group.command(_("forget"), _("Leave the experiment on screen out of the report."))
def forget(screen: LabScreen) -> None:
    screen.experiments.forget()
