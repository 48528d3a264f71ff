import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

import labworks


@pytest.mark.parametrize("steps", [12, 40, 200])
def test_running_estimates_equal_the_batch_ones(steps):
    x, y = (values[:steps] for values in labworks.sample("4.1", seed=3))
    run = labworks.start("4.1", seed=3)
    for _step in range(steps):
        run.step()
    for index, name in enumerate(run.classes):
        assert run.model["priors"][index] == pytest.approx(np.mean(y == name))
        np.testing.assert_allclose(run.model["means"][index], x[y == name].mean(axis=0))
        np.testing.assert_allclose(run.model["covariances"][index], np.cov(x[y == name].T, bias=True), atol=1e-12)


@pytest.mark.parametrize(
    ("form", "peer"),
    [
        ("full", QuadraticDiscriminantAnalysis()),
        ("pooled", LinearDiscriminantAnalysis(solver="lsqr")),
        ("diagonal", GaussianNB(var_smoothing=0)),
        ("identity", NearestCentroid()),
    ],
)
def test_agrees_with_scikit_learn(form, peer):
    x, y = load_iris(return_X_y=True)
    new = x + np.random.default_rng(0).normal(0, 0.3, x.shape)
    assert np.array_equal(labworks.run("4.1", x, y, covariance=form).predict(new), peer.fit(x, y).predict(new))


def test_densities_agree_with_scipy_on_unscaled_data():
    x, y = load_wine(return_X_y=True)
    run = labworks.run("4.1", x, y)
    laws = zip(*run.model.values(), strict=True)
    expected = [np.log(prior) + multivariate_normal(mean, covariance).logpdf(x) for prior, mean, covariance in laws]
    np.testing.assert_allclose(run.lab.scores(run.frame.state, x), expected, rtol=1e-7)


@pytest.mark.parametrize(
    ("law", "risk"),
    [({"means": [[0, 0], [2, 0]], "shapes": "round"}, 0.158655), ({"means": [0, 0], "covariances": [1, 4]}, 0.338663)],
)
def test_known_bayes_risks(law, risk):
    assert labworks.start("4.1", **law).metrics["bayes_risk"] == pytest.approx(risk, abs=2e-6)


@pytest.mark.parametrize(
    ("seed", "settings"), [(0, {}), (1, {"n": 15}), (2, {"classes": 3}), (3, {"covariance": "pooled"})]
)
def test_true_error_is_within_5e_4_of_a_fine_grid(seed, settings):
    run = labworks.run("4.1", seed=seed, **settings)
    law, side = run.sample.law, np.linspace(-11, 11, 700)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    laws = zip(law.priors, law.means, law.covariances, strict=True)
    masses = np.array([p * multivariate_normal(a, c).pdf(grid) for p, a, c in laws]) * (side[1] - side[0]) ** 2
    answers = run.predict(grid).astype(int) - 1
    assert run.metrics["true_error"] == pytest.approx(1 - masses[answers, np.arange(len(grid))].sum(), abs=5e-4)
    assert run.metrics["bayes_risk"] == pytest.approx(1 - masses.max(axis=0).sum(), abs=5e-4)


def test_monte_carlo_shows_an_honest_standard_error():
    means = [[0, 0, 0], [2, 0, 0], [500, 0, 0]]
    metrics = labworks.run("4.1", means=means, shapes="round").metrics
    assert abs(metrics["bayes_risk"] - 2 / 3 * norm.cdf(-1)) < 3 * metrics["bayes_risk_se"] < 0.01


def test_a_simpler_form_wins_on_few_rows():
    full, simple = (labworks.run("4.1", preset="few-rows", covariance=form).metrics for form in ("full", "identity"))
    assert full["train_error"] == 0
    assert simple["true_error"] < full["true_error"]


def test_held_out_rows_are_not_trained_on():
    run = labworks.run("4.1", *load_iris(return_X_y=True), holdout=0.2)
    assert run.steps == 120
    assert not set(run.sample.ids) & set(run.sample.held_out.ids)
    counts = np.array([row[1:] for row in run.scene("confusion").rows], int)
    assert counts.sum(axis=1).tolist() == [10, 10, 10]
    assert 1 - counts.trace() / 30 == pytest.approx(run.metrics["exam_error"])
