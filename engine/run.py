"""A run: a recipe brought to life, with a place in it that can move both ways."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from time import perf_counter
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from labworks.engine.arrays import Array
from labworks.engine.binding import bind
from labworks.engine.declaration import Exercise, Status
from labworks.engine.errors import InputError
from labworks.engine.kinds.idle import Idle
from labworks.engine.lab import AnyFrame, AnyLab
from labworks.engine.recipe import Act, Change, Intervention, Recipe
from labworks.engine.samples.sample import UNKNOWN
from labworks.engine.scene import Scene, View
from labworks.engine.tables.dataset import as_rows
from labworks.engine.text import Words
from labworks.engine.timeline import Timeline

_WHOLE_VIEW = View()
_MOST_STEPS_SEARCHED = 2000


class Run:
    """Moving methods return the run itself, so that calls can be chained."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        source = recipe.source()
        self.rows = sample = source.sample(source.params.draw)
        """The sample as its source gives it; `sample` is as the lab takes it, perhaps with classes merged."""
        self.refusal: InputError | None = None
        """Why the lab cannot work on a sample that is still being drawn."""
        try:
            lab = bind(recipe.lab_type, source.params, sample)
        except InputError as error:
            if not recipe.edits:
                raise
            self.refusal, lab = error, Idle(source.params, sample, Status.NO_SOLUTION, error.message)
        self.sample = lab.sample
        self.timeline = Timeline(lab, recipe.interventions)
        self.frame: AnyFrame = self.timeline.frame(0)

    def __repr__(self) -> str:
        return f"<Run {self.recipe.lab}, step {self.steps}, {self.status}>"

    # Moving

    def seek(self, step: float, deadline: float = math.inf) -> Self:
        """Go to a step, or to the end if that comes first."""
        self.frame = self.timeline.frame(step, deadline)
        return self

    def step(self, count: int = 1) -> Self:
        return self.seek(self.steps + count)

    def back(self, count: int = 1) -> Self:
        return self.seek(self.steps - count)

    def finish(self) -> Self:
        return self.seek(math.inf)

    def next_event(self, deadline: float = math.inf) -> Self:
        """Go on to the next correction, split or the like."""
        self.frame = self.timeline.next_event(self.frame, deadline)
        return self

    def next_exercise(self, events_only: bool, deadline: float = math.inf) -> tuple[int, Exercise] | None:
        """Go on to the next step that can be worked by hand, and give its number and its exercise."""
        for _step in range(_MOST_STEPS_SEARCHED):
            if self.frame.status or perf_counter() > deadline:
                break
            frame = self.step().frame
            lab = self.timeline.maker_of(frame)
            with np.errstate(all="ignore"):
                if (not events_only or lab.is_event(frame)) and (exercise := lab.exercise(frame, frame.record)):
                    return frame.step, exercise
        return None

    # Intervening

    def change(self, **settings: Any) -> Self:
        """Change parameters, such as a step size, from this step on."""
        for name, value in settings.items():
            self._intervene(Change(step=self.steps, name=name, value=self.lab.params.spec(name).understand(value)))
        return self

    def act(self, name: str, *arguments: float | str) -> Self:
        """Do one of the lab's own actions at this step."""
        self._intervene(Act(step=self.steps, name=name, arguments=arguments))
        return self

    def _intervene(self, intervention: Intervention) -> None:
        self.timeline.intervene(intervention)
        earlier = (past for past in self.recipe.interventions if past.step <= self.steps)
        self.recipe = replace(self.recipe, interventions=(*earlier, intervention))
        self.seek(self.steps)

    # Where it stands

    @property
    def lab(self) -> AnyLab:
        return self.timeline.lab_at(self.steps)

    @property
    def steps(self) -> int:
        return self.frame.step

    @property
    def total(self) -> int:
        """The run's last step if it has been reached, or else the most that it can be."""
        return self.timeline.end.step if self.timeline.end else self.lab.length

    @property
    def status(self) -> str:
        return self.frame.status.key

    @property
    def params(self) -> dict[str, Any]:
        """The parameters that the run started with, less those that mean nothing for its kind of data."""
        params = self.timeline.maker_of(self.timeline.frame(0)).params
        specs, own = params.specs().values(), self.recipe.is_on_own_data
        return {spec.name: getattr(params, spec.name) for spec in specs if not spec.is_foreign(own)}

    @property
    def features(self) -> tuple[str, ...]:
        return self.sample.features

    @property
    def classes(self) -> tuple[str, ...]:
        return self.sample.classes

    # Results

    def measure(self, metric: str, frame: AnyFrame | None = None) -> float | None:
        """One metric, now or at another frame: None if it does not apply, NaN if it has no value yet."""
        frame = frame or self.frame
        if metric not in self.lab.metrics:
            return None
        with np.errstate(all="ignore"):
            value = getattr(self.timeline.lab_at(frame.step), metric)(frame.state)
        return None if value is None else np.asarray(value).item()

    @property
    def metrics(self) -> dict[str, float]:
        values = {name: self.measure(name) for name, metric in self.lab.metrics.items() if not metric.hidden}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def model(self) -> dict[str, Any]:
        """Copies, which the caller may change."""
        with np.errstate(all="ignore"):
            entries = self.lab.model(self.frame.state).items()
        return {name: value.copy() if isinstance(value, np.ndarray) else deepcopy(value) for name, value in entries}

    @property
    def labels(self) -> Array | None:
        """For a lab that groups rows: each row's group in the source's order, and −1 for a row left out."""
        if (groups := self.lab.labels(self.frame.state)) is None:
            return None
        labels = np.full(self.sample.source_rows, UNKNOWN)
        labels[self.sample.ids] = groups
        return labels

    def predict(self, x: ArrayLike) -> Array:
        """A class, a group or a value for each new row."""
        rows = as_rows(x, self.features)
        with np.errstate(all="ignore"):
            answers = self.lab.predict(self.frame.state, rows)
        data = self.recipe.data
        if data is None or data.classes != self.classes:  # a model's classes, or merged ones
            return answers
        return data.as_given(answers)

    def details(self, x: ArrayLike) -> dict[str, Array]:
        """What else the lab says about each new row, such as its densities."""
        with np.errstate(all="ignore"):
            return dict(self.lab.details(self.frame.state, as_rows(x, self.features)))

    def scene(self, picture: str | None = None, view: View = _WHOLE_VIEW) -> Scene | None:
        """One of the lab's pictures; by default the first that applies."""
        scenes = (self._scene_at(self.frame, name, view) for name in ([picture] if picture else self.lab.pictures))
        return next(filter(None, scenes), None)

    def has_picture(self, name: str) -> bool:
        """The start is tried first, since there is least to draw there."""
        return any(self._scene_at(frame, name, _WHOLE_VIEW) for frame in (self.timeline.frame(0), self.frame))

    def _scene_at(self, frame: AnyFrame, name: str, view: View) -> Scene | None:
        picture: Callable[[AnyFrame, View], Scene | None] = getattr(self.timeline.lab_at(frame.step), name)
        with np.errstate(all="ignore"):
            return picture(frame._replace(past=self.timeline.past(frame.step)), view)

    # Words

    def explanation(self, frame: AnyFrame | None = None) -> list[Words]:
        """The step's formula with its numbers, and what changed."""
        frame = frame or self.frame
        lab = self.timeline.maker_of(frame)
        with np.errstate(all="ignore"):
            return list(lab.explain(frame, frame.record) if frame.step else lab.introduce(frame.state))

    def explain(self) -> str:
        return "\n".join(map(str, self.explanation()))

    @property
    def verdict(self) -> Words | None:
        """Why the run has ended, if it has."""
        if self.frame.status is Status.DIVERGED:
            return self.timeline.halt.message if self.timeline.halt else self.lab.cause_of_overflow()
        with np.errstate(all="ignore"):
            return self.lab.verdict(self.frame) if self.frame.status else None

    def probe(self, x: Array) -> Sequence[Words]:
        """The rule's answer at one point (N,), with its numbers."""
        with np.errstate(all="ignore"):
            return self.lab.probe(self.frame.state, x)

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.cautions()))

    def cautions(self) -> list[Words]:
        """What the user should know: rows left out, a matrix regularised, an empty group."""
        params, own = self.lab.params, self.recipe.is_on_own_data
        given = (params.spec(name) for name in self.recipe.settings)
        idle = (spec.why_idle(params, own) for spec in given if spec.is_foreign(own) or not params.is_usual(spec.name))
        with np.errstate(all="ignore"):
            return [*self.sample.notes, *filter(None, idle), *self.lab.notes(self.frame.state)]
