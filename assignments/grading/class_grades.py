"""Grading a class."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from labworks.assignments.fingerprint import Fingerprint, compute_fingerprint, describe_differences
from labworks.assignments.grading import store
from labworks.assignments.grading.attribution import Attribution, attribute_files, credit_file
from labworks.assignments.grading.collecting import Rejection, collect_files
from labworks.assignments.grading.marks import PENDING, Mark, Marks, MarksFile, quotation
from labworks.assignments.grading.records import read_records
from labworks.assignments.grading.roster import Member, Roster, read_roster
from labworks.assignments.grading.store import SubmissionStore
from labworks.assignments.judging import Judgement, is_blank, judge
from labworks.assignments.schema import Code, Task, Written
from labworks.assignments.variant import Paper, Variant
from labworks.engine.errors import InputError, listing
from labworks.engine.files import FileKind, check_replaceable
from labworks.engine.text import translator

_ = translator(__name__)

WRITTEN = ("grades.csv", "moodle.csv", "canvas.csv", "marks.csv", "summary.html", "feedback", store.FILE_NAME)
"""In the output folder."""
_GRADEBOOK = FileKind(_("a result of grading"), (".csv",), rb"student,.*,total,status\r?\n")


@dataclass(frozen=True, eq=False)
class Script:
    """One student's submission, judged."""

    key: str
    student: str
    """The id that is graded. It differs from the variant's if the instructor has credited the file."""
    variant: Variant
    member: Member | None
    answers: dict[str, Any]
    fingerprints: dict[str, Fingerprint] | None
    judgements: dict[str, Judgement]


