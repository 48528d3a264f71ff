import numpy as np
import pytest
from sklearn.decomposition import PCA

import labworks
from labworks.engine.algorithms import recurrent_planes
from labworks.engine.algorithms.recurrent_planes import Planes


def notes_of(run):
    return " ".join(map(str, run.notes))


def share_found(**settings):
    outcome = labworks.experiment("5.5", sweep="passes", values=[1], metric="found", repeats=40, **settings)
    return outcome.summaries[0].mean[0]


def test_a_step_worked_by_hand():
    planes = Planes(np.array([[0.0, 1], [0, 1]]), np.array([0.0, -5]), np.ones(2))
    moved, tilt = recurrent_planes.step(planes, np.array([3.0, 2]), np.full(2, 0.125))
    assert tilt.residuals.tolist() == [2, -3]
    np.testing.assert_allclose(moved.normals, [[-0.6, 0.8], [0, 1]])
    np.testing.assert_allclose(moved.offsets, [-0.2, -5])
    assert moved.counts.tolist() == [2, 1]


def test_a_step_that_cancels_the_normal_keeps_the_old_one():
    planes = Planes(np.ones((1, 1)), np.array([-1.0]), np.ones(1))
    assert recurrent_planes.step(planes, np.array([2.0]), np.ones(1))[0].normals.tolist() == [[1]]


def test_one_plane_tends_to_the_least_principal_axis_through_the_mean():
    x = labworks.sample("5.5", classes=1, dimension=3, shift=7)[0]
    run, pca = labworks.run("5.5", x, classes=1, init="random"), PCA().fit(x)
    assert abs(run.model["normals"][0] @ pca.components_[-1]) == pytest.approx(1, abs=1e-4)
    assert run.model["normals"][0] @ x.mean(axis=0) + run.model["offsets"][0] == pytest.approx(0, abs=0.01)
    assert run.metrics["risk"] == pytest.approx(pca.explained_variance_[-1], rel=0.01)


def test_the_model_is_in_the_units_of_the_data():
    x = 50 * labworks.sample("5.5", shift=30)[0]
    run = labworks.run("5.5", x, passes=1)
    distances = np.abs(x @ run.model["normals"].T + run.model["offsets"])
    np.testing.assert_allclose(np.linalg.norm(run.model["normals"], axis=1), 1)
    assert run.labels.tolist() == run.predict(x).tolist() == distances.argmin(axis=1).tolist()
    assert run.metrics["risk"] == pytest.approx(np.mean(distances.min(axis=1) ** 2))


def test_the_rival_is_lab_5_4_and_cuts_across_the_strips():
    x, y = labworks.sample("5.5")
    run, centres = (labworks.run(lab, x, y, classes=2, passes=1) for lab in ("5.5", "5.4"))
    np.testing.assert_allclose(run.lab.rival_centres, centres.model["centers"])
    assert run.metrics["centres_agreement"] == pytest.approx(centres.metrics["agreement"])
    assert run.metrics["centres_agreement"] < 0.1


@pytest.mark.parametrize("settings", [{}, {"preset": "four"}, {"shift": 1e9}, {"dimension": 20, "n": 800}])
def test_finds_the_strips(settings):
    assert share_found(**settings) >= 0.95


def test_the_obvious_choices_fail_often_and_far_from_the_origin_always():
    assert 0 < share_found(preset="naive") < 0.5
    assert share_found(preset="far") == 0
    assert "no clear strips" in notes_of(labworks.run("5.5", preset="naive"))


def test_crossing_strips_get_their_lines_but_not_all_their_rows():
    metrics = labworks.run("5.5", preset="crossing").metrics
    assert metrics["parameter_error"] < 0.1
    assert metrics["agreement"] < 0.9


def test_a_square_sample_spoils_the_start():
    def worst_start(preset):
        return max(labworks.start("5.5", preset=preset, seed=seed).metrics["parameter_error"] for seed in range(8))

    assert worst_start("square") > 5 * worst_start("default")


@pytest.mark.parametrize("change", [lambda x: x, lambda x: x + 1e9, lambda x: x * 1e-6])
def test_sorted_rows_origin_and_units_do_not_matter(change):
    x, y = labworks.sample("5.5")
    run = labworks.run("5.5", change(x[y.argsort()]), np.sort(y), passes=1)
    assert (run.metrics["agreement"], run.notes) == (1, [])


def test_a_constant_feature_does_not_capture_the_planes():
    x, y = labworks.sample("5.5")
    run = labworks.run("5.5", np.column_stack([x, np.full(len(x), 0.1)]), y)
    assert run.metrics["agreement"] == 1
    assert "one hyperplane" in notes_of(run)


def test_strips_without_thickness_are_fitted_exactly():
    assert labworks.run("5.5", thickness=0, n=2000).metrics["parameter_error"] < 0.002


def test_in_one_dimension_the_planes_are_points():
    x, y = labworks.sample("5.4", dimension=1, classes=2, separation=8)
    assert labworks.run("5.5", x, y, passes=1).metrics["agreement"] == 1


def test_an_empty_group_is_reported():
    x = labworks.sample("5.5", shift=1000)[0]
    assert "is empty" in notes_of(labworks.start("5.5", x, preset="naive"))


def test_more_groups_than_distinct_rows_are_refused():
    with pytest.raises(labworks.InputError, match="9 distinct"):
        labworks.start("5.5", np.arange(34.0).reshape(17, 2) % 18, classes=10)
