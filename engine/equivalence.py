"""Whether two arrays are the same answer."""

from enum import Flag, auto

import numpy as np

from labworks.engine.arrays import Array


class Freedom(Flag):
    """What is arbitrary in an answer."""

    NONE = 0
    ORDER = auto()
    """Its entries along the first axis may come in any order, as groups do."""
    SIGN = auto()
    """Each vector along the last axis may have the other sign, as an eigenvector may."""


def equivalent(given: Array, expected: Array, tolerance: Array | float, freedom: Freedom = Freedom.NONE) -> bool:
    if given.shape != expected.shape:
        return False
    tolerance = np.broadcast_to(tolerance, expected.shape)

    def fits(one: Array, other: Array, slack: Array) -> bool:
        with np.errstate(all="ignore"):
            signs = (1, -1) if Freedom.SIGN in freedom else (1,)
            close = [np.atleast_1d(np.abs(sign * one - other) <= slack).all(axis=-1) for sign in signs]
        return bool(np.any(close, axis=0).all())

    if Freedom.ORDER not in freedom or not given.ndim:
        return fits(given, expected, tolerance)
    return _can_pair(
        [
            [index for index, entry in enumerate(given) if fits(entry, *wanted)]
            for wanted in zip(expected, tolerance, strict=True)
        ]
    )


def _can_pair(candidates: list[list[int]]) -> bool:
    """Whether each can be given a candidate of its own, by augmenting paths."""
    owners: dict[int, int] = {}

    def claim(seeker: int, tried: set[int]) -> bool:
        for candidate in candidates[seeker]:
            if candidate not in tried:
                tried.add(candidate)
                if candidate not in owners or claim(owners[candidate], tried):
                    owners[candidate] = seeker
                    return True
        return False

    return all(claim(seeker, set()) for seeker in range(len(candidates)))