@dataclass(eq=False)
class ClassGrades:
    paper: Paper
    roster: Roster
    store: SubmissionStore
    attribution: Attribution
    rejections: Sequence[Rejection]
    scripts: Sequence[Script]
    marks_file: MarksFile
    marks: Marks
    replaced: list[Mark] = field(default_factory=list)
    """Earlier marks that a spreadsheet has overruled."""
    refused: list[Mark] = field(default_factory=list)
    """A spreadsheet's marks for what is not marked by hand."""
    _unsaved: Marks = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.marks_file.path.parent

    @cached_property
    def tasks(self) -> list[Task]:
        return [task for _part, task in self.paper.assignment.tasks()]

    @cached_property
    def to_mark(self) -> list[tuple[Task, Script]]:
        """The answers that only the instructor can mark, task by task."""
        return [
            (task, script) for task in self.tasks for script in self.scripts if script.judgements[task.id].share is None
        ]

    @property
    def missing(self) -> list[Member]:
        present = {*self.attribution.accepted, *self.waiting}
        return [member for member in self.roster.members if member.key not in present]

    @cached_property
    def waiting(self) -> dict[str, str]:
        """The ids, by key, of the students whose only files wait for the instructor to credit them."""
        students = (owner or file.submission.student for file, owner in self.attribution.held)
        return {
            key: student
            for student in students
            if (key := self.roster.key_of(student)) not in self.attribution.accepted
        }

    # Marks

    def mark_of(self, script: Script, task: Task) -> Mark:
        return self.marks.get((script.key, task.id)) or Mark(script.student, task.id)

    def is_outdated(self, script: Script, task: Task) -> bool:
        """Whether the answer or its maximum has changed since the mark. Its share counts until it is confirmed."""
        mark, is_by_hand = self.mark_of(script, task), script.judgements[task.id].share is None
        return is_by_hand and (mark.is_for_another(script.answers.get(task.id)) or mark.is_rescaled(task.points))

    def needs_mark(self, script: Script, task: Task) -> bool:
        return self.points(script, task) is None or self.is_outdated(script, task)

    def idle_marks(self) -> list[Mark]:
        """Those whose answers are not here now. They are kept, since the answers may be here next time."""
        waiting = {(script.key, task.id) for task, script in self.to_mark}
        return [mark for key, mark in self.marks.items() if key not in waiting]

    def set_mark(self, script: Script, task: Task, points: float | None, comment: str) -> None:
        mark = Mark(script.student, task.id, points, comment, quotation(script.answers.get(task.id)), task.points)
        self._put(script.key, mark)

    def take_marks(self, marks: Marks) -> None:
        """From a spreadsheet. One that repeats the kept mark may come from the same old sheet, so it is not new."""
        scripts, tasks = {script.key: script for script in self.scripts}, {task.id: task for task in self.tasks}
        for (key, name), mark in marks.items():
            script, task = scripts.get(key), tasks.get(name)
            if not (script and task):
                self.refused.append(mark)
                continue
            old, points, counted = self.mark_of(script, task), mark.worth(task.points), self.points(script, task)
            comment = mark.comment or old.comment
            if script.judgements[name].share is not None:
                self.refused += [mark] * (points not in (None, counted))
            elif points not in (None, counted, old.points):
                self.replaced += [old] * (old.points is not None)
                self.set_mark(script, task, points, comment)
            elif points == counted and old.is_rescaled(task.points):  # it confirms the maximum, but no changed answer
                self._put(key, old._replace(points=points, comment=comment, out_of=task.points))
            elif mark.comment:
                self._put(key, old._replace(comment=comment))

    def _put(self, key: str, mark: Mark) -> None:
        self.marks[key, mark.task] = self._unsaved[key, mark.task] = mark

    def save_marks(self) -> None:
        """Only new marks go over the stored ones, so that none given meanwhile in another window is lost."""
        self.marks |= _stored(self.marks_file) | self._unsaved
        self.marks_file.write([*(self._row(script, task) for task, script in self.to_mark), *self.idle_marks()])
        self._unsaved.clear()

    def _row(self, script: Script, task: Task) -> Mark:
        mark, answer = self.mark_of(script, task), script.answers.get(task.id)
        return mark._replace(
            student=script.student,
            answer=mark.answer if mark.is_for_another(answer) else quotation(answer),
            out_of=mark.out_of if mark.is_rescaled(task.points) else task.points,
        )

    # Grades

    def points(self, script: Script, task: Task) -> float | None:
        share = script.judgements[task.id].share
        return self.mark_of(script, task).worth(task.points) if share is None else round(share * task.points, 2)

    def total(self, script: Script) -> float:
        """Of what has been graded so far."""
        return round(sum(self.points(script, task) or 0 for task in self.tasks), 2)

    def is_unknown(self, script: Script) -> bool:
        return bool(self.roster.members) and not script.member

    def status(self, script: Script) -> str:
        if self.is_unknown(script):
            return "unknown"
        if any(self.needs_mark(script, task) for task in self.tasks):
            return PENDING
        is_marked = any(script.judgements[task.id].share is None for task in self.tasks)
        return "duplicate" if script.key in self.attribution.contested and not is_marked else "graded"


class GradingOptions(NamedTuple):
    roster: Path | None = None
    marks: Path | None = None
    encoding: str | None = None
    """Of the roster and the marks, if they are not in Unicode."""
    credits: Sequence[str] = ()
    fresh: bool = False
    """Forget the submissions that were graded into the directory before."""


def grade(
    paper: Paper,
    paths: Sequence[Path],
    folder: Path,
    options: GradingOptions = GradingOptions(),  # noqa: B008
    progress: Callable[[float], None] = lambda share: None,
) -> ClassGrades:
    """Judge the submissions under `paths`, and those graded into `folder` before. Nothing is written."""
    paper.require_answers()
    assignment, outputs = paper.assignment, [folder / name for name in WRITTEN]
    if options.roster and options.roster.resolve() in {output.resolve() for output in outputs}:
        raise InputError(_("The roster {file} would be written over. Choose another --out.", file=options.roster))
    submissions = SubmissionStore.load_from(folder, assignment.id)
    roster = read_roster(options.roster, options.encoding) if options.roster else Roster(submissions.roster)
    ignored = [*outputs, paper.path, *filter(None, (options.roster, options.marks))]
    files, rejections = collect_files(paths, assignment.id, ignored)
    submissions.roster, submissions.files = list(roster.members), [] if options.fresh else submissions.files
    submissions.add_files(files)
    for request in options.credits:
        credit_file(submissions.files, roster, request)
    attribution = attribute_files(submissions.files, roster)
    present = Roster([Member((key,)) for key in attribution.accepted])

    def key_of(student: str) -> str:
        return present.key_of(roster.key_of(student))

    kept = MarksFile(folder / "marks.csv", assignment, key_of, options.encoding)
    marks, more = _stored(kept), replace(kept, path=options.marks).read() if options.marks else {}
    if not (folder / store.FILE_NAME).exists():
        _check_unrecorded_outputs(folder, lambda student: options.fresh or key_of(student) in attribution.accepted)
    scripts = _judged(paper, attribution, roster, progress)
    grades = ClassGrades(paper, roster, submissions, attribution, rejections, scripts, kept, marks)
    grades.take_marks(more)
    return grades


