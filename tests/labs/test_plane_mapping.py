import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.manifold import smacof

import labworks
from labworks.engine.algorithms.mapping import Stress
from labworks.engine.labs.plane_mapping import METHODS
from labworks.engine.scene import Marks, Points

IRIS = load_iris().data
CRITERIA = {
    "sammon": lambda d, delta: ((d - delta) ** 2 / delta).sum() / delta.sum(),
    "absolute": lambda d, delta: ((d - delta) ** 2).sum() / (delta**2).sum(),
    "relative": lambda d, delta: (((d - delta) / delta) ** 2).sum(),
}


def stress_of(criterion, x, images):
    delta = pdist(x)
    return CRITERIA[criterion](pdist(images)[delta > 0], delta[delta > 0])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_stress_is_its_formula_and_equal_rows_share_an_image(criterion):
    x = np.vstack([IRIS, IRIS[:100] + 0.03])  # enough rows for several strips
    run = labworks.run("6.4", x, criterion=criterion, iterations=10)
    images = run.model["embedding"]
    assert run.metrics["stress"] == pytest.approx(stress_of(criterion, x, images))
    assert run.metrics["start_stress"] == pytest.approx(stress_of(criterion, x, PCA(2).fit_transform(x)))
    np.testing.assert_array_equal(images[101], images[142])
    assert str(run.notes[0]).endswith(": 1.")


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_gradient_equals_differences(criterion):
    stress, images = Stress(IRIS[::15], criterion), np.random.default_rng(0).normal(size=(10, 2))
    numeric = approx_fprime(images.ravel(), lambda flat: stress.at(flat.reshape(-1, 2))[0])
    np.testing.assert_allclose(stress.at(images)[1].ravel(), numeric, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("descent", ["quasi-newton", "majorisation", "steepest"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_stress_never_rises(criterion, descent):
    run = labworks.start("6.4", n=40, init="random", criterion=criterion, descent=descent)
    values = [run.seek(step).measure("stress") for step in range(40)]
    assert values == sorted(values, reverse=True)
    assert values[-1] < values[0] / 2


def test_majorisation_is_scikit_learns_smacof():
    x = IRIS[:100]
    start = labworks.start("6.4", x).model["embedding"]
    expected = smacof(squareform(pdist(x)), init=start, n_init=1, max_iter=8, eps=0)[0]
    run = labworks.run("6.4", x, criterion="absolute", descent="majorisation", iterations=8)
    np.testing.assert_allclose(run.model["embedding"], expected, atol=1e-6)


def test_ends_as_low_as_scipy():
    x = IRIS[::8]
    peer = minimize(lambda flat: stress_of("sammon", x, flat.reshape(-1, 2)), PCA(2).fit_transform(x).ravel())
    assert labworks.run("6.4", x).metrics["stress"] <= peer.fun * 1.0001


@pytest.mark.parametrize("x", [IRIS[:, :2], IRIS[:, :1], IRIS[:2]])
def test_flat_rows_map_exactly(x):
    run = labworks.run("6.4", x)
    assert run.status == "converged"
    np.testing.assert_allclose(pdist(run.model["embedding"]), pdist(x), atol=1e-9)


def test_rows_that_the_components_put_on_one_spot_part():
    box = np.array([[a, b, c] for a in (-1.2, 1.2) for b in (-1.1, 1.1) for c in (-1, 1)])
    assert pdist(labworks.run("6.4", box).model["embedding"]).min() > 0.5


def test_nearly_equal_rows_do_not_freeze_the_map():
    x = IRIS[::3]
    plain, close = (labworks.run("6.4", np.vstack([x, x[:5] + gap]), criterion="relative") for gap in (0, 1e-13))
    assert close.metrics["stress"] == pytest.approx(plain.metrics["stress"], rel=1e-4)


def test_rescaling_only_rescales_the_map():
    plain, small = labworks.run("6.4", IRIS[::2]), labworks.run("6.4", IRIS[::2] * 1e-6)
    np.testing.assert_allclose(small.model["embedding"] * 1e6, plain.model["embedding"], atol=1e-4)


def test_a_new_row_is_placed_by_the_same_criterion():
    x, row = IRIS[::2], IRIS[51:52]
    run = labworks.run("6.4", x)
    images, delta, place = run.model["embedding"], cdist(row, x), run.predict(row)[0]
    best = minimize(lambda y: CRITERIA["sammon"](cdist([y], images), delta), place, tol=1e-12).x
    np.testing.assert_allclose(place, best, atol=1e-3)
    np.testing.assert_array_equal(run.predict(x), images)


def test_the_surface_is_the_bayes_surface_and_lies_between_the_classes():
    run = labworks.run("6.4", preset="three")
    first, second = run.sample.law.normals.scores(run.lab.surface)
    np.testing.assert_allclose(first, second, atol=1e-6)
    (marks,) = (layer for layer in run.scene("map").layers if isinstance(layer, Marks))
    means = [run.model["embedding"][run.sample.y == index].mean(axis=0) for index in (0, 1)]
    along = (marks.xy - means[0]) @ (means[1] - means[0]) / np.sum((means[1] - means[0]) ** 2)
    assert len(along) >= 40
    assert 0.2 < np.quantile(along, 0.1) < np.quantile(along, 0.9) < 0.8


@pytest.mark.parametrize("method", METHODS)
def test_a_method_of_chapter_five_colours_the_map(method):
    run = labworks.run("6.4").act("group", 3, method)
    (points,) = (layer for layer in run.scene("map").layers if isinstance(layer, Points))
    np.testing.assert_array_equal(points.groups, run.labels)
    assert len(set(run.labels)) > 1
    assert run.metrics["agreement"] > (0.9 if method != "5.5" else 0)  # 5.5 looks for planes, and these are balls
    assert method in str(run.lab.respond("group", None, run.frame.state)[0])


def test_groups_are_saved_with_the_run(tmp_path):
    run = labworks.run("6.4", n=40).act("group", 2, 5.4)
    labworks.save(run, tmp_path / "run.json")
    np.testing.assert_array_equal(labworks.load(tmp_path / "run.json").labels, run.labels)


@pytest.mark.parametrize(("arguments", "reason"), [((3, "4.1"), "cannot group"), ((9,), "8 distinct"), ((0,), "≥ 1")])
def test_a_grouping_that_cannot_be_made_is_refused(arguments, reason):
    with pytest.raises(labworks.InputError, match=reason):
        labworks.start("6.4", preset="cube", n=16).act("group", *arguments)


def test_too_many_rows_are_refused():
    with pytest.raises(labworks.InputError, match="at most 2000 rows"):
        labworks.start("6.4", np.zeros((2001, 3)))


def test_the_presets_teach_what_they_say():
    def stress(preset, **params):
        return labworks.run("6.4", preset=preset, **params).metrics["stress"]

    assert 0 < stress("three") < stress("default") < stress("ten") / 2
    assert stress("cube") > 0.05
    assert stress("tangled") > 1.03 * stress("tangled", init="principal")
    assert (
        labworks.run("6.4", preset="book").steps > 5 * labworks.run("6.4", preset="book", descent="quasi-newton").steps
    )
