import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import approx_fprime, minimize
from scipy.stats import norm
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import labworks
from labworks.engine.algorithms import bhattacharyya
from labworks.engine.algorithms.bhattacharyya import Pair


def random_pair(random, dimension):
    factors = random.normal(size=(2, dimension, 2 * dimension))
    return Pair(random.normal(size=dimension), factors @ factors.mT)


def test_the_known_answer():
    run = labworks.run("6.2", [-1, 1, -2, 2], [1, 1, 2, 2])
    assert run.metrics["distance_before"] == pytest.approx(0.111572, abs=1e-6)
    known = labworks.run("6.2", means=[0, 0], covariances=[1, 4], known=True).metrics
    assert known["distance_after"] == pytest.approx(0.111572, abs=1e-6)
    assert known["bayes_risk"] == pytest.approx(0.338663, abs=5e-4)


@pytest.mark.parametrize("count", [1, 2, 4])
def test_the_gradient_equals_differences(count):
    random = np.random.default_rng(count)
    pair, rows = random_pair(random, 5), random.normal(size=(count, 5))
    numeric = approx_fprime(rows.ravel(), lambda flat: bhattacharyya.distance(pair.through(flat.reshape(count, 5))))
    np.testing.assert_allclose(bhattacharyya.gradient(pair, rows).ravel(), numeric, atol=2e-6)


def test_chernoffs_bound_equals_its_integral():
    pair, s = Pair(np.array([1.5]), np.array([[[1.0]], [[4.0]]])), 0.3
    integral = quad(lambda x: (0.2 * norm.pdf(x, 1.5, 1)) ** s * (0.8 * norm.pdf(x, 0, 2)) ** (1 - s), -30, 30)[0]
    assert bhattacharyya.chernoff_bounds(pair, np.array([0.2, 0.8]), np.array(s)) == pytest.approx(integral)


@pytest.mark.parametrize("seed", range(3))
def test_reaches_scipys_maximum_on_the_raw_moments(seed):
    run = labworks.run("6.2", seed=seed, dimension=4)
    classes = [run.sample.x[run.sample.y == index] for index in (0, 1)]
    pair = Pair(classes[0].mean(0) - classes[1].mean(0), np.array([np.cov(rows.T, bias=True) for rows in classes]))
    starts = np.random.default_rng(seed).normal(size=(3, 8))
    best = -min(minimize(lambda t: -bhattacharyya.distance(pair.through(t.reshape(2, 4))), t).fun for t in starts)
    assert run.metrics["distance_after"] >= best - 1e-5
    assert run.metrics["distance_after"] == pytest.approx(bhattacharyya.distance(pair.through(run.model["projection"])))
    assert run.metrics["distance_before"] == pytest.approx(bhattacharyya.distance(pair))


def test_the_distance_never_falls_and_the_bounds_hold():
    run, distances = labworks.start("6.2", known=True, priors=[0.7, 0.3], components=1), []
    while not run.frame.status:
        risk, chernoff, bound = map(run.step().measure, ("bayes_risk_after", "chernoff_bound", "bhattacharyya_bound"))
        assert risk <= chernoff <= bound + 1e-12
        distances.append(run.measure("distance_after"))
    assert distances == sorted(distances)
    assert 10 * distances[0] < distances[-1] <= run.measure("distance_before")


def test_equal_covariances_give_fishers_direction():
    rows = np.random.default_rng(0).normal(size=(40, 4)) @ np.triu(np.ones((4, 4)))
    x, y = np.vstack([rows, rows + np.arange(4)]), np.repeat([0, 1], 40)
    run, fisher = labworks.run("6.2", x, y, components=1), LinearDiscriminantAnalysis().fit(x, y).coef_[0]
    assert run.metrics["distance_after"] == pytest.approx(run.metrics["distance_before"])
    assert abs(np.corrcoef(run.model["embedding"][:, 0], x @ fisher)[0, 1]) == pytest.approx(1)


