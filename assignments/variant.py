"""One student's variant of an assignment. It depends on the two ids alone, so grading needs no stored state."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from time import perf_counter
from typing import Any

from labworks.assignments.schema import Assignment, Measure, Task
from labworks.assignments.settings import drawn
from labworks.engine import catalogue
from labworks.engine.errors import InputError
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import translator

_ = translator(__name__)

MAX_ID_LENGTH = 200
SECONDS_FOR_A_RUN = 20
_SEEDS = 10**9


def student_key(student: str) -> str:
    """What tells one student from another."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", student).strip().casefold())


def checked_id(student: str) -> str:
    student = unicodedata.normalize("NFC", student).strip()
    if not 0 < len(student) <= MAX_ID_LENGTH or not student.isprintable():
        raise InputError(_("A student's id must be from 1 to {most} printable characters.", most=MAX_ID_LENGTH))
    return student


def stable_share(*words: object) -> float:
    """A number in [0, 1) that is decided by the words, the same on every machine and in every release."""
    return int.from_bytes(sha256(json.dumps(words).encode()).digest()[:6]) / 2**48


def advanced(run: Run, step: float = float("inf")) -> Run:
    """The run at a step, or at its end; refused if that takes too long."""
    if run.seek(step, perf_counter() + SECONDS_FOR_A_RUN).steps < step and not run.frame.status:
        raise InputError(_("The run does not end within {seconds} seconds.", seconds=SECONDS_FOR_A_RUN))
    return run


@dataclass(frozen=True, eq=False)
class Paper:
    """An assignment that has been read and checked, with each part's table."""

    assignment: Assignment
    tables: Sequence[Dataset | None]
    path: Path

    def require_answers(self) -> None:
        if self.assignment.published:
            raise InputError(
                _("{file} is the students' copy, which has no answers. Give your own file.", file=self.path)
            )


@dataclass(frozen=True, eq=False)
class Variant:
    paper: Paper
    student: str
    perturbation: int = 0
    """As in `Recipe`."""

    @property
    def assignment(self) -> Assignment:
        return self.paper.assignment

    def part_of(self, task: Task) -> int:
        return next(part for part, other in self.assignment.tasks() if other is task)

    def recipe(self, part: int) -> Recipe:
        """The run that a part opens with."""
        declared, seed = self.assignment.labs[part], int(self._share(part, "seed") * _SEEDS)
        recipe = Recipe(
            self._labs[part], declared.preset, seed, data=self.paper.tables[part], perturbation=self.perturbation
        )
        return recipe.with_settings(self._drawn(part, declared.set))

    def recipe_of(self, task: Task) -> Recipe:
        """The run that a task is about."""
        part = self.part_of(task)
        return self.recipe(part).with_settings(
            self._drawn(part, task.set, task.id) if isinstance(task, Measure) else {}
        )

    def _drawn(self, part: int, settings: Mapping[str, Any], task: str = "") -> dict[str, Any]:
        spec = catalogue.find(self._labs[part]).load().Params.spec
        return {
            name: drawn(spec(name), value, self._share(part, "set", task, name)) for name, value in settings.items()
        }

    @cached_property
    def _labs(self) -> list[str]:
        return [catalogue.find(part.lab).id for part in self.assignment.labs]

    def _share(self, part: int, *purpose: str) -> float:
        """Each number is drawn by its own name, so adding a lab, a task or a setting changes no other."""
        lab = self._labs[part]
        return stable_share(self.assignment.id, student_key(self.student), lab, self._labs[:part].count(lab), *purpose)
