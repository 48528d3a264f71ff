import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import labworks
from labworks.engine.recipe import Recipe
from labworks.engine.samples.edits import Add
from labworks.engine.scene import Gallery

FORMS = ["full", "pooled", "diagonal", "pooled-diagonal", "identity"]
every_rule = pytest.mark.parametrize(
    "rule", [*({"covariance": form} for form in FORMS), {"estimate": "bayes"}], ids=str
)


def test_known_answer():
    run = labworks.run("S.1", [1, 2, 4, 7, 3.5, 20, 21, 23], list("aaaaabbb"), covariance="diagonal", estimate="bayes")
    assert np.exp(run.details([5])["log_density"][0, 0]) == pytest.approx(0.106880, abs=1e-6)


def test_the_bayes_estimate_agrees_with_scipy():
    run = labworks.run("S.1", estimate="bayes", dimension=3)
    x, rows = run.sample.x, run.sample.x[run.sample.y == 1]
    n = len(rows)
    expected = stats.t.logpdf(x, n - 2, rows.mean(axis=0), np.sqrt((n + 1) * rows.var(axis=0) / (n - 2))).sum(axis=1)
    assert run.details(x)["log_density"][:, 1] == pytest.approx(expected)


def test_the_diagonal_form_agrees_with_scikit_learn():
    x, y = load_wine(return_X_y=True)
    run = labworks.run("S.1", x, y, covariance="diagonal")
    expected = GaussianNB(var_smoothing=0).fit(x, y).predict_joint_log_proba(x)
    assert run.details(x)["log_density"] + np.log(run.model["priors"]) == pytest.approx(expected)


def test_the_discrete_bayes_estimate_agrees_with_scikit_learn():
    run = labworks.run("S.1", preset="add-one")
    x, y = run.sample.x, run.sample.y
    expected = CategoricalNB(alpha=1, min_categories=4).fit(x - 1, y).predict_joint_log_proba(x - 1)
    assert run.details(x)["log_density"] + np.log(run.model["priors"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("estimate", "expected"), [("ml", [2 / 3, 1 / 3, 0, 0]), ("bayes", [3 / 6, 2 / 6, 1 / 6, 1 / 6])]
)
def test_discrete_estimates_on_own_data(estimate, expected):
    run = labworks.run("S.1", [10, 10, 20, 30, 30], list("aaabb"), kind="discrete", estimate=estimate)
    assert np.exp(run.details([10, 20, 30, 99])["log_density"][:, 0]) == pytest.approx(expected)
    assert run.model["probabilities"][0][0] == pytest.approx(expected[:3])
    assert run.metrics["unseen_values"] == 3


@pytest.mark.parametrize("preset", ["unseen-value", "add-one"])
def test_the_discrete_true_error_is_what_an_exam_estimates(preset):
    metrics = labworks.run("S.1", preset=preset).metrics
    assert metrics["bayes_risk"] < metrics["true_error"] == pytest.approx(metrics["exam_error"], abs=0.03)


def test_each_plot_of_the_gallery_has_its_rule_s_error():
    scene = labworks.run("S.1").scene()
    assert isinstance(scene, Gallery)
    for plot, rule in zip(
        scene.scenes, [*({"covariance": form} for form in FORMS), {"estimate": "bayes"}], strict=True
    ):
        shown = float(plot.x.label.strip("★ %")) / 100
        assert shown == pytest.approx(labworks.run("S.1", **rule).measure("true_error"), abs=1e-3)


def test_the_curves_cross():
    full, pooled, identity, _bayes = (summary.mean for summary in labworks.experiment("S.1", repeats=8).summaries)
    middle = len(full) // 2 - 1
    assert identity[middle] < pooled[middle] < full[middle]
    assert full[-1] < pooled[-1] < identity[-1]


def test_the_presets_show_their_lessons():
    def error(preset, **rule):
        return labworks.run("S.1", preset=preset, **rule).measure("true_error")

    crowded = labworks.run("S.1", preset="many-features").metrics
    assert crowded["train_error"] == 0
    assert crowded["condition"] > 1e3
    assert crowded["true_error"] > 2 * error("many-features", covariance="identity")
    assert error("plenty") < error("plenty", covariance="pooled") - 0.05
    assert error("student") < error("student", estimate="ml", covariance="diagonal")
    assert error("unseen-value") > 2 * error("add-one")


@every_rule
def test_a_constant_column_and_a_lone_row(rule):
    x = [[0, 1], [1, 1], [2, 1], [3, 1], [10, 5], [11, 7], [13, 4], [12, 8], [30, -20]]
    y = ["flat"] * 4 + ["plain"] * 4 + ["lone"]
    run = labworks.run("S.1", x, y, **rule)
    assert run.predict(x).tolist() == y
    if rule.get("covariance") not in ("pooled", "pooled-diagonal", "identity"):
        assert all(name in " ".join(map(str, run.notes)) for name in ("flat", "lone"))


@pytest.mark.parametrize("rule", [{}, {"estimate": "bayes"}])
def test_unscaled_real_data_in_any_units(rule):
    x, y = load_wine(return_X_y=True)
    run, tiny = (labworks.run("S.1", x * unit, y, holdout=0.5, **rule) for unit in (1, 1e-6))
    assert run.metrics["exam_error"] < 0.08
    assert np.array_equal(run.predict(x), tiny.predict(x * 1e-6))


def test_impossible_settings_are_refused():
    with pytest.raises(labworks.InputError, match="covariance = diagonal"):
        labworks.start("S.1", covariance="full", estimate="bayes")
    with pytest.raises(labworks.InputError, match="x1 takes 60 values"):
        labworks.start("S.1", np.arange(60), np.arange(60) % 2, kind="discrete")


def test_a_class_added_by_the_pen_has_no_true_error():
    run = labworks.Run(Recipe("S.1", edits=(Add(points=((0.5, 0.5),), label="new"),))).finish()
    assert set(run.metrics) == {"condition", "train_error", "exam_error"}
    assert run.scene()


def test_rules_that_are_level_get_no_star():
    assert [row[1] for row in labworks.start("S.1").scene("table").rows] == ["50.0%"] * 6


def test_no_rule_is_declared_best_by_its_training_error():
    rows = labworks.sample("S.1", n=60)
    assert "Hold rows out" in str(labworks.run("S.1", *rows).verdict)
    assert "least exam error" in str(labworks.run("S.1", *rows, holdout=0.5).verdict)


def test_a_class_of_one_row_is_as_ill_conditioned_as_can_be():
    x, y = [[0, 0], [1, 0], [0, 1], [1, 2], [5, 5]], list("aaaab")
    assert labworks.run("S.1", x, y, covariance="full").metrics["condition"] == pytest.approx(1e6)
