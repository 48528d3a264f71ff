"""The Program tab: the student's file, how its check went, and what it prints."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from labworks.engine.text import Words, translator
from labworks.tui.keys import bindings
from labworks.tui.screens.base import Hint
from labworks.tui.screens.dialog import plain
from labworks.tui.widgets.panel import Panel

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

_LINES_PRINTED = 8


class ProgramPanel(Panel, can_focus=True):
    needs_room = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["enter"], "screen.command('edit')"),
        *bindings(["backspace"], "screen.command('reference')"),
        *bindings(["up"], "scroll_up"),
        *bindings(["down"], "scroll_down"),
    ]

    def __init__(self, owner: LabScreen) -> None:
        super().__init__(owner, "program")

    def compose(self) -> ComposeResult:
        yield from (Static(id="file", classes="muted"), Static(id="check"), Static(id="printed", classes="muted"))

    def target(self) -> Widget:
        return self

    def hints(self) -> list[Hint]:
        return [
            ("enter", _("edit")),
            ("backspace", _("back to the reference")),
            ("escape", _("to the run")),
            ("?", _("help")),
        ]

    def sync(self) -> None:
        program = self._owner.program
        if program is None or not self.query("#printed"):
            return
        self.border_title = plain(_("Program"))
        checked = program.checked
        driving = (
            _("It drives the plot now. The dashed line is the reference.") if self._owner.bench.recipe.driver else ""
        )
        printed = list(checked.student.printed)[-_LINES_PRINTED:] if checked else []
        self._put(
            "#file", [str(program.path), _("Enter opens it; any other editor will do too. Each save is checked.")]
        )
        self._put("#check", [*checked.lines, driving, *self._told] if checked else [*self._told] or [_("Checking…")])
        self._put("#printed", [_("It printed:"), *printed] if printed else [])

    def _put(self, where: str, lines: list[Words]) -> None:
        static, content = self.query_one(where, Static), Content("\n").join(plain(words) for words in lines if words)
        if str(static.content) != content.plain:
            static.update(content)
