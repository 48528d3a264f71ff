"""Lab A.1."""

import numpy as np
import pytest

import labworks
from labworks.engine.scene import Tone


def median_errors(preset):
    """After 100 steps and after 1,000."""
    outcome = labworks.experiment("A.1", sweep="step", values=[100, 1000], metric="error", preset=preset)
    return outcome.summaries[0].median


def test_a_step_by_hand():
    run = labworks.start("A.1", root=2, start=0, noise=0, gamma0=0.5, alpha=1).step(2)
    assert run.model["tau"] == 1.25
    assert (run.metrics["step_sum"], run.metrics["square_sum"]) == (0.75, 0.3125)


def test_with_steps_of_one_over_t_it_is_a_running_mean():
    run = labworks.start("A.1", preset="mean")
    readings = run.model["root"] - run.sample.x[:, 0]
    for step in (1, 2, 50, 1000):
        assert run.seek(step).model["tau"] == pytest.approx(readings[:step].mean())
        assert run.metrics["expected_error"] == pytest.approx(2 / step**0.5)


def test_the_mean_square_is_what_theory_says():
    found, theory = labworks.experiment("A.1", repeats=1000, n=100).summaries
    np.testing.assert_allclose(found.mean, theory.mean, rtol=0.2)


def test_a_constant_step_levels_off_at_the_known_variance():
    assert labworks.run("A.1", preset="constant").measure("expected_squared_error") == pytest.approx(0.5 * 4 / 1.5)


def test_the_error_falls_only_where_both_sums_are_right():
    early, late = median_errors("default")
    assert late < min(0.6 * early, 0.1)
    for preset in ("constant", "stall", "timid", "fading"):
        early, late = median_errors(preset)
        assert late > max(0.7 * early, 0.5)
    assert 0.15 < median_errors("restless")[1] < 0.5


def test_a_cubic_function_needs_a_small_step():
    run = labworks.run("A.1", preset="cubic")
    assert run.status == "diverged"
    assert "steep" in str(run.verdict)
    assert labworks.run("A.1", preset="cubic", gamma0=0.05, alpha=0.55).metrics["error"] < 0.3


def test_a_linear_function_diverges_under_too_long_a_step():
    assert "cγ > 2" in str(labworks.run("A.1", alpha=0, gamma0=2.5).verdict)


@pytest.mark.parametrize(("alpha", "returns"), [(0.6, True), (1.5, False)])
def test_a_thrown_estimate_comes_back_only_while_the_steps_last(alpha, returns):
    run = labworks.start("A.1", alpha=alpha, root=0).seek(100).act("throw", 10)
    assert run.metrics["error"] == run.metrics["expected_error"] == 10
    assert (run.finish().metrics["error"] < 1) == returns


def test_the_steps_can_change_in_the_middle_of_a_run():
    run = labworks.start("A.1", preset="stall").seek(50).change(alpha=0.6, gamma0=1).finish()
    assert run.metrics["error"] < 0.5


def test_a_throw_is_told_how_far_the_steps_can_still_go():
    run = labworks.start("A.1", alpha=1, gamma0=1, n=4).seek(2)
    assert "Σγ = 0.5833" in str(run.lab.respond("throw", run.frame.state, run.act("throw", 5).frame.state)[0])
    assert "No steps are left" in str(run.lab.respond("throw", run.frame.state, run.finish().frame.state)[0])


def test_a_throw_leaves_the_picture_of_the_last_step_as_it_was():
    def last_step(run):
        return next(layer.xy for layer in run.scene("function").layers if getattr(layer, "ink", 0) is Tone.ACCENT)

    run = labworks.start("A.1").seek(5)
    assert last_step(run).tolist() == last_step(run.act("throw", 5)).tolist()
