"""Lab 1.3."""

import numpy as np
import pytest
from scipy import optimize, stats

import labworks
from labworks.engine.actions import perform
from labworks.engine.algorithms.quadric import Kind

UNIT = [[1, 0], [0, 1]]


def start(**settings):
    return labworks.start("1.3", **settings)


def weighted_densities(model, x):
    laws = zip(model["priors"], model["means"], model["covariances"], strict=True)
    return np.array([prior * stats.multivariate_normal(mean, matrix).pdf(x) for prior, mean, matrix in laws])


def retuned(run, action, *point):
    settings = perform(run.lab, run.frame.state, action, point).settings
    return start(preset=run.recipe.preset, **{**run.recipe.settings, **settings})


@pytest.mark.parametrize(
    ("settings", "risk"),
    [
        ({"means": [[0, 0], [2, 0]], "covariances": [UNIT, UNIT]}, 0.158655),
        ({"means": [0, 0], "covariances": [1, 4]}, 0.338663),
        ({"means": [[0, 0], [0, 0]], "covariances": [UNIT, [[4, 0], [0, 1]]]}, 0.338663),
        ({"means": [[0, 0, 0], [0, 2, 0]], "shapes": "round"}, 0.158655),
        ({"means": [[1, 1], [1, 1]], "shapes": "round", "priors": [0.3, 0.7]}, 0.3),
    ],
)
def test_known_risks(settings, risk):
    assert start(**settings).metrics["bayes_risk"] == pytest.approx(risk, abs=5e-7)


@pytest.mark.parametrize(
    ("settings", "tolerance"),
    [
        ({"seed": 1}, 2e-6),
        ({"seed": 2, "priors": [0.8, 0.2], "losses": [[0.5, 1], [3, -1]]}, 2e-6),
        ({"preset": "ellipse"}, 2e-6),
        ({"seed": 3, "classes": 3, "losses": [[0, 1, 2], [3, 0, 1], [1, 1, 0]]}, 5e-4),
    ],
)
def test_the_risk_equals_a_sum_over_a_fine_grid(settings, tolerance):
    run = start(**settings)
    axis, step = np.linspace(-15, 15, 1100, retstep=True)
    densities = weighted_densities(run.model, np.dstack(np.meshgrid(axis, axis + 0.003)).reshape(-1, 2))
    expected = (run.model["losses"].T @ densities).min(axis=0).sum() * step**2
    assert run.metrics["bayes_risk"] == pytest.approx(expected, abs=tolerance)


def test_in_many_dimensions_the_risk_comes_with_its_standard_error():
    wide = np.diag([4, 1, 1]).tolist()
    metrics = start(means=[[0, 0, 0]] * 2, covariances=[np.eye(3).tolist(), wide]).metrics
    assert abs(metrics["bayes_risk"] - 0.338663) < 4 * metrics["bayes_risk_se"] < 0.01


def test_predicts_the_answer_of_least_expected_loss(cli, table):
    losses = [[0, 1, 2], [3, 0, 1], [1, 1, 0]]
    run, x = start(classes=3, losses=losses), np.random.default_rng(0).normal(0, 2, (50, 2))
    densities = weighted_densities(run.model, x)
    path = table("x1,x2\n" + "\n".join(f"{a},{b}" for a, b in x))
    result = cli("run", "1.3", "--set", "classes=3", "--set", f"losses={losses}", "--predict", path, "--json").json
    assert result["predictions"] == [str(index + 1) for index in (np.transpose(losses) @ densities).argmin(axis=0)]
    np.testing.assert_allclose(result["posteriors"], (densities / densities.sum(axis=0)).T, atol=1e-12)


def test_the_surface_in_the_model_is_the_log_ratio():
    model, x = start(priors=[0.3, 0.7]).model, np.array([0.4, -1.1])
    surface, (first, second) = model["surface"], weighted_densities(model, x)
    assert x @ surface["square"] @ x + surface["u"] @ x + surface["gamma"] == pytest.approx(np.log(first / second))