@pytest.mark.parametrize("units", [1e-6, np.geomspace(1e-9, 1e9, 10)])
def test_units_do_not_matter(units):
    x, y = load_breast_cancer(return_X_y=True)
    plain, scaled = (labworks.run("6.2", x[:, :10] * factor, y, components=1) for factor in (1, units))
    assert scaled.status == "converged"
    assert scaled.metrics["distance_after"] == pytest.approx(plain.metrics["distance_after"], rel=1e-5)
    np.testing.assert_array_equal(scaled.predict(x[:, :10] * units), plain.predict(x[:, :10]))


@pytest.mark.parametrize("flat", [lambda t: np.outer(t, [1, 2, 3]), lambda t: np.column_stack([t, t**2, 0 * t])])
def test_a_flat_class_is_regularised_and_named(flat):
    random = np.random.default_rng(0)
    x, y = np.vstack([flat(random.normal(size=30)), random.normal(2, 1, (30, 3))]), np.repeat(["плоский", "[b]"], 30)
    run = labworks.run("6.2", x, y)
    assert run.predict(x).tolist() == y.tolist()
    assert ["плоский" in str(note) and "regularised" in str(note) for note in run.notes] == [True]


def test_three_classes_need_a_positive_one_and_held_out_rows_are_embedded():
    x, y = load_iris(return_X_y=True)
    with pytest.raises(labworks.InputError, match="positive"):
        labworks.run("6.2", x, y)
    run = labworks.run("6.2", x, y, positive="2", holdout=0.3)
    assert run.metrics["exam_error"] < 0.15
    np.testing.assert_allclose(run.model["embedding"], run.details(x)["new_features"], atol=1e-12)


def test_the_presets_teach_what_they_say():
    def metrics(preset, **params):
        return labworks.run("6.2", preset=preset, **params).metrics

    assert labworks.run("6.2").measure("principal_risk") > 0.4 > 0.05 > metrics("default")["bayes_risk_after"]
    assert metrics("equal")["distance_after"] == pytest.approx(metrics("equal")["distance_before"])
    assert metrics("variances")["bayes_risk_after"] < 0.1
    assert metrics("local-maximum", restarts=True)["distance_after"] > 2 * metrics("local-maximum")["distance_after"]
    assert metrics("naive", whiten=True)["distance_after"] > 10 * metrics("naive")["distance_after"]
    few = labworks.run("6.2", preset="few-rows")
    assert few.metrics["true_error"] > 0.15 > 0.02 > few.model["bhattacharyya_bound"]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_true_error_is_that_of_fresh_rows(count):
    run = labworks.run("6.2", components=count, n=40, restarts=False)
    x, y = labworks.sample("6.2", n=100_000, draw=1)
    assert run.metrics["true_error"] == pytest.approx((run.predict(x) != y).mean(), abs=0.004)
    assert run.metrics["true_error"] >= run.metrics["bayes_risk_after"]
    assert ("true_error_se" in run.metrics) == (count > 2)


def test_only_a_bound_from_the_true_moments_is_said_to_hold_for_the_bayes_risk():
    few, known = (labworks.run("6.2", preset="few-rows", restarts=False, known=known) for known in (False, True))
    assert few.model["bhattacharyya_bound"] < few.metrics["bayes_risk_after"]
    lines = (str(run.lab.explain(run.frame, run.frame.record)[-1]) for run in (few, known))
    assert [line.startswith("The Bayes risk ≤") for line in lines] == [False, True]


@pytest.mark.parametrize("restarts", [False, True])
def test_the_ascent_ends_on_a_summit_of_the_drawn_curve(restarts):
    curve, (place,) = (
        layer.xy for layer in labworks.run("6.2", preset="local-maximum", restarts=restarts).scene("summits").layers
    )
    assert curve[np.abs(curve[:, 0] - place[0]) < 10, 1].max() == pytest.approx(place[1], rel=0.01)
    assert (place[1] > 0.9 * curve[:, 1].max()) == restarts


def test_of_three_new_features_the_picture_shows_two_that_part_the_classes():
    run = labworks.run("6.2", components=3)
    (rows,) = run.scene("parting").scenes[0].layers
    assert LinearDiscriminantAnalysis().fit(rows.xy, rows.groups).score(rows.xy, rows.groups) > 0.9
    assert run.metrics["true_error"] >= run.metrics["bayes_risk_after"]
