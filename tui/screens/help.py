"""Every key and every typed command."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from labworks.engine.text import translator
from labworks.tui.commands import GROUPS
from labworks.tui.commands.table import Group
from labworks.tui.keys import bindings, key_sign
from labworks.tui.screens.dialog import Dialog, plain

_ = translator(__name__)


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["?", "q", "f1"], "close")]

    def __init__(self, own: Sequence[Group] = ()) -> None:
        super().__init__(_("Help"))
        self._groups = [*own, *GROUPS]

    def fields(self) -> ComposeResult:
        table = Table.grid(
            Column(style="bold", no_wrap=True), Column(style="italic", no_wrap=True), Column(), padding=(0, 2)
        )
        for group in self._groups:
            table.add_row()
            table.add_row("", "", Text(str(group.title), "bold underline"))
            for command in group.commands:
                keys = " ".join(map(key_sign, command.keys[:1]))
                table.add_row(Text(keys), Text(str(command.word)), Text(str(command.help)))
        introduction = _(
            "In a lab, press the key on the left; or press : and type the word beside it, in either language. "
            "To set a parameter, type its name and a value, such as “beta 1.5”. "
            "With a mouse, click to probe, drag to pan, and scroll to zoom. Ctrl+P searches the commands."
        )
        yield VerticalScroll(Static(plain(introduction)), Static(table))
