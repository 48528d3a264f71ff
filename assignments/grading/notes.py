"""All that needs the instructor's eye after grading."""

import shlex
from collections import Counter
from collections.abc import Iterator

from labworks.assignments.grading.class_grades import ClassGrades
from labworks.assignments.judging import is_blank
from labworks.assignments.schema import Choice, Written
from labworks.engine.errors import listing
from labworks.engine.text import Words, translator

_ = translator(__name__)


def notes_on(grades: ClassGrades) -> list[Words]:
    return [*_on_files(grades), *_on_stray_answers(grades), *_on_marks(grades), *_on_what_waits(grades)]


def _on_files(grades: ClassGrades) -> Iterator[Words]:
    for file, reason in (*grades.rejections, *grades.attribution.duplicates):
        yield _("Not graded: {file}: {reason}", file=file, reason=reason)
    for held, owner in grades.attribution.held:
        yield _(
            "Not graded: {file}: it bears the id “{student}”, but was uploaded by {uploader}. "
            "To grade it for the uploader, on the variant of “{student}”, add: --credit {request}",
            file=held.name,
            student=held.submission.student,
            uploader=str(held.uploader),
            request=shlex.quote(held.name if owner else f"{held.name}=ID"),
        )
    for member in grades.missing:
        yield _("Missing: {student}", student=member.label)
    for script in grades.scripts:
        if grades.is_unknown(script):
            yield _("Not on the roster, and left out of the gradebooks: {student}", student=script.student)


def _on_stray_answers(grades: ClassGrades) -> Iterator[Words]:
    """What is left when a task or an option is renamed after the assignment went out."""
    ids = {task.id for task in grades.tasks}
    if strays := Counter(name[:64] for script in grades.scripts for name in script.answers if name not in ids):
        yield _("Answers to tasks that the assignment does not have: {tasks}.", tasks=_counted(strays))
    for task in grades.tasks:
        if isinstance(task, Choice):
            wrong = (script for script in grades.scripts if script.judgements[task.id].share == 0)
            given = (str(answer) for script in wrong if not is_blank(answer := script.answers.get(task.id)))
            if strays := Counter(text[:64] for text in given if task.index_of(text) is None):
                yield _(
                    "These answers to {task} are none of its options, and earn nothing: {answers}.",
                    task=task.id,
                    answers=_counted(strays),
                )


def _counted(counts: Counter[str]) -> str:
    return listing(f"{name} ({count})" for name, count in counts.most_common())


def _on_marks(grades: ClassGrades) -> Iterator[Words]:
    marked = [(task, script, grades.mark_of(script, task)) for task, script in grades.to_mark]
    if rescaled := Counter(task.id for task, _script, mark in marked if mark.is_rescaled(task.points)):
        yield _(
            "Marks given under another maximum count as the same share of the new one: {tasks}. "
            "Confirm them with “labworks mark”, or enter new points in marks.csv with their “out of” cleared.",
            tasks=_counted(rescaled),
        )
    for task, script, mark in marked:
        if mark.is_for_another(script.answers.get(task.id)):
            yield _(
                "{student} has changed the answer to {task} since it was marked. "
                "Mark it again with “labworks mark”, or in marks.csv with its “answer” cleared.",
                student=script.student,
                task=task.id,
            )
    if replaced := [f"{mark.student}/{mark.task} ({mark.points:g})" for mark in grades.replaced]:
        yield _("--marks has replaced these earlier marks: {marks}.", marks=listing(replaced))
    if unused := [f"{mark.student}/{mark.task}" for mark in (*grades.idle_marks(), *grades.refused)]:
        yield _("These marks match no answer that waits for one: {marks}.", marks=listing(unused))


def _on_what_waits(grades: ClassGrades) -> Iterator[Words]:
    pending = [(task, script) for task, script in grades.to_mark if grades.points(script, task) is None]
    reasons = (
        str(script.judgements[task.id].remark)
        for task, script in pending
        if not isinstance(task, Written) or is_blank(script.answers.get(task.id))
    )
    yield from dict.fromkeys(reasons)
    if pending:
        yield _(
            "Answers still to be marked, and not yet in the totals: {count}. Use “labworks mark”.", count=len(pending)
        )
