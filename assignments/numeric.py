"""Questions whose answers are numbers."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise
from labworks.engine.equivalence import Freedom, equivalent
from labworks.engine.errors import InputError
from labworks.engine.notation import number
from labworks.engine.text import Words, translator
from labworks.engine.typed import Percentage, read_number

_ = translator(__name__)

_LONGEST_ANSWER = 40_000
_SPELLINGS = (
    (r"(?<![^ ,;(])[^\W\d][^ ,;=≈]{0,20} ?[=≈]", " "),  # a name, as in “u = (1, 2), γ = 3”
    (r"(?<![^ ,;(])[=≈~]|\.$", " "),
    (r"[−–—]", "-"),
    (r" ?[·×*] ?10(?:\^|\*\*)(?:\(([+-]?\d+)\)|([+-]?\d+))", r"e\1\2"),
    (r" ?(/) ?| (%)", r"\1\2"),
)
_SEPARATORS = (r"(?:[ ;()\[\]'\"]|,(?![0-9])|(?<![0-9]),)+", r"[ ;,()\[\]'\"]+")
_TWICE_ROUNDED = 1.11
"""The screen shows four digits. Rounding those to three can be off by this much more than rounding once."""


def compute_tolerance(values: Array, tolerance: float | None) -> Array:
    """The allowed error of each value: a percentage of it, a fixed amount, or half a unit in its third digit."""
    sizes = np.maximum(np.abs(values), 1e-9 * np.abs(values).max(initial=0) + 1e-300)
    if tolerance is None:
        return _TWICE_ROUNDED * 0.005 * 10 ** np.floor(np.log10(sizes))
    return (tolerance * sizes if isinstance(tolerance, Percentage) else tolerance) + 1e-12 * sizes


@dataclass(frozen=True, eq=False)
class Wanted:
    name: Words
    value: Array
    tolerance: Array | float
    freedom: Freedom = Freedom.NONE
    is_share: bool = False


@dataclass(frozen=True, eq=False)
class Question:
    wanted: Sequence[Wanted]
    given: Sequence[Words] = ()

    @classmethod
    def by_hand(cls, exercise: Exercise, tolerance: float | None = None) -> Question:
        """The given numbers are rounded, so a result is judged by the size of its vector, and of the others."""
        values = [np.asarray(value, float) for _name, value, *_freedom in exercise.wanted]
        sizes = [np.abs(value).max(initial=0) for value in values]
        floor = 5e-4 * max(sizes) if tolerance is None else 0
        tolerances = (max(float(compute_tolerance(np.array(size), tolerance)), floor) for size in sizes)
        wanted = [
            Wanted(name, value, allowed, freedom[0] if freedom else Freedom.NONE)
            for (name, _value, *freedom), value, allowed in zip(exercise.wanted, values, tolerances, strict=True)
        ]
        return cls(wanted, exercise.given)

    @property
    def count(self) -> int:
        return sum(part.value.size for part in self.wanted)

    @property
    def key(self) -> Any:
        """The right answer, as a submission would hold it."""
        values = (value for part in self.wanted for value in part.value.ravel().tolist())
        flat = [int(value) if value.is_integer() else value for value in values]
        if len(self.wanted) == 1 and self.wanted[0].value.ndim != 1:
            return self.wanted[0].value.tolist() if self.wanted[0].value.ndim else flat[0]
        return flat

    def request(self) -> Words:
        """Which numbers to type, in which order."""
        if self.wanted[0].is_share:
            return _("Type one number: {name}. It is a share, such as 0.25 or 25%.", name=self.wanted[0].name)
        if self.count == 1:
            return _("Type one number: {name}.", name=self.wanted[0].name)
        names = (
            f"{part.name} ({' × '.join(map(str, part.value.shape))})" if part.value.size > 1 else str(part.name)
            for part in self.wanted
        )
        return _(
            "Type these numbers ({count}), with spaces between: {names}.", count=self.count, names=", ".join(names)
        )

    def solution(self) -> str:
        """Every number is written, however many there are."""
        return "; ".join(f"{part.name} = {_written(part.value.tolist())}" for part in self.wanted)

    def read(self, answer: Any) -> Array:
        """The numbers in an answer, if there are as many as are wanted."""
        readings = _readings(answer)
        if not readings:
            raise InputError(_("This cannot be read as numbers. Write them as 0.25, 0,25, 1/4 or 25%."))
        for numbers in readings:
            if len(numbers) == self.count:
                return np.array(numbers)
        raise InputError(_("Numbers needed: {needed}; given: {given}.", needed=self.count, given=len(readings[0])))

    def is_answered_by(self, answer: Any, strictness: float = 1) -> bool:
        """Compare `answer` with the expected values, within the tolerance divided by `strictness`."""
        parts = np.split(self.read(answer), np.cumsum([part.value.size for part in self.wanted])[:-1])
        pairs = zip(parts, self.wanted, strict=True)
        return all(
            equivalent(given.reshape(part.value.shape), part.value, part.tolerance / strictness, part.freedom)
            for given, part in pairs
        )


def _written(value: Any) -> str:
    return f"({', '.join(map(_written, value))})" if isinstance(value, list) else number(value)


def _readings(answer: Any) -> list[list[float]]:
    """`1,5` may be one number or two; the count that is wanted decides."""
    text = " ".join(str(answer)[:_LONGEST_ANSWER].split())
    for spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text)
    readings = []
    for separator in _SEPARATORS:
        values = [read_number(word) for word in re.split(separator, text) if word]
        finite = [float(value) for value in values if value is not None and math.isfinite(value)]
        if finite and len(finite) == len(values):
            readings.append(finite)
    return readings
