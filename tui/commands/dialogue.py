"""Reading a typed line: a command, one of the lab's own actions, or a parameter and its value."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING

from labworks.engine.errors import InputError
from labworks.engine.parameters import Spec
from labworks.engine.text import Words, language, translator
from labworks.engine.typed import read_number
from labworks.tui.commands.table import Command, Group
from labworks.tui.typed import Choice, spellings, value_of

if TYPE_CHECKING:
    from labworks.engine.lab import AnyLab
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

_GREEK = {"alpha": _("alpha"), "beta": _("beta"), "gamma": _("gamma"), "epsilon": _("epsilon"), "eta": _("eta")}
_SET = {"set": _("set")}


def own_commands(lab_type: type[AnyLab]) -> Group:
    def act(name: str, screen: LabScreen, text: str = "") -> None:
        words = (word.strip(",;()") for word in text.split())
        screen.bench.act(name, [word if (value := read_number(word)) is None else value for word in words])
        screen.show_tab("run")

    actions = lab_type.actions.items()
    commands = [
        Command(action.word, action.help, partial(act, name), [action.key] * bool(action.key))
        for name, action in actions
    ]
    return Group(_("In this lab"), commands)


def _longest_match(line: str, names: Iterable[tuple[Choice, str]]) -> tuple[Choice, str] | None:
    matches = (
        (choice, re.match(rf"{re.escape(name)}(?:\s*=\s*|\s+|$)", line, re.IGNORECASE)) for choice, name in names
    )
    choice, end = max(
        ((choice, match.end()) for choice, match in matches if match), key=lambda found: found[1], default=(None, 0)
    )
    return None if choice is None else (choice, line[end:])


def split_phrase(line: str, phrases: Mapping[Choice, Words]) -> tuple[Choice, str] | None:
    """The longest phrase that the line starts with, by its key or in either language, and the rest of the line."""
    return _longest_match(
        line, ((key, name) for key, words in phrases.items() for name in (str(key), *spellings(words)))
    )


def _names(spec: Spec) -> list[str]:
    """Its name; its label, also without the symbol that ends it; that symbol, if Greek; and the letter spelt out."""
    names = [spec.name, *spellings(spec.about.label), *spellings(_GREEK.get(spec.name, spec.name))]
    for label in spellings(spec.about.label):
        words, _space, symbol = label.rpartition(" ")
        if words and len(symbol) == 1:
            names += [words] if symbol.isascii() else [symbol]
    return names


def find_parameter(screen: LabScreen, line: str) -> tuple[str, str] | None:
    specs = screen.bench.run.lab.params.specs().values()
    return _longest_match(line, ((spec.name, name) for spec in specs for name in _names(spec)))


def interpret(screen: LabScreen, line: str) -> None:
    commands = screen.commands
    explicit = split_phrase(line, _SET)
    command = None if explicit else split_phrase(line, {word: command.word for word, command in commands.items()})
    parameter = find_parameter(screen, explicit[1] if explicit else line)
    if command and (not parameter or len(command[1]) <= len(parameter[1])):
        commands[command[0]](screen, command[1])
    elif parameter:
        _set(screen, *parameter)
    else:
        word = ((explicit[1] if explicit else line).split() or [line])[0]
        close = get_close_matches(word.casefold(), _first_words(screen), n=1)
        advice = _("Did you mean “{word}”?", word=close[0]) if close else _("Type “help” to see the commands.")
        raise InputError(_("“{word}” is neither a command nor a parameter. {advice}", word=word, advice=advice))


def _set(screen: LabScreen, name: str, text: str) -> None:
    spec = screen.bench.run.lab.params.spec(name)
    if spec.is_foreign(screen.bench.is_on_own_data):
        raise InputError(_("{name} plays no part with these data.", name=spec.about.label))
    if text:
        screen.bench.set({name: value_of(spec, text)})
    value = spec.show(getattr(screen.bench.run.lab.params, name))
    screen.transcript.say(
        _("{name} = {value}", name=spec.about.label, value=value), *([] if text else [spec.about.help])
    )


def _first_words(screen: LabScreen) -> list[str]:
    """In the current language first."""
    specs = screen.bench.run.lab.params.specs().values()
    local = [str(_GREEK.get(spec.name, spec.about.label)) for spec in specs] if language() != "en" else []
    words = [command.word for command in screen.commands.values()]
    return [
        *map(str, words),
        *local,
        *(spec.name for spec in specs),
        *(name for word in words for name in spellings(word)),
    ]


def complete(screen: LabScreen, line: str) -> str | None:
    """The likeliest whole line that starts with this one."""
    offers: Iterable[Words] = ()
    rest = ""
    if command := split_phrase(line, {word: command.word for word, command in screen.commands.items()}):
        offers, rest = screen.commands[command[0]].offers(screen), command[1]
    elif parameter := find_parameter(screen, line):
        offers, rest = screen.bench.run.lab.params.spec(parameter[0]).options().values(), parameter[1]
    head = line[: len(line) - len(rest)]
    lines = [*_first_words(screen), *(f"{head}{offer}" for offer in offers if head.endswith(" "))]
    found = (whole for whole in lines if whole.casefold().startswith(line.casefold()) and len(whole) > len(line))
    return next((line + whole[len(line) :] for whole in found), None)
