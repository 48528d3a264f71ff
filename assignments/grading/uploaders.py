"""Who uploaded a file, as the names within Moodle's and Canvas's submission archives say."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

_MOODLE = re.compile(r"(?P<name>[^_]*)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_\s]*)_(?:LATE_)?(?P<number>\d+)_\d+_.")
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon)_(?P<number>[^\W_]+)_\d+_.")


class Uploader(NamedTuple):
    platform: Literal["moodle", "canvas"]
    number: str
    """Moodle's participant number, or Canvas's user id."""
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.number})"

    @property
    def spelling(self) -> str:
        """The name in lower case, without spaces or punctuation."""
        return "".join(_split_words(self.name))

    def resembles(self, identifier: str) -> bool:
        """Whether `identifier`, such as a login or a short name, is the uploader's number or a part of their name."""
        words, own_name = _split_words(identifier.partition("@")[0]), self.spelling
        return identifier == self.number or (sum(map(len, words)) > 2 and all(word in own_name for word in words))


def find_uploader(path_parts: Sequence[str], assignment_id: str) -> Uploader | None:
    """Read the outermost name that a platform wrote, since a student chooses the names within their own upload."""
    for part in path_parts:
        if match := _MOODLE.match(part):
            return Uploader("moodle", match["number"], match["name"])
        is_file = "." in part and not part.startswith(f"{assignment_id}_")  # labworks starts a submission's name so
        if is_file and (match := _CANVAS_ANONYMOUS.match(part) or _CANVAS.match(part)):
            return Uploader("canvas", match["number"], match["name"])
    return None


def list_spellings(name: str) -> set[str]:
    """Every `Uploader.spelling` of a name, with the first or the last name in front."""
    words = _split_words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


@lru_cache(maxsize=1 << 16)
def _split_words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))
