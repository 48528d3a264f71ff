"""Round numbers along an axis."""

import math

from labworks.engine.notation import number
from labworks.engine.scene.layers import Axis


def ticks(axis: Axis, low: float, high: float, most: int) -> list[tuple[float, str]]:
    """Up to about `most` places between low and high, with their texts."""
    if axis.ticks is not None:
        return [(place, str(text)) for place, text in axis.ticks if low <= place <= high]
    most = max(most, 2)
    if axis.log:
        low, high = max(low, -300), min(high, 300)
        values = _log_values(low, high, most) if low < high else []
        return [(math.log10(value), _text(axis, value, 4)) for value in values]
    values, step = _round_values(low, high, most, axis.whole)
    digits = math.floor(math.log10(max(abs(low), abs(high), step))) - math.floor(math.log10(step)) + 1
    return [(value, _text(axis, value, max(digits, 4))) for value in values]


def _round_values(low: float, high: float, most: int, whole: bool = False) -> tuple[list[float], float]:
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = max(next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough), whole)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)], step


def _log_values(low: float, high: float, most: int) -> list[float]:
    if high - low < 0.8:
        return [value for value in _round_values(10**low, 10**high, most)[0] if value > 0]
    factors = next((factors for factors in ((1, 2, 5), (1, 3)) if len(factors) * (high - low) <= most), (1,))
    powers = range(math.floor(low), math.floor(high) + 1, math.ceil((high - low) / most))
    values = (factor * 10.0**power for power in powers for factor in factors)
    return [value for value in values if low <= math.log10(value) <= high]


def _text(axis: Axis, value: float, digits: int) -> str:
    return f"{number(100 * value, digits)}%" if axis.share else number(value, digits)
