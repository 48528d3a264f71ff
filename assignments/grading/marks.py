"""The instructor's own marks. They live in the output folder's marks.csv, and outlast any regrading."""

import csv
import io
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from labworks.assignments.grading.records import Record, field_of, read_records
from labworks.assignments.handed_in import text_of
from labworks.assignments.schema import Assignment
from labworks.engine.errors import InputError, InputErrors
from labworks.engine.files import write_table
from labworks.engine.tables.export import as_text
from labworks.engine.text import Words, language, printable, translator
from labworks.engine.typed import read_number

_ = translator(__name__)

PENDING = "pending"

_LONGEST_QUOTATION = 2000
_TYPED_COLUMNS = {
    "student": ("student", "студент"),
    "task": ("task", "задание", "задача"),
    "points": ("points", "mark", "score", "grade", "баллы", "балл", "оценка"),
    "comment": ("comment", "комментарий"),
}
_COLUMNS = {**_TYPED_COLUMNS, "answer": ("answer",), "out of": ("out of",), "assignment": ("assignment",)}

RESERVED_IDS = frozenset({"total", "status"}).union(*_TYPED_COLUMNS.values())
"""A task's column under such a heading would be taken for another, in grades.csv or when that is read as marks."""


class Mark(NamedTuple):
    student: str
    task: str
    points: float | None = None
    comment: str = ""
    answer: str = ""
    """The `quotation` of the answer that was marked."""
    out_of: float | None = None
    """What the task was worth when it was marked."""

    def is_rescaled(self, most: float) -> bool:
        """Whether it was given under another maximum. The file keeps six digits."""
        return self.points is not None and self.out_of is not None and not math.isclose(self.out_of, most, rel_tol=1e-5)

    def worth(self, most: float) -> float | None:
        """The same share of the present maximum."""
        return (
            round(self.points / self.out_of * most, 2)
            if self.points and self.out_of and self.is_rescaled(most)
            else self.points
        )

    def is_for_another(self, answer: Any) -> bool:
        """Only the digest is compared, since a spreadsheet may spoil the words before it."""
        _words, sign, digest = self.answer.rpartition("#")
        return self.points is not None and bool(sign) and digest != _digest(answer)


Marks = dict[tuple[str, str], Mark]
"""By the student's key, and the task's id."""


def quotation(answer: Any) -> str:
    """An answer's start on one line, and a digest of the whole."""
    return " ".join([*printable(text_of(answer)[:_LONGEST_QUOTATION]).split(), f"#{_digest(answer)}"])


def _digest(answer: Any) -> str:
    return sha256(ascii(answer).encode()).hexdigest()[:6]


def read_points(text: str, most: float | None) -> float | None:
    """None for a mark that has not been given. Out of 4 points, `2`, `50%` and `2/4` are the same."""
    text = text.strip()
    if text.casefold() in ("", PENDING):
        return None
    given, slash, out_of = text.partition("/")
    points = read_number(given) if not slash or most in (None, read_number(out_of)) else None
    if points is not None and most is not None and text.endswith("%"):
        points = round(points * most, 2)
    if points is None or points < 0 or (most is not None and points > most):
        raise InputError(
            _("“{text}” is not a mark from 0 to {most}.", text=text[:20], most="…" if most is None else most)
        )
    return points


def _read_mark(text: str, stated: float | None, most: float | None) -> tuple[float | None, float | None]:
    """The points and their maximum. A mark that does not fit its row's `stated` one was typed for the present one."""
    if stated is not None and most is not None:
        with suppress(InputError):
            return read_points(text, stated), stated
    return read_points(text, most), stated if most is None else most


@dataclass(frozen=True)
class MarksFile:
    """Either a row for each mark, with `student`, `task` and `points`; or a column for each task, as in grades.csv."""

    path: Path
    assignment: Assignment
    key_of: Callable[[str], str]
    encoding: str | None = None

    def read(self, to_rewrite: bool = False) -> Marks:
        """A file that is `to_rewrite` may hold nothing but marks, since all else would be lost."""
        marks: Marks = {}
        problems: list[Words] = []
        for line, record in read_records(self.path, _COLUMNS, ["student"], self.encoding):
            cells = self._cells(record)
            if to_rewrite and (extra := [name for name, text in record.items() if text and name not in _COLUMNS]):
                problem = _(
                    "Grading rewrites {file}, so its column “{name}” would be lost. Move that to another file.",
                    file=self.path,
                    name=extra[0],
                )
                raise InputError(problem)
            for task, text in cells:
                try:
                    self._add(marks, record, task, text)
                except InputError as error:
                    problems.append(
                        _("{file}, line {line}: {problem}", file=self.path, line=line, problem=error.message)
                    )
        if problems:
            raise InputErrors(problems)
        return marks

    def write(self, marks: Iterable[Mark]) -> None:
        """Russian Excel splits only at semicolons, and would take 2.5 for a date."""
        separator, point = ";," if language() == "ru" else ",."
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerow(_COLUMNS)
        for student, task, points, comment, answer, out_of in marks:
            given, most = ("" if number is None else f"{number:g}".replace(".", point) for number in (points, out_of))
            writer.writerow(map(as_text, (student, task, given, comment, answer, most, self.assignment.id)))
        write_table(self.path, text.getvalue())

    def _cells(self, record: Record) -> list[tuple[str, str]]:
        """The tasks that a row marks, each with its points as they are written."""
        if "task" in record and "points" in record:
            if record.get("assignment", "") not in ("", self.assignment.id) and record["points"]:
                problem = _(
                    "{file} holds the marks of another assignment, “{id}”. Give each assignment its own --out.",
                    file=self.path,
                    id=record["assignment"],
                )
                raise InputError(problem)
            return [(record["task"], record["points"])]
        fields = {task.id: field_of(task.id, _COLUMNS) for _part, task in self.assignment.tasks()}
        if cells := [(task, record[field]) for task, field in fields.items() if field in record]:
            return cells
        raise InputError(
            _("{file} needs the column student, and then task and points, or a column for each task.", file=self.path)
        )

    def _add(self, marks: Marks, record: Record, name: str, text: str) -> None:
        task = next((task for _part, task in self.assignment.tasks() if task.id.casefold() == name.casefold()), None)
        most = task.points if task else None
        points, out_of = _read_mark(text, read_points(record.get("out of", ""), None), most)
        mark = Mark(
            record["student"],
            task.id if task else name,
            points,
            record.get("comment", ""),
            record.get("answer", ""),
            out_of,
        )
        key = self.key_of(mark.student), mark.task
        earlier = marks[key].points if key in marks else None
        if earlier is None and (points is not None or mark.comment):
            marks[key] = mark
        elif points not in (None, earlier):
            raise InputError(_("{student} has another mark for {task} above.", student=mark.student, task=mark.task))
