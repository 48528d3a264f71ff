"""The driver: any step of a run, reached by replaying from the nearest checkpoint."""

import math
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any

import numpy as np

from labworks.engine.actions import perform
from labworks.engine.arrays import all_finite, leaves
from labworks.engine.declaration import Retune, Status
from labworks.engine.errors import HaltError, InputError
from labworks.engine.lab import AnyFrame, AnyLab, Frame
from labworks.engine.parameters import Role
from labworks.engine.recipe import Act, Change, Intervention
from labworks.engine.text import translator

_ = translator(__name__)

_BUDGET = 48 << 20
_FRAME_OVERHEAD = 4096
_SPACING = 256
_MARK_BITS = 5


def next_mark(step: int) -> int:
    """Marks are the steps kept for charts and trails: all up to 32, then 16 to each doubling."""
    shift = max(step.bit_length() - _MARK_BITS, 0)
    return ((step >> shift) + 1) << shift


def marks_before(stop: int) -> Iterator[int]:
    step = 0
    while step < stop:
        yield step
        step = next_mark(step)


def is_finite(state: Any) -> bool:
    return all(all_finite(array) for array in leaves(state) if array.dtype.kind == "f")


class Timeline:
    def __init__(self, lab: AnyLab, interventions: Sequence[Intervention] = ()) -> None:
        self.end: AnyFrame | None = None
        """The last frame, once it has been reached."""
        self.halt: HaltError | None = None
        """Why the student's program has ended the run, if it has."""
        self._frames: dict[int, AnyFrame] = {}
        self._steps: list[int] = []
        self._bytes = 0
        self._labs = [(0, lab)]
        self._acts: dict[int, list[Act]] = {}
        for intervention in sorted(interventions, key=lambda intervention: intervention.step):
            self._schedule(intervention)
        with np.errstate(all="ignore"):
            start = lab.start()
            self._keep(self._arrive(0, start, start, None))

    def lab_at(self, step: int) -> AnyLab:
        """The lab, with the parameters then in force, that makes the step after this one."""
        return self._labs[-1][1] if step >= self._labs[-1][0] else self._lab_before(step + 1)

    def _lab_before(self, step: int) -> AnyLab:
        return next(lab for since, lab in reversed(self._labs) if since < step or since == 0)

    def maker_of(self, frame: AnyFrame) -> AnyLab:
        """The lab that made this frame's step."""
        return self._lab_before(frame.step)

    def frame(self, target: float, deadline: float = math.inf) -> AnyFrame:
        """The frame at `target`; an earlier one if the run ends, or `perf_counter` passes the deadline, first."""
        return self._walk(self._frames[self._steps[bisect_right(self._steps, max(target, 0)) - 1]], target, deadline)

    def next_event(self, frame: AnyFrame, deadline: float = math.inf) -> AnyFrame:
        return self._walk(frame, math.inf, deadline, to_event=True)

    def past(self, step: int) -> list[Any]:
        """The states kept at the marks before a step."""
        return [frame.state for mark in marks_before(step) if (frame := self._frames.get(mark))]

    def intervene(self, intervention: Intervention) -> None:
        """Add an intervention, and forget those that lay after it. A refused one changes nothing."""
        step = intervention.step
        frame = self.frame(step)
        state = frame.state
        if isinstance(intervention, Act):
            state = self._perform(intervention, state)
        else:
            self._retuned(intervention)
        self._labs = [(since, lab) for since, lab in self._labs if since <= step]
        self._acts = {at: acts for at, acts in self._acts.items() if at <= step}
        self._schedule(intervention)
        self._retain(self._steps[: bisect_left(self._steps, step)])
        self.end = None
        self._keep(frame._replace(state=state, status=self._status(state, step)))

    def _schedule(self, intervention: Intervention) -> None:
        if isinstance(intervention, Act):
            self._acts.setdefault(intervention.step, []).append(intervention)
        else:
            self._labs.append((intervention.step, self._retuned(intervention)))

    def _retuned(self, change: Change) -> AnyLab:
        lab = self.lab_at(change.step)
        if lab.params.spec(change.name).about.role is not Role.LIVE:
            raise InputError(_("{name} cannot change in the middle of a run.", name=change.name), change.name)
        return type(lab)(lab.params.changed({change.name: change.value}), lab.sample)

    def _perform(self, act: Act, state: Any) -> Any:
        result = perform(self.lab_at(act.step), state, act.name, act.arguments)
        if isinstance(result, Retune):
            raise InputError(_("{name} cannot change in the middle of a run.", name=act.name))
        return result

    def _walk(self, frame: AnyFrame, target: float, deadline: float, to_event: bool = False) -> AnyFrame:
        if frame.step >= target or frame.status:
            return frame
        safe = frame
        due = min(next_mark(frame.step), frame.step + _SPACING)
        turns = sorted([*self._acts, *dict(self._labs), math.inf])
        turn: float = frame.step
        # Overflow raises, which costs a step nothing; checkpoints catch what NumPy's flags miss.
        with np.errstate(over="raise", invalid="raise", divide="raise", under="ignore"):
            while True:
                if frame.step >= turn:
                    lab, turn = self.lab_at(frame.step), turns[bisect_right(turns, frame.step)]
                    reach = 0 if to_event else int(min(target, turn, lab.length)) - 1
                frame = self._advance(lab, frame, reach)
                stop = frame.status or frame.step >= target or perf_counter() > deadline
                stop = stop or (to_event and lab.is_event(frame))
                if stop or frame.step >= due:
                    if not is_finite(frame.state):
                        return self._first_overflow(safe)
                    safe, due = self._keep(frame), min(next_mark(frame.step), frame.step + _SPACING)
                if stop:
                    return frame

    def _advance(self, lab: AnyLab, frame: AnyFrame, reach: int) -> AnyFrame:
        """Leap towards `reach`, then make one true step, which leaves a record to explain."""
        try:
            before, t = lab.leap(frame.state, frame.step, reach) if reach > frame.step else (frame.state, frame.step)
            state, record = lab.step(before, t)
            return self._arrive(t + 1, state, before, record)
        except HaltError as error:
            self.halt = error
            return frame._replace(status=Status.DIVERGED)
        except FloatingPointError, OverflowError, np.linalg.LinAlgError:
            if reach > frame.step:
                return self._advance(lab, frame, frame.step)
            return frame._replace(status=Status.DIVERGED)

    def _first_overflow(self, frame: AnyFrame) -> AnyFrame:
        while not frame.status:
            following = self._advance(self.lab_at(frame.step), frame, frame.step)
            frame = following if is_finite(following.state) else frame._replace(status=Status.DIVERGED)
        return self._keep(frame)

    def _arrive(self, step: int, state: Any, before: Any, record: Any) -> AnyFrame:
        for act in self._acts.get(step, ()):
            state = self._perform(act, state)
        return Frame(step, state, before, record, self._status(state, step))

    def _status(self, state: Any, step: int) -> Status:
        code = self.lab_at(step).status(state, step)
        return code if isinstance(code, Status) else Status(int(code))

    def _keep(self, frame: AnyFrame) -> AnyFrame:
        if frame.status:
            self.end = frame
        if frame.step not in self._frames:
            if self._bytes > _BUDGET:
                self._thin()
            insort(self._steps, frame.step)
            self._bytes += _weight(frame)
        self._frames[frame.step] = frame
        return frame

    def _thin(self) -> None:
        """Let every other checkpoint go, sparing the marks while they are the lesser part."""
        marks = set(marks_before(self._steps[-1] + 1)).intersection(self._steps)
        spared = marks if 2 * len(marks) < len(self._steps) else set()
        self._retain(sorted(spared.union(self._steps[::2])))

    def _retain(self, steps: list[int]) -> None:
        self._steps = steps
        self._frames = {step: self._frames[step] for step in steps}
        self._bytes = sum(map(_weight, self._frames.values()))


def _weight(frame: AnyFrame) -> int:
    """The bytes that letting a checkpoint go would free. The run's two ends never go."""
    if frame.status or not frame.step:
        return 0
    owned = (array for array in leaves(frame[1:4]) if array.base is None or array.base.size == array.size)
    return _FRAME_OVERHEAD + sum(array.nbytes for array in owned)
