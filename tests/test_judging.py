import json

import numpy as np
import pytest

import labworks
from labworks.assignments.answer_sheet import AnswerSheet
from labworks.assignments.authoring.loading import load
from labworks.assignments.judging import judge, right_answer
from labworks.assignments.numeric import Question, Wanted, compute_tolerance
from labworks.assignments.schema import Choice
from labworks.assignments.variant import Variant
from labworks.engine.equivalence import Freedom

from example import ASSIGNMENT


@pytest.fixture
def variant(table):
    return Variant(load(table(ASSIGNMENT, "task.yaml")), "anna")


def task_of(variant, name):
    return next(task for _part, task in variant.assignment.tasks() if task.id == name)


def asking(value, freedom=Freedom.NONE):
    return Question([Wanted("x", np.array(value), compute_tolerance(np.array(value), None), freedom)])


@pytest.mark.parametrize(
    "answer",
    [
        0.25,
        [0.25],
        "0.25",
        "0,25",
        " 1/4 ",
        "1 / 4",
        "25%",
        "25 %",
        ".25",
        "2.5e-1",
        0.2504,
        "≈ 0.25",
        "x = 0,25.",
        "2,5·10^-1",
        "2.5 * 10**(−1)",
    ],
)
def test_a_number_in_any_spelling(answer):
    assert asking(0.25).is_answered_by(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "1.5 -2",
        "1,5; −2",
        "(1.5, -2)",
        "1.5,-2",
        "1,5, -2",
        "u = 1.5, γ = –2",
        "u₁=1,5;u₂=-2",
        "1.5\n-2",
        [1.5, -2],
        ["3/2", "-2"],
        [[1.5], [-2]],
    ],
)
def test_numbers_in_any_spelling(answer):
    assert asking([1.5, -2]).is_answered_by(answer)


def test_a_comma_is_read_by_the_count_that_is_wanted():
    assert asking([1.0, 5]).is_answered_by("1,5")
    assert asking(1.5).is_answered_by("1,5")


@pytest.mark.parametrize(
    ("truth", "right", "wrong"), [(0.01234, 0.0123, 0.0124), (17.0, 17, 17.1), (0.0, 0, 1e-6), (1.2349, 1.24, 1.25)]
)
def test_three_significant_digits_are_enough(truth, right, wrong):
    assert asking(truth).is_answered_by(right)
    assert not asking(truth).is_answered_by(wrong)


def test_equivalent_answers():
    axes = [[0.6, 0.8], [-0.8, 0.6]]
    assert asking(axes, Freedom.SIGN).is_answered_by("-0.6 -0.8 -0.8 0.6")
    assert not asking(axes, Freedom.SIGN).is_answered_by("-0.6 0.8 -0.8 0.6")
    assert not asking(axes, Freedom.SIGN).is_answered_by(axes[::-1])
    assert asking(axes, Freedom.ORDER).is_answered_by(axes[::-1])
    assert not asking(axes, Freedom.ORDER).is_answered_by([axes[0], axes[0]])


def test_the_key_is_what_the_variant_gives(variant):
    recipe = variant.recipe(0)
    run = labworks.run("3.2", seed=recipe.seed, **recipe.settings)
    assert right_answer(variant, task_of(variant, "count")) == run.metrics["corrections"]
    sign = 1 if run.sample.y[0] == 0 else -1
    assert right_answer(variant, task_of(variant, "by-hand")) == [*(sign * run.sample.x[0]), sign]
    centres = task_of(variant, "centres")
    assert judge(variant, centres, right_answer(variant, centres)[::-1]).share == 1


@pytest.mark.parametrize(
    ("answer", "share"), [("reflects", 1), (" ОТРАЖАЕТ ", 1), ("projects", 0), ("both", 0), (1, 0)]
)
def test_a_choice_in_either_language(answer, share, variant):
    assert judge(variant, task_of(variant, "why"), answer).share == share


def test_letter_case_counts_where_it_tells_options_apart():
    task = Choice(id="a", kind="choice", ask="?", options=["n", "N", "Neither"], answer="N")
    assert (task.right, [task.index_of(text) for text in ("n", "N", "neither")]) == (1, [0, 1, 2])


def test_a_long_right_answer_is_written_in_full():
    assert asking(np.arange(8.0).reshape(1, 8)).solution() == "x = ((0, 1, 2, 3, 4, 5, 6, 7))"


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ({"covariance": "full"}, 1),
        ({"covariance": "full", "n": 200}, 1),
        ({}, 0),
        ({"covariance": "full", "n": 5000}, 0),
        ({"covariance": "full", "draw": 1}, 0),
        ({"covariance": "full", "seed": 1}, 0),
        ({"means": [[-50, 0], [50, 0]]}, 0),
        ({"true_error": 0}, 0),
    ],
)
def test_a_goal_may_change_only_the_method(answer, share, variant):
    assert judge(variant, task_of(variant, "tune"), answer).share == share


@pytest.mark.parametrize(
    ("setting", "answer", "cause"), [("lock: [init]", {"init": "first"}, "init"), ("", {"classes": 9}, "the sample")]
)
def test_a_goal_respects_locks_and_the_sample(setting, answer, cause, table):
    tasks = "[{id: g, kind: goal, metric: risk, at_most: 99, ask: x}]"
    text = f"format: 1\nid: a\ntitle: t\nlabs:\n- lab: 5.6\n  {setting}\n  tasks: {tasks}"
    variant = Variant(load(table(text, "task.yaml")), "anna")
    share, remark = judge(variant, task_of(variant, "g"), answer)
    assert share == 0
    assert cause in str(remark)


@pytest.mark.parametrize(
    "answer", [True, "nan", 1e999, [[]], {"a": {"b": 1}}, "9" * 5000, [1] * 5000, "1/0", {"covariance": {}}]
)
def test_no_nonsense_earns_anything(answer, variant):
    assert {
        judge(variant, task_of(variant, name), answer).share for name in ("count", "by-hand", "why", "tune", "centres")
    } == {0}


def test_two_copies_open_at_once_keep_each_others_answers(variant, tmp_path):
    first, second = AnswerSheet(variant), AnswerSheet(variant)
    first.put(task_of(variant, "count"), "7")
    second.put(task_of(variant, "by-hand"), "1 2 3")
    assert json.loads(first.submit(tmp_path).read_text("utf-8"))["answers"] == {"count": "7", "by-hand": "1 2 3"}
