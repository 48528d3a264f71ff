"""What chapter VI's labs share. Each exercise is solved from nothing but the lines that the student is given."""

import re

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import labworks
from labworks.assignments.numeric import Question

NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?"


def principal_component(text, numbers, step):
    values, vectors = np.linalg.eigh(numbers[:4].reshape(2, 2))
    return [values[-step], *-vectors[:, -step]]


def bhattacharyya(text, numbers, step):
    size = 1 if len(numbers) == 5 else 2
    delta, covariances = numbers[2 : 2 + size], numbers[2 + size :].reshape(2, size, size)
    mean, det = covariances.mean(axis=0), np.linalg.det
    b = delta @ np.linalg.solve(mean, delta) / 8 + np.log(det(mean) / np.sqrt(det(covariances).prod())) / 2
    return [b, np.sqrt(numbers[:2].prod()) * np.exp(-b)]


def group_or_centre(text, numbers, step):
    if "s = " not in text:
        return [np.abs(numbers).argmax() + 1, np.sign(numbers[np.abs(numbers).argmax()])]
    signs = np.array([-1 if minus else 1 for minus in re.findall(r"(- )?x\d+", text.split("\n")[1])])
    r = np.eye(len(signs)) / 2
    r[np.triu_indices(len(signs), 1)] = numbers
    length = np.sqrt(signs @ (r + r.T) @ signs)
    return [length, (r + r.T)[0] @ signs / length]


def spring(text, numbers, step):
    gap, offset = numbers[0], numbers[1:3] - numbers[3:5]
    d, weight = np.hypot(*offset), 1 / gap ** (2 if "/δ)²" in text else "/δ" in text)
    return [d, weight * (d - gap) ** 2, *(2 * weight * (d - gap) * offset / d)]


@pytest.mark.parametrize(
    ("lab", "params", "solve"),
    [
        ("6.1", {}, principal_component),
        ("6.1", {"preset": "round"}, principal_component),
        ("6.2", {}, bhattacharyya),
        ("6.2", {"components": 1}, bhattacharyya),
        ("6.3", {}, group_or_centre),
        *(("6.4", {"criterion": criterion, "n": 30}, spring) for criterion in ("sammon", "absolute", "relative")),
    ],
)
def test_an_exercise_is_solved_from_its_given_lines(lab, params, solve):
    for seed in range(5):
        run, solved = labworks.start(lab, seed=seed, **params), 0
        while run.steps < 10 and not run.frame.status:
            frame = run.step().frame
            if exercise := run.lab.exercise(frame, frame.record):
                text = "\n".join(map(str, exercise.given)).replace("−", "-")
                answer = solve(text, np.array(re.findall(NUMBER, text), float), frame.step)
                assert Question.by_hand(exercise).is_answered_by(" ".join(f"{value:.3g}" for value in answer)), text
                solved += 1
        assert solved


@pytest.mark.parametrize("lab", ["6.1", "6.4"])
def test_a_feature_that_swamps_the_others_is_named(lab):
    x = np.random.default_rng(0).normal(size=(30, 3))
    (note,) = labworks.start(lab, x * [1, 1000, 1]).notes
    assert str(note).startswith("x2 holds")
    assert not labworks.start(lab, x * [1, 1000, 1], scale="standard").notes
    assert not labworks.start(lab, x).notes


@pytest.mark.parametrize("lab", ["6.1", "6.3"])
def test_on_own_data_the_risk_gives_way_to_the_error_of_a_normal_rule(lab):
    x, y = load_iris(return_X_y=True)
    run = labworks.run(lab, x, y, components=2)
    new = run.model["embedding"]
    assert run.metrics["train_error"] == pytest.approx(1 - QuadraticDiscriminantAnalysis().fit(new, y).score(new, y))
    assert labworks.experiment(lab, "risk", x, y, repeats=1).summaries[0].median[1] == run.metrics["train_error"]


def test_with_no_features_yet_the_rule_answers_the_commonest_class():
    assert labworks.start("6.1", np.eye(4), ["a", "b", "b", "b"]).metrics["train_error"] == 0.25
