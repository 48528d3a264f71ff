"""Lab 2.2."""

import numpy as np
import pytest
from scipy import special

import labworks
from labworks.engine.algorithms.stop_rule import single_streak, streak_needed, zeta


def test_known_streaks():
    assert streak_needed(np.array([1, 2, 10, 100]), 0.05, 0.05).tolist() == [69, 96, 158, 248]
    assert labworks.start("2.2", k=100).model["calculator"] == {"k": 100, "m": 248}
    assert single_streak(0.05, 0.05) == 59


@pytest.mark.parametrize("q", [1.01, 1.5, 2, 7, 20])
def test_the_chances_of_all_the_rules_add_up_to_at_most_eta(q):
    assert zeta(q) == pytest.approx(special.zeta(q), rel=1e-13)
    k = np.arange(1, 1000)
    needed, allowed = streak_needed(k, 0.1, 0.2, q), 0.2 / special.zeta(q) / k.astype(float) ** q
    assert (0.9**needed <= allowed).all()
    assert (0.9 ** (needed - 1) > allowed).all()


@pytest.mark.parametrize("seed", range(5))
def test_stops_after_exactly_the_streak(seed):
    run = labworks.run("2.2", seed=seed)
    needed = streak_needed(run.metrics["corrections"] + 1, 0.05, 0.05)
    assert run.status == "converged"
    assert run.metrics["streak"] == needed
    rows = slice(run.steps - needed, run.steps)
    assert (run.predict(run.sample.x[rows]) == np.array(run.classes)[run.sample.y[rows]]).all()
    assert run.back(needed).metrics["streak"] == 0


@pytest.mark.parametrize("learner", ["correcting", "stubborn"])
def test_the_true_error_is_the_share_of_rows_that_the_rule_gets_wrong(learner):
    run = labworks.start("2.2", n=100_000, learner=learner).next_event()
    wrong = run.predict(run.sample.x) != np.array(run.classes)[run.sample.y]
    assert run.metrics["true_error"] == pytest.approx(wrong.mean(), abs=0.005)


def test_the_worst_learner_breaks_the_promise_as_often_as_theory_says():
    outcome = labworks.experiment(
        "2.2", sweep="eta", values=[0.3], metric="broken", repeats=1000, preset="stubborn", epsilon=0.2, n=500
    )
    expected = 1 - np.prod(1 - (1 - 0.202) ** streak_needed(np.arange(1, 100), 0.2, 0.3))
    assert outcome.summaries[0].mean[0] == pytest.approx(expected, abs=0.04)
    assert expected < 0.3


def test_each_preset_ends_as_it_says():
    assert labworks.run("2.2", preset="stubborn").status == "limit"
    for preset in ("naive", "recycled"):
        assert "is broken" in str(labworks.run("2.2", preset=preset).verdict)
    assert "is kept" in str(labworks.run("2.2", preset="strict").verdict)
