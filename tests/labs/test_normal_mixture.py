import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

import labworks
from labworks.engine.algorithms import mixture
from labworks.engine.timeline import is_finite

every_rule = pytest.mark.parametrize("rule", ["stepwise", "book", "batch"])


def densities(model, x):
    return np.array(
        [stats.multivariate_normal(a, A).pdf(x) for a, A in zip(model["means"], model["covariances"], strict=True)]
    )


@pytest.mark.parametrize("rule", ["stepwise", "book"])
def test_a_step_follows_its_formulas(rule):
    run = labworks.start("5.3", rule=rule, separation=2).step(2)
    (p, a, A), x, gamma = run.model.values(), run.sample.x[2], 103**-0.7
    N, d = densities(run.model, x), x - a
    r, outer = p * N / (p @ N), np.einsum("ij,ik->ijk", d, d)
    if rule == "book":
        leading = (p + gamma * (N - N[-1]) / (p @ N))[:-1]
        p, w = np.append(leading, 1 - leading.sum()), gamma * r
        A = A + w[:, None, None] * (outer - A)
    else:
        p = p + gamma * (r - p)
        w = gamma * r / p
        A = (1 - w[:, None, None]) * (A + w[:, None, None] * outer)
    for found, expected in zip(run.step().model.values(), (p, a + w[:, None] * d, A), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize(("rows", "dimension"), [(300, 1), (7000, 2), (500, 5)])
def test_batch_em_is_scikit_learns(rows, dimension):
    run = labworks.start("5.3", rule="batch", n=rows, dimension=dimension)
    priors, means, covariances = run.model.values()
    peer = GaussianMixture(
        3, tol=1e-6, max_iter=1000, weights_init=priors, means_init=means, precisions_init=np.linalg.inv(covariances)
    ).fit(run.sample.x)
    for found, expected in zip(
        run.finish().model.values(), (peer.weights_, peer.means_, peer.covariances_), strict=True
    ):
        np.testing.assert_allclose(found, expected, atol=1e-4)
    assert run.metrics["log_likelihood"] == pytest.approx(peer.score(run.sample.x))
    np.testing.assert_array_equal(run.labels, peer.predict(run.sample.x))


def test_batch_em_never_lowers_the_likelihood_and_is_the_yardstick():
    run = labworks.run("5.3", preset="batch")
    values = [run.seek(step).measure("log_likelihood") for step in range(run.steps + 1)]
    assert np.diff(values).min() > 0
    assert labworks.start("5.3", preset="batch", rule="stepwise").metrics["batch_log_likelihood"] == values[-1]


def test_the_projection_is_the_nearest_point():
    for weights in np.random.default_rng(0).normal(0.25, 0.5, (10, 4)):
        weights[-1] += 1 - weights.sum()
        nearest = optimize.minimize(
            lambda p, weights=weights: np.sum((p - weights) ** 2),
            np.full(4, 0.25),
            bounds=[(mixture.LEAST_WEIGHT, 1)] * 4,
            constraints={"type": "eq", "fun": lambda p: p.sum() - 1},
            tol=1e-12,
        )
        np.testing.assert_allclose(mixture.onto_simplex(weights), nearest.x, atol=1e-5)


@pytest.mark.parametrize("groups", [2, 3, 4])
def test_the_true_error_is_that_of_fresh_rows_paired_at_best(groups):
    run = labworks.run("5.3", rule="batch", classes=groups, true_classes=3, separation=3)
    x, y = run.sample.fresh(100_000)
    table = np.histogram2d(y, run.predict(x), [np.arange(4), np.arange(groups + 1)])[0]
    right = table[optimize.linear_sum_assignment(-table)].sum()
    assert run.metrics["true_error"] == pytest.approx(1 - right / len(x), abs=0.005)


def test_the_printed_rule_spoils_a_start_that_the_stepwise_rule_improves():
    stepwise, book = labworks.experiment("5.3", "rules", repeats=8, n=300).summaries[:2]
    assert stepwise.median[-1] < stepwise.median[0]
    assert book.median[-1] > 3 * stepwise.median[-1]
    run = labworks.start("5.3", preset="book").next_event()
    assert "out of bounds" in run.explain()
    assert "projected back" in str(run.notes[-1])
    assert run.model["priors"].min() > 0
    assert run.model["priors"].sum() == pytest.approx(1)


def test_the_printed_rule_loses_a_rare_component():
    outcome = labworks.experiment("5.3", sweep="delay", values=[100], metric="found", preset="book", repeats=20)
    assert outcome.summaries[0].mean[0] <= 0.5


def test_a_feature_of_few_values_is_named():
    random = np.random.default_rng(0)
    x = np.column_stack([random.normal(size=90), np.repeat([2007, 2008], 45)])
    assert "Constant within a group: x2." in str(labworks.run("5.3", x, classes=2, rule="batch").notes[-1])


def test_the_presets_teach_their_lessons():
    assert labworks.run("5.3").measure("excess_error") < 0.01
    crossed = labworks.start("5.3", preset="crossed")
    assert crossed.measure("excess_error") > 0.2
    assert crossed.finish().measure("excess_error") < 0.01
    assert labworks.run("5.3", preset="stuck", rule="batch", max_steps=200).metrics["true_error"] > 0.3
    assert "Collapsed" in str(labworks.run("5.3", preset="collapse").notes[0])


@pytest.mark.parametrize("rule", ["stepwise", "batch"])
@pytest.mark.parametrize(("factor", "offset"), [(1e-6, 0), (1e60, 0), (1, 1e9), (1, 1e12)])
def test_units_and_origin_change_no_decision(rule, factor, offset):
    x = labworks.sample("5.3", n=200)[0]
    plain, moved = (labworks.run("5.3", rows, rule=rule, passes=2) for rows in (x, x * factor + offset))
    np.testing.assert_array_equal(moved.labels, plain.labels)
    assert moved.metrics["log_likelihood"] + 2 * np.log(factor) == pytest.approx(
        plain.metrics["log_likelihood"], abs=1e-3
    )


@pytest.mark.parametrize("settings", [{"passes": 10}, {"rule": "batch", "shuffle": False}])
def test_rows_sorted_by_class_do_no_harm(settings):
    x, y = labworks.sample("5.3", n=450)
    order = y.argsort()
    assert labworks.run("5.3", x[order], y[order], **settings).metrics["agreement"] > 0.9


def test_features_in_unlike_units_do_no_harm():
    x, y = load_iris(return_X_y=True)
    plain, scaled = (labworks.run("5.3", rows, y, rule="batch") for rows in (x, x * [1e4, 1, 1e-4, 1]))
    np.testing.assert_array_equal(scaled.labels, plain.labels)


@pytest.mark.parametrize("rule", ["stepwise", "batch"])
def test_a_class_on_a_line_is_found_and_named(rule):
    random = np.random.default_rng(0)
    x = np.vstack([random.normal(size=(60, 1)) * [1, 2], random.normal(size=(60, 2)) + np.array([9, 0])])
    run = labworks.run("5.3", x, np.repeat(["line", "blob"], 60), classes=2, rule=rule)
    assert run.metrics["agreement"] == 1
    (note,) = map(str, run.notes)
    assert "class line" in note
    assert "regularised" in note


@every_rule
def test_a_component_far_from_every_row_is_reported(rule):
    run = labworks.run("5.3", rule=rule, n=100, centers=[[-2, 0], [2, 0], [1e6, 0]])
    assert run.status in ("converged", "finished")
    assert is_finite(run.frame.state)
    assert "Group 3 is empty" in str(run.notes[0])


@every_rule
def test_as_many_groups_as_distinct_rows_and_no_more(rule):
    x = np.resize(np.column_stack([np.arange(9), np.arange(9) ** 2]), (17, 2))
    run = labworks.run("5.3", x, classes=9, rule=rule, passes=5)
    assert np.isfinite(run.metrics["log_likelihood"])
    assert "Collapsed" in str(run.notes[0])
    with pytest.raises(labworks.InputError, match="9 distinct"):
        labworks.run("5.3", x, classes=10, rule=rule)
