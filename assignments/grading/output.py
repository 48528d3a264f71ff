"""Everything that grading writes, all of it within the output folder."""

import math
from collections.abc import Callable
from contextlib import suppress
from statistics import mean, median
from typing import Any, NamedTuple

from labworks.assignments.grading import gradebooks
from labworks.assignments.grading.class_grades import ClassGrades, Script
from labworks.assignments.grading.notes import notes_on
from labworks.assignments.handed_in import text_of
from labworks.assignments.judging import is_blank, right_answer
from labworks.assignments.questions import question
from labworks.assignments.report.page import render_page
from labworks.assignments.schema import Measure, NextStep, Task, Written
from labworks.assignments.submission import file_stem
from labworks.assignments.variant import Variant
from labworks.engine.errors import InputError
from labworks.engine.files import remove_abandoned_drafts, write_atomically, write_table
from labworks.engine.notation import formula, percent
from labworks.engine.scene import Sheet
from labworks.engine.text import Words, translator

_ = translator(__name__)

_LONGEST_SHOWN = 20_000


class _Item(NamedTuple):
    task: Task
    answer: str
    points: Words
    remark: Words
    right: str


def write_all(grades: ClassGrades, show_answers: bool, progress: Callable[[float], None] = lambda share: None) -> None:
    folder = grades.folder
    grades.store.save_to(folder)
    grades.save_marks()
    remove_abandoned_drafts(folder / "feedback")
    write_table(folder / "grades.csv", gradebooks.grades_csv(grades))
    write_atomically(folder / "moodle.csv", gradebooks.moodle_csv(grades))
    write_atomically(folder / "canvas.csv", gradebooks.canvas_csv(grades))
    write_atomically(folder / "summary.html", _summary(grades))
    for done, script in enumerate(grades.scripts):
        page = _feedback(grades, script, show_answers)
        write_atomically(folder / "feedback" / f"{file_stem(script.student)}.html", page, durable=False)
        progress(done / len(grades.scripts))


def difficulty(grades: ClassGrades) -> Sheet:
    """The tasks, the hardest first."""
    rows = []
    for task in grades.tasks:
        points = [grades.points(script, task) for script in grades.scripts]
        earned = [value / task.points for value in points if value is not None and task.points]
        blank = sum(is_blank(script.answers.get(task.id)) for script in grades.scripts)
        counts = map(str, (earned.count(1), blank, points.count(None)))
        # While only the blank answers have their grade, the mean says nothing.
        share = mean(earned) if earned and (None not in points or len(earned) > blank) else math.nan
        rows.append((math.inf if math.isnan(share) else share, [task.id, percent(share), *counts]))
    header = [_("task"), _("mean score"), _("full marks"), _("no answer"), _("to be marked")]
    return Sheet(header, [cells for _share, cells in sorted(rows)])


def headline(grades: ClassGrades) -> Words:
    totals = [grades.total(script) for script in grades.scripts] or [0]
    return _(
        "Students graded: {count}. Totals run from {low} to {high} out of {most}; the median is {median}.",
        count=len(grades.scripts),
        low=min(totals),
        high=max(totals),
        most=grades.paper.assignment.points,
        median=median(totals),
    )


def _summary(grades: ClassGrades) -> str:
    words = {"summary": _("Class summary"), "hardest": _("Tasks, the hardest first"), "notes": _("To look at")}
    parts = {"headline": headline(grades), "difficulty": difficulty(grades), "notes": notes_on(grades)}
    return render_page("summary", words=words, grades=grades, **parts)


def _feedback(grades: ClassGrades, script: Script, show_answers: bool) -> str:
    items = [_item(grades, script, task, show_answers) for task in grades.tasks]
    total = _("Total: {total} out of {most}.", total=grades.total(script), most=grades.paper.assignment.points)
    if any(grades.points(script, task) is None for task in grades.tasks):
        total = _("{total} Some answers are still to be marked.", total=total)
    words = {"feedback": _("Feedback"), "right": _("The right answer:"), "total": total}
    return render_page(
        "feedback", words=words, title=grades.paper.assignment.title, student=script.student, items=items
    )


def _item(grades: ClassGrades, script: Script, task: Task, show_answer: bool) -> _Item:
    answer, points, (share, remark) = (
        script.answers.get(task.id),
        grades.points(script, task),
        script.judgements[task.id],
    )
    is_marked = share is None and points is not None
    return _Item(
        task,
        _written(text_of(answer) if isinstance(task, Written) else answer),
        formula("{points} / {most}", points="…" if points is None else points, most=task.points),
        grades.mark_of(script, task).comment if is_marked else remark,
        _right(script.variant, task) if show_answer and share != 1 else "",
    )


def _right(variant: Variant, task: Task) -> str:
    with suppress(InputError):
        if isinstance(task, Measure | NextStep):
            return question(variant, task).solution()
        return _written(right_answer(variant, task))
    return ""


def _written(answer: Any) -> str:
    if isinstance(answer, dict):
        answer = ", ".join(f"{name} = {value}" for name, value in answer.items())
    return "" if answer is None else str(answer)[:_LONGEST_SHOWN]
