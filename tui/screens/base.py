"""What the whole-screen pages have in common."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from textual.app import SystemCommand
from textual.content import Content
from textual.screen import Screen

from labworks.engine.text import Words
from labworks.tui.keys import key_sign

if TYPE_CHECKING:
    from labworks.tui.app import Workbench
    from labworks.tui.canvas.look import Look

Hint = tuple[str, Words]
"""A key, and what it does."""


class Page(Screen[None]):
    @property
    def workbench(self) -> Workbench:
        return cast("Workbench", self.app)

    @property
    def look(self) -> Look:
        from labworks.tui.canvas.look import Look, depth_of  # not needed to paint the catalogue

        preferences = self.workbench.preferences
        return Look(preferences.theme, depth_of(self.app.console.color_system, self.app.no_color), preferences.braille)

    def restyle(self) -> None:
        """The language or the look has changed."""

    def palette_commands(self) -> Iterable[SystemCommand]:
        return ()


def hint_line(hints: Sequence[Hint], width: int) -> Content:
    """As many hints as fit. The last is always kept."""
    parts = [Content.assemble(" ", (key_sign(key), "bold $primary"), " ", str(words), " ") for key, words in hints]
    while len(parts) > 1 and sum(part.cell_length for part in parts) > width:
        del parts[-2]
    return Content("").join(parts)
