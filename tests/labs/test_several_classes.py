import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_wine

import labworks
from labworks.engine.algorithms import pairwise
from labworks.engine.scene import Cells

AS_GIVEN = {"scale": "none", "shuffle": False}


def line(run):
    return np.append(run.model["u"], run.model["gamma"]).tolist()


@pytest.mark.parametrize("settings", [{}, {"beta": 0.3, **AS_GIVEN}, {"stop": "streak"}])
def test_two_classes_are_lab_3_2_step_for_step(settings):
    x, y = labworks.sample("3.2", seed=3, gap=0.1, n=40, dimension=3)
    several, two = (labworks.start(lab, x, y, **settings) for lab in ("3.3", "3.2"))
    while not two.frame.status:
        assert line(several.step()) == line(two.step())
        assert (several.status, several.measure("corrections")) == (two.status, two.measure("corrections"))
    assert two.measure("corrections") > 2


def test_two_classes_with_shared_parameters_give_twice_that_line():
    x, y = labworks.sample("3.2", seed=3)
    shared, two = labworks.run("3.3", x, y, rule="shared"), labworks.run("3.2", x, y)
    assert shared.steps == two.steps
    assert line(shared) == pytest.approx(2 * np.array(line(two)))


def test_first_steps_by_hand():
    x, y = [[2, 1], [-1, 0], [0, -2]], list("abc")
    run = labworks.start("3.3", x, y, **AS_GIVEN).step(2)
    assert run.model["pairs"] == [["a", "b"], ["a", "c"], ["b", "c"]]
    assert run.model["u"].tolist() == [[2, 1], [2, 1], [-1, 0]]  # row 2 is already right against a
    assert (run.model["gamma"].tolist(), run.metrics["corrections"]) == ([1, 1, 1], 3)
    shared = labworks.start("3.3", x, y, rule="shared", **AS_GIVEN).step()
    assert shared.model["w"].tolist() == [[2, 1], [-2, -1], [0, 0]]  # of two equally bad pairs, the first


def test_the_least_penalty_settles_a_contradiction():
    one_beats_two, three_beats_one, two_beats_three = 3.0, -1.0, 2.0
    values = np.array([[one_beats_two], [three_beats_one], [two_beats_three]])
    assert pairwise.penalties(values, 3).ravel().tolist() == [1, 3, 2]


@pytest.mark.parametrize("rule", ["pairs", "shared"])
@pytest.mark.parametrize("classes", range(2, 7))
def test_ends_with_every_row_winning_all_its_pairs(classes, rule):
    run = labworks.run("3.3", seed=classes, classes=classes, rule=rule)
    assert (run.status, run.metrics["train_error"]) == ("converged", 0)
    names = np.array(run.classes)[run.sample.y]
    for (first, second), u, gamma in zip(run.model["pairs"], run.model["u"], run.model["gamma"], strict=True):
        values = run.sample.x @ u + gamma
        assert values[names == first].min() > 0 > values[names == second].max()


@pytest.mark.parametrize("layout", ["cells", "pinwheel"])
@pytest.mark.parametrize("classes", range(2, 7))
def test_the_widest_gap_leaves_room_for_every_class(layout, classes):
    for seed in range(10):
        assert len(set(labworks.sample("3.3", seed=seed, layout=layout, classes=classes, gap=0.8)[1])) == classes


def test_no_shared_parameters_part_the_pinwheel():
    by_pairs, shared = (labworks.run("3.3", preset=name) for name in ("pinwheel", "pinwheel-shared"))
    assert (by_pairs.status, shared.status) == ("converged", "limit")
    assert any(isinstance(layer, Cells) for layer in by_pairs.scene().layers)
    rows = np.column_stack([shared.sample.x, np.ones(shared.sample.n)])
    classes = np.eye(3)
    gradients = [
        np.kron(classes[own] - classes[(own + turn) % 3], row)
        for row, own in zip(rows, shared.sample.y, strict=True)
        for turn in (1, 2)
    ]
    infeasible = 2
    assert (
        linprog(np.zeros(9), -np.array(gradients), -np.ones(len(gradients)), bounds=(None, None)).status == infeasible
    )


def test_shared_parameters_never_contradict_and_overlap_never_ends():
    assert labworks.run("3.3", preset="shared").metrics["disputed"] == 0
    assert labworks.run("3.3", preset="overlap").status == "limit"


@pytest.mark.parametrize("rule", ["pairs", "shared"])
def test_an_exercise_can_be_worked_from_what_it_gives(rule):
    run = labworks.start("3.3", rule=rule).next_event().next_event().next_event()
    (_u, u), (_gamma, gamma) = run.lab.exercise(run.frame, run.frame.record).wanted
    x, _z, y = run.lab.presented(run.steps)
    rival = int(np.where(np.arange(3) == y, np.inf, run.frame.record.phi).argmin())
    nudge = (x @ x + 1) * (2 if rule == "shared" else 1) / run.frame.record.kappa[rival]
    assert x @ u + gamma == pytest.approx(nudge)  # β = 1 undoes the mistake, and leaves just the nudge


@pytest.mark.parametrize("rule", ["pairs", "shared"])
def test_sorted_unscaled_wine(rule):
    x, y = load_wine(return_X_y=True)
    names = np.array(["красное", "[red]x[/]", "100"])[y]
    run = labworks.run("3.3", x, names, rule=rule)
    assert run.predict(x).tolist() == names.tolist()
    assert labworks.run("3.3", x * 1e-6, names, rule=rule).metrics == run.metrics


def test_refuses_too_many_classes():
    with pytest.raises(labworks.InputError, match="21 classes"):
        labworks.start("3.3", np.arange(21.0), np.arange(21))
