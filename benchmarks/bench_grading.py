"""Checking a program, and grading whole classes, from the command line."""

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from labworks.assignments.bundled import bundled

from timing import best_time, command_line

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
ASSIGNMENT = "lab-3.2"
ANSWERS = {
    "count": 9,
    "by-hand": "0.5 0.1 -1.6",
    "mirror": "changes its sign",
    "curve": "Words. " * 100,
    "proof": "Words. " * 100,
    "cure": {"positive": 2, "passes": 300},
}
"""Everyone's. A wrong number takes as long to grade as a right one, since each variant is computed either way."""


def seconds_to_grade(labworks, count, with_programs):
    source = (SOLUTIONS / "finite_convergence.py").read_text("utf-8")
    with TemporaryDirectory() as inbox, TemporaryDirectory() as out:
        for number in range(count):
            answers = ANSWERS | {"program": f"{source}\n# {number}" if with_programs else None}
            document = {"format": 1, "assignment": ASSIGNMENT, "student": f"student-{number}", "answers": answers}
            Path(inbox, f"{number}.json").write_text(json.dumps(document))
        start = perf_counter()
        labworks("grade", ASSIGNMENT, inbox, "--out", out)
        took = perf_counter() - start
        rows = csv.DictReader(Path(out, "grades.csv").read_text().splitlines())
        assert [(row["mirror"], row["program"]) for row in rows] == [("1", "4" if with_programs else "0")] * count
    return took


def measure():
    with command_line() as labworks:
        checks = {
            entry.id: best_time(lambda entry=entry: labworks("check", entry.id, SOLUTIONS / f"{entry.module}.py"))
            for entry in bundled().values()
            if entry.has_program
        }
        least, slowest = min(checks.values()), max(checks, key=checks.get)
        yield f"`check` takes {least:.2f}–{checks[slowest]:.2f} s in {len(checks)} labs, most in {slowest}"
        for count, with_programs in ((300, True), (3000, False)):
            took = seconds_to_grade(labworks, count, with_programs)
            what = "each with a sandboxed program" if with_programs else "without programs"
            yield f"`grade` takes {took:.0f} s for {count} submissions of `{ASSIGNMENT}`, {what}"
