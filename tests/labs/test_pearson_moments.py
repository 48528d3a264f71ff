import numpy as np
import pytest
from scipy import stats

import labworks
from labworks.engine.algorithms import pearson
from labworks.engine.algorithms.pearson import Pair, Shape
from labworks.engine.labs import pearson_moments_pictures
from labworks.engine.scene import Bars, Marks


def solve(shape):
    roots = pearson.real_roots(pearson.polynomial(shape))
    return pearson.ranked([pair for u in roots[roots < 0] if (pair := pearson.pair_at(u, shape))], shape)


def best(run):
    return Pair(**run.model["solutions"][0])


def test_the_known_moments_give_the_known_mixture():
    m2 = 2.665
    truth = Pair(np.array([0.3, 0.7]), np.array([-2.1, 0.9]) / m2**0.5, np.array([0.25, 1]) / m2)
    given = Shape(-0.8505 / m2**1.5, 13.83645 / m2**2, -4.822335 / m2**2.5, truth.shape.m6)
    np.testing.assert_allclose(truth.shape, given)
    np.testing.assert_allclose(solve(given)[0], truth)
    assert solve(given)[0].u * m2 == pytest.approx(-1.89)


def test_exact_moments_give_back_any_mixture():
    random = np.random.default_rng(0)
    for _ in range(100):
        means, variances = random.uniform(0.5, 3, 2) * [-1, 1], random.uniform(0.1, 2, 2)
        priors = np.abs(means[::-1]) / np.ptp(means)
        m2 = priors @ (means**2 + variances)
        truth = Pair(priors, means / m2**0.5, variances / m2)
        np.testing.assert_allclose(solve(truth.shape)[0], truth, atol=1e-6)


def test_the_crabs_give_pearsons_two_solutions():
    first, second = labworks.run("5.1", preset="crabs", seed=7).model["solutions"]
    for found, priors, means, deviations in (
        (first, [0.42406, 0.57594], [0.631092, 0.654712], [0.018047, 0.012438]),
        (second, [0.53298, 0.46702], [0.634988, 0.655775], [0.019081, 0.011509]),
    ):
        np.testing.assert_allclose(found["priors"], priors, atol=6e-6)
        np.testing.assert_allclose([found["means"], found["variances"] ** 0.5], [means, deviations], atol=6e-7)


def test_the_crabs_histogram_keeps_pearsons_bins():
    bars = pearson_moments_pictures.bars(labworks.sample("5.1", preset="crabs")[0][:, 0])
    np.testing.assert_allclose(bars.heights[:5] * 4, [1, 3, 5, 2, 7])


@pytest.mark.parametrize("seed", range(5))
def test_every_solution_has_the_samples_moments(seed):
    run = labworks.run("5.1", seed=seed)
    x = run.sample.x[:, 0]
    assert run.metrics["parameter_error"] < 0.25
    for priors, means, variances in (solution.values() for solution in run.model["solutions"]):
        parts = [stats.norm(mean, variance**0.5) for mean, variance in zip(means, variances, strict=True)]
        for order in range(1, 6):
            assert priors @ [part.moment(order) for part in parts] == pytest.approx(np.mean(x**order))


def test_on_a_mirrored_sample_the_general_method_is_the_symmetric_formula():
    half = labworks.sample("5.1", preset="symmetric")[0]
    x = np.vstack([half, -half])
    general, symmetric = labworks.run("5.1", x), labworks.run("5.1", x, method="symmetric")
    assert general.metrics["solutions"] == 1
    np.testing.assert_allclose(best(general), best(symmetric), atol=1e-7)
    assert best(symmetric).means[1] == pytest.approx((-(np.mean(x**4) - 3 * x.var() ** 2) / 2) ** 0.25)
    np.testing.assert_allclose(
        best(labworks.run("5.1", x, method="unit"))[1:], [np.sqrt(x.var() - 1) * np.array([-1, 1]), [1, 1]]
    )


@pytest.mark.parametrize(
    ("values", "method"),
    [
        ([0, 0, 0, 1, 1], "general"),
        ([-5, -1, 0, 0, 0, 0, 1, 5], "general"),
        ([-5, -1, 0, 0, 0, 0, 1, 5], "symmetric"),
        ([0.1, 0.2, 0.7], "unit"),
    ],
)
def test_no_solution_is_a_result(values, method):
    run = labworks.run("5.1", values, method=method)
    assert (run.status, run.model) == ("no-solution", {"solutions": []})
    assert str(run.verdict).startswith("No solution")
    assert all(run.seek(step).explain() and run.scene() for step in range(run.steps + 1))


def test_waiting_times_are_no_mixture_on_any_seed():
    assert {labworks.run("5.1", preset="no-solution", seed=seed).status for seed in range(30)} == {"no-solution"}


def test_without_a_negative_root_the_histogram_shows_why():
    equation, histogram = labworks.run("5.1", preset="no-solution").scene().scenes
    assert not any(isinstance(layer, Marks) for layer in equation.layers)
    assert isinstance(histogram.layers[0], Bars)


def test_twenty_rows_fail_on_the_first_seed_but_seldom():
    failed = [labworks.run("5.1", preset="few-rows", seed=seed).status == "no-solution" for seed in range(100)]
    assert failed[0]
    assert 3 <= sum(failed) <= 20


def test_experiments_count_the_samples_without_a_solution():
    assert labworks.run("5.1", preset="spike").status == "no-solution"
    failures = sum(labworks.run("5.1", preset="spike", draw=draw).status == "no-solution" for draw in range(60))
    outcome = labworks.experiment("5.1", sweep="n", values=[200], preset="spike", repeats=60)
    assert 12 <= outcome.summaries[0].failed[0] == failures <= 30


def test_more_rows_cure_chance_but_not_a_false_assumption():
    def error(preset, **settings):
        runs = (labworks.run("5.1", preset=preset, draw=draw, **settings) for draw in range(9))
        return np.nanmedian([run.metrics["parameter_error"] for run in runs])

    assert error("few-rows") > 3 * error("default")
    assert error("wrong-formula", n=20_000) > 5 * error("default", n=20_000)


@pytest.mark.parametrize(
    ("factor", "offset", "tolerance"), [(1e-6, 0, 1e-9), (1e80, 0, 1e-9), (1, 1e9, 1e-5), (1, 1e12, 1e-3)]
)
def test_units_origin_and_order_do_not_matter(factor, offset, tolerance):
    x, y = labworks.sample("5.1")
    plain = best(labworks.run("5.1", x))
    moved = best(labworks.run("5.1", x[y.argsort()] * factor + offset, shuffle=False))
    restored = moved.priors, (moved.means - offset) / factor, moved.variances / factor**2
    np.testing.assert_allclose(restored, plain, atol=tolerance)


def test_takes_one_feature_of_several_and_says_which():
    x, y = labworks.sample("5.1")
    table = np.column_stack([np.ones(len(x)), x])
    run = labworks.run("5.1", table, y, feature=2)
    assert "x2" in str(run.notes[0])
    assert run.metrics["agreement"] > 0.8
    assert run.predict([[1, -9], [1, 2]]).tolist() == [0, 1]
    for feature, message in ((1, "same in every row"), (3, "from 1 to 2")):
        with pytest.raises(labworks.InputError, match=message):
            labworks.run("5.1", table, feature=feature)
