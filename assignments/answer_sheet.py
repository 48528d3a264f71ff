"""A student's answers, kept on disk as they are given. Several windows may have the same assignment open."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from labworks.assignments import submission
from labworks.assignments.fingerprint import Fingerprint, compute_fingerprint
from labworks.assignments.judging import is_blank
from labworks.assignments.schema import Task
from labworks.assignments.submission import Submission
from labworks.assignments.variant import Variant
from labworks.engine.errors import InputError, file_errors
from labworks.engine.files import (
    SUBMISSION,
    check_replaceable,
    state_folder,
    unused_path,
    work_folder,
    write_atomically,
)
from labworks.engine.text import Words, translator

_ = translator(__name__)


class ConflictError(InputError):
    """Another window changed an answer that this one was about to replace. The sheet now holds the other's."""


class AnswerSheet:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.name = f"{variant.assignment.id}_{submission.file_stem(variant.student)}"
        self.path = state_folder() / "answers" / f"{self.name}.json"
        self.notes: list[Words] = []
        self.answers: dict[str, Any] = {}
        self._fingerprints: dict[str, Fingerprint] = {}
        self._unsaved: dict[str, Any] = {}
        self._submission_record = self.path.with_suffix(".submitted")
        """Holds the path of the latest submission."""
        self.reload()

    def reload(self) -> set[str]:
        """Take in what other windows have saved. Return the ids of the tasks whose answers that changes."""
        if (stored := self._read_stored()) is None:
            return set()
        previous, self.answers = _drop_blank(self.answers), stored.answers | self._unsaved
        self._fingerprints = {task: seen for task, seen in (stored.variant or {}).items() if task not in self._unsaved}
        present = _drop_blank(self.answers)
        return {task for task in previous | present if previous.get(task) != present.get(task)}

    def put(self, task: Task, answer: Any) -> None:
        """Save one answer. Raise `ConflictError` rather than replace an answer that this window has not shown."""
        if self.answers.get(task.id) == answer and not self._unsaved:
            return
        if task.id in self.reload() and self.answers.get(task.id) not in (None, answer):
            raise ConflictError(_("Another window has changed this answer. This is its version."))
        self.answers[task.id] = self._unsaved[task.id] = answer
        self._fingerprints.pop(task.id, None)
        write_atomically(self.path, self._encode_submission())
        self._unsaved.clear()

    def unanswered(self) -> list[Task]:
        return [task for _part, task in self.variant.assignment.tasks() if is_blank(self.answers.get(task.id))]

    def submit(self, directory: Path | None = None) -> Path:
        """Write the submission. It replaces this student's earlier one for this assignment."""
        self.reload()
        path = (directory or work_folder()).absolute() / f"{self.name}.json"
        check_replaceable(path, SUBMISSION)
        write_atomically(path, self._encode_submission())
        with suppress(InputError):  # the submission is written, even if the state directory is full
            write_atomically(self._submission_record, str(path))
        return path

    def find_stale_submission(self) -> Path | None:
        """Return the path of the latest submission if the answers have changed since it was written."""
        path = work_folder() / f"{self.name}.json"
        with suppress(OSError, ValueError):
            path = Path(self._submission_record.read_text("utf-8"))
        with suppress(OSError, ValueError):
            if submission.decode(path.read_bytes()).answers != _drop_blank(self.answers):
                return path
        return None

    def _read_stored(self) -> Submission | None:
        with file_errors(self.path):
            if not self.path.is_file():
                return None
            try:
                return submission.decode(self.path.read_bytes())
            except InputError:
                backup = self.path.rename(unused_path(self.path.parent, self.name, ".damaged"))
        self.notes.append(_("Your saved answers were damaged. The file is kept as {path}.", path=backup))
        return None

    @cached_property
    def _present_fingerprints(self) -> dict[str, Fingerprint]:
        return {task.id: compute_fingerprint(self.variant, task) for _part, task in self.variant.assignment.tasks()}

    def _encode_submission(self) -> str:
        """An answer keeps the fingerprint that it was given under, even if a corrected handout is open now."""
        answers = _drop_blank(self.answers)
        fingerprints = self._present_fingerprints | {
            task: seen for task, seen in self._fingerprints.items() if task in answers
        }
        return submission.encode(
            Submission(
                format=1,
                assignment=self.variant.assignment.id,
                student=self.variant.student,
                answers=answers,
                variant=fingerprints,
            )
        )


def _drop_blank(answers: dict[str, Any]) -> dict[str, Any]:
    return {task: answer for task, answer in answers.items() if not is_blank(answer)}
