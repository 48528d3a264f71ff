"""Moving a run through time, a few milliseconds at a go, so that keys are never kept waiting."""

import math
from time import perf_counter

from labworks.engine.run import Run

SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1000, 10_000, math.inf)
"""Steps per second."""
_SLICE = 0.012


class Player:
    def __init__(self, speed: float) -> None:
        self.speed = speed
        self.playing = False
        self._target: float | None = None
        self._to_event = False
        self._owed = 0.0
        self._clock = 0.0

    @property
    def busy(self) -> bool:
        return self.playing or self._to_event or self._target is not None

    def stop(self) -> None:
        self.playing, self._target, self._to_event = False, None, False

    def play(self) -> None:
        self.stop()
        self.playing, self._owed, self._clock = True, 1.0, perf_counter()

    def go_to(self, step: float) -> None:
        self.stop()
        self._target = max(step, 0)

    def go_to_event(self) -> None:
        self.stop()
        self._to_event = True

    def destination(self, run: Run) -> float:
        """The step that the run is at, or is on its way to."""
        return run.steps if self._target is None else self._target

    def shift_speed(self, notches: int) -> None:
        nearest = next(index for index, speed in enumerate(SPEEDS) if speed >= self.speed)
        self.speed = SPEEDS[min(max(nearest + notches, 0), len(SPEEDS) - 1)]

    def advance(self, run: Run) -> None:
        now = perf_counter()
        deadline = now + _SLICE
        if self._to_event:
            arrived = bool(run.frame.status) or run.lab.is_event(run.next_event(deadline).frame)
        elif self._target is not None:
            arrived = run.seek(self._target, deadline).steps >= self._target
        elif self.playing and self.speed == math.inf:
            arrived = bool(run.seek(math.inf, deadline).frame.status)
        elif self.playing:
            due, self._owed = divmod(self._owed + (now - self._clock) * self.speed, 1)
            arrived = bool(run.seek(run.steps + int(due), deadline).frame.status)
        else:
            return
        self._clock = now
        if arrived or run.frame.status:
            self.stop()
