import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier, SGDRegressor

import labworks
from labworks.engine.algorithms.series import legendre_products


def test_the_plane_has_six_functions():
    a, b = 0.5, -0.2
    first, second = ([0.5**0.5, 1.5**0.5 * z, (5 / 8) ** 0.5 * (3 * z * z - 1)] for z in (a, b))
    expected = [first[i] * second[j] for i, j in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2))]
    assert legendre_products(np.array([[a, b]]), 2)[:, 0] == pytest.approx(expected)


def test_the_functions_are_orthonormal():
    z, weights = np.polynomial.legendre.leggauss(8)
    values = legendre_products(np.column_stack([z.repeat(8), np.tile(z, 8)]), 5)
    np.testing.assert_allclose(values * np.outer(weights, weights).ravel() @ values.T, np.eye(21), atol=1e-12)


@pytest.mark.parametrize(("link", "gain", "start"), [("identity", 0.3, 0), ("logistic", 3, 0.5)])
def test_the_first_step_by_hand(link, gain, start):
    run = labworks.start("4.4", [[2, 10], [0, 30]], ["a", "b"], link=link, shuffle=False).step()
    psi = legendre_products(np.array([[1.0, -1.0]]), 2)[:, 0]
    assert run.model["tau"] == pytest.approx(gain * 1.01**-0.6 * (1 - start) * psi)


@pytest.mark.parametrize("link", ["identity", "logistic"])
def test_agrees_with_scikit_learn(link):
    run = labworks.run("4.4", link=link, rate="harmonic", n=300)
    common = {"penalty": None, "fit_intercept": False, "shuffle": False, "learning_rate": "invscaling"}
    peer = SGDRegressor(**common) if link == "identity" else SGDClassifier("log_loss", **common)
    peer.set_params(eta0=1, power_t=1)
    classes = {} if link == "identity" else {"classes": [0, 1]}
    peer.partial_fit(run.lab.basis(run.sample.x).T, 1 - run.sample.y, **classes)
    assert run.model["tau"] == pytest.approx(peer.coef_.ravel())


def test_the_default_nears_the_bayes_risk_and_the_naive_step_does_not():
    default, naive = (
        np.median([labworks.run("4.4", preset=preset, seed=seed).measure("excess_error") for seed in range(11)])
        for preset in ("default", "naive")
    )
    assert default < 0.01 < 0.02 < naive


def test_the_other_presets_show_their_lessons():
    default, identity, nested, linear, bold = (
        labworks.run("4.4", preset=name) for name in ("default", "identity", "nested", "linear", "bold")
    )
    assert identity.measure("probability_error") > 2 * default.measure("probability_error")
    assert identity.measure("excess_error") < 0.01
    assert nested.measure("excess_error") < 0.03 < 0.2 < linear.measure("excess_error")
    assert np.abs(bold.model["tau"]).max() > 1e6
    assert ["blown up" in str(run.verdict) for run in (identity, bold)] == [False, True]


def test_the_best_first_step_is_neither_small_nor_large():
    errors = labworks.experiment("4.4", "gain", repeats=15).summaries[0].median
    assert min(errors[0], errors[-1]) > 1.5 * errors.min()


def test_overflow_ends_as_diverged():
    assert labworks.run("4.4", link="identity", gamma0=1e6).status == "diverged"


def test_unscaled_real_data_sorted_by_class():
    x, y = load_breast_cancer(return_X_y=True)
    x, y = x[y.argsort(), :10], np.sort(y)
    run, tiny = (labworks.run("4.4", x * unit, y, holdout=0.3) for unit in (1, 1e-6))
    assert run.metrics["exam_error"] < 0.1
    assert np.array_equal(run.predict(x), tiny.predict(x * 1e-6))


@pytest.mark.parametrize(("labels", "first"), [((99, 100), 0), ((-1, 1), 1), (("да", "нет"), 0)])
def test_the_probability_is_of_the_first_class(labels, first):
    run = labworks.run("4.4", [0, 1, 4, 5], np.repeat(labels, 2), passes=50)
    assert run.predict([0, 5]).tolist() == list(labels)
    assert run.details([0, 5])["probability"].argmax() == first
    assert np.isfinite(run.details([1e300])["probability"]).all()


def test_too_many_functions_are_refused():
    with pytest.raises(labworks.InputError, match="3003 functions"):
        labworks.start("4.4", dimension=10, degree=5)
