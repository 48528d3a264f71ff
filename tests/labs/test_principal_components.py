import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import labworks
from labworks.engine.algorithms.principal_axes import mean_and_covariance

IRIS = load_iris().data


def test_equals_scikit_learn():
    run, peer = labworks.run("6.1", IRIS, components=3), PCA(3).fit(IRIS)
    np.testing.assert_allclose(run.model["components"], peer.components_, atol=1e-10)
    np.testing.assert_allclose(run.model["eigenvalues"], PCA().fit(IRIS).explained_variance_ * 149 / 150)
    np.testing.assert_allclose(run.model["embedding"], peer.transform(IRIS), atol=1e-10)
    np.testing.assert_allclose(run.predict(IRIS[:5] + 1), peer.transform(IRIS[:5] + 1), atol=1e-10)
    assert run.metrics["retained"] == pytest.approx(peer.explained_variance_ratio_.sum())
    misses = IRIS - peer.inverse_transform(peer.transform(IRIS))
    assert run.metrics["reconstruction_error"] == pytest.approx((misses**2).sum(axis=1).mean())


def test_z_scores_equal_scikit_learn():
    wine = load_wine().data
    expected = PCA(2).fit_transform(StandardScaler().fit_transform(wine))
    np.testing.assert_allclose(labworks.run("6.1", wine, scale="standard").model["embedding"], expected, atol=1e-9)


def test_entropies_equal_scipy():
    run = labworks.run("6.1", IRIS)
    for name, rows in (("entropy_before", IRIS), ("entropy_after", run.model["embedding"])):
        assert run.metrics[name] == pytest.approx(multivariate_normal(cov=np.cov(rows.T, bias=True)).entropy())


def test_the_new_features_are_uncorrelated_and_no_other_axes_keep_more():
    run, random = labworks.run("6.1", IRIS), np.random.default_rng(0)
    kept = np.cov(run.model["embedding"].T, bias=True)
    np.testing.assert_allclose(kept, np.diag(run.model["eigenvalues"][:2]), atol=1e-12)
    for axes in np.linalg.qr(random.normal(size=(100, 4, 2))).Q:
        other = np.cov((IRIS @ axes).T, bias=True)
        assert np.trace(other) < np.trace(kept)
        assert np.linalg.det(other) < np.linalg.det(kept)


def test_moments_in_blocks_survive_a_far_origin_and_sorted_rows():
    x = np.sort(np.random.default_rng(1).normal(size=(30_000, 3)), axis=0) + 1e9
    mean, covariance = mean_and_covariance(x)
    np.testing.assert_allclose(mean, 1e9 + (x - 1e9).mean(axis=0), rtol=1e-15)
    np.testing.assert_allclose(covariance, np.cov((x - 1e9).T, bias=True), rtol=1e-10)


def test_the_student_turns_an_axis():
    run = labworks.start("6.1")
    x, before = run.sample.x, run.frame.state
    assert run.act("turn", 30).metrics["axis_variance"] == pytest.approx((x @ [3**0.5 / 2, 0.5]).var())
    assert "Your axis holds" in str(run.lab.respond("turn", before, run.frame.state)[1])
    best = labworks.run("6.1").model
    run.act("aim", *(best["mean"] - 3 * best["components"][0]))
    assert run.metrics["axis_variance"] == pytest.approx(best["eigenvalues"][0])
    assert "axis_variance" not in run.step().metrics


@pytest.mark.parametrize("place", [(1.0, 1.0), (1.0,), (1e300, 1e300)])
def test_a_place_without_a_direction_is_refused(place):
    with pytest.raises(labworks.InputError, match="place"):
        labworks.start("6.1", [[0, 0], [2, 2]]).act("aim", *place)


@pytest.mark.parametrize("lab", ["6.1", "6.2", "6.3", "6.4"])
def test_the_embedding_follows_the_file_whatever_the_shuffle(lab):
    x, y = IRIS[50::2].copy(), load_iris().target[50::2]
    x[7, 1] = np.nan
    plain, shuffled = (labworks.run(lab, x, y, shuffle=shuffle) for shuffle in (False, True))
    embedding = shuffled.model["embedding"]
    assert np.flatnonzero(np.isnan(embedding).any(axis=1)).tolist() == [7]
    np.testing.assert_allclose(embedding, plain.model["embedding"], atol=1e-4)
    np.testing.assert_array_equal(embedding[shuffled.sample.ids], shuffled.lab.reduced(shuffled.frame.state))


@pytest.mark.parametrize("lab", ["6.1", "6.2", "6.3", "6.4"])
def test_equal_rows_are_refused(lab):
    with pytest.raises(labworks.InputError, match="All the rows are equal"):
        labworks.run(lab, np.ones((4, 3)), [0, 0, 1, 1])


def test_rescaling_changes_nothing():
    plain, small = labworks.run("6.1", IRIS), labworks.run("6.1", IRIS * 1e-6)
    np.testing.assert_allclose(small.model["components"], plain.model["components"], atol=1e-10)


def test_flat_rows_have_no_entropy():
    run = labworks.run("6.1", np.column_stack([IRIS, IRIS[:, 0] + IRIS[:, 1]]))
    assert "entropy_before" not in run.metrics
    assert "entropy_after" in run.metrics
    assert "−∞" in str(run.notes[0])


def test_more_components_than_features_are_refused():
    with pytest.raises(labworks.InputError, match="which is 4"):
        labworks.run("6.1", IRIS, components=5)


def test_the_presets_teach_what_they_say():
    def run(preset, **params):
        return labworks.run("6.1", preset=preset, **params)

    lost = run("lost-classes").metrics
    assert lost["retained"] > 0.88
    assert lost["bayes_risk"] < 0.01 < 0.45 < lost["bayes_risk_after"]
    values = run("ten").model["eigenvalues"]
    assert values[2] > 3 * values[3]
    assert np.ptp([run("round", seed=seed).model["components"][0, 0] for seed in range(6)]) > 0.5
    assert (
        run("units", scale="standard").metrics["bayes_risk_after"]
        < 0.02
        < 0.45
        < run("units").metrics["bayes_risk_after"]
    )


def test_the_picture_names_no_component_but_the_labs_own():
    def across(**params):
        return str(labworks.run("6.1", **params).scene("space").scenes[0].x.label)

    unlike = {"preset": "units", "covariances": [np.diag([1, 1, 1e4]).tolist()] * 2}
    assert across(**unlike) == "x3"
    assert across(**unlike, scale="standard") == across(preset="ten") == "PC 1"
