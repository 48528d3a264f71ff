import numpy as np
import pytest
from scipy.stats import norm
from sklearn.cluster import MiniBatchKMeans
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin_min

import labworks

ROWS = [[0, 0], [10, 0], [2, 0], [8, 2], [1, 3]]
ONE_PASS = {"classes": 2, "init": "first", "shuffle": False, "passes": 1}


def test_by_hand():
    run = labworks.run("5.4", ROWS, **ONE_PASS)
    assert (run.steps, run.status) == (3, "finished")
    np.testing.assert_allclose(run.model["centers"], [[1, 1], [9, 1]])
    assert run.metrics["risk"] == pytest.approx((2 + 2 + 2 + 2 + 4) / 5)
    assert run.labels.tolist() == [0, 1, 0, 1, 0]


def test_the_common_step_by_hand():
    """Steps 1, 1/2 and 1/3, whichever centre takes them."""
    run = labworks.run("5.4", ROWS, rate="common", **ONE_PASS)
    np.testing.assert_allclose(run.model["centers"], [[5 / 3, 1], [9, 1]])


def test_a_tie_goes_to_the_lowest_index():
    assert labworks.run("5.4", [[0], [2], [1]], **ONE_PASS).model["centers"].tolist() == [[0.5], [2]]


def test_agrees_with_scikit_learn():
    x, y = labworks.sample("5.4", seed=4, n=80)
    run = labworks.run("5.4", x, y, **ONE_PASS | {"classes": 3})
    peer = MiniBatchKMeans(3, init=x[:3], n_init=1, reassignment_ratio=0).partial_fit(x[:3])
    for row in x[3:]:
        peer.partial_fit(row[None])
    np.testing.assert_allclose(run.model["centers"], peer.cluster_centers_)
    labels, distances = pairwise_distances_argmin_min(x, peer.cluster_centers_)
    assert run.metrics["risk"] == pytest.approx(np.mean(distances**2))
    assert run.metrics["agreement"] == pytest.approx(adjusted_rand_score(y, labels))


def test_the_optimum_of_two_unit_laws_is_the_mean_of_a_folded_one():
    half = 2 * norm.pdf(1) + 2 * norm.cdf(1) - 1
    run = labworks.start("5.4", means=[[-1, 0], [1, 0]], centers=[[half, 0], [-half, 0]])
    assert run.metrics["centre_error"] < 3e-3
    assert run.metrics["optimum_shift"] == pytest.approx((half - 1) * 2**0.5, abs=3e-3)


def test_the_default_finds_the_groups():
    assert min(labworks.run("5.4", seed=seed).metrics["agreement"] for seed in range(500, 520)) > 0.85


def test_the_presets_show_their_lessons():
    assert labworks.run("5.4", preset="stuck").metrics["agreement"] < 0.6
    assert labworks.run("5.4", preset="unequal").metrics["optimum_shift"] > 0.5
    frozen, free = (labworks.run("5.4", preset="common-step", rate=rate) for rate in ("common", "own"))
    assert frozen.metrics["centre_error"] > 3 * free.metrics["centre_error"]
    own, common = labworks.experiment("5.4", "rate", repeats=40).summaries
    assert own.median[-1] < common.median[-1] / 2


def test_placed_centres_are_the_start():
    run = labworks.start("5.4", centers=[[1, 2], [3, 4]])
    assert run.model["centers"].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("lab", ["5.2", "5.4", "5.6"])
def test_a_feature_that_drowns_the_others_is_named(lab):
    x = labworks.sample("5.4", n=60)[0]
    assert labworks.start(lab, x).notes == []
    assert "“x2” has over 99.5% of the variance" in str(labworks.start(lab, x * [1, 1000]).notes[-1])


def test_an_empty_group_is_reported():
    run = labworks.run("5.4", ROWS, centers=[[0, 0], [500, 500]])
    assert "Group 2 is empty" in str(run.notes[0])
