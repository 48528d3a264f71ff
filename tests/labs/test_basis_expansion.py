import numpy as np
import pytest
from scipy.special import eval_hermite, gammaln
from sklearn.datasets import load_iris

import labworks
from labworks.engine.algorithms.series import all_products, hermite
from labworks.engine.samples.densities import lattice


def test_known_answer():
    expected = [0.662866, 0.468717, -0.234359, -0.478382, 0.033827, 0.438575]
    assert labworks.run("4.3", [0.5, 0.5], scale="none").model["coefficients"] == pytest.approx(expected, abs=1e-6)


def test_agrees_with_scipy():
    x, j = np.linspace(-9, 9, 31), np.arange(80)[:, None]
    log_norms = (j * np.log(2) + gammaln(j + 1) + np.log(np.pi) / 2) / 2
    assert hermite(x, 80) == pytest.approx(eval_hermite(j, x) * np.exp(-(x**2) / 2 - log_norms), abs=1e-11)


@pytest.mark.parametrize(("dimension", "terms", "points"), [(1, 200, 2001), (2, 4, 101)])
def test_the_functions_are_orthonormal(dimension, terms, points):
    nodes, cell = lattice(np.tile(np.linspace(-25, 25, points), (dimension, 1)))
    values = all_products(hermite(nodes.T, terms))
    np.testing.assert_allclose(cell * values @ values.T, np.eye(terms**dimension), atol=1e-8)


def test_coefficients_are_running_means():
    run = labworks.start("4.3", dimension=2).step(37)
    assert run.model["coefficients"] == pytest.approx(all_products(hermite(run.sample.x[:37].T, 6)).mean(axis=1))


@pytest.mark.parametrize("terms", [80, 200])
def test_high_orders_stay_finite(terms):
    run = labworks.run("4.3", [-3, 0.1, 12, 50, 1e100], terms=terms, scale="none")
    assert np.abs(run.model["coefficients"]).max() < 1
    assert run.predict([1e300]) == 0
    assert str(run.notes[0]).endswith(": 2.")


def test_too_many_products_are_refused_with_the_limit():
    with pytest.raises(labworks.InputError, match="at most 10:"):
        labworks.start("4.3", dimension=4, terms=11)


@pytest.mark.parametrize("settings", [{}, {"density": "laplace"}, {"dimension": 2, "scale": "standard"}])
def test_the_squared_error_is_the_integral(settings):
    run = labworks.run("4.3", n=50, **settings)
    nodes, cell = lattice(run.lab.truth.axes(4001 if run.sample.dimension == 1 else 150, margin=3))
    gaps = run.predict(nodes) - run.lab.truth.densities(nodes)[0]
    assert run.metrics["squared_error"] == pytest.approx(cell * gaps @ gaps, rel=2e-3)


def test_the_expected_error_is_the_mean_over_samples():
    outcome = labworks.experiment("4.3", sweep="n", values=[30], metric="squared_error", repeats=400)
    assert outcome.summaries[0].mean[0] == pytest.approx(labworks.run("4.3", n=30).measure("expected_error"), rel=0.1)


def test_the_density_is_in_the_units_of_the_data():
    grams = np.random.default_rng(0).normal(4000, 800, 500)
    x = np.linspace(0, 8000, 400)
    assert np.trapezoid(labworks.run("4.3", grams).predict(x), x) == pytest.approx(1, abs=0.05)


def test_classifies_real_data_in_any_units():
    x, y = load_iris(return_X_y=True)
    run, other = (labworks.run("4.3", x * units, y, holdout=0.3) for units in (1, [1e-6, 1, 1000, 1]))
    assert run.metrics["exam_error"] < 0.12
    assert np.array_equal(run.predict(x), other.predict(x * [1e-6, 1, 1000, 1]))


def test_the_presets_show_their_lessons():
    laplace, ripples = labworks.run("4.3", preset="laplace").metrics, labworks.run("4.3", preset="many-terms")
    assert laplace["truncation_error"] > 0.8 * laplace["squared_error"]
    assert ripples.predict(np.linspace(-4, 4, 99)).min() < -0.01
    assert ripples.measure("expected_error") > 2 * labworks.run("4.3", n=60).measure("expected_error")
    lost, found = (labworks.run("4.3", preset="far", scale=scale).metrics for scale in ("none", "standard"))
    assert lost["squared_error"] > 10 * found["squared_error"]
