"""Lab 2.3."""

import re

import numpy as np
import pytest
from scipy import integrate, stats

import labworks


def run(**settings):
    return labworks.run("2.3", **settings)


@pytest.mark.parametrize(
    ("settings", "law"),
    [
        ({"distribution": "exponential"}, stats.expon()),
        ({"distribution": "triangular"}, stats.triang(1)),
        ({"distribution": "cauchy"}, stats.cauchy()),
        ({"method": "normal"}, stats.norm()),
    ],
)
def test_draws_the_law_and_measures_its_distance(settings, law):
    done = run(n=5000, **settings)
    test = stats.kstest(done.lab.values[:, 0], law.cdf)
    assert test.pvalue > 0.01
    assert done.metrics["distance"] == pytest.approx(test.statistic)


@pytest.mark.parametrize("method", ["discrete", "inverse", "normal", "vector", "integral"])
def test_the_steps_explain_the_rows_of_the_sample(method):
    done = run(method=method, n=50, draw=3)
    np.testing.assert_allclose(done.lab.values, done.sample.x, atol=5e-4)


def test_a_discrete_law_has_its_frequencies():
    done = run(method="discrete", probabilities=[0.2, 0, 0.8], n=20_000)
    shares = np.bincount(done.sample.x[:, 0].astype(int))[1:] / 20_000
    np.testing.assert_allclose(shares, [0.2, 0, 0.8], atol=0.01)
    assert shares[1] == 0
    assert done.metrics["distance"] == pytest.approx(abs(shares[0] - 0.2))


def test_a_vector_has_its_mean_and_covariance():
    model = run(method="vector", mean=[1, -2], covariance=[[4, 2], [2, 2]], n=50_000).model
    np.testing.assert_allclose(model["factor"], [[2, 0], [1, 1]])
    np.testing.assert_allclose(model["mean"], [1, -2], atol=0.03)
    np.testing.assert_allclose(model["covariance"], [[4, 2], [2, 2]], atol=0.08)


def test_two_terms_are_told_from_a_normal_law():
    done = run(preset="two-terms")
    assert np.abs(done.sample.x).max() <= 6**0.5
    assert done.metrics["distance"] > 1.36 / done.steps**0.5
    assert "exceeds" in str(done.verdict)
    assert "fits F" in str(run(preset="normal").verdict)


@pytest.mark.parametrize(
    "settings",
    [{"distribution": "triangular"}, *({"method": name} for name in ("discrete", "inverse", "normal", "vector"))],
)
def test_the_running_mean_settles_on_the_line_that_is_drawn(settings):
    done = run(n=20_000, **settings)
    exact = done.scene("running_mean").layers[0].xy
    np.testing.assert_allclose(exact[exact[:, 0] == 1, 1], done.model["mean"], atol=0.04)


def test_a_law_without_a_mean_has_no_such_line():
    assert [layer.label for layer in run(preset="cauchy").scene("running_mean").layers] == ["x1"]


@pytest.mark.parametrize("rate", [None, 0.5, 2, 4])
def test_the_integral_and_its_variance(rate):
    done = run(method="integral", rate=rate, n=20_000)
    density = stats.expon(1, 1 / rate).pdf if rate else stats.norm.pdf
    square = integrate.quad(lambda x: stats.norm.pdf(x) ** 2 / density(x), 1, 15)[0]
    assert done.model["integral"] == pytest.approx(0.158655, abs=5e-7)
    assert done.model["sigma"] ** 2 == pytest.approx(square - stats.norm.sf(1) ** 2)
    assert done.metrics["error"] < done.measure("chebyshev_width")


def test_the_lengths_are_those_at_which_the_intervals_close_to_epsilon():
    done = run(method="integral", n=30_000)
    assert (done.metrics["chebyshev_length"], done.metrics["normal_length"]) == (26_697, 5128)
    for name, length in (("chebyshev_width", 26_697), ("normal_width", 5128)):
        assert done.seek(length).measure(name) <= 0.01 < done.back().measure(name)


def test_the_intervals_miss_as_often_as_promised():
    chebyshev, *central, _allowed = labworks.experiment("2.3", "promise", repeats=500).summaries
    assert chebyshev.mean.max() < 0.05
    assert [summary.mean[-1] for summary in central] == pytest.approx([0.05, 0.05], abs=0.025)


def test_a_rare_error_is_missed_unless_the_points_are_sent_to_it():
    plain, aimed = run(preset="rare"), run(preset="importance")
    assert plain.metrics["estimate"] == plain.measure("chebyshev_width") == 0
    assert aimed.metrics["estimate"] == pytest.approx(stats.norm.sf(4), rel=0.01)


@pytest.mark.parametrize(
    "settings",
    [
        {"probabilities": [0.5, 0.6]},
        {"probabilities": []},
        {"probabilities": [1.5, -0.5]},
        {"mean": [1]},
        {"covariance": [[1, 2], [2, 1]]},
        {"covariance": [[1, 0], [0]]},
    ],
)
def test_refuses_a_bad_law(settings):
    with pytest.raises(labworks.InputError, match=next(iter(settings))):
        run(**settings)


def test_an_exercise_gives_enough_digits_where_the_inverse_is_steep():
    run = labworks.start("2.3", distribution="cauchy", n=200)
    while run.status == "running":
        exercise = run.lab.exercise(run.step().frame, run.frame.record)
        u = float(re.search(r"[\d.]+", exercise.given[1])[0])
        assert np.tan(np.pi * (u - 0.5)) == pytest.approx(exercise.wanted[0][1], rel=2e-4)
