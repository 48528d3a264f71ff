"""Small tools for arrays whose leading axes are independent runs, and for states made of such arrays."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
State = TypeVar("State")

_BLOCK = 1 << 15
_NUMPY_TYPES = (np.ndarray, np.generic)


def least(values: Array) -> Array:
    """The index of the least value along axis −2; ties go to the lowest index.

    `argmin` does the same several times more slowly when the axis is short.
    """
    best = values[..., 0, :]
    index = np.zeros(best.shape, np.int16)
    for candidate in range(1, values.shape[-2]):
        row = values[..., candidate, :]
        np.maximum(index, (row < best) * np.int16(candidate), out=index)
        best = np.minimum(best, row)
    return index


def one_hot(labels: Array, count: int) -> Array:
    """Labels (..., n) as a mask (..., count, n)."""
    return labels[..., None, :] == np.arange(count, dtype=labels.dtype)[:, None]


@cache
def identity(size: int) -> Array:
    """The unit matrix, whose columns are one-hot labels. It is shared, and so cannot be written to."""
    return np.broadcast_to(np.eye(size), (size, size))


def all_finite(values: Array) -> bool:
    return np.count_nonzero(np.isfinite(values)) == values.size  # on few values, thrice as quick as `all`


def perturb_last_bits(values: Array, seed: int) -> Array:
    """Change each value by a few units in its last place, as another processor's rounding might.

    Equal values stay equal, and values with a short mantissa, such as whole numbers, stay exact: the same
    comparisons tie on every system.
    """
    bits = np.ascontiguousarray(values, float).view(np.uint64)
    hashes = (bits ^ bits >> 29) * np.uint64(0x9E3779B97F4A7C15 * (2 * seed + 1) % 2**64) >> 60
    return np.where(bits & 0xFFFF, values * (1 + (hashes - 7.5) * 2.0**-51), values)


def pick_rows(rows: Array, index: Array) -> Array:
    """From rows (..., n, N), those at `index` (..., k)."""
    if rows.ndim == 2:
        return rows.take(index, axis=0)
    return np.take_along_axis(rows, index[..., None], axis=-2)


def blocks(count: int, weight: int = 1) -> Iterator[slice]:
    """Cut `count` rows, each `weight` times as costly as a plain one, into slices that fit the processor's cache."""
    size = max(16, _BLOCK // max(weight, 1))
    return (slice(start, start + size) for start in range(0, max(count, 1), size))


def leaves(state: Any) -> Iterator[Array]:
    """Every array within nested tuples."""
    for part in state if isinstance(state, tuple) else [state]:
        if isinstance(part, _NUMPY_TYPES):
            yield np.asarray(part)
        elif isinstance(part, tuple):
            yield from leaves(part)


def map_state[State](function: Callable[..., Any], state: State, *others: State) -> State:
    """Apply `function` to the matching arrays of states that are nested named tuples."""
    if isinstance(state, tuple):
        return type(state)(*(map_state(function, *parts) for parts in zip(state, *others, strict=True)))
    return function(state, *others)


def either[State](condition: Array, first: State, second: State) -> State:
    """For each run, its state from `first` if the condition (...) holds, or else from `second`."""
    return map_state(lambda one, other: np.where(condition.T, one.T, other.T).T, first, second)


def select_runs[State](state: State, runs: Array) -> State:
    return map_state(lambda array: array[runs], state)


def store_runs[State](target: State, runs: Array, source: State) -> None:
    map_state(lambda into, array: into.__setitem__(runs, array), target, source)
