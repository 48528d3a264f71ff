"""No answer earns zero because of an edit after hand-out, of rounding, or of a misread tolerance."""

import csv
import json
from pathlib import Path

import pytest

from labworks.assignments.answer_sheet import AnswerSheet
from labworks.assignments.authoring.loading import load
from labworks.assignments.judging import judge, right_answer
from labworks.assignments.variant import Variant

from example import ASSIGNMENT

RELEASE_DIRECTORY = Path(__file__).parent / "released" / "0.1.0"
ON_A_TABLE = """format: 2
id: a
title: t
labs:
  - lab: 4.1
    data: table.csv
    set: {holdout: 0.3}
    tasks:
      - {id: means, kind: measure, metric: means, ask: x}
      - {id: form, kind: choice, options: [full, pooled], answer: pooled, ask: x}
"""


def build_assignment(lab, task):
    return f"format: 2\nid: a\ntitle: t\nlabs:\n  - {{{lab}, tasks: [{{id: q, ask: x, {task}}}]}}\n"


def submit_right_answers(path):
    sheet = AnswerSheet(Variant(load(path), "anna"))
    for _part, task in sheet.variant.assignment.tasks():
        sheet.put(task, right_answer(sheet.variant, task))
    return sheet.submit(path.parent / "inbox")


def grade_file(cli, path, submitted, *options):
    result = cli("grade", path, submitted, "--out", path.parent / "out", *options)
    assert result.code == 0, result.err
    with (path.parent / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        return next(csv.DictReader(file)), result.err


def test_deleting_a_row_after_hand_out_leaves_the_task_pending(cli, table):
    text = cli("sample", "4.1").out
    rows, path = table(text), table(ON_A_TABLE, "a.yaml")
    submitted = submit_right_answers(path)
    header, _deleted, *others = text.splitlines(keepends=True)
    table("".join([header, *others]))
    grades, notes = grade_file(cli, path, submitted)
    assert (grades["means"], grades["form"], grades["status"]) == ("pending", "1", "pending")
    assert "Task means has changed since the student's copy, in: data (200×2 #" in notes
    assert grade_file(cli, path, submitted, "--marks", table("student,means\nanna,50%\n", "m.csv"))[0]["total"] == "1.5"
    rows.write_text(text)
    assert grade_file(cli, path, submitted)[0]["total"] == "2"


@pytest.mark.parametrize(
    ("old", "new", "task", "expected_note"),
    [
        ("[0.2, 0.5]", "[2, 5]", "by-hand", "in: set.gap."),
        ("step: 1", "event: 2", "by-hand", "in: event."),
        ("reflects", "mirrors", "why", "in: options."),
        ("id: count", "id: number", "number", "was not in the student's copy"),
        ("preset: nested", "preset: nested\n    lock: [covariance]", "tune", "in: lock."),
    ],
)
def test_grading_names_what_was_edited(old, new, task, expected_note, cli, table):
    submitted = submit_right_answers(path := table(ASSIGNMENT, "a.yaml"))
    path.write_text(ASSIGNMENT.replace(old, new), "utf-8")
    grades, notes = grade_file(cli, path, submitted)
    assert grades[task] == "pending"
    assert expected_note in notes


def test_a_corrected_key_and_a_default_written_out_are_no_edit_of_the_variant(cli, table):
    submitted = submit_right_answers(path := table(ASSIGNMENT, "a.yaml"))
    document = json.loads(submitted.read_bytes())
    submitted.write_text(json.dumps(document | {"answers": document["answers"] | {"count": 0}}))
    path.write_text(
        ASSIGNMENT.replace("answer: reflects", "answer: projects").replace("n: 100", "form: affine"), "utf-8"
    )
    grades, _notes = grade_file(cli, path, submitted)
    assert (grades["count"], grades["why"], grades["status"]) == ("0", "0", "graded")


def test_an_answer_keeps_its_fingerprint_when_a_corrected_handout_is_opened(cli, table):
    submit_right_answers(path := table(ASSIGNMENT, "a.yaml"))
    path.write_text(ASSIGNMENT.replace("[0.2, 0.5]", "[2, 5]"), "utf-8")
    submitted = AnswerSheet(Variant(load(path), "anna")).submit()
    assert grade_file(cli, path, submitted)[0]["by-hand"] == "pending"


@pytest.mark.parametrize(
    ("lab", "task"),
    [
        ("lab: 6.4, preset: book", "kind: measure, metric: stress"),
        ("lab: S.2", "kind: measure, metric: neighbours_rmse, tolerance: 0.00001"),
    ],
)
def test_a_task_that_depends_on_rounding_is_refused_and_left_pending(lab, task, cli, table):
    path = table(build_assignment(lab, task), "a.yaml")
    result = cli("assignment", "check", path, "--variants", 6)
    assert result.code == 2
    assert "The answer to q depends on rounding" in result.err
    paper = load(path)
    question = paper.assignment.labs[0].tasks[0]
    assert any(judge(Variant(paper, f"trial-{number}"), question, "1").share is None for number in range(1, 7))


@pytest.mark.parametrize("separation", [200, 0.5])
@pytest.mark.parametrize("is_published", [False, True])
def test_a_tolerance_in_per_cent_is_relative(separation, is_published, cli, table):
    lab = f"lab: 5.4, set: {{separation: {separation}}}"
    path = table(build_assignment(lab, "kind: measure, metric: centers, tolerance: 1%"), "a.yaml")
    if is_published:
        cli("assignment", "publish", path, "-o", path.with_name("handout.yaml"))
        path = path.with_name("handout.yaml")
    variant = Variant(load(path), "anna")
    task = variant.assignment.labs[0].tasks[0]
    centres = [value for centre in right_answer(variant, task) for value in centre]
    assert [judge(variant, task, [value * factor for value in centres]).share for factor in (1.009, 1.011)] == [1, 0]


def test_the_key_of_a_handout_is_refused(cli):
    result = cli("assignment", "key", RELEASE_DIRECTORY / "tables-handout.yaml", "--student", "anna")
    assert (result.code, result.out) == (2, "")
    assert "is the students' copy" in result.err


def test_check_counts_the_points_that_the_product_gives_away(cli, table):
    result = cli("assignment", "check", table(ASSIGNMENT, "a.yaml"), "--variants", 1)
    assert "running labworks alone: 7 of 18 (count, by-hand, tune, centres)" in result.out


def test_format_1_keeps_its_table_reading_and_format_2_corrects_it(cli, table):
    table((RELEASE_DIRECTORY / "regions.csv").read_bytes())
    old, new = (table(ON_A_TABLE.replace("format: 2", f"format: {number}"), f"{number}.yaml") for number in (1, 2))
    assert [(data.features, data.classes) for data in (load(old).tables[0], load(new).tables[0])] == [
        (("sample_id", "length", "mass"), ("AS", "EU")),
        (("length", "mass"), ("AS", "EU", "NA")),
    ]
    written_out = cli("assignment", "check", old).err.partition("default: data: ")[2].partition(". If the")[0]
    migrated = table(ON_A_TABLE.replace("table.csv", written_out), "migrated.yaml")
    keys = [cli("assignment", "key", path, "--student", "anna", "--json").json for path in (old, migrated)]
    assert keys[0] == keys[1]
