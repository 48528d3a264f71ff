"""Messages that are translated when they are read, so that the language can change at any time.

The translations are gettext catalogues in `locale/`: one for each lab and each kind of lab, and one for each package.
"""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from labworks.engine.notation import formula

LANGUAGES = ("en", "ru")
LOCALE = Path(__file__).parent / "locale"

_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def locale_language() -> str:
    """The language of the user's locale, or English if we do not speak it."""
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = next(filter(None, names), "")[:2]
    return code if code in LANGUAGES else "en"


def domain_of(module: str) -> str:
    """The name of the catalogue that holds a module's messages."""
    match module.split("."):
        case ["labworks", "engine", "labs", *_, name]:
            from labworks.engine.catalogue import ENTRIES  # it has messages of its own

            return next((entry.module for entry in ENTRIES.values() if name.startswith(entry.module)), name)
        case ["labworks", "engine", "kinds", name]:
            return f"kind_{name}"
        case ["labworks", "engine" | "tui" | "assignments" as package, *_]:
            return package
        case _:
            return "cli"


@cache
def _catalogue(code: str, domain: str) -> dict[str, str]:
    path = LOCALE / code / f"{domain}.po"
    if not path.exists():
        return {}
    import polib

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path)).translated_entries()}


@dataclass(frozen=True, eq=False)
class Message:
    domain: str
    template: str
    values: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        template = self.template_in(_language)
        return formula(template, **self.values) if self.values else template

    def template_in(self, code: str) -> str:
        return _catalogue(code, self.domain).get(self.template, self.template)

    def spellings(self) -> list[str]:
        """The message in every language, for matching what a user types."""
        return [self.template_in(code) for code in LANGUAGES]


Words = Message | str
"""Anything shown to a user: a message, or text with nothing to translate, such as a formula or a class's name."""


class Translator(Protocol):
    def __call__(self, template: str, /, **values: Any) -> Message: ...


def translator(module: str) -> Translator:
    """Make a module's `_`. Its templates are filled in as by `notation.formula`."""
    domain = domain_of(module)
    return lambda template, /, **values: Message(domain, template, values)


def printable(text: str) -> str:
    """Users' text on one line, without the control characters that a terminal would obey."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
