"""Carrying out a plan, a bounded stack of repeats at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.binding import bind
from labworks.engine.declaration import Status
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import STEP
from labworks.engine.experiments.lockstep import follow
from labworks.engine.experiments.outcome import Outcome, summarise
from labworks.engine.experiments.plan import Plan
from labworks.engine.kinds.idle import Idle
from labworks.engine.lab import AnyLab
from labworks.engine.recipe import Recipe
from labworks.engine.samples.sample import stack
from labworks.engine.samples.source import Source

_NUMBERS_IN_STACK = 3_000_000
_MOST_IN_STACK = 1000

Progress = Callable[[float], None]
"""Told the share of the work that is done, several times a second. It cancels the experiment by raising."""


class _Job(NamedTuple):
    """The repeats of one recipe, and which curves they give values to, at which x."""

    recipe: Recipe
    series: list[int]
    places: Sequence[int]


def conduct(plan: Plan, progress: Progress = lambda share: None) -> Outcome:
    shape = (len(plan.series), len(plan.values), plan.repeats)
    values, status = np.full(shape, np.nan), np.full(shape, Status.NO_SOLUTION, np.int8)
    jobs = _jobs(plan)
    with np.errstate(all="ignore"):
        for number, job in enumerate(jobs):
            for done in _carry_out(plan, job, values, status):
                progress((number + done / plan.repeats) / len(jobs))
    metrics = (plan.base.lab_type.metrics[series.metric] for series in plan.series)
    return Outcome(plan, list(map(summarise, values, status, metrics, strict=True)))


def _jobs(plan: Plan) -> list[_Job]:
    alike: dict[str, list[int]] = {}
    for index, series in enumerate(plan.series):
        alike.setdefault(str(series.settings), []).append(index)
    places = range(len(plan.values))
    groups = [places] if plan.experiment.x == STEP else [[place] for place in places]
    return [
        _Job(plan.recipe(plan.series[same[0]], group[0]), same, group) for same in alike.values() for group in groups
    ]


def _carry_out(plan: Plan, job: _Job, values: Array, status: Array) -> Iterator[float]:
    """Fill in a job's part of the values and statuses, yielding how many repeats are done."""
    for draws, lab in _stacks(job.recipe, plan.repeats):
        done = float(draws[0])
        if lab is None:
            yield done
            continue
        for stop in follow(lab, plan.values if plan.experiment.x == STEP else [lab.length]):
            if stop is not None:
                done += len(draws) / len(job.places)
                for series in job.series:
                    value = getattr(lab, plan.series[series].metric)(stop.state)
                    values[series, job.places[stop.place], draws] = np.nan if value is None else value
                    status[series, job.places[stop.place], draws] = stop.status
            yield done
        del lab  # the next stack then reuses its memory


def _stacks(recipe: Recipe, repeats: int) -> Iterator[tuple[list[int], AnyLab | None]]:
    """The repeats' numbers with a lab on their samples; None for a repeat that cannot start."""
    source, lab_type = recipe.source(), recipe.lab_type
    waiting: list[AnyLab] = []

    def stacked() -> tuple[list[int], AnyLab]:
        sample = stack([lab.sample for lab in waiting])
        waiting.clear()
        return np.asarray(sample.draws).tolist(), lab_type(source.params, sample)

    for draw in range(repeats):
        lab = _bound(lab_type, source, draw)
        if lab is None or not lab.lockstep:
            yield [draw], lab
            continue
        waiting.append(lab)
        if len(waiting) >= min(_MOST_IN_STACK, _NUMBERS_IN_STACK // max(lab.footprint, 1)):
            yield stacked()
    if waiting:
        yield stacked()


def _bound(lab_type: type[AnyLab], source: Source, draw: int) -> AnyLab | None:
    try:
        lab = bind(lab_type, source.params, source.sample(draw))
    except InputError:
        return None
    return None if isinstance(lab, Idle) else lab