@pytest.mark.parametrize("scale", [1, 1e-6])
@pytest.mark.parametrize(
    ("means", "variances", "kind"),
    [
        ([[0, 0], [2, 0]], [[1, 1], [1, 1]], Kind.LINE),
        ([[0, 0], [2, 0]], [[1, 1], [2, 3]], Kind.ELLIPSE),
        ([[0, 0], [2, 0]], [[1, 1], [1, 3]], Kind.PARABOLA),
        ([[0, 0], [2, 0]], [[1, 1], [3, 1]], Kind.PARALLEL_LINES),
        ([[0, 0], [2, 0]], [[1, 2], [3, 1]], Kind.HYPERBOLA),
        ([[0, 0], [0, 0]], [[1, 2], [2, 1]], Kind.CROSSING_LINES),
        ([[0, 0], [0, 0]], [[1, 1], [1, 1]], Kind.NONE),
        ([[0], [1]], [[1], [1]], Kind.THRESHOLD),
        ([[0], [1]], [[1], [2]], Kind.TWO_THRESHOLDS),
    ],
)
def test_names_the_curve_in_any_units(means, variances, kind, scale):
    run = start(means=np.multiply(means, scale), covariances=np.array([np.diag(v) for v in variances]) * scale**2)
    assert run.lab.rule.surface_seen_from(0).kind() is kind


@pytest.mark.parametrize("preset", ["line", "ellipse", "parabola", "hyperbola"])
def test_a_preset_shows_its_curve(preset):
    assert preset in str(start(preset=preset).scene().caption)


def test_losses_trade_errors_for_risk():
    assert start(preset="costly").metrics["true_error"] > start(preset="costly", losses=None).metrics["bayes_risk"]
    rare = start(preset="rare")
    assert set(rare.predict(rare.sample.x)) == {"1"}
    assert "2" in start(preset="rare", losses=[[0, 1], [19, 0]]).predict(rare.sample.x)


@pytest.mark.parametrize("seed", range(20))
def test_no_line_beats_the_rule(seed):
    angle, offset, cost = np.random.default_rng(seed).uniform([-90, -1, 0], [90, 1, 4])
    metrics = start(seed=seed, angle=angle, offset=offset, losses=[[0, 1], [cost, 0]]).metrics
    assert metrics["bayes_risk"] - 1e-6 <= metrics["best_line_risk"] <= metrics["line_risk"]


def test_the_best_line_is_the_one_that_a_search_finds():
    def risk(line):
        return start(angle=line[0], offset=line[1]).measure("line_risk")

    found = optimize.minimize(risk, [10, 0.1], method="Nelder-Mead")
    assert start().metrics["best_line_risk"] == pytest.approx(found.fun, abs=1e-6)


@pytest.mark.parametrize("angle", [20, 200])
def test_mean_losses_settle_on_the_risks(angle):
    run = labworks.run("1.3", preset="costly", n=100_000, angle=angle)
    assert run.measure("mean_loss") == pytest.approx(run.measure("bayes_risk"), abs=0.01)
    assert run.measure("line_loss") == pytest.approx(run.measure("line_risk"), abs=0.015)


def test_the_pen_moves_the_nearest_mean():
    moved = retuned(start(preset="line"), "mean", 4, 0)
    assert moved.model["means"].tolist() == [[0, 0], [4, 0]]
    assert moved.metrics["bayes_risk"] == pytest.approx(stats.norm.sf(2))


def test_the_pen_pulls_the_nearest_ellipse_through_its_point():
    first, second = retuned(start(preset="line"), "stretch", -2.5, 1).model["covariances"]
    assert np.dot([-2.5, 1], np.linalg.solve(first, [-2.5, 1])) == pytest.approx(4, abs=0.01)
    assert second.tolist() == UNIT


def test_the_pen_can_lay_the_line_on_the_surface():
    run = retuned(retuned(start(preset="line", angle=0), "shift", 1, 5), "turn", 2, 1)
    assert (run.params["angle"], run.params["offset"]) == pytest.approx((-45, 0.5**0.5))
    assert retuned(run, "turn", 1, -3).measure("line_excess") == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("action", "point"), [("mean", [1]), ("stretch", [0, 0]), ("turn", [1, 2, 3])])
def test_refuses_a_useless_point(action, point):
    with pytest.raises(labworks.InputError):
        retuned(start(preset="line"), action, *point)


@pytest.mark.parametrize(
    "settings",
    [
        {"losses": [[0, 1]]},
        {"losses": [[0, 1], [1]]},
        {"losses": [[2, 1], [1, 0]]},
        {"classes": 7},
        {"means": [0, 1e90], "covariances": [1, 1e-200]},
    ],
)
def test_refuses_bad_settings(settings):
    with pytest.raises(labworks.InputError):
        start(**settings)
