import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.preprocessing import StandardScaler

import labworks
from labworks.engine.scene import Cells

CANCER = load_breast_cancer().data


def copies():
    """Features 1, 3 and 5 copy one factor, the third with a minus; 2 and 4 copy another."""
    random = np.random.default_rng(0)
    return random.normal(size=(100, 2))[:, [0, 1, 0, 1, 0]] * [1, 1, -1, -1, 1] + 0.3 * random.normal(size=(100, 5))


@pytest.mark.parametrize("units", [1, 1e-6, np.array([1e-120, 1, 1e120, 5, 0.1])])
def test_opposite_features_group_together_in_any_units(units):
    run = labworks.run("6.3", copies() * units, components=2)
    assert sorted(run.model["groups"]) == [["x1", "x3", "x5"], ["x2", "x4"]]


def test_a_new_feature_is_the_normalised_sum_and_the_groups_are_a_fixed_point():
    run, z = labworks.run("6.3", CANCER, components=4), StandardScaler().fit_transform(CANCER)
    new = run.model["embedding"]
    correlations = new.T @ z / len(z)
    for group, names in enumerate(run.model["groups"]):
        members = [run.features.index(name) for name in names]
        total = z[:, members] @ np.sign(correlations[group, members])
        np.testing.assert_allclose(new[:, group], total / total.std(), atol=1e-9)
        assert members == np.flatnonzero(np.abs(correlations).argmax(axis=0) == group).tolist()
    assert run.metrics["loss"] == pytest.approx(1 - np.abs(correlations).max(axis=0).mean())


@pytest.mark.parametrize("count", [1, 2, 5, 9, 30])
def test_the_loss_never_rises(count):
    run = labworks.start("6.3", CANCER, components=count)
    losses = [run.measure("loss")]
    while not run.frame.status:
        losses.append(run.step().measure("loss"))
    assert run.status == "converged"
    assert np.diff(losses).max() < 1e-9


def test_the_least_correlated_features_start():
    likeness = np.abs(np.corrcoef(CANCER.T))
    first, second = (int(names[0][1:]) - 1 for names in labworks.start("6.3", CANCER, components=2).model["groups"])
    assert likeness[first, second] == pytest.approx(likeness.min())


def test_the_matrix_ends_in_positive_blocks():
    def blocks(run):
        (cells,) = (layer for layer in run.scene("correlations").layers if isinstance(layer, Cells))
        return cells.values > 0.7

    expected = np.kron(np.eye(3), np.ones((4, 4))) > 0
    assert not np.array_equal(blocks(labworks.start("6.3")), expected)
    np.testing.assert_array_equal(blocks(labworks.run("6.3")), expected)


def test_no_group_empties_among_equal_features():
    run = labworks.run("6.3", np.outer(np.arange(9), [1, -2, 3, 4]), components=3)
    assert sorted(map(len, run.model["groups"])) == [1, 1, 2]
    assert run.metrics["loss"] == pytest.approx(0)


def test_a_constant_feature_is_left_out():
    x = np.column_stack([np.full(100, 0.1), copies()])
    run = labworks.run("6.3", x, components=2)
    assert sorted(run.model["groups"]) == [["x2", "x4", "x6"], ["x3", "x5"]]
    assert str(run.notes[0]).endswith("x1.")
    with pytest.raises(labworks.InputError, match="that vary, which is 5"):
        labworks.run("6.3", x, components=6)


def test_labels_only_judge_the_result():
    x, y = load_wine(return_X_y=True)
    run = labworks.run("6.3", x, y)
    assert run.model["groups"] == labworks.run("6.3", x).model["groups"]
    peer = QuadraticDiscriminantAnalysis().fit(run.model["embedding"], y)
    assert run.metrics["train_error"] == pytest.approx(1 - peer.score(run.model["embedding"], y), abs=0.006)


def test_the_presets_teach_what_they_say():
    metrics = {
        preset.name: labworks.run("6.3", preset=preset.name).metrics for preset in labworks.start("6.3").lab.presets
    }
    for name in ("default", "two"):
        assert metrics[name]["agreement"] == 1
        assert metrics[name]["bayes_risk_after"] == pytest.approx(metrics[name]["bayes_risk"], abs=1e-3)
    assert metrics["too-few"]["loss"] > 2 * metrics["default"]["loss"]
    assert metrics["weak"]["agreement"] < 0.5
    lost = metrics["lost-classes"]
    assert lost["agreement"] == 1
    assert lost["bayes_risk"] < 0.05 < 0.4 < lost["bayes_risk_after"]
