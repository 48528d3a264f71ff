import numpy as np
import pytest
from sklearn.cluster import KMeans

import labworks


def story(run):
    """What each step says, with the risk after it."""
    lines = []
    while not run.frame.status:
        lines.append((run.step().explain(), run.metrics["risk"]))
    return lines


@pytest.mark.parametrize(("seed", "dimension"), [(0, 2), (1, 2), (2, 5)])
def test_agrees_with_scikit_learn(seed, dimension):
    x, _classes = labworks.sample("5.6", seed=seed, dimension=dimension, classes=4)
    run = labworks.run("5.6", x, classes=4, init="first", shuffle=False)
    peer = KMeans(4, init=x[:4], n_init=1, tol=0).fit(x)
    np.testing.assert_allclose(run.model["centers"], peer.cluster_centers_)
    assert np.array_equal(run.labels, peer.labels_)
    assert run.metrics["risk"] == pytest.approx(peer.inertia_ / len(x))


@pytest.mark.parametrize("seed", range(5))
def test_the_steps_alternate_and_the_risk_never_rises(seed):
    texts, risks = zip(*story(labworks.start("5.6", preset="first-rows", seed=seed)), strict=True)
    assert all(text.startswith("Move" if index % 2 else "Assign") for index, text in enumerate(texts))
    assert (np.diff(risks) <= 1e-12).all()


@pytest.mark.parametrize("true_classes", [3, 4, 5])
@pytest.mark.parametrize("preset", ["split", "merge"])
def test_adapting_finds_the_number_of_classes(preset, true_classes):
    for seed in range(5):
        run = labworks.run("5.6", preset=preset, seed=seed, true_classes=true_classes)
        assert (run.status, run.metrics["groups"]) == ("converged", true_classes)


def test_each_event_gives_its_reason():
    x = [[0], [0.5], [1], [1.5], [20], [21], [30], [31]]
    run = labworks.start("5.6", x, centers=[[0.25], [1.25], [25], [100]], adapt=True)
    events = [text for text, _risk in story(run) if not text.startswith(("Assign", "Move"))]
    assert [text.split()[0] for text in events] == ["Drop", "Merge", "Split", "Nothing"]
    assert "= 1 < 3" in events[1]
    assert "25.25 > 2.2" in events[2]
    np.testing.assert_allclose(sorted(run.model["centers"][:, 0]), [0.75, 20.5, 30.5])


def test_a_cycle_stops_the_run():
    run = labworks.run("5.6", preset="cycle")
    assert run.status == "limit"
    assert "cycle" in str(run.verdict)


def test_an_empty_group_is_filled():
    run = labworks.start("5.6", [[0], [1], [10], [11]], centers=[[0], [500]])
    assert any("is empty" in text for text, _risk in story(run))
    assert run.labels.tolist() == [0, 0, 1, 1]


def test_the_least_risk_cuts_across_long_classes():
    assert max(labworks.run("5.6", preset="elongated", seed=seed).metrics["agreement"] for seed in range(10)) < 0.2


def test_only_the_careless_start_leaves_a_wide_band_of_risks():
    first, spread = labworks.experiment("5.6", "convergence").summaries
    assert first.high[-1] > 1.3 * spread.high[-1]


def test_exercises_by_hand():
    x = [[0], [0.5], [1], [1.5], [20], [21], [30], [31]]
    run, answers = labworks.start("5.6", x, centers=[[0], [1.25], [25]], adapt=True, shuffle=False), {}
    while not run.frame.status:
        frame = run.step().frame
        if exercise := run.lab.exercise(frame, frame.record):
            answers.setdefault(frame.record.move.name, np.hstack([np.ravel(part[1]) for part in exercise.wanted]))
    expected = {
        "ASSIGN": [1, 0],
        "AVERAGE": [25.5, 4 / 8 * 0.5**2],
        "MERGE": [0.75],
        "SPLIT": [25.5 - 25.25**0.5, 25.5 + 25.25**0.5],
    }
    assert {move: answer.tolist() for move, answer in answers.items()} == {
        move: pytest.approx(answer) for move, answer in expected.items()
    }


def test_assigned_risk_separates_the_gains_of_assign_and_move():
    run = labworks.start("5.6", [[0], [2], [10], [12]], centers=[[0], [2]], shuffle=False)
    risks = [(run.seek(step).measure("assigned_risk"), run.measure("risk")) for step in range(6)]
    np.testing.assert_allclose(risks, [(41, 41), (41, 41), (14, 6), (6, 6), (1, 1), (1, 1)])
    assert "assigned_risk" not in run.metrics


def test_assigned_risk_equals_risk_after_a_merge_discards_the_groups():
    run = labworks.start("5.6", [[0], [1], [10], [11]], centers=[[0], [1], [10.5]], adapt=True)
    assert run.seek(4).explain().startswith("Merge")
    assert run.measure("assigned_risk") == run.measure("risk") == pytest.approx(0.25)


def test_the_descent_experiment_shows_the_gain_of_assign():
    assigned, nearest = (summary.median for summary in labworks.experiment("5.6", "descent", repeats=10).summaries)
    assert (np.diff(assigned[1:]) < 0).all()
    np.testing.assert_allclose(nearest[1::2], nearest[:-1:2])
    np.testing.assert_allclose(assigned[1::2], nearest[1::2])
