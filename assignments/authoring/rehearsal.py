"""Trying an assignment on made-up students before real ones get it."""

import json
from collections.abc import Callable
from contextlib import suppress

from labworks.assignments import goals, packing, rounding
from labworks.assignments.authoring.yaml_file import Document
from labworks.assignments.fingerprint import describe_table
from labworks.assignments.migration import migrate_data
from labworks.assignments.questions import exercises_up_to, no_numbers, question
from labworks.assignments.schema import FORMAT, Choice, Goal, Measure, NextStep, Task
from labworks.assignments.variant import Paper, Variant, advanced
from labworks.engine.errors import InputError, listing
from labworks.engine.run import Run
from labworks.engine.text import Words, translator

_ = translator(__name__)

VARIANTS = 10


def rehearse(
    paper: Paper, document: Document, count: int = VARIANTS, progress: Callable[[float], None] = lambda share: None
) -> list[Words]:
    """Raise what would stop a task from being graded. Return what the instructor may still want to change."""
    variants = [Variant(paper, f"trial-{number + 1}") for number in range(count)]
    warnings: list[Words] = []
    tasks = [
        (number, index, task)
        for number, part in enumerate(paper.assignment.labs)
        for index, task in enumerate(part.tasks)
    ]
    for done, (number, index, task) in enumerate(tasks):
        progress(done / len(tasks))
        try:
            warnings += [*(_try_part(number, variants) if index == 0 else ()), *_try_task(task, variants)]
        except InputError as error:
            document.complain(("labs", number, "tasks", index, error.field or ""), error.message)
    document.raise_problems()
    return warnings


def _try_part(part: int, variants: list[Variant]) -> list[Words]:
    """Of a table, the instructor should know which columns are used, and what is left out or has no effect."""
    for variant in variants:
        run = advanced(Run(variant.recipe(part)))
    if not (table := run.recipe.data):
        return []
    columns = listing([*table.features, *filter(None, [table.label])])
    summary = _("{file}: the columns used are {columns}.", file=table.file, columns=columns)
    return [summary, *run.cautions(), *_describe_migration(variants[0].paper, part, run)]


def _describe_migration(paper: Paper, part: int, run: Run) -> list[Words]:
    """Warn if the table of a format 1 file would be read differently in the present format."""
    data, needs = paper.assignment.labs[part].data, run.lab.needs
    if not data or data.packed or paper.assignment.format == FORMAT:
        return []
    with suppress(InputError):
        if describe_table(packing.read_dataset(data, paper.path.parent, needs)) == describe_table(run.recipe.data):
            return []
    warning = _(
        "In format 1, {file} keeps the reading of labworks 0.1.0, which is no longer the default: data: {data}. "
        "If the assignment has not been handed out, write “format: {format}”.",
        file=data.file,
        data=json.dumps(migrate_data(data, paper.path.parent, needs).model_dump(exclude_none=True), ensure_ascii=False),
        format=FORMAT,
    )
    return [warning]


def find_computable_tasks(paper: Paper) -> list[Task]:
    """The tasks that a student can answer by running labworks on the handout, without understanding them."""
    kinds = (Measure, NextStep, Goal, *[Choice] * paper.assignment.practice)
    return [task for _part, task in paper.assignment.tasks() if isinstance(task, kinds)]


def _try_task(task: Task, variants: list[Variant]) -> list[Words]:
    if isinstance(task, Goal):
        return _try_goal(task, variants)
    if isinstance(task, NextStep):
        return [*_try_event(task, variants), *_try_numbers(task, variants)]
    return _try_numbers(task, variants) if isinstance(task, Measure) else []


def _try_numbers(task: Measure | NextStep, variants: list[Variant]) -> list[Words]:
    first, *others = (question(variant, task) for variant in variants)
    _require_stable(task, [rounding.is_answer_unstable(variant, task) for variant in variants])
    is_same = all(other.count == first.count and other.is_answered_by(first.key) for other in others)
    if is_same and len(variants) >= VARIANTS and not variants[0].assignment.practice:
        return [_("One answer to {id} suits every variant that was tried, so it can be copied.", id=task.id)]
    return []


def _try_event(task: NextStep, variants: list[Variant]) -> list[Words]:
    if not task.event:
        return []
    counts = [len(exercises_up_to(variant, task)) for variant in variants]
    warning = _(
        "Task {id} asks for event {event}, but {count} of {total} variants have fewer events, as few as {least}. "
        "They are asked for their last one.",
        id=task.id,
        event=task.event,
        count=sum(count != task.event for count in counts),
        total=len(counts),
        least=min(counts),
    )
    return [warning] if min(counts) < task.event else []


def _try_goal(task: Goal, variants: list[Variant]) -> list[Words]:
    for variant in variants:
        if (run := advanced(Run(variant.recipe_of(task)))).measure(task.metric) is None:
            raise no_numbers(run, task.metric)
    solutions = [goals.solution(variant, task) for variant in variants]
    solved = (
        (variant, settings) for variant, settings in zip(variants, solutions, strict=True) if settings is not None
    )
    _require_stable(task, [rounding.is_goal_unstable(variant, task, settings, True) for variant, settings in solved])
    counts = {"id": task.id, "total": len(variants)}
    met = _("Goal {id} is met from the start in {count} of {total} variants.", count=solutions.count({}), **counts)
    unmet = _(
        "No way to reach goal {id} was found in {count} of {total} variants. List one under “solutions”.",
        count=solutions.count(None),
        **counts,
    )
    return [warning for warning, outcome in ((met, {}), (unmet, None)) if outcome in solutions]


def _require_stable(task: Task, are_unstable: list[bool]) -> None:
    if any(are_unstable):
        message = _(
            "The answer to {id} depends on rounding in {count} of {total} variants, so it would differ between "
            "computers. Ask for an earlier step or another metric, or allow a greater tolerance.",
            id=task.id,
            count=sum(are_unstable),
            total=len(are_unstable),
        )
        raise InputError(message)
