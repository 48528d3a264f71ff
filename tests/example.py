"""An assignment with every kind of task, and students who answer it."""

import csv
import io
import json
import re
from pathlib import Path

from labworks.assignments.authoring.loading import load
from labworks.assignments.judging import right_answer
from labworks.assignments.variant import Variant

ASSIGNMENT = (Path(__file__).parent / "released" / "0.1.0" / "every-kind.yaml").read_text("utf-8")
SOLUTION = (Path(__file__).parent / "solutions" / "finite_convergence.py").read_text("utf-8").partition("\n\n#")[0]


def key_of(path, student):
    variant = Variant(load(path), student)
    answers = {task.id: right_answer(variant, task) for _part, task in variant.assignment.tasks()}
    return {task: answer for task, answer in answers.items() if answer is not None}


def submission(student, answers, **more):
    return json.dumps({"format": 1, "assignment": "separable-classes", "student": student, "answers": answers, **more})


class Course:
    def __init__(self, folder, cli):
        self.folder, self.cli = folder, cli
        self.file, self.inbox, self.out = folder / "task.yaml", folder / "inbox", folder / "out"
        self.file.write_text(ASSIGNMENT, "utf-8")
        self.inbox.mkdir()

    def hand_in(self, name, student, answers=(), **more):
        (self.inbox / name).write_text(submission(student, key_of(self.file, student) | dict(answers), **more))

    def set_points(self, task, points):
        self.file.write_text(re.sub(rf"(id: {task},.*points: )\d+", rf"\g<1>{points}", ASSIGNMENT), "utf-8")

    def grade(self, *options):
        result = self.cli("grade", self.file, self.inbox, "--out", self.out, *options)
        assert result.code == 0, result.err
        return result

    def rows(self, name="grades.csv"):
        return list(csv.reader(io.StringIO((self.out / name).read_text("utf-8-sig"))))

    @property
    def grades(self):
        header, *rows = self.rows()
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}
