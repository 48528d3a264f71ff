"""Labs that learn nothing: they watch rows arrive, and averages settle."""

from typing import Any, NamedTuple

import numpy as np

from labworks.engine.arrays import Array, map_state
from labworks.engine.declaration import Needs
from labworks.engine.lab import Frame, Lab, P, S


def course(frame: Frame[S, Any]) -> S:
    """A picture's earlier states and its present one, stacked as if they were runs: metrics of it give curves."""
    states = [*frame.past, frame.state]
    return map_state(lambda *parts: np.stack(parts), *states)


class Seen(NamedTuple):
    rows: Array
    """How many rows have arrived; the same for every run of a stack."""

    @property
    def number(self) -> int:
        return int(self.rows.max())

    def mean_of(self, values: Array) -> Array:
        """The mean of `values` (..., n) over the rows seen; NaN before the first."""
        return values[..., : self.number].sum(axis=-1) / (self.number or np.nan)


class Watching(Lab[P, Seen, int]):
    """All that such a lab shows follows from the rows seen, so any step is reached at once. The record is the row."""

    needs = Needs.NOTHING
    lockstep = True
    max_rows = 100_000

    @property
    def length(self) -> int:
        return self.sample.n

    def start(self) -> Seen:
        return self._after(0)

    def step(self, state: Seen, t: int) -> tuple[Seen, int]:
        return self._after(t + 1), t

    def leap(self, state: Seen, t: int, limit: int) -> tuple[Seen, int]:
        return self._after(limit), limit

    def _after(self, rows: int) -> Seen:
        return Seen(np.full(self.sample.runs, rows))
