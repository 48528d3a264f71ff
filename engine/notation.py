"""Numbers as they are written in formulas."""

import math
import string
from typing import Any

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONGEST_VECTOR = 6


def number(value: float, digits: int = 4) -> str:
    """Write `digits` significant digits with a true minus sign, sparing ordinary magnitudes the exponent."""
    if math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def percent(share: float) -> str:
    """With three significant digits, so that a task's answer can be read off the screen."""
    if not math.isfinite(share):
        return number(share)
    decimals = min(max(2 - math.floor(math.log10(abs(100 * share))), 1), 6) if share else 1
    whole, _point, fraction = f"{100 * share:.{decimals}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0') or '0'}%".replace("-", "−")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, list | tuple):
            entries = [self.format_field(entry, format_spec) for entry in value[:_LONGEST_VECTOR]]
            return f"({', '.join(entries + ['…'] * (len(value) > _LONGEST_VECTOR))})"
        if not isinstance(value, int | float):
            return str(value)
        if format_spec == "%":
            return percent(value)
        if format_spec == "sub":
            return subscript(int(value))
        if format_spec not in ("", "()"):
            return format(value, format_spec).replace("-", "−")
        text = str(value).replace("-", "−") if isinstance(value, int) else number(value)
        return f"({text})" if format_spec and value < 0 else text


def formula(template: str, /, **values: Any) -> str:
    """Put numbers, vectors and matrices into a template.

    Besides Python's own formats, `{v:%}` is a share, `{v:sub}` a subscript, and `{v:()}` brackets a negative number.
    """
    return _Formatter().vformat(template, (), values)
