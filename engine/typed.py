"""Values as users type them: YAML, and numbers such as `0,25`, `1/4` or `25%`."""

import re
from typing import Any

from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)

_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?"
_NUMBER = re.compile(rf"({_DECIMAL})\s*(?:(%)|/\s*({_DECIMAL}))?")
_LONGEST_VALUE = 200_000
_MOST_BRACKETS = 5_000


class Percentage(float):
    """A number that was written with %, and so is a fraction of another."""


def read_number(text: str) -> int | float | None:
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,18}", text):
        return int(text)
    if not (match := _NUMBER.fullmatch(text)):
        return None
    top, percent, bottom = (part and part.replace(",", ".") for part in match.groups())
    divisor = 100.0 if percent else float(bottom or 1)
    return float(top) / divisor if divisor else None


def read_value(text: str) -> Any:
    if (value := read_number(text)) is not None:
        return value
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    # An alias can make a short text stand for an enormous value.
    if len(text) <= _LONGEST_VALUE and text.count("[") <= _MOST_BRACKETS and "&" not in text:
        try:
            return YAML(typ="safe", pure=True).load(text.replace("−", "-"))
        except YAMLError, ValueError, RecursionError:
            pass
    raise InputError(
        _("Cannot read “{text}”. Write a number, a word or a list such as [[0, 0], [3, 1]].", text=text[:40])
    )


def read_values(text: str) -> list[Any]:
    """A list: in brackets, or separated by semicolons, or else by spaces, or else by commas."""
    text = text.strip()
    if text.startswith("[") and isinstance(values := read_value(text), list):
        return values
    separator = next((mark for mark in (";", None) if len(text.split(mark)) > 1), ",")
    return [read_value(word.strip(" ,")) for word in text.split(separator) if word.strip(" ,")]