def _check_unrecorded_outputs(directory: Path, is_regraded: Callable[[str], bool]) -> None:
    """Protect a directory without a store: it holds the user's own files, or the gradebook of release 0.1.0."""
    check_replaceable(directory / "grades.csv", _GRADEBOOK)
    if not (directory / "grades.csv").exists():
        for name in ("moodle.csv", "canvas.csv", "summary.html"):
            check_replaceable(directory / name, _GRADEBOOK)
        return
    records = read_records(directory / "grades.csv", {"student": ["student"]}, ["student"])
    graded = (record["student"] for _line, record in records if record.get("status") != "missing")
    if absent := [student for student in graded if not is_regraded(student)]:
        message = _(
            "{file} has grades for {students}, whose submissions are not given. "
            "Give the earlier submissions too, or --fresh to drop those grades.",
            file=directory / "grades.csv",
            students=listing(absent),
        )
        raise InputError(message)


def _stored(file: MarksFile) -> Marks:
    return file.read(to_rewrite=True) if file.path.exists() else {}


def _judge_answer(script: Script, task: Task) -> Judgement:
    """Judge an answer. One that loses points on a task that has changed since the student's copy is left pending."""
    answer, seen = script.answers.get(task.id), script.fingerprints
    judgement = judge(script.variant, task, answer)
    if seen is None or judgement.share == 1 or (isinstance(task, Written) and task.id in seen):
        return judgement
    if task.id not in seen:
        return Judgement(None, _("Task {task} was not in the student's copy of the assignment.", task=task.id))
    if is_blank(answer) or not (
        differences := describe_differences(seen[task.id], compute_fingerprint(script.variant, task))
    ):
        return judgement
    remark = _(
        "Task {task} has changed since the student's copy, in: {differences}. "
        "Restore that and grade again, or mark it by hand.",
        task=task.id,
        differences=listing(differences),
    )
    return Judgement(None, remark)


def _judged(paper: Paper, attribution: Attribution, roster: Roster, progress: Callable[[float], None]) -> list[Script]:
    """Programs run side by side, while the other answers are judged, so a hanging one holds up none."""
    scripts = [
        Script(
            key,
            file.credited_to or file.submission.student,
            Variant(paper, file.submission.student),
            roster.find(key),
            file.submission.answers,
            file.submission.variant,
            {},
        )
        for key, file in sorted(attribution.accepted.items())
    ]
    tasks = [task for _part, task in paper.assignment.tasks()]
    pool = ThreadPoolExecutor((os.cpu_count() or 1) + 2)
    try:
        programs: dict[tuple[str, str], Future[Judgement]] = {
            (script.key, task.id): pool.submit(_judge_answer, script, task)
            for script in scripts
            for task in tasks
            if isinstance(task, Code)
        }
        work = sorted(
            ((script, task) for script in scripts for task in tasks), key=lambda pair: isinstance(pair[1], Code)
        )
        for done, (script, task) in enumerate(work):
            running = programs.get((script.key, task.id))
            script.judgements[task.id] = running.result() if running else _judge_answer(script, task)
            progress(done / len(work))
    finally:
        pool.shutdown(cancel_futures=True)
    return scripts
