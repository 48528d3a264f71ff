"""How a student's results differ from the expected ones, and what slip would explain it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.equivalence import Freedom, equivalent
from labworks.engine.notation import formula
from labworks.engine.programs.declaration import Call, Function
from labworks.engine.text import Words, translator

_ = translator(__name__)


def wrong_results(function: Function, given: Sequence[Any], expected: Sequence[Any]) -> list[int]:
    results = enumerate(zip(function.results, given, expected, strict=True))
    return [index for index, (name, one, other) in results if not _same(function, name, one, other)]


def _same(function: Function, name: str, given: Any, expected: Any) -> bool:
    given, expected = np.asarray(given, float), np.asarray(expected, float)
    tolerance = function.tolerance * np.abs(expected).max(initial=0) + 1e-12
    return equivalent(given, expected, tolerance, function.freedom.get(name, Freedom.NONE))


def describe(function: Function, call: Call, given: Sequence[Array]) -> list[Words]:
    """Each wrong result beside the expected one, and the likely slip."""
    wrong = wrong_results(function, given, call.expected)
    lines: list[Words] = [
        _difference(function.results[index], given[index], np.asarray(call.expected[index])) for index in wrong
    ]
    slip = slip_of(function, call, given)
    return [*lines, slip] if slip else lines


def _difference(name: str, given: Array, expected: Array) -> Words:
    """Of a large array, only the entry that differs most."""
    if given.size > 6:
        place = np.unravel_index(np.abs(given - expected).argmax(), given.shape)
        name, given, expected = f"{name}[{', '.join(map(str, place))}]", given[place], expected[place]
    return _("{name}: yours is {given:.7g}, expected {expected:.7g}", name=name, given=given, expected=expected)


def inputs(function: Function, call: Call) -> list[str]:
    def written(name: str, value: Array) -> str:
        if value.size > 24:
            return formula(
                "{name}: {shape}, {name}[0] = {first:.6g}",
                name=name,
                shape=" × ".join(map(str, value.shape)),
                first=value[0],
            )
        return formula("{name} = {value:.6g}", name=name, value=value)

    return [written(name, np.asarray(value)) for name, value in zip(function.arguments, call.arguments, strict=True)]


def slip_of(function: Function, call: Call, given: Sequence[Array]) -> Words | None:
    wrong = wrong_results(function, given, call.expected)
    with np.errstate(all="ignore"):
        for slip in function.slips if wrong else ():
            if not wrong_results(function, given, slip.results(*(np.copy(value) for value in call.arguments))):
                return slip.remark
        for index in wrong:
            name = function.results[index]
            for remark, guess in _usual_slips(
                name,
                np.asarray(call.expected[index]),
                dict(zip(function.arguments, call.arguments, strict=True)),
            ):
                if _same(function, name, given[index], guess):
                    return remark
    return None


def _usual_slips(name: str, right: Array, arguments: dict[str, Any]) -> Iterator[tuple[Words, Array]]:
    """What a result would be after each of the slips that any function can suffer."""
    is_whole, right = right.dtype.kind != "f", right.astype(float)
    old = np.asarray(arguments.get(name, ()), float)
    if old.shape == right.shape and name in arguments:
        yield _("{name} comes back unchanged, though this step should change it.", name=name), old
        yield _("{name} changes by the right amount in the wrong direction: check a sign.", name=name), 2 * old - right
    yield _("{name} has the opposite sign.", name=name), -right
    if is_whole:
        for shift in (1, -1):
            yield (
                _("{name} is off by one. Indices start at 0; see when the counter is raised.", name=name),
                right + shift,
            )
    if right.ndim == 2:
        yield _("{name} is transposed: check the axes.", name=name), right.T
    if np.unique(right[right != 0]).size < 2 and not (4 * right % 1).any():
        return  # one round number is in such a ratio to another by chance, as 6 is to 5.5
    sizes = {
        size
        for value in arguments.values()
        for size in (*np.shape(value), *([int(value)] if np.ndim(value) == 0 and value % 1 == 0 else []))
    }
    for size in sorted(size for size in sizes if size > 2):
        for ratio in (size / (size - 1), (size - 1) / size):
            yield (
                _("{name} is off by the factor n/(n − 1), with n = {size}: check the divisor.", name=name, size=size),
                right * ratio,
            )
        for ratio in (size, 1 / size):
            yield (
                _(
                    "{name} is off by the factor {size}: a sum in place of a mean, or the wrong axis?",
                    name=name,
                    size=size,
                ),
                right * ratio,
            )
