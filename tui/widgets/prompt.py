"""The command line, with history and completion."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from labworks.tui.keys import bindings


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self.complete(value)


class Prompt(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["up"], "recall(-1)"),
        *bindings(["down"], "recall(1)"),
        *bindings(["tab"], "complete"),
    ]

    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(id="prompt", compact=True, select_on_focus=False, suggester=_Completer(complete))
        self.cursor_blink = False
        self._complete = complete
        self._history: list[str] = []
        self._place = 0

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def action_submit(self) -> None:
        """The line is cleared at once, so that what is typed next starts a new one."""
        line = self.value.strip()
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        self._place = len(self._history)
        self.put("")
        self.post_message(self.Submitted(self, line))

    def action_recall(self, direction: int) -> None:
        self._place = min(max(self._place + direction, 0), len(self._history))
        self.put([*self._history, ""][self._place])

    def action_complete(self) -> None:
        if self.value:
            self.put(self._complete(self.value) or self.value)
