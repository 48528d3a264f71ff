"""What can take the place of the instruments, beside the plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import VerticalScroll
from textual.widget import Widget

from labworks.engine.text import Words
from labworks.tui.screens.base import Hint

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen


class Panel(VerticalScroll, can_focus=False, inherit_bindings=False):
    needs_room = False
    """On a small screen it takes the plot's and the console's place too."""

    def __init__(self, owner: LabScreen, kind: str) -> None:
        super().__init__(classes=f"panel {kind}")
        self.kind = kind
        self._owner = owner
        self._told: Sequence[Words] = ()

    def on_mount(self) -> None:
        self.call_later(self.take_focus)

    def take_focus(self) -> None:
        """Unless the student is typing commands."""
        self.sync()
        if (target := self.target()) and self._owner.panel is self and not self._owner.command_line.is_open:
            self.screen.set_focus(target)

    def target(self) -> Widget | None:
        """The part that takes the keys."""
        raise NotImplementedError

    def tell(self, lines: Sequence[Words]) -> None:
        """Show the machine's reply here, in place of the last one."""
        self._told = lines
        self.sync()
        self.call_after_refresh(self.scroll_end, animate=False)

    async def renew(self) -> None:
        await self.recompose()
        self.take_focus()

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def sync(self) -> None:
        """The run, or something else that the panel shows, has changed."""

    async def restyle(self) -> None:
        had_focus = self.has_focus_within
        await self.recompose()
        self.sync()
        if had_focus:
            self.take_focus()
