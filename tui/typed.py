"""Reading the words that the student types."""

from collections.abc import Mapping
from typing import Any, TypeVar

from labworks.engine.errors import InputError, unknown
from labworks.engine.parameters import Spec
from labworks.engine.text import Message, Words, translator
from labworks.engine.typed import read_number

_ = translator(__name__)

Choice = TypeVar("Choice")


def spellings(words: Words) -> list[str]:
    return [text.casefold() for text in (words.spellings() if isinstance(words, Message) else [words])]


def pick[Choice](text: str, choices: Mapping[Choice, Words]) -> Choice:
    """The choice that `text` names, by its key or its label in either language, whole or by a beginning."""
    typed = text.casefold()
    names = {choice: [str(choice).casefold(), *spellings(label)] for choice, label in choices.items()}
    for fits in (str.__eq__, str.startswith):
        found = [choice for choice, known in names.items() if any(fits(name, typed) for name in known)]
        if len(found) == 1 or (found and fits is str.__eq__):
            return found[0]
    raise unknown(_("“{text}” is not one of the choices.", text=text), text, map(str, choices.values()))


def whole(text: str) -> int:
    if not isinstance(value := read_number(text), int) or value < 0:
        raise InputError(_("“{text}” is not a whole number from 0 up.", text=text))
    return value


def value_of(spec: Spec, text: str) -> Any:
    """A parameter's value. The beginning of a choice is enough."""
    value, options = spec.read(text), spec.options()
    return pick(text, options) if options and value not in (*options, None) else value
