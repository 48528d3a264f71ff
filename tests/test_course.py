"""The bundled assignments, solved as students would solve them."""

import json
from pathlib import Path

import numpy as np
import pytest

from labworks.assignments import goals
from labworks.assignments.authoring.loading import load
from labworks.assignments.authoring.rehearsal import VARIANTS
from labworks.assignments.bundled import bundled
from labworks.assignments.judging import judge, right_answer
from labworks.assignments.questions import exercises_up_to
from labworks.assignments.schema import Choice, Code, Goal, Measure, NextStep, Translations, Written
from labworks.assignments.variant import Variant
from labworks.engine.catalogue import ENTRIES

STUDENTS = ["anna@example.org", "Борис", "007"]
every_assignment = pytest.mark.parametrize("name", bundled())


def rounded(answer):
    """As read off the screen, or worked by hand."""
    return " ".join(f"{number:.4g}" for number in np.ravel(answer))


def texts(value):
    if isinstance(value, Translations):
        yield value
    elif isinstance(value, list) or hasattr(value, "model_dump"):
        for part in value if isinstance(value, list) else (part for key, part in value if key != "answer"):
            yield from texts(part)


def test_every_lab_has_an_assignment():
    assert [entry.id for entry in bundled().values()] == list(ENTRIES)


@every_assignment
def test_is_whole_and_in_both_languages(name):
    assignment, entry = load(name).assignment, bundled()[name]
    tasks = [task for _part, task in assignment.tasks()]
    assert (assignment.id, assignment.labs[0].lab) == (name, entry.id)
    assert all(text.en and text.ru for text in texts(assignment))
    assert all(task.rubric for task in tasks if isinstance(task, Written))
    assert {"measure", "choice", "experiment", "text"} <= {task.kind for task in tasks}
    assert sum(isinstance(task, Code) for task in tasks) == entry.has_program


@every_assignment
def test_the_variants_that_check_tries_reach_every_event(name):
    paper = load(name)
    for _part, task in paper.assignment.tasks():
        if isinstance(task, NextStep) and task.event:
            variants = (Variant(paper, f"trial-{number + 1}") for number in range(VARIANTS))
            assert {len(exercises_up_to(variant, task)) for variant in variants} == {task.event}


@every_assignment
def test_right_answers_get_full_marks_and_wrong_ones_none(name):
    paper = load(name)
    for variant in (Variant(paper, student) for student in STUDENTS):
        for _part, task in paper.assignment.tasks():
            right = json.loads(json.dumps(right_answer(variant, task)))
            if isinstance(task, Measure | NextStep):
                right, wrong = rounded(right), rounded(np.array(right) * 1.1 + 0.6)
            elif isinstance(task, Goal):
                assert right, f"{task.id}: a goal must be reachable, and not be met at the start"
                assert set(right) <= set(goals.tunable(variant, task))
                wrong = {}
            elif isinstance(task, Choice):
                wrong = task.options[task.right - 1].ru
            else:
                continue
            assert (task.id, judge(variant, task, right).share, judge(variant, task, wrong).share) == (task.id, 1, 0)


@pytest.mark.parametrize("name", [name for name, entry in bundled().items() if entry.has_program])
@pytest.mark.usefixtures("sandbox")
def test_a_right_program_gets_full_marks_in_the_sandbox(name):
    paper = load(name)
    (task,) = (task for _part, task in paper.assignment.tasks() if isinstance(task, Code))
    source = (Path(__file__).parent / "solutions" / f"{bundled()[name].module}.py").read_text("utf-8")
    judgement = judge(Variant(paper, STUDENTS[0]), task, source)
    assert judgement.share == 1, str(judgement.remark)
