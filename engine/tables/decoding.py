"""A user's text file, in any of the encodings that their programs save."""

import codecs
import math
import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from labworks.engine.errors import AmbiguityError, InputError
from labworks.engine.files import read_bytes
from labworks.engine.text import translator

_ = translator(__name__)

DEFAULT_ENCODING = "cp1251"
_UNICODE_ENCODINGS = ["utf_8", "utf_16"]
_OFFERED_ENCODINGS = ("cp1252", "cp1250", "cp1251")
_MIXED_SCRIPTS = re.compile("[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]")
_CYRILLIC_PAIR = re.compile("[Ѐ-ӿ]{2}")


def read_text(path: Path, max_bytes: int, encoding: str | None = None) -> str:
    """Decode a file as Unicode if it is valid as such, and otherwise as `encoding`, by default Windows-1251."""
    data = read_bytes(path, max_bytes)
    try:
        candidates = [*_UNICODE_ENCODINGS, codecs.lookup(encoding or DEFAULT_ENCODING).name]
        decoded = _decode_bytes(data, candidates)
    except LookupError, ValueError:
        raise InputError(_("There is no encoding “{name}”. Try cp1252.", name=encoding), "encoding") from None
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(_("{file} is not plain text. Save it as CSV, or as text in UTF-8.", file=path))
    if not encoding and decoded.encoding == DEFAULT_ENCODING:
        _require_russian(path, text)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes, candidates: list[str]) -> CharsetMatch | None:
    """A sample of one character leaves no statistics to guess by, so the first encoding that fits the bytes wins."""
    return from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=candidates, preemptive_behaviour=False
    ).best()


def _require_russian(path: Path, text: str) -> None:
    """Accented Latin letters read as Windows-1251 are Cyrillic letters inside Latin words."""
    if len(_MIXED_SCRIPTS.findall(text)) <= len(_CYRILLIC_PAIR.findall(text)):
        return
    position = next(_MIXED_SCRIPTS.finditer(text)).start()
    word = re.split(r"\W", text[max(position - 20, 0) : position])[-1] + re.split(r"\W", text[position:][:20])[0]
    readings = {name: word.encode(DEFAULT_ENCODING).decode(name, "replace") for name in _OFFERED_ENCODINGS}
    message = _(
        "{file} is not in Unicode, and its encoding is in doubt: “{western}” with --encoding cp1252, "
        "“{word}” with --encoding cp1251. Name one, or save the file as UTF-8.",
        file=path,
        western=readings["cp1252"],
        word=word,
    )
    choices = {name: f"{reading} ({name})" for name, reading in readings.items()}
    raise AmbiguityError(message, "encoding", _("Which spelling is right?"), choices)
