"""What the workbench remembers between sittings."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Self

from labworks.engine.errors import InputError
from labworks.engine.files import state_folder, write_atomically
from labworks.engine.text import LANGUAGES

THEMES = ("dark", "light", "sm-4", "mir-2")
_FILE = "preferences.json"


@dataclass
class Preferences:
    language: str | None = None
    """None follows the locale."""
    theme: str = "dark"
    braille: bool = field(default_factory=lambda: os.environ.get("TERM") != "linux")  # its console font has none
    author: str = ""
    student: str = ""
    assignment: str = ""
    """The file of the assignment that was opened last."""

    @classmethod
    def load(cls) -> Self:
        with suppress(OSError, ValueError, TypeError):
            stored = cls(**json.loads((state_folder() / _FILE).read_bytes()))
            are_texts = all(isinstance(text, str) for text in (stored.author, stored.student, stored.assignment))
            if (
                are_texts
                and stored.language in (None, *LANGUAGES)
                and stored.theme in THEMES
                and stored.braille in (0, 1)
            ):
                return stored
        return cls()

    def remember(self, **changes: object) -> None:
        """Change these, now and for later sittings. What the command line chose holds for this sitting only."""
        vars(self).update(changes)
        with suppress(InputError):  # a preference is not worth an interruption
            write_atomically(state_folder() / _FILE, json.dumps(asdict(self.load()) | changes))
