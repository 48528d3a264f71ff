"""What release 0.1.0 computed and stored. The files in `0.1.0/` were written by that release: never regenerate them.

`outputs.jsonl` omits the few values that depend on the BLAS, such as the step count of 6.2's `few-rows` preset.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest

import labworks

from pinned_output import find_differences, summarize_output

RELEASE_DIRECTORY = Path(__file__).parent / "0.1.0"
PINNED_OUTPUTS = {
    record["command"]: record["output"]
    for record in map(json.loads, (RELEASE_DIRECTORY / "outputs.jsonl").read_text("utf-8").splitlines())
}


@pytest.fixture
def release_copy(tmp_path, monkeypatch):
    directory = shutil.copytree(RELEASE_DIRECTORY, tmp_path / "release")
    monkeypatch.chdir(directory)
    return directory


def read_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("command", PINNED_OUTPUTS)
def test_command_gives_the_released_output(command, cli, monkeypatch):
    monkeypatch.chdir(RELEASE_DIRECTORY)
    output = summarize_output(cli(*command.split(), "--json").json)
    assert find_differences(output, PINNED_OUTPUTS[command]) == []


def test_a_changed_number_is_detected():
    assert find_differences({"a": [1.0, 2.00001], "new": 0}, {"a": [1.0, 2.0]}) == [
        "output.a[1]: 2.00001, expected 2.0"
    ]
    assert find_differences(summarize_output([0, 1] * 20), summarize_output([1, 0] * 20)) != []


@pytest.mark.usefixtures("release_copy")
def test_stored_submissions_and_marks_keep_their_grades(cli):
    expected = read_rows("results/grades.csv")
    assert cli("grade", "tables.yaml", "inbox", "--out", "results").code == 0
    assert find_differences(read_rows("results/grades.csv"), expected) == []
    assert "Good." in Path("results/feedback/anna.html").read_text("utf-8")


@pytest.mark.usefixtures("release_copy")
def test_a_submission_with_every_task_kind_keeps_its_grade(cli):
    assert cli("grade", "every-kind.yaml", "every-kind.submission.json", "--out", "new").code == 0
    expected = {"count": "2", "by-hand": "2", "why": "1", "tune": "2", "centres": "1", "total": "8", "status": "graded"}
    assert find_differences(read_rows("new/grades.csv")["anna"], expected) == []


@pytest.mark.parametrize("path", sorted(RELEASE_DIRECTORY.glob("runs/*.json")), ids=lambda path: path.name)
def test_a_saved_run_is_saved_again_without_loss(path, cli, tmp_path):
    assert cli("run", path, "--save", tmp_path / "again.json", "--report", tmp_path / "report.html").code == 0
    stored, again = (json.loads(file.read_bytes()) for file in (path, tmp_path / "again.json"))
    for recipe in (stored["recipe"], *(experiment["recipe"] for experiment in stored["experiments"])):
        del recipe["set_by_student"]  # a changed default is written out, and so joins this list
    assert find_differences(again, stored) == []
    assert labworks.load(path).steps == stored["step"]
