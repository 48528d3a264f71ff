"""The Tasks tab: one task at a time, with its answer."""

from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static, TextArea
from textual.widgets.option_list import Option

from labworks.assignments.answer_sheet import ConflictError
from labworks.assignments.handed_in import text_of
from labworks.assignments.judging import is_blank
from labworks.assignments.schema import Choice, Code, Goal, Written
from labworks.engine.errors import InputError
from labworks.engine.text import translator
from labworks.tui.bench.coursework import Coursework
from labworks.tui.commands import coursework as commands
from labworks.tui.keys import bindings
from labworks.tui.screens.base import Hint
from labworks.tui.screens.dialog import plain, text_area, text_field
from labworks.tui.widgets.panel import Panel

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

_RELOAD_INTERVAL = 0.4


class TaskPanel(Panel):
    needs_room = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["tab", "pagedown"], "turn(1)", priority=True),
        *bindings(["shift+tab", "pageup"], "turn(-1)", priority=True),
        *bindings(["ctrl+s"], "screen.command('submit')"),
    ]

    def __init__(self, owner: LabScreen, coursework: Coursework) -> None:
        super().__init__(owner, "tasks")
        self._coursework = coursework
        self._task_shown = coursework.task
        self._told = list(coursework.sheet.notes)

    def on_mount(self) -> None:
        self.set_interval(_RELOAD_INTERVAL, self._show_external_changes)

    async def _show_external_changes(self) -> None:
        """Show what another window has saved, before the student types over an outdated answer."""
        with suppress(InputError):
            changed = self._coursework.sheet.reload()
            if self._coursework.task.id in changed:
                await self.restyle()
            elif changed:
                self.sync()

    def compose(self) -> ComposeResult:
        coursework = self._coursework
        if self._task_shown is not coursework.task:
            self._told = ()
        task = self._task_shown = coursework.task
        yield Static(id="progress")
        if coursework.number == 1 and (introduction := coursework.variant.assignment.introduction):
            yield Static(plain(str(introduction), lines=True), classes="muted")
        yield Static(plain(str(task.ask), lines=True), id="ask")
        try:
            yield Static(Content("\n").join(map(plain, coursework.particulars())), classes="particulars")
        except InputError as error:
            yield Static(plain(error.message), classes="particulars")
        yield self._answer_field().add_class("answer")
        yield Static(id="feedback")

    def _answer_field(self) -> Widget:
        task, answer = self._coursework.task, self._coursework.answer
        if isinstance(task, Choice):
            options = OptionList(*self._options(task))
            options.highlighted = task.index_of(str(answer)) or 0
            return options
        if isinstance(task, Goal | Code):
            label = _("Hand in the present parameters") if isinstance(task, Goal) else _("Open the Program tab")
            return Button(plain(label), compact=True)
        if isinstance(task, Written):
            return text_area(text_of(answer))
        field = text_field(text_of(answer))
        field.select_on_focus = False  # or one stray key would replace the answer, and be saved
        return field

    def _options(self, task: Choice) -> list[Option]:
        chosen = task.index_of(str(self._coursework.answer))
        return [
            Option(plain(f"({'●' if index == chosen else ' '}) {option}")) for index, option in enumerate(task.options)
        ]

    def target(self) -> Widget | None:
        return next(iter(self.query(".answer")), None)

    def hints(self) -> list[Hint]:
        task = self._coursework.task
        enter: list[Hint] = [] if isinstance(task, Written) else [("enter", _("answer"))]
        prepare = _("attach the experiment") if task.kind == "experiment" else _("its run")
        return [
            ("tab", _("next task")),
            *enter,
            ("ctrl+s", _("submit")),
            ("ctrl+r", prepare),
            ("escape", _("to the run")),
        ]

    def sync(self) -> None:
        coursework, theme = self._coursework, self.app.current_theme
        if not self.query("#feedback"):
            return
        assignment, answers = coursework.variant.assignment, coursework.sheet.answers
        marks = (
            ("○" if is_blank(answers.get(task.id)) else "●", f"bold {theme.accent}" if task is coursework.task else "")
            for task in coursework.tasks
        )
        place = _(
            "Task {number}/{count}; points: {points}",
            number=coursework.number,
            count=len(coursework.tasks),
            points=coursework.task.points,
        )
        self.border_title = plain(f"{coursework.variant.student} · {assignment.title} ")
        self.query_one("#progress", Static).update(Content.assemble((f"{place}  ", "bold"), *marks))
        misled = coursework.is_misled_by(self._owner.bench.run)
        warning = _("The run on screen is not this task's. Ctrl+R sets that one up.") if misled else ""
        lines = [
            words
            for words in (warning, coursework.standing(), coursework.describe_stale_submission(), *self._told)
            if words
        ]
        self.query_one("#feedback", Static).update(Content("\n").join(map(plain, lines)))

    def action_turn(self, turns: int) -> None:
        tasks = self._coursework.tasks
        self._owner.attempt(
            lambda: commands.turn_to(self._owner, tasks[(self._coursework.number - 1 + turns) % len(tasks)])
        )

    def _write(self, text: str) -> None:
        coursework = self._coursework
        if coursework.task is self._task_shown and text != text_of(coursework.answer):
            try:
                coursework.write(text, self._owner.experiments.outcome)
            except InputError as error:
                self.tell([error.message])
                if isinstance(error, ConflictError):
                    self.call_later(self.renew)
            else:
                self._told = []
                self.sync()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._write(event.value)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self._write(event.text_area.text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._owner.attempt(lambda: commands.give_feedback(self._owner))

    def on_button_pressed(self) -> None:
        self._owner.action_command("program" if isinstance(self._coursework.task, Code) else "answer")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._owner.attempt(lambda: commands.answer(self._owner, str(event.option_index + 1)))
