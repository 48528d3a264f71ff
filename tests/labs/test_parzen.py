import tracemalloc

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from scipy.stats import gaussian_kde, norm
from sklearn.datasets import load_wine
from sklearn.neighbors import KernelDensity

import labworks
from labworks.engine.algorithms import gauss_transform, parzen
from labworks.engine.samples.densities import lattice

every_kernel = pytest.mark.parametrize("kernel", parzen.KERNELS)


def log_density(run, x):
    return run.details(x)["log_density"]


def test_known_answer_from_an_unlabelled_file(cli, table):
    data, new = table("x\n0\n1\n3\n"), table("x\n1\n", "new.csv")
    result = cli("run", "4.2", "--data", data, "--set", "h=1", "--predict", new, "--json").json
    assert np.exp(result["log_density"]) == pytest.approx(np.array([[0.2316347]]), abs=1e-7)
    assert result["predictions"] == result["classes"]
    assert "train_error" not in result["metrics"]


@every_kernel
def test_every_kernel_is_a_density(kernel):
    reach = 1 if kernel in parzen.COMPACT else 4000
    y = np.linspace(-reach, reach, 400_001)
    assert np.trapezoid(parzen.KERNELS[kernel](y), y) == pytest.approx(1, abs=3e-4)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("box", "tophat"),
        ("triangle", "linear"),
        ("gauss", "gaussian"),
        ("laplace", "exponential"),
        ("epanechnikov",) * 2,
    ],
)
def test_agrees_with_scikit_learn(ours, theirs):
    rows, x = np.random.default_rng(0).normal(size=(80, 1)), np.linspace(-1.5, 1.5, 9)[:, None]
    expected = KernelDensity(kernel=theirs, bandwidth=0.7).fit(rows).score_samples(x)
    assert log_density(labworks.run("4.2", rows, kernel=ours, h=0.7), x)[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize("count", [50, 3000])
def test_agrees_with_scipy_near_and_far(count):
    rows, x = np.random.default_rng(1).normal(1e6, 2, count), 1e6 + np.linspace(-60, 60, count)
    peer = gaussian_kde(rows - 1e6)
    run = labworks.run("4.2", rows, h=peer.covariance.item() ** 0.5)
    assert log_density(run, x[:, None])[:, 0] == pytest.approx(peer.logpdf(x - 1e6), rel=1e-9)


@pytest.mark.parametrize("h", [1e-4, 0.5])
def test_is_a_product_over_the_features(h):
    rows = np.random.default_rng(2).normal(size=(40, 3))
    x = rows[:5] + h
    expected = logsumexp(norm.logpdf(x[:, None], rows, h).sum(axis=-1), axis=1) - np.log(40)
    assert log_density(labworks.run("4.2", rows, h=h), x)[:, 0] == pytest.approx(expected)


@every_kernel
def test_stays_finite_and_sensible_far_from_the_data(kernel):
    run = labworks.run("4.2", [0, 1, 2, 10, 11, 12], list("aaabbb"), kernel=kernel, h=1)
    assert np.isfinite(log_density(run, [-1e300, -1e6, 1e3, 1e300])).all()
    assert kernel == "fejer" or run.predict([-500, 500]).tolist() == ["a", "b"]


@every_kernel
def test_leaving_one_out_equals_removing_it(kernel):
    rows, h = np.array([[0, 0], [0.3, 1], [1, 0.5], [90, 0]]), np.array([1, 2])
    expected = [parzen.log_density(np.delete(rows, i, axis=0), rows[[i]], h, kernel)[0] for i in range(4)]
    assert parzen.leave_one_out(rows, h, kernel) == pytest.approx(expected)


def test_the_width_follows_the_formula_with_the_likeliest_factor():
    rows = np.random.default_rng(3).normal(size=(150, 2)) * [1, 1000]
    model = labworks.run("4.2", rows).model
    assert model["h"][0] == pytest.approx(model["c"] * rows.std(axis=0) * 150 ** (-1 / 6))
    narrower, chosen, wider = (parzen.leave_one_out(rows, model["h"][0] * k).mean() for k in (0.8, 1, 1.25))
    assert chosen > max(narrower, wider)


def test_the_squared_error_is_the_integral():
    run = labworks.run("4.2", density="mixture", means=[0, 0], covariances=[1, 1], n=20)
    expected = quad(lambda x: (np.exp(log_density(run, [x])).item() - norm.pdf(x)) ** 2, -9, 9, epsabs=1e-6)[0]
    assert run.metrics["squared_error"] == pytest.approx(expected, rel=1e-3)


@every_kernel
@pytest.mark.parametrize("rows", [[1, 1, 1, 1, 2], [1, 1, 1]])
def test_repeated_values_get_a_positive_width(kernel, rows):
    run = labworks.run("4.2", rows, kernel=kernel)
    assert run.model["h"].item() > 0
    assert -50 < log_density(run, [1]).item() < 50


def test_a_class_with_one_row_is_named():
    run = labworks.run("4.2", [0, 1, 2, 9], ["many"] * 3 + ["lone"])
    assert run.predict([1, 9]).tolist() == ["many", "lone"]
    assert "lone" in str(run.notes[0])


def test_rows_without_a_class_are_left_out_and_counted():
    run = labworks.run("4.2", [0, 1, 5, 8, 9], ["a", "a", None, "b", "b"])
    assert run.steps == 4
    assert str(run.notes[0]).endswith(": 1.")


def test_unscaled_real_data_in_any_units():
    x, y = load_wine(return_X_y=True)
    run, tiny = (labworks.run("4.2", x * unit, y, holdout=0.3) for unit in (1, 1e-6))
    assert run.metrics["exam_error"] < 0.08
    assert np.array_equal(run.predict(x), tiny.predict(x * 1e-6))


def test_memory_does_not_grow_with_the_pairs():
    rows = np.random.default_rng(4).normal(size=(3000, 2))
    tracemalloc.start()
    parzen.log_density(rows, rows, np.ones(2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2 * 8 / 20


def test_smoothing_averages_nearby_targets():
    rows, targets = np.array([[0.0], [2.0]]), np.array([1.0, 3.0])
    assert parzen.smooth(rows, targets, np.array([[1.0], [-1e3], [1e3]]), np.ones(1)) == pytest.approx([2, 1, 3])


def test_the_presets_show_their_lessons():
    default, narrow, mixture, wide, many = (
        labworks.run("4.2", preset=name).metrics for name in ("default", "narrow", "mixture", "wide", "many-features")
    )
    assert default["true_error"] - default["bayes_risk"] < 0.01
    assert narrow["train_error"] == 0 < default["train_error"] < narrow["exam_error"]
    assert narrow["squared_error"] > 10 * labworks.run("4.2", preset="narrow", h=None).metrics["squared_error"]
    assert wide["squared_error"] > 10 * mixture["squared_error"]
    assert many["train_error"] == 0
    assert many["true_error"] > many["bayes_risk"] + 0.1


def test_the_squared_error_of_narrow_bumps_is_right_or_absent():
    spikes = labworks.run("4.2", density="mixture", n=10, h=1e-3)
    assert spikes.metrics["squared_error"] == pytest.approx(1 / (2 * np.sqrt(np.pi) * 10 * 1e-3), rel=0.02)
    assert "squared_error" not in labworks.run("4.2", dimension=2, h=1e-100).metrics


def test_a_row_exactly_on_the_edge_of_the_box_counts():
    run = labworks.run("4.2", [0, 1, 3], kernel="box", h=1)
    assert np.exp(log_density(run, [-1, 2, 4]))[:, 0] == pytest.approx([1 / 6, 2 / 6, 1 / 6])


@every_kernel
@pytest.mark.parametrize("preset", ["default", "plane"])
def test_the_lattice_gives_what_summing_at_every_node_gives(kernel, preset):
    run = labworks.run("4.2", preset=preset, kernel=kernel, n=40)
    risk = run.lab.risk
    expected = risk.of_answers(run.lab.decide(run.frame.state, risk.nodes))
    assert run.measure("true_error") == pytest.approx(expected, abs=2e-4)


@every_kernel
def test_densities_on_a_lattice_are_those_at_its_points(kernel):
    rows, h = np.random.default_rng(5).normal(size=(30, 2)), np.array([0.5, 0.8])
    axes = np.linspace([-2, -1], [1, 3], 7, axis=-1)
    expected = np.exp(parzen.log_density(rows, lattice(axes)[0], h, kernel))
    assert parzen.on_lattice(rows, axes, h, kernel) == pytest.approx(expected)


def test_a_program_that_fails_only_on_a_picture_leaves_a_note(cli, table):
    source = "def density(x, rows, h):\n    assert len(x) < 9\n    return x[:, 0] ** 2\n"
    result = cli("run", "4.2", "--set", "n=5", "--code", table(source, "mine.py"), "--json").json
    assert "assert len(x) < 9" in result["notes"][0]


@pytest.mark.parametrize("dimension", [1, 2])
def test_many_rows_keep_every_digit_near_and_far(dimension):
    random = np.random.default_rng(dimension)
    rows = 1e4 + np.vstack([random.normal(size=(1000, dimension)), 15 + random.normal(size=(500, dimension))])
    points = 1e4 + np.vstack([random.uniform(-25, 40, size=(1500, dimension)), np.full(dimension, 1e6)])
    by_lattice = gauss_transform.sums(rows / 0.5, points / 0.5)
    assert 100 < np.count_nonzero(by_lattice) < len(points)
    exponents = -cdist(points, rows, "sqeuclidean") / (2 * 0.5**2)
    expected = logsumexp(exponents, axis=1) - np.log(len(rows) * (0.5 * np.sqrt(2 * np.pi)) ** dimension)
    assert parzen.log_density(rows, points, np.full(dimension, 0.5)) == pytest.approx(expected, rel=1e-11)
