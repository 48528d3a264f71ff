from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron

import labworks
from labworks.engine.algorithms import hyperplane
from labworks.engine.algorithms.correction import Solver
from labworks.engine.algorithms.stop_rule import streak_needed
from labworks.engine.scene import Curve

ROWS, SIGNS = [[2, 1], [-1, -2], [0, 2], [1, -1]], [1, -1, 1, -1]
AS_GIVEN = {"scale": "none", "shuffle": False}


def test_the_known_answer():
    run = labworks.start("3.2", ROWS, SIGNS, **AS_GIVEN).step()
    assert (run.model["u"].tolist(), run.model["gamma"]) == ([2, 1], 1)
    run.seek(4)
    np.testing.assert_allclose([*run.model["u"], run.model["gamma"]], [5 / 6, 13 / 6, -1 / 6])
    assert "1/2 + 1·2/3 = 1.167   φ → 1.5" in run.explain()
    assert (run.finish().status, run.steps, run.metrics["corrections"]) == ("converged", 8, 2)


@pytest.mark.parametrize("beta", [0, 0.5, 1, 2])
def test_agrees_with_exact_arithmetic(beta):
    x, y = labworks.sample("3.2", seed=11, n=30, gap=0.1)
    run = labworks.run("3.2", x, y, beta=beta, passes=3, **AS_GIVEN)
    tau, kappa = [Fraction(0)] * 3, 1
    for step in range(run.steps):
        sign = 1 if y[step % 30] == "1" else -1
        gradient = [sign * Fraction(value) for value in (*x[step % 30], 1)]
        if (phi := np.dot(gradient, tau)) <= 0:
            size = Fraction(1, kappa) - Fraction(beta) * phi / np.dot(gradient, gradient)
            tau, kappa = [old + size * part for old, part in zip(tau, gradient, strict=True)], kappa + 1
    np.testing.assert_allclose([*run.model["u"], run.model["gamma"]], np.array(tau, float))
    assert run.metrics["corrections"] == kappa - 1


def test_with_a_unit_step_it_is_the_perceptron_of_scikit_learn():
    x, y = labworks.sample("3.2", seed=2, gap=-0.2)
    signs, state = np.where(y == "1", 1.0, -1.0), hyperplane.start((), 2)
    for row, sign in zip(x, signs, strict=True):
        state = hyperplane.step(Solver(state.tau, np.array(1)), row, sign, beta=0)[0]
    peer = Perceptron(shuffle=False).partial_fit(x, signs, classes=[-1, 1])
    np.testing.assert_allclose(state.tau, [*peer.coef_[0], *peer.intercept_])


def test_the_foot_form_by_hand():
    run = labworks.start("3.2", [[2, 0], [3, 0], [0, 1]], [1, 1, -1], form="foot", **AS_GIVEN).step()
    assert (run.model["u"].tolist(), run.model["gamma"]) == ([2, 0], -4)


def test_a_row_without_a_gradient_is_skipped():
    run = labworks.start("3.2", [[0, 0], [3, 0]], [-1, 1], form="foot", **AS_GIVEN).step()
    assert "skipped" in run.explain()
    assert run.metrics["corrections"] == 0


@pytest.mark.parametrize("preset", ["default", "foot"])
def test_separable_presets_converge(preset):
    runs = [labworks.run("3.2", preset=preset, seed=seed) for seed in range(500, 520)]
    assert all(run.status == "converged" and run.metrics["train_error"] == 0 for run in runs)


def test_failures_name_their_cause():
    trapped, overlapping = (labworks.run("3.2", preset=preset) for preset in ("foot-trap", "overlap"))
    assert trapped.status == overlapping.status == "limit"
    assert "origin lies on the first class's side" in str(trapped.verdict)
    assert "overlap" in str(overlapping.verdict)
    assert labworks.run("3.2", preset="foot-trap", positive="2", passes=100).status == "converged"


def test_the_stop_rule():
    assert streak_needed(np.array([1, 2, 10, 100]), 0.05, 0.05).tolist() == [69, 96, 158, 248]
    run = labworks.run("3.2", preset="stop-rule")
    assert run.steps - run.frame.state.corrected_at == streak_needed(run.metrics["corrections"] + 1, 0.05, 0.05)


def test_the_model_is_in_the_units_of_the_data():
    x, species = load_iris(return_X_y=True)
    x = x * [1, 1000, 1e-3, 1] + 500
    run = labworks.run("3.2", x, species, positive=0)
    assert run.status == "converged"
    assert np.array_equal(x @ run.model["u"] + run.model["gamma"] > 0, species == 0)


def test_a_point_on_the_boundary_is_a_mistake():
    assert labworks.start("3.2").metrics["train_error"] == 1


def test_three_classes_need_a_choice():
    with pytest.raises(labworks.InputError, match="positive"):
        labworks.run("3.2", *load_iris(return_X_y=True))


@pytest.mark.parametrize("seed", range(5))
def test_the_normal_stands_on_the_line_in_view_and_points_to_the_first_class(seed):
    run = labworks.run("3.2", seed=seed)
    scene, u = run.scene(), run.model["u"]
    shaft = next(layer.xy[:2] for layer in scene.layers if isinstance(layer, Curve) and layer.label == "u")
    tail, head = shaft
    assert tail @ u + run.model["gamma"] == pytest.approx(0, abs=1e-9)
    assert (head - tail) / np.linalg.norm(head - tail) == pytest.approx(u / np.linalg.norm(u))
    assert (np.abs(np.array(scene.window.locate(shaft)) - 0.5) < 0.5).all()


def test_the_rule_can_exceed_novikoffs_bound():
    """The theory page's counterexample: G² = 226 and ε*² = 196/260, so the bound is about 300."""
    run = labworks.run("3.2", [[15], [1]], [1, -1], beta=0, passes=100_000, **AS_GIVEN)
    assert (run.status, run.metrics["corrections"]) == ("converged", 4550)


def test_the_gap_experiment_attributes_novikoffs_bound_to_the_simple_rule():
    outcome = labworks.experiment("3.2", "gap", repeats=1)
    assert [series["name"] for series in outcome.to_dict()["theory"]] == ["novikoff_bound"]
    assert str(outcome.plan.label_of(outcome.plan.series[1])) == "Novikoff's bound for 3.1's rule"
    assert "can exceed it" in str(outcome.plan.lesson)
