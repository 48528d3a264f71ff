"""Advancing a stack of repeats together, through the same steps that the screen makes."""

from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.arrays import Array, leaves, map_state, select_runs, store_runs
from labworks.engine.declaration import Status
from labworks.engine.lab import AnyLab
from labworks.engine.timeline import Timeline

BREATH = 0.03
"""The seconds between the pauses at which an experiment can be cancelled."""


class Stop(NamedTuple):
    """The repeats at one of the wanted steps. A repeat that ended earlier stays as it ended."""

    place: int
    state: Any
    status: Array


def follow(lab: AnyLab, steps: Sequence[int]) -> Iterator[Stop | None]:
    """Run a lab on its sample or its stack of samples. Yields at each of the ascending `steps`, and None to breathe."""
    return _follow_stack(lab, steps) if lab.sample.runs else _follow_one(lab, steps)


def _follow_one(lab: AnyLab, steps: Sequence[int]) -> Iterator[Stop | None]:
    timeline = Timeline(lab)
    for index, step in enumerate(steps):
        while (frame := timeline.frame(step, perf_counter() + BREATH)).step < step and not frame.status:
            yield None
        yield Stop(index, frame.state, np.array([frame.status]))


def _follow_stack(lab: AnyLab, steps: Sequence[int]) -> Iterator[Stop | None]:
    state, t = lab.start(), 0
    latest = map_state(np.copy, state)
    status = np.zeros(lab.sample.runs, int)
    runs = np.arange(len(status))  # those of the repeats that `lab` and `state` still carry
    breath = perf_counter() + BREATH
    for index, step in enumerate(steps):
        while True:
            codes = lab.status(state, t)
            if t >= step or codes is not Status.RUNNING:
                codes = np.broadcast_to(codes, runs.shape)
                due = np.flatnonzero((status[runs] == 0) & ((codes != 0) | (t >= step)))
                store_runs(latest, runs[due], select_runs(state, due))
                status[runs[due]] = codes[due]
                going = np.flatnonzero(status[runs] == 0)
                if t >= step or not len(going):
                    break
                if 2 * len(going) <= len(runs):
                    lab = type(lab)(lab.params, lab.sample.select(going))
                    state, runs = select_runs(state, going), runs[going]
            if (reach := min(step, lab.length) - 1) > t:
                state, t = lab.leap(state, t, reach)
            state, t = lab.step(state, t)[0], t + 1
            if perf_counter() > breath:
                yield None
                breath = perf_counter() + BREATH
        yield Stop(index, map_state(np.copy, latest), np.where(_is_finite(latest), status, Status.DIVERGED))


def _is_finite(state: Any) -> Array:
    return np.all([np.isfinite(array).reshape(len(array), -1).all(axis=1) for array in leaves(state)], axis=0)
