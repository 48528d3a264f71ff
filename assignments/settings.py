"""The values under an assignment's `set`: fixed, or drawn for each student."""

import math
from typing import Any

from labworks.engine.errors import InputError
from labworks.engine.parameters import Spec
from labworks.engine.text import translator
from labworks.engine.typed import read_number

_ = translator(__name__)


def literal(spec: Spec, value: Any) -> Any:
    """A value as the YAML reader or a submission gives it, with numbers perhaps still text."""
    return spec.read(value) if isinstance(value, str) else _numbers(value)


def _numbers(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_numbers, value))
    number = read_number(value) if isinstance(value, str) else None
    return value if number is None else number


def extremes(spec: Spec, value: Any) -> list[Any]:
    """The values that stand for all that a setting can be: itself, its choices, or its range's ends."""
    match value:
        case {"choose": [_, *_] as choices, **others} if not others:
            return [literal(spec, choice) for choice in choices]
        case {"uniform": [_, _] as ends, **others} if not others and spec.kind in (int, float):
            low, high = _numbers(ends)
            if all(isinstance(end, int | float) for end in (low, high)) and 0 < high - low < math.inf:
                return [low, high]
        case dict():
            pass
        case _:
            return [literal(spec, value)]
    message = _(
        "{name} must be a value, or “uniform: [low, high]” for a number, or “choose: [a, b, …]”.", name=spec.name
    )
    raise InputError(message, spec.name)


def drawn(spec: Spec, value: Any, share: float) -> Any:
    """The value that lies `share` of the way through the possible ones. A fraction is rounded, to be easy to type."""
    options = extremes(spec, value)
    if not (isinstance(value, dict) and "uniform" in value):
        return options[int(share * len(options))]
    low, high = options
    if spec.kind is int:
        return int(low + share * (high - low + 1))
    decimals = 2 - int(f"{high - low:e}".partition("e")[2])
    return min(max(round(low + share * (high - low), decimals), low), high)
