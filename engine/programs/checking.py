"""Checking a student's program against the lab itself, call by call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from labworks.engine import catalogue
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.programs import comparison
from labworks.engine.programs.declaration import Call, Function, Trial
from labworks.engine.programs.process import LaunchError, LoadError, StudentProcess
from labworks.engine.programs.starter import program_of
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.samples.sample import stream
from labworks.engine.tables.dataset import from_arrays
from labworks.engine.text import Words, translator

_ = translator(__name__)

_FIRST_STEPS = 15
_LATER_EVENTS = 15
_MOST_STEPS = 300


class Case(NamedTuple):
    step: int
    """0 for an edge case, which belongs to no run."""
    function: Function
    call: Call


@dataclass(frozen=True, eq=False)
class Failure:
    """The first case of a trial that went wrong."""

    trial: Trial
    case: Case
    given: Sequence[Array] | None = None
    fault: Words | None = None
    """Why there are no results to compare."""
    was_called: bool = True

    @property
    def slip(self) -> Words | None:
        """The common mistake that would give these results."""
        return None if self.given is None else comparison.slip_of(self.case.function, self.case.call, self.given)

    @property
    def place(self) -> Words:
        step = self.case.step
        return _("{trial}, step {step}", trial=self.trial.title, step=step) if step else _("An edge case")

    def lines(self) -> list[Words]:
        if not self.was_called:
            return [self.fault or ""]
        _step, function, call = self.case
        where = _("{place}: {function} is given", place=self.place, function=function.name)
        findings = [self.fault or ""] if self.given is None else comparison.describe(function, call, self.given)
        return [where, *(f"    {line}" for line in comparison.inputs(function, call)), *findings]


@lru_cache(maxsize=32)
def trials_of(lab: str, seed: int) -> list[tuple[Trial, list[Case]]]:
    """Every case starts from the lab's own state, so one mistake does not spoil the steps after it."""
    entry = catalogue.find(lab)
    program, found = program_of(entry), []
    for number, trial in enumerate(program.trials):
        data = trial.rows and from_arrays(*trial.rows(stream(seed, "trial", number)), entry.load().needs)
        run = Run(Recipe(entry.id, trial.preset, seed + number, {**program.settings, **trial.settings}, data or None))
        found.append((trial, list(_cases(run, program.functions))))
    _trial, last_cases = found[-1]  # a trial of their own could be passed by rote, since they never vary
    last_cases.extend(Case(0, function, call) for function in program.functions for call in function.edges)
    return found


def _cases(run: Run, functions: Sequence[Function]) -> Iterator[Case]:
    events = 0
    while not run.frame.status and run.steps < _MOST_STEPS and events < _LATER_EVENTS:
        frame = run.step().frame
        if frame.step > _FIRST_STEPS and not run.lab.is_event(frame):
            continue
        events += frame.step > _FIRST_STEPS
        for function in functions:
            with np.errstate(all="ignore"):
                call = function.call(run.lab, frame)
            if call:
                yield Case(frame.step, function, call)


def examine(lab: str, student: StudentProcess, seed: int = 0) -> Iterator[Failure | None]:
    """For each trial in turn, its first failure, or None if it is passed."""
    for trial, cases in trials_of(lab, seed):
        yield next(filter(None, (_try(trial, case, student) for case in cases)), None)


def _try(trial: Trial, case: Case, student: StudentProcess) -> Failure | None:
    try:
        given = student.ask(case.function, case.call)
    except LaunchError:
        raise
    except HaltError as error:
        return Failure(trial, case, fault=error.message, was_called=not isinstance(error, LoadError))
    return Failure(trial, case, given) if comparison.wrong_results(case.function, given, case.call.expected) else None


def first_failure(lab: str, student: StudentProcess) -> Failure | None:
    return next(filter(None, examine(lab, student)), None)


def success(lab: str) -> Words:
    trials = trials_of(lab, 0)
    calls = sum(len(cases) for _trial, cases in trials)
    return _(
        "The program agrees with the reference. Samples: {trials}; calls: {calls}.", trials=len(trials), calls=calls
    )
