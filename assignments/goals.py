"""`goal` tasks: what the student may change, whether that reaches the goal, and a search for what does."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from labworks.assignments.schema import Goal
from labworks.assignments.settings import literal
from labworks.assignments.variant import Variant, advanced
from labworks.engine.declaration import Status
from labworks.engine.errors import InputError
from labworks.engine.experiments.plan import usual_values
from labworks.engine.parameters import Role, Spec
from labworks.engine.run import Run
from labworks.engine.text import Words, translator

_ = translator(__name__)


class Attempt(NamedTuple):
    reached: bool
    remark: Words


def tunable(variant: Variant, task: Goal) -> dict[str, Spec]:
    locked = {"draw", *variant.assignment.labs[variant.part_of(task)].lock}
    specs = variant.recipe_of(task).lab_type.Params.specs()
    return {
        name: spec for name, spec in specs.items() if spec.about.role in (Role.METHOD, Role.LIVE) and name not in locked
    }


def statement(variant: Variant, task: Goal) -> Words:
    metric = variant.recipe_of(task).lab_type.metrics[task.metric]
    limits = (
        f"{sign} {metric.show(limit)}"
        for sign, limit in (("≥", task.at_least), ("≤", task.at_most))
        if limit is not None
    )
    goal = _("Goal: {metric} {limits}.", metric=metric.label, limits=", ".join(limits))
    return _("{goal} The run must converge.", goal=goal) if task.converged else goal


def attempt(variant: Variant, task: Goal, answer: Any) -> Attempt:
    """Run the variant with the answer's settings. Repeating a value that the variant already has is no change."""
    if not isinstance(answer, Mapping):
        raise InputError(_("The answer must be parameters with their values."))
    issued = Run(variant.recipe_of(task))
    params, allowed = issued.lab.params, tunable(variant, task)
    settings = {name: literal(params.spec(name), value) for name, value in answer.items()}
    changes = {name: value for name, value in settings.items() if value != getattr(params, name)}
    if forbidden := [name for name in changes if name not in allowed]:
        raise InputError(_("This task does not allow changing {name}.", name=forbidden[0]))
    run = Run(issued.recipe.with_settings(changes))
    if not (np.array_equal(run.rows.x, issued.rows.x) and np.array_equal(run.rows.y, issued.rows.y)):
        raise InputError(_("These settings change the sample, which this task does not allow."))
    value, status, metric = advanced(run).measure(task.metric), run.frame.status, run.lab.metrics[task.metric]
    low, high = (
        (-np.inf if task.at_least is None else task.at_least),
        (np.inf if task.at_most is None else task.at_most),
    )
    ended_well = status is Status.CONVERGED if task.converged else status < Status.DIVERGED
    remark = _(
        "Your run: {metric} = {value} ({status}).", metric=metric.label, value=metric.show(value), status=status.label
    )
    return Attempt(ended_well and value is not None and low - 1e-12 <= value <= high + 1e-12, remark)


def solution(variant: Variant, task: Goal) -> dict[str, Any] | None:
    """Settings that reach the goal: none at all, one of the instructor's, or a change of one parameter."""
    for settings in _candidates(variant, task):
        with suppress(InputError):
            if attempt(variant, task, settings).reached:
                return settings
    return None


def _candidates(variant: Variant, task: Goal) -> Iterator[dict[str, Any]]:
    recipe = variant.recipe_of(task)
    yield {}
    for settings in task.solutions:
        yield {name: literal(recipe.lab_type.Params.spec(name), value) for name, value in settings.items()}
    for name, spec in tunable(variant, task).items():
        if spec.kind in (int, float) or spec.options():
            yield from ({name: value} for value in usual_values(spec, recipe))
