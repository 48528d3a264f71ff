import csv
import io
import tracemalloc

import numpy as np
import pytest

import labworks
from labworks.engine.experiments import runner
from labworks.engine.experiments.plan import named, plan
from labworks.engine.recipe import Recipe


@pytest.mark.parametrize(
    ("lab", "parameter", "value", "metric", "settings"),
    [
        ("3.2", "beta", 0.5, "corrections", {"gap": 0.05}),
        ("3.2", "epsilon", 0.1, "exam_error", {"stop": "streak", "gap": 0.02}),
        ("3.2", "form", "foot", "train_error", {"gap": -0.2, "passes": 3}),
        ("4.1", "n", 6, "true_error", {}),
        ("5.4", "init", "first", "risk", {}),
        ("5.4", "classes", 4, "agreement", {}),
        ("5.6", "classes", 4, "iterations", {}),
    ],
)
def test_lockstep_equals_runs_one_by_one(lab, parameter, value, metric, settings, monkeypatch):
    monkeypatch.setattr(runner, "_MOST_IN_STACK", 12)
    outcome = labworks.experiment(lab, sweep=parameter, values=[value], metric=metric, repeats=25, **settings)
    alone = [labworks.run(lab, draw=draw, **settings, **{parameter: value}).metrics[metric] for draw in range(25)]
    (summary,) = outcome.summaries
    found = [summary.low[0], summary.median[0], summary.high[0], summary.mean[0]]
    np.testing.assert_allclose(found, [*np.percentile(alone, [10, 50, 90]), np.mean(alone)], rtol=1e-9)
    assert outcome.worst().metrics[metric] == pytest.approx(min(alone) if metric == "agreement" else max(alone))


def test_convergence_follows_n_steps_and_the_theory(cli):
    result = cli("experiment", "5.4", "--repeats", 200, "--set", "n=1000", "--json").json
    assert (result["lab"], result["name"], result["repeats"]) == ("5.4", "convergence", 200)
    assert (result["x"]["name"], result["x"]["values"][-1]) == ("step", 1000)
    (series,), (theory,) = result["series"], result["theory"]
    assert all(len(series[key]) == len(result["x"]["values"]) for key in ("median", "low", "high", "failed"))
    assert series["low"][-1] < theory["values"][-1] < series["high"][-1]


def test_failed_runs_are_counted_and_shown():
    outcome = labworks.experiment("5.1", sweep="n", values=[5000, 20], metric="log_likelihood", repeats=60)
    failed = sum(labworks.run("5.1", n=20, draw=draw).status == "no-solution" for draw in range(60))
    assert failed > 0
    assert outcome.summaries[0].failed.tolist() == [0, failed]
    assert f"{failed} of 120" in str(outcome.remarks()[0])
    assert f"failed: {failed}" in outcome.sheet().rows[1][1]


def test_values_that_no_run_can_start_with_are_named_with_the_cause():
    outcome = labworks.experiment("5.4", x=[[0], [1], [1], [1]], sweep="classes", values=[2, 3], repeats=4)
    assert outcome.to_dict()["x"]["values"] == [2]
    assert "only 2 distinct rows" in str(outcome.remarks()[-1])


def test_runs_at_their_limit_are_counted_in():
    outcome = labworks.experiment("3.2", sweep="gap", values=[-1, 1], metric="corrections", repeats=5, passes=5)
    assert outcome.summaries[0].unfinished.tolist() == [5, 0]
    assert outcome.summaries[0].median[0] > 20


def test_own_data_is_repeated_in_other_orders():
    x, y = labworks.sample("3.2")
    (summary,) = labworks.experiment("3.2", "beta", x, y, repeats=20).summaries
    assert (summary.low < summary.high).all()
    with pytest.raises(labworks.InputError, match="gap"):
        labworks.experiment("3.2", "gap", x, y)


def test_own_data_gets_no_curves_or_lessons_of_the_model_sample():
    x, _ = labworks.sample("5.2", n=30)
    outcome = labworks.experiment("5.2", "silhouette-by-groups", x, repeats=2)
    assert [outcome.plan.name_of(series) for series in outcome.plan.series] == ["silhouette"]
    assert not outcome.plan.lesson


def test_an_experiment_says_what_it_has_set():
    outcome = labworks.experiment("4.1", "dimension", repeats=2, n=50)
    assert str(outcome.remarks()[-1]) == "The experiment has set shapes = equal."


def test_progress_rises_and_can_cancel():
    recipe, shares = Recipe("3.2"), []

    def progress(share):
        shares.append(share)
        if share > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        runner.conduct(plan(recipe, named(recipe, "beta"), 10), progress)
    assert shares == sorted(shares)
    assert 0.3 < shares[-1] < 0.5


def test_memory_does_not_grow_with_the_repeats(monkeypatch):
    monkeypatch.setattr(runner, "_MOST_IN_STACK", 20)

    def peak(repeats):
        tracemalloc.start()
        labworks.experiment("4.1", sweep="n", values=[2000], metric="train_error", repeats=repeats)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(300) < 1.2 * peak(60)


def test_a_sweep_is_exported(cli, tmp_path):
    path = tmp_path / "out.csv"
    result = cli("experiment", "4.1", "--sweep", "covariance", "--metric", "exam_error", "--repeats", 3, "--csv", path)
    assert "pooled diagonal" in result.out
    rows = list(csv.DictReader(io.StringIO(path.read_text())))
    assert [row["covariance"] for row in rows] == ["full", "pooled", "diagonal", "pooled-diagonal", "identity"]
    assert all(float(row["low"]) <= float(row["median"]) <= float(row["high"]) for row in rows)
