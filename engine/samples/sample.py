"""The rows of one run, or of many runs stacked along a leading axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Protocol, Self
from zlib import crc32

import numpy as np
from numpy.random import PCG64, RandomState

from labworks.engine.arrays import Array
from labworks.engine.notation import subscript
from labworks.engine.text import Words

UNKNOWN = -1
"""The class of a row whose class is not given."""


def stream(seed: int, purpose: str, draw: int = 0) -> RandomState:
    """Random numbers for one purpose. NumPy keeps `RandomState` and `PCG64` the same in every release."""
    return RandomState(PCG64([seed, crc32(purpose.encode()), draw]))


def rounded(values: Array, spread: float = 1.0) -> Array:
    """Keep three digits below `spread`: rows can then be worked by hand, and platforms' last bits do not show."""
    return np.round(values, 3 - math.floor(np.log10(spread) + 0.75)) + 0.0


@cache
def feature_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{index + 1}" for index in range(count))


@cache
def class_names(count: int) -> tuple[str, ...]:
    return tuple(str(index + 1) for index in range(count))


class Law(Protocol):
    """A population. The seed fixes the law; every repeat of an experiment draws its own rows from it."""

    @property
    def classes(self) -> tuple[str, ...]:
        """The classes' names; none if `draw` gives a numeric target."""

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        """Rows (count, N), passed through `rounded`, and their classes or targets (count,)."""


@dataclass(frozen=True, eq=False)
class Sample:
    x: Array
    """Rows (..., n, N), in the order in which they are presented."""
    y: Array
    """For each row (..., n): an index into `classes`, `UNKNOWN`, or a regression's target."""
    ids: Array
    """Each row's place in its source (..., n)."""
    features: tuple[str, ...]
    classes: tuple[str, ...]
    source_rows: int
    """How many places the source has, counting rows that were left out."""
    seed: int = 0
    draws: int | Array = 0
    law: Law | None = None
    """None for the student's own data."""
    held_out: Sample | None = None
    notes: tuple[Words, ...] = ()
    unseen_rows: Array | None = None
    """If the features were fitted to the labels, the `ids` of the rows that the fit did not see: the only fair exam."""

    @property
    def n(self) -> int:
        return self.x.shape[-2]

    @property
    def dimension(self) -> int:
        return self.x.shape[-1]

    @property
    def runs(self) -> tuple[int, ...]:
        """The leading axes: () for one run, (R,) for a stack."""
        return self.x.shape[:-2]

    def class_label(self, index: int) -> str:
        name = self.classes[index]
        return f"ω{subscript(index + 1)}" if self.law and name == str(index + 1) else name

    def random(self, purpose: str, make: Callable[[RandomState], Array]) -> Array:
        """What `make` draws for each run from that run's own stream."""
        if isinstance(self.draws, int):
            return make(stream(self.seed, purpose, self.draws))
        return np.stack([make(stream(self.seed, purpose, draw)) for draw in self.draws.tolist()])

    def fresh(self, count: int) -> tuple[Array, Array]:
        """New independent rows and their classes: from the law, or else from these rows with replacement."""
        if law := self.law:
            drawn = self.random("fresh", lambda random: np.column_stack(law.draw(random, count)))
            return drawn[..., :-1], drawn[..., -1].astype(self.y.dtype)
        index = self.random("fresh", lambda random: (random.random_sample(count) * self.n).astype(int))
        return np.take_along_axis(self.x, index[..., None], axis=-2), np.take_along_axis(self.y, index, axis=-1)

    def changed(self, **fields: Any) -> Self:
        """As `dataclasses.replace`, in half the time."""
        return type(self)(**vars(self) | fields)

    def take(self, rows: Array) -> Self:
        return self.changed(x=self.x.take(rows, axis=0), y=self.y.take(rows), ids=self.ids.take(rows))

    def whole(self) -> Self:
        """All the rows, held-out ones too, in their source's order."""
        parts = [self, self.held_out] if self.held_out else [self]
        joined = {name: np.concatenate([getattr(part, name) for part in parts]) for name in ("x", "y", "ids")}
        return self.changed(**joined, held_out=None).take(joined["ids"].argsort())

    def select(self, runs: Array) -> Self:
        """Some runs of a stack."""
        held_out = self.held_out and self.held_out.select(runs)
        draws = np.asarray(self.draws)[runs]
        return replace(self, x=self.x[runs], y=self.y[runs], ids=self.ids[runs], draws=draws, held_out=held_out)


def stack(samples: Sequence[Sample]) -> Sample:
    ids = [sample.ids for sample in samples]
    is_one_order = all(each is ids[0] for each in ids)
    return replace(
        samples[0],
        x=np.stack([sample.x for sample in samples]),
        y=np.stack([sample.y for sample in samples]),
        ids=np.broadcast_to(ids[0], (len(ids), len(ids[0]))) if is_one_order else np.stack(ids),
        draws=np.array([sample.draws for sample in samples]),
        held_out=samples[0].held_out and stack([sample.held_out for sample in samples if sample.held_out]),
    )
