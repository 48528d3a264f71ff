"""A command is one row of a table that gives the keys, the typed words, the palette and the help."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from labworks.engine.errors import InputError
from labworks.engine.text import Message, Words, translator

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

Function = TypeVar("Function", bound=Callable[..., None])


@dataclass(frozen=True, eq=False)
class Command:
    word: Message
    help: Message
    function: Callable[..., None]
    """Takes the screen; and, if it has a second parameter, what was typed after the word."""
    keys: Sequence[str] = ()
    offers: Callable[[LabScreen], Iterable[Words]] = lambda screen: ()
    """What may follow the word, for completion."""

    @property
    def needs_text(self) -> bool:
        return any(parameter.default is parameter.empty for parameter in self._parameters)

    @property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    def __call__(self, screen: LabScreen, text: str = "") -> None:
        if not self._parameters and text:
            raise InputError(_("“{word}” takes nothing after it.", word=self.word))
        if text:
            self.function(screen, text)
        elif self.needs_text:
            screen.transcript.say(self.help, voice="question")
            screen.command_line.open(f"{self.word} ")
        else:
            self.function(screen)


@dataclass(frozen=True, eq=False)
class Group:
    title: Words
    commands: list[Command] = field(default_factory=list)

    def command(
        self,
        word: Message,
        help: Message,
        *keys: str,
        offers: Callable[[LabScreen], Iterable[Words]] = lambda screen: (),
    ) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self.commands.append(Command(word, help, function, keys, offers))
            return function

        return register
