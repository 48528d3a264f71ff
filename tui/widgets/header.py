"""The two lines at the top: the lab and its step; the tabs, the sample and the speed."""

import math
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from rich.text import Text
from textual import events

from labworks.engine.text import printable, translator
from labworks.tui.bench.bench import Bench
from labworks.tui.widgets.lines import Lines

_ = translator(__name__)

TABS = {
    "plot": _("Run"),
    "experiment": _("Experiment"),
    "theory": _("Theory"),
    "tasks": _("Tasks"),
    "program": _("Program"),
}
"""By the commands that open them."""


class Header(Lines):
    _tabs: Sequence[str] = ()

    def update(self, bench: Bench, tab: str, is_drawing: bool) -> None:
        self._tabs = [name for name in TABS if name != "program" or bench.recipe.entry.has_program]
        run, recipe, player = bench.run, bench.recipe, bench.player
        muted, primary = self.colour("secondary"), self.colour("primary", bold=True)
        title = Text.assemble((f" {recipe.entry.id} ", primary), (str(recipe.entry.title), "bold"))
        state = f"■ {run.frame.status.label}" if run.frame.status else "▶" if player.busy else "‖"
        if is_drawing and not player.busy:
            state = str(_("drawing…"))
        step = _("step {step}/{total}", step=run.steps, total=run.total)
        progress = Text.assemble((f" {state} ", self.colour("accent")), (f" {step} ", "bold"))
        tabs = Text.assemble(*((f" {TABS[name]} ", "reverse bold" if name == tab else muted) for name in self._tabs))
        source = printable(Path(recipe.data.file).name) if recipe.data else ""
        source = source or str(_("own data") if recipe.is_on_own_data else recipe.sample_title)
        speed = _("full speed") if player.speed == math.inf else _("{count}/s", count=player.speed)
        draw = [_("repeat {number}", number=run.lab.params.draw)] if run.lab.params.draw else []
        sample = [source, _("seed {seed}", seed=recipe.seed)] if bench.locked is None else []
        facts = [str(fact) for fact in (*sample, *draw, speed)]
        room = self.size.width - tabs.cell_len - 2
        if len(" · ".join(facts)) > room:
            cut = len(facts[0]) - len(" · ".join(facts)) + room - 1
            facts[:1] = [f"{facts[0][:cut]}…"] if cut >= 4 else []
        self.show([self.spread(title, progress), self.spread(tabs, Text(f"{' · '.join(facts)} ", muted))])

    async def on_click(self, event: events.Click) -> None:
        edges = accumulate(len(str(TABS[name])) + 2 for name in self._tabs)
        if event.y == 1 and (clicked := [name for name, edge in zip(self._tabs, edges, strict=True) if event.x < edge]):
            await self.run_action(f"screen.command('{clicked[0]}')")
