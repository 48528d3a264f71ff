"""Tasks, the drill, the Program tab and marking, on screen."""

import json
import signal
import sys

import numpy as np
import pytest

import labworks
from labworks.assignments.answer_sheet import AnswerSheet, ConflictError
from labworks.assignments.authoring.loading import load
from labworks.assignments.grading.class_grades import grade
from labworks.assignments.variant import Variant
from labworks.engine.catalogue import ENTRIES
from labworks.engine.files import state_folder, work_folder
from labworks.tui.bench.programming import ProgramFile

from example import ASSIGNMENT, SOLUTION, key_of, submission
from student import sitting


@pytest.fixture
def file(table):
    return table(ASSIGNMENT, "task.yaml")


def doing(path, student="anna", **options):
    return sitting(opening=lambda app: app.open_assignment(load(path), student), **options)


def typed(numbers):
    return " ".join(f"{number:.4g}".replace(".", ",") for number in np.ravel(numbers))


def stored():
    return json.loads(next((state_folder() / "answers").glob("*.json")).read_text("utf-8"))["answers"]


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
async def test_a_whole_assignment_by_keys(size, file, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    key = key_of(file, "anna")
    async with sitting(size=size) as student:
        await student.press("ctrl+o", "enter")
        assert "Who are you?" in student.text
        await student.say("anna")
        assert "How many corrections?" in student.text
        await student.say(str(key["count"]))
        assert "Saved." in student.text
        await student.press("tab")
        await student.say("1 2")
        assert "Numbers needed: 3" in student.text
        await student.press("ctrl+u", *typed(key["by-hand"]), "tab", "down", "enter", "tab")
        await student.press("escape", ":")
        await student.say("repeats 3", "experiment gap", "tasks", "")
        await student.press("j", *"It grows.", "tab", *"Concave.", "tab", "tab")
        assert student.run.recipe.lab == "4.1"
        await student.press("escape", "p", "enter", "up", "enter", "escape", "j", "enter")
        assert "Right." in student.text
        await student.press("tab")
        assert "not this task's" in student.text
        await student.press("ctrl+r", *typed(key["centres"][::-1]), "ctrl+s")
        assert student.run.params["classes"] == 2
        assert "Still unanswered: 6." in student.text
    assert stored()["curve"]["experiment"]["name"] == "gap"
    cli("grade", file, work_folder(), "--out", tmp_path / "out")
    assert (tmp_path / "out" / "grades.csv").read_text().splitlines()[1] == "anna,2,2,1,pending,pending,0,2,1,8,pending"


async def test_every_key_is_saved_at_once_and_comes_back(file):
    async with doing(file) as student:
        await student.press("4", "2")
        assert stored() == {"count": "42"}
    async with sitting() as student:
        assert "Continue the assignment: task" in student.text
    async with doing(file) as student:
        assert "Task 2/8" in student.text
        await student.press("shift+tab")
        assert "42" in student.text


async def test_an_answer_that_the_disk_refuses_is_reported_and_saved_on_leaving(file):
    state_folder().mkdir(parents=True)
    async with doing(file, size=(100, 24)) as student:
        (obstacle := state_folder() / "answers").touch()
        await student.press("4")
        assert "Your answers could not be saved" in student.text
        obstacle.unlink()
    assert stored() == {"count": "4"}


async def test_a_stray_key_does_not_replace_an_answer(file):
    async with doing(file, size=(140, 42)) as student:
        await student.press("4", "2", "escape", "j", "space")
        assert stored() == {"count": "42 "}


async def test_submitting_names_the_answers_that_would_lose_points(file):
    async with doing(file, size=(200, 42)) as student:
        await student.press(*"many", "escape", "b")
        (path := student.lab.program.path).write_text(SOLUTION)
        await student.until(lambda: "agrees with the reference" in student.text)
        await student.press("j", "ctrl+s")
        assert "Task 1. This cannot be read" in student.text
        assert "Task 6." not in student.text
    path.write_text(SOLUTION + "# improved while the workbench was closed")
    async with doing(file, size=(100, 42)) as student:
        await student.press("ctrl+s")
        assert "Task 6." in student.text
        await student.press("escape", "ctrl+s")
        assert "This is the run, not your answers." in student.text


async def test_the_student_is_told_when_the_last_event_stands_in(table):
    file = table(ASSIGNMENT.replace("step: 1", "event: 500"), "task.yaml")
    async with doing(file, size=(100, 42)) as student:
        await student.press("tab")
        assert f"its last one, number {key_of(file, 'anna')['count']:g}." in student.text


async def test_locks_are_shown_and_kept(file):
    async with doing(file) as student:
        issued = student.run.recipe
        await student.press("escape", "p")
        assert "100 (locked)" in student.text
        await student.press("escape", ":")
        for line in ("n 50", "seed 3", "preset narrow", "add 1 1", "clear", "draw 1", "model"):
            await student.say(line)
            assert "The assignment" in student.text.splitlines()[-2] + student.text.splitlines()[-3]
        assert student.run.recipe is issued
        await student.say("beta 0.1")
        assert student.run.params["beta"] == 0.1


async def test_practice_gives_feedback_and_hints_at_once(table):
    async with doing(table(ASSIGNMENT + "practice: true", "task.yaml")) as student:
        await student.press("tab", "tab", "enter")
        assert "Wrong." in student.text
        assert "a secret hint" in student.text
        await student.press("down", "enter")
        assert "Right." in student.text


async def test_an_exam_gives_none(file):
    async with doing(file) as student:
        await student.press("tab", "tab", "enter")
        assert not any(word in student.text for word in ("Wrong", "secret"))


async def test_the_drill():
    first = labworks.start("3.2").step()
    async with sitting("3.2") as student:
        await student.press("z")
        assert "Predict step 1." in student.text
        assert student.run.steps == 0
        await student.say(typed([*first.model["u"], first.model["gamma"]]))
        assert "1 of 1" in student.text
        assert first.explain().splitlines()[1] in student.text
        await student.say("", "0 0 0")
        assert "The answer is u =" in student.text
        assert "1 of 2" in student.text


async def test_the_program_tab_reloads_on_save_and_drives_the_plot():
    path = work_folder() / "lab-3.2.py"
    async with sitting("3.2", size=(140, 42)) as student:
        await student.press("b")
        assert "not written yet" in student.text
        assert student.run.recipe.driver is None
        path.write_text(
            SOLUTION.replace("1 / kappa", "3 / kappa").replace("    phi = ", "    print('hello')\n    phi = ")
        )
        await student.until(lambda: "It drives the plot" in student.text)
        await student.press("right", "right", "left")
        assert abs(student.run.model["gamma"]) == 3
        assert all(part in student.text for part in ("hello", "reference", "differs"))
        path.write_text("def update(*arguments):\n    exit()")
        await student.until(lambda: "it calls exit()" in student.text)
        assert abs(student.run.model["gamma"]) == 1
        path.write_text(SOLUTION)
        await student.until(lambda: "agrees with the reference" in student.text)
        await student.press("end")
        assert student.run.status == "converged"
        child = student.lab.program.checked.student._channel._child
    assert child.poll() is not None


async def test_a_saved_program_becomes_the_answer(file):
    async with doing(file) as student:
        await student.press("escape", "b")
        assert not (state_folder() / "answers").exists(), "the blank starter is no answer"
        student.lab.program.path.write_text(SOLUTION)
        await student.until(lambda: "agrees with the reference" in student.text)
        assert stored() == {"program": SOLUTION}


async def test_a_program_belongs_to_one_student_and_one_assignment(file, table):
    other = table(ASSIGNMENT.replace("separable-classes", "week2"), "other.yaml")
    async with doing(file, "007") as student:
        await student.press("escape", "b")
        (work_folder() / "separable-classes_007_3.2.py").write_text(SOLUTION)
        await student.until(lambda: "agrees with the reference" in student.text)
    for path, name in ((file, "7"), (other, "007")):
        async with doing(path, name) as student:
            await student.press("escape", "b")
            await student.until(lambda: "not written yet" in student.text)
            assert student.lab.coursework.sheet.answers == {}


async def test_a_missing_program_is_restored_from_the_answer(file):
    async with doing(file) as student:
        await student.press("escape", "b")
        (path := student.lab.program.path).write_text(SOLUTION)
        await student.until(lambda: "agrees with the reference" in student.text)
        path.unlink()
        await student.press("escape", "b")
        assert path.read_text() == SOLUTION
    path.unlink()
    async with doing(file) as student:
        await student.press("escape", "b")
        assert path.read_text() == SOLUTION


def test_the_editor_is_the_users_own(monkeypatch):
    monkeypatch.setenv("VISUAL", f"\"{sys.executable}\" -c \"import sys; open(sys.argv[1], 'w').write('edited')\"")
    file = ProgramFile(ENTRIES["3.2"])
    assert file.edit() is None
    assert file.path.read_text() == "edited"
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert "does not start" in str(file.edit())


def test_ctrl_c_while_editing_is_left_to_the_editor(monkeypatch):
    interrupting = "import os, signal; os.kill(os.getppid(), signal.SIGINT)"
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" -c "{interrupting}"')
    before = signal.getsignal(signal.SIGINT)
    assert ProgramFile(ENTRIES["3.2"]).edit() is None
    assert signal.getsignal(signal.SIGINT) is before


async def test_marking_goes_task_by_task_with_the_rubric_and_the_plot(file, table, tmp_path):
    experiment = {"name": "beta", "x": "beta", "metric": "corrections", "values": [], "repeats": 3, "set": {}}
    table(
        submission("anna", {"curve": {"conclusion": "[red]Flat.[/]", "experiment": experiment}, "proof": "Mine."}),
        "a.json",
    )
    table(submission("boris", {"curve": "No plot.", "proof": "\x1b[2JHis."}), "b.json")
    grades = grade(load(file), [tmp_path / "a.json", tmp_path / "b.json"], tmp_path / "out")
    async with sitting(opening=lambda app: app.open_marking(grades), size=(120, 30)) as student:
        assert all(part in student.text for part in ("curve · anna", "[red]Flat.[/]", "step β"))
        await student.say("9")
        assert "not a mark from 0 to 3" in student.text
        await student.press("backspace", *"2,5", "tab", *"Good.", "enter")
        assert "curve · boris" in student.text
        assert "anna,curve,2.5,Good." in (tmp_path / "out" / "marks.csv").read_text()
        await student.say("0")
        assert all(part in student.text for part in ("proof · anna", "a secret rubric", "marked 2 of 4"))


async def test_a_second_window_shows_the_first_one_s_answer_and_does_not_replace_it(file):
    async with doing(file) as student:
        await student.press(*["tab"] * 4)
        other_window = AnswerSheet(student.lab.coursework.variant)
        other_window.put(student.lab.coursework.task, "The whole proof.")
        await student.until(lambda: "The whole proof." in student.text)
        await student.press("x")
    assert json.loads(other_window.submit().read_bytes())["answers"] == {"proof": "The whole proof.x"}


def test_an_edit_of_an_outdated_answer_is_refused(file):
    variant = Variant(load(file), "anna")
    proof = variant.assignment.labs[0].tasks[4]
    first, second = AnswerSheet(variant), AnswerSheet(variant)
    first.put(proof, "The whole proof.")
    with pytest.raises(ConflictError, match="Another window"):
        second.put(proof, "x")
    assert second.answers == json.loads(first.submit().read_bytes())["answers"] == {"proof": "The whole proof."}


async def test_a_stale_submission_is_reported_until_it_is_written_again(file, tmp_path):
    async with doing(file) as student:
        await student.press("4", "escape", ":")
        await student.say(f"submit {tmp_path}", "")
        await student.press("j")
        assert "lacks your latest" not in student.text
        await student.press("2")
        assert "lacks your latest changes" in student.text
        await student.press("ctrl+q", settle=False)
    assert f"Submit again: {tmp_path}" in student.app.last_words[0]
    async with doing(file) as student:
        assert "lacks your latest changes" in student.text
        await student.press("ctrl+s")
        assert "lacks your latest" not in student.text
