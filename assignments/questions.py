"""What `measure` and `next-step` tasks ask of one variant."""

import numpy as np

from labworks.assignments.numeric import Question, Wanted, compute_tolerance
from labworks.assignments.schema import Measure, NextStep
from labworks.assignments.variant import Variant, advanced
from labworks.engine import results
from labworks.engine.declaration import Exercise
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError, listing
from labworks.engine.run import Run
from labworks.engine.text import translator

_ = translator(__name__)


def question(variant: Variant, task: Measure | NextStep) -> Question:
    if isinstance(task, NextStep):
        return Question.by_hand(exercise_of(variant, task)[1], task.tolerance)
    run = advanced(Run(variant.recipe_of(task)), np.inf if task.step is None else task.step)
    metric = run.lab.metrics.get(task.metric)
    found = run.measure(task.metric) if metric else run.model.get(task.metric)
    try:
        value = np.array(found, float)
    except TypeError, ValueError:
        value = np.array(np.nan)
    if not value.size or not np.isfinite(value).all():
        raise no_numbers(run, task.metric)
    name = metric.label if metric else results.model_label(run, task.metric)
    tolerance = compute_tolerance(value, task.tolerance)
    freedom = run.lab.model_freedom.get(task.metric, Freedom.NONE)
    return Question([Wanted(name, value, tolerance, freedom, is_share=bool(metric and metric.share))])


def no_numbers(run: Run, metric: str) -> InputError:
    """The error for a metric that the lab has, but that does not apply to this run."""
    names = listing(name for name, value in run.metrics.items() if np.isfinite(value))
    problem = _("This run gives no numbers for “{metric}”. It gives: {names}.", metric=metric, names=names)
    if metric == "exam_error" and run.recipe.data and run.params.get("holdout") == 0:
        problem = _("{problem} For an exam on a table, put “holdout: 0.3” or the like under “set”.", problem=problem)
    return InputError(problem, "metric")


def exercise_of(variant: Variant, task: NextStep) -> tuple[int, Exercise]:
    """The step that the task means in this variant, and its exercise. A run with too few events gives its last."""
    return exercises_up_to(variant, task)[-1]


def exercises_up_to(variant: Variant, task: NextStep) -> list[tuple[int, Exercise]]:
    """Those of the run's events up to the task's `event`; or the one for its `step`."""
    run = Run(variant.recipe_of(task))
    advanced(run, 0 if task.event else task.step - 1)
    found = []
    for _event in range(task.event or 1):
        if exercise := run.next_exercise(events_only=bool(task.event)):
            found.append(exercise)
        elif run.frame.status:
            break
    if not found:
        raise InputError(_("The run has no such step to be worked by hand."), "event" if task.event else "step")
    return found
