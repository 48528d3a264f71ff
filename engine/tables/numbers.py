"""Numbers as spreadsheets write them, in Russian and English locales."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from labworks.engine.arrays import Array

Decimal = Literal["point", "comma"]

MISSING = frozenset({"", "na", "n/a", "<na>", "nan", "null", "#n/a", "#н/д", "н/д", "none", "?", "-", "–", "—", "."})
MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}

_SPACES = " \u00a0\u202f\u2009'"
_MINUSES = "−–"
_WITH_UNIT = re.compile(r"[<>~≈$€£₽(]?\s?[+\-−]?\d[\d.,\s]*\D*")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{grouping}{_SPACES}]\d{{3}})+"
    sign, percent = rf"[+\-{_MINUSES}]?", rf"(?:[{_SPACES}]?%)?"
    return re.compile(rf"{sign}(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE]{sign}\d+)?{percent}", re.ASCII)


_PATTERNS: dict[Decimal, re.Pattern[str]] = {"point": _pattern(r"\.", ","), "comma": _pattern(",", ".")}
_PLAIN = {
    "point": str.maketrans({**dict.fromkeys(_MINUSES, "-"), ",": None, **dict.fromkeys(_SPACES)}),
    "comma": str.maketrans({**dict.fromkeys(_MINUSES, "-"), ",": ".", ".": None, **dict.fromkeys(_SPACES)}),
}


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _PATTERNS.values())


def mostly_numbers(cells: Iterable[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, present)) >= max(len(present), 1)


def is_almost_number(cell: str) -> bool:
    """Such as `$12`, `5 cm`, `<0.1`, or the `05.янв` that Excel makes of 5.1."""
    return bool(_WITH_UNIT.fullmatch(cell)) and not is_number(cell)


def read_cell(cell: str, decimal: Decimal) -> float | None:
    """The cell's value: NaN if it is missing, None if it is no number."""
    if not _PATTERNS[decimal].fullmatch(cell):
        return np.nan if is_missing(cell) else None
    plain = cell.translate(_PLAIN[decimal])
    return float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)


def read_plain_column(cells: Sequence[str], decimal: Decimal) -> Array | None:
    """A column of ordinary numbers and gaps, read quickly; None if any cell needs a closer look."""
    text = "\n".join(["nan" if cell.casefold() in MISSING else cell for cell in cells])
    if "_" in text or (decimal == "comma" and "." in text):
        return None
    try:
        values = np.array((text.replace(",", ".") if decimal == "comma" else text).split("\n"), dtype=float)
    except ValueError:
        return None
    return None if len(values) != len(cells) or np.isinf(values).any() else values


def decimal_of(cell: str) -> Decimal | None:
    """The only decimal mark under which the cell is a number, if there is just one."""
    fitting = [decimal for decimal, pattern in _PATTERNS.items() if pattern.fullmatch(cell)]
    return fitting[0] if len(fitting) == 1 else None


def is_in_doubt(cell: str) -> bool:
    """Whether it is one number under the decimal comma and another under the point, as `1,234` is."""
    return ("," in cell or "." in cell) and all(pattern.fullmatch(cell) for pattern in _PATTERNS.values())
