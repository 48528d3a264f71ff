"""The dialogue's line: open or closed, and to whom what is typed goes."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from labworks.tui.bench.guide import Conversation
from labworks.tui.commands.dialogue import complete
from labworks.tui.widgets.prompt import Prompt

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen


class CommandLine(Horizontal):
    def __init__(self, owner: LabScreen) -> None:
        super().__init__(id="typing")
        self._owner = owner
        self.prompt = Prompt(partial(complete, owner))
        self.is_open = False
        self._once = False
        self._conversation: Conversation | None = None

    def compose(self) -> ComposeResult:
        yield from (Label("> "), self.prompt)

    def open(self, text: str = "") -> None:
        """With a text begun, the keys return once the line is entered."""
        self._once, self.is_open = bool(text) and not self.is_open, True
        self.prompt.put(text)
        self._owner.settle_focus()

    def close(self) -> None:
        self.is_open, self._conversation = False, None

    def converse(self, conversation: Conversation) -> None:
        """Let the machine ask the questions."""
        if question := next(conversation, None):
            self._conversation = conversation
            self._owner.transcript.say(question, voice="question")
            self.open()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._owner.attempt(lambda: self._hear(event.value))

    def _hear(self, line: str) -> None:
        transcript, conversation = self._owner.transcript, self._conversation
        if line or conversation:
            transcript.say(line, voice="student")
        if conversation:
            try:
                question = conversation.send(line)
            except StopIteration:
                self.close()
            else:
                if self._conversation is conversation:  # the answer may have ended it, or begun another
                    transcript.say(question, voice="question")
        else:
            self.is_open, self._once = bool(line) and not self._once, False
            if line:
                self._owner.execute(line)
        self._owner.settle_focus()
