"""What an output directory remembers between runs of `grade`, so that a late batch adds to the class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from labworks.assignments.grading.collecting import SubmissionFile
from labworks.assignments.grading.roster import Member
from labworks.assignments.variant import student_key
from labworks.engine.errors import InputError
from labworks.engine.files import read_bytes, write_atomically
from labworks.engine.text import translator

_ = translator(__name__)

FILE_NAME = "submissions.json"
_MAX_BYTES = 2_000_000_000


class SubmissionStore(BaseModel):
    format: Literal[1] = 1
    assignment: str
    roster: list[Member] = []
    files: list[SubmissionFile] = []

    @classmethod
    def load_from(cls, directory: Path, assignment_id: str) -> Self:
        """Load the store of `directory`; an empty one if nothing has been graded there."""
        if not (path := directory / FILE_NAME).exists():
            return cls(assignment=assignment_id)
        try:
            store = cls.model_validate_json(read_bytes(path, _MAX_BYTES))
        except ValidationError:
            raise InputError(_("{file} is damaged, or was not written by this labworks.", file=path)) from None
        if store.assignment != assignment_id:
            message = _(
                "{file} holds the marks of another assignment, “{id}”. Give each assignment its own --out.",
                file=directory,
                id=store.assignment,
            )
            raise InputError(message)
        return store

    def save_to(self, directory: Path) -> None:
        write_atomically(directory / FILE_NAME, self.model_dump_json())

    def add_files(self, files: Sequence[SubmissionFile]) -> None:
        """Add a batch. A file that is already stored keeps the instructor's decisions, even under a new name.

        A stored file is dropped only when a new version of it arrives: the same name, with the same id or answers.
        """
        by_content = {(file.uploader, file.submission.model_dump_json()): file for file in self.files}
        batch = []
        for file in files:
            known = by_content.pop((file.uploader, file.submission.model_dump_json()), None)
            batch.append(known.model_copy(update={"name": file.name}) if known else file)
        by_name = {file.name: file for file in batch}
        absent = [file for file in by_content.values() if not _is_new_version(by_name.get(file.name), file)]
        self.files = [*absent, *batch]


def _is_new_version(new: SubmissionFile | None, old: SubmissionFile) -> bool:
    if new is None:
        return False
    is_same_student = student_key(new.submission.student) == student_key(old.submission.student)
    return is_same_student or new.submission.answers == old.submission.answers
