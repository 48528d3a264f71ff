"""The lab screen. It lays the parts out and keeps time; what keys and words do is in `tui.commands`."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static

from labworks.assignments.recent import recent_runs
from labworks.assignments.work import Work
from labworks.engine.errors import InputError
from labworks.engine.text import Words, translator
from labworks.tui.bench.autosave import Autosave
from labworks.tui.bench.bench import Bench
from labworks.tui.bench.pen import Pen
from labworks.tui.bench.programming import ProgramFile
from labworks.tui.bench.transcript import Voice
from labworks.tui.commands import COMMANDS, dialogue
from labworks.tui.commands.coursework import reload_if_saved
from labworks.tui.commands.table import Command
from labworks.tui.keys import bindings, key_sign
from labworks.tui.screens.base import Page, hint_line
from labworks.tui.screens.dialog import plain
from labworks.tui.widgets.command_line import CommandLine
from labworks.tui.widgets.experiments import ExperimentTab
from labworks.tui.widgets.footer import hints
from labworks.tui.widgets.form import Form
from labworks.tui.widgets.header import TABS, Header
from labworks.tui.widgets.instruments import Instruments
from labworks.tui.widgets.panel import Panel
from labworks.tui.widgets.plot import PlotView
from labworks.tui.widgets.printout import Printout
from labworks.tui.widgets.program import ProgramPanel
from labworks.tui.widgets.theory import TheoryPage

if TYPE_CHECKING:  # assignments are slow to load, and most runs have none
    from labworks.tui.bench.coursework import Coursework

_ = translator(__name__)

T = TypeVar("T")

_TICK = 1 / 30
_AUTOSAVE_AFTER = 1.0
_AUTOSAVE_IN_PLAY = 10.0
_WATCH_EVERY = 0.4
_WIDE = 110
_PAGES = ("run", "experiment", "theory")


class LabScreen(Page):
    AUTO_FOCUS = "#plot"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding for word, command in COMMANDS.items() for binding in bindings(command.keys, f"command('{word}')")),
        *(binding for digit in "123456789" for binding in bindings([digit], f"own_key('{digit}')")),
        *bindings(["escape"], "retreat"),
    ]

    def __init__(
        self, work: Work, step: int | None = None, coursework: Coursework | None = None, code: Path | None = None
    ) -> None:
        super().__init__()
        self.coursework = coursework
        self.bench: Bench = Bench(work, step, coursework.locked if coursework else None)
        self.transcript = self.bench.transcript
        self.pen: Pen = Pen(self.bench)
        self.autosave = Autosave(work, step or 0)
        self.own_commands = dialogue.own_commands(work.run.recipe.lab_type)
        self.program: ProgramFile | None = ProgramFile(work.run.recipe.entry, code) if code else None
        self.tab = "run"
        self.plot, self.instruments = PlotView(self), Instruments(self)
        self.experiments, self.theory = ExperimentTab(self), TheoryPage(work.run.recipe.entry)
        self.printout, self.command_line = Printout(self.transcript), CommandLine(self)
        self.panel: Panel | None = None
        self._header, self._keys = Header(id="header"), Static(id="keys", classes="bar")
        self._timer: Timer | None = None
        self._saving: Timer | None = None
        self._saved_at = monotonic()
        self._watching: Timer | None = None
        self._dirty, self._warned = True, False
        self._arrangement: object = None
        self._is_replaced = False
        if step is None and not coursework and recent_runs(work.run.recipe.entry.id):
            self.transcript.say(_("To go on with your last run of this lab, type “:resume”."))

    @cached_property
    def commands(self) -> dict[str, Command]:
        return COMMANDS | {command.word.template: command for command in self.own_commands.commands}

    def compose(self) -> ComposeResult:
        yield self._header
        yield Horizontal(self.plot, self.instruments, id="run")
        yield from (self.experiments, self.theory, self.instruments.strip, self.printout, self.command_line, self._keys)

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick)
        self._watching = self.set_interval(_WATCH_EVERY, lambda: reload_if_saved(self), pause=self.program is None)
        self.experiments.restyle()
        self.show_panel("tasks" if self.coursework else None)
        reload_if_saved(self)

    def on_unmount(self) -> None:
        self.follow_program(None)
        if problem := self.keep_work().result():
            self.workbench.warn(problem)
        try:
            if self.coursework:
                self.coursework.save_again()
                if not self._is_replaced and (reminder := self.coursework.describe_stale_submission()):
                    raise InputError(reminder)
        except InputError as error:
            self.workbench.warn(error)

    def on_screen_suspend(self) -> None:
        if any(isinstance(screen, LabScreen) and screen is not self for screen in self.app.screen_stack[-1:]):
            self.bench.player.stop()

    # Keeping time

    def wake(self) -> None:
        """The timer runs only while there is something to do."""
        if self._timer:
            self._timer.resume()

    def redraw(self) -> None:
        self._dirty = True
        self.wake()

    def _tick(self) -> None:
        bench = self.bench
        moved, dirty, self._dirty = bench.advance(), self._dirty, False
        self._arrange()
        self.printout.update(steady=bench.player.busy or self.pen.on)
        if moved or dirty:
            self.plot.invalidate()
            self.instruments.invalidate(abandon=dirty)
        if self.tab == "experiment":
            self.experiments.repaint_scene()
        elif self.tab == "run":
            self.plot.paint()
        beside = self.panel.kind if self.panel and self.panel.kind in TABS else "plot"
        self._header.update(bench, beside if self.tab == "run" else self.tab, self.tab == "run" and self.plot.lags)
        if self.panel and (dirty or (moved and self.program)):
            self.panel.sync()
        settled = self.tab != "run" or (self.instruments.read(bench.player.busy) and not self.plot.lags)
        if self._saving is None:
            self._saving = self.set_timer(_AUTOSAVE_AFTER, self._save_soon)
        if self._timer and settled and not (bench.player.busy or bench.pin_lags or self.experiments.is_busy):
            self._timer.pause()

    def _arrange(self) -> None:
        wide, running, typing = self.size.width >= _WIDE, self.tab == "run", self.command_line.is_open
        cramped = running and not wide and bool(self.panel and self.panel.needs_room)
        line = hint_line(hints(self), self.size.width)
        if self._arrangement != (arrangement := (wide, cramped, self.tab, self.panel, typing, line.plain)):
            self._arrangement = arrangement
            self.instruments.display = wide and not self.panel
            self.instruments.strip.display = running and not self.instruments.display
            self.printout.display = typing or not (cramped or self.tab == "theory")
            self.plot.display = not cramped
            self.set_class(wide, "wide")
            self._keys.update(line, layout=False)

    def follow_program(self, program: ProgramFile | None) -> None:
        if self.program:
            self.program.close()
        self.program = program
        if self._watching:
            (self._watching.resume if program else self._watching.pause)()
        reload_if_saved(self)

    def keep_work(self) -> Future[InputError | None]:
        return self.autosave.save(self.bench.work, self.bench.step_to_save)

    def _save_soon(self) -> None:
        self._saving = None
        if not self.bench.player.busy or monotonic() > self._saved_at + _AUTOSAVE_IN_PLAY:
            self._saved_at = monotonic()
            self.run_worker(self._save())

    async def _save(self) -> None:
        problem = await asyncio.wrap_future(self.keep_work())
        if problem and not self._warned:
            self.workbench.warn(problem)
        self._warned = problem is not None

    def on_lines_resized(self) -> None:
        self.redraw()

    def restyle(self) -> None:
        self._arrangement = None
        self.experiments.restyle()
        self.theory.prepare(anew=True)
        if self.panel:
            self.panel.call_later(self.panel.restyle)
        self.redraw()

    # Carrying out what the student asks

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something as a new turn of the console. Bad input is reported there, and the run is kept."""
        self.transcript.next_turn()
        try:
            action()
        except InputError as error:
            self.tell(error.message, voice="error")
        self.bench.advance()  # at once, so that the next key starts from where this one ended
        self.redraw()

    def execute(self, line: str) -> None:
        try:
            dialogue.interpret(self, line)
        except InputError as error:
            self.tell(error.message, voice="error")

    def tell(self, *lines: Words, voice: Voice = "machine") -> None:
        """Say something where the student is looking."""
        if self.tab == "run" and self.panel and self.panel.needs_room and not self.command_line.is_open:
            self.panel.tell(lines)
            return
        self.transcript.say(*lines, voice=voice)
        if self.tab == "theory" and not self.command_line.is_open:  # the console is hidden
            self.app.clear_notifications()
            self.notify(plain("\n".join(map(str, lines)), lines=True).plain, markup=False)

    def action_command(self, word: str) -> None:
        if self.is_active:
            self.attempt(lambda: self.commands[word](self))

    def action_own_key(self, key: str) -> None:
        for command in self.own_commands.commands:
            if key in command.keys:
                self.action_command(command.word.template)

    def ask(self, dialog: Screen[T | None], then: Callable[[T], object]) -> None:
        self.app.push_screen(dialog, lambda answer: None if answer is None else self.attempt(lambda: then(answer)))

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        async def wait() -> None:
            try:
                result = await asyncio.to_thread(work)
            except InputError as error:
                self.attempt(partial(self.tell, error.message, voice="error"))
            else:
                self.attempt(lambda: then(result))

        self.run_worker(wait())

    def replace_with(self, work: Work, step: int | None, coursework: Coursework | None = None) -> None:
        self._is_replaced = coursework is not None
        self.app.switch_screen(LabScreen(work, step, coursework))

    def palette_commands(self) -> Iterable[SystemCommand]:
        for word, command in self.commands.items():
            title = f"{command.word}  ({key_sign(command.keys[0])})" if command.keys else str(command.word)
            yield SystemCommand(title, str(command.help), partial(self.call_later, self.action_command, word))

    # Tabs and panels

    def show_tab(self, tab: str) -> None:
        """On a small screen, a panel that hides the plot gives way to it."""
        if tab == "run" and self.panel and self.panel.needs_room and self.size.width < _WIDE:
            self.show_panel(None)
        self._turn_to(tab)

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        for name in _PAGES:
            self.get_child_by_id(name).display = name == tab
        if tab == "theory":
            self.theory.prepare()
        elif tab == "experiment":
            self.experiments.restyle()
        self.settle_focus()

    def show_panel(self, name: str | None, anew: bool = False) -> None:
        """Show the run with this panel beside it, and give the panel the keys."""
        if self.panel and self.panel.kind == name:
            self.panel.call_later(self.panel.renew if anew else self.panel.take_focus)
        else:
            if self.panel:
                self.panel.display = False
                self.panel.remove()
            self.panel = self._new_panel(name)
            if self.panel:
                self.get_child_by_id("run").mount(self.panel)
        if name:
            self.pen.on = False
        if name == "form":
            self.command_line.close()
        self._turn_to("run")
        self._arrange()

    def _new_panel(self, name: str | None) -> Panel | None:
        if name == "tasks" and self.coursework:
            from labworks.tui.widgets.tasks import TaskPanel

            return TaskPanel(self, self.coursework)
        return ProgramPanel(self) if name == "program" else Form(self) if name == "form" else None

    def settle_focus(self) -> None:
        self.set_class(self.command_line.is_open, "typing")
        if self.command_line.is_open:
            self.set_focus(self.command_line.prompt)
        elif self.tab != "run":
            self.set_focus(self.theory if self.tab == "theory" else self.experiments.target)
        elif self.panel and self.panel.needs_room and self.size.width < _WIDE:
            self.panel.take_focus()
        elif not (self.panel and self.panel.has_focus_within):
            self.plot.display = True
            self.set_focus(self.plot)

    def on_descendant_focus(self) -> None:
        if self.command_line.is_open and self.focused not in (None, self.command_line.prompt):  # a click elsewhere
            self.command_line.close()
            self.set_class(False, "typing")
        self.wake()

    def action_retreat(self) -> None:
        """Esc: leave the innermost thing. A lab is left only for the one that handed it its sample."""
        if self.command_line.is_open:
            self.command_line.close()
        elif self.tab == "experiment" and self.experiments.is_busy:
            self.experiments.cancel()
        elif self.tab != "run":
            self._turn_to("run")
        elif self.panel and self.panel.needs_room and self.plot.display and self.focused is not self.plot:
            self.set_focus(self.plot)
        elif self.pen.on:
            self.pen.on = False
        elif self.panel:
            self.show_panel(None)
        elif self.is_active and not self.coursework and isinstance(self.app.screen_stack[-2], LabScreen):
            self.app.pop_screen()
        else:  # one Esc too many must not cost the undo history and the pinned run
            self.attempt(lambda: self.tell(_("Press q to go back to the list of labs.")))
        self.settle_focus()
        self.redraw()
