from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score, silhouette_score

import labworks
from labworks.engine.algorithms import exchange
from labworks.engine.algorithms.distances import DistanceName, Distances

CRITERIA = get_args(exchange.Criterion)


def table_of(name, x):
    match name:
        case "matusita":
            return cdist(np.sqrt(np.abs(x)), np.sqrt(np.abs(x)))
        case "divergence":
            return cdist(x, x, lambda a, b: np.sqrt(np.mean(((a - b) / (a + b)) ** 2)))
        case "potential":
            return 1 - 1 / (1 + cdist(x, x) ** 2)
        case "mahalanobis":
            return cdist(x, x, name, VI=np.linalg.inv(np.cov(x.T, bias=True)))
    return cdist(x, x, {"squared": "sqeuclidean", "manhattan": "cityblock", "correlation": "cosine"}.get(name, name))


def criterion_of(name, table, labels):
    """Straight from the definitions."""
    groups = [np.flatnonzero(labels == group) for group in range(labels.max() + 1)]
    pairs = [[table[pair] for pair in combinations(rows, 2)] for rows in groups]
    within = np.mean([np.mean(distances or [0]) for distances in pairs])
    between = np.mean([table[np.ix_(*two)].mean() for two in combinations(groups, 2)])
    weighted = sum(sum(distances) / len(rows) for distances, rows in zip(pairs, groups, strict=True))
    return {"weighted": weighted, "within": within, "between": between, "ratio": within / between}[name]


def agreements(seeds=10, **settings):
    return np.array([labworks.run("5.2", seed=seed, **settings).metrics["agreement"] for seed in range(seeds)])


@pytest.mark.parametrize("distance", get_args(DistanceName))
def test_each_distance_gives_the_defined_criterion_and_silhouette(distance):
    x = labworks.sample("5.2", n=40, dimension=3)[0]
    run, table = labworks.run("5.2", x, distance=distance), table_of(distance, x)
    np.fill_diagonal(table, 0)
    np.testing.assert_allclose(Distances(distance, x).from_new(x), table, atol=1e-12)
    assert run.metrics["criterion"] == pytest.approx(criterion_of("weighted", table, run.labels))
    assert run.metrics["silhouette"] == pytest.approx(silhouette_score(table, run.labels, metric="precomputed"))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(2))
def test_no_single_move_improves_the_result(criterion, seed):
    x = np.random.default_rng(seed).normal(size=(20, 2))
    run, table, sign = labworks.run("5.2", x, criterion=criterion), cdist(x, x), -1 if criterion == "between" else 1
    reached = criterion_of(criterion, table, run.labels)
    assert (run.status, run.metrics["criterion"]) == ("converged", pytest.approx(reached))
    for row, group in np.ndindex(len(x), 3):
        labels = run.labels
        labels[row] = group
        assert len(set(labels)) < 3 or sign * criterion_of(criterion, table, labels) >= sign * reached - 1e-9


@pytest.mark.parametrize("criterion", CRITERIA)
def test_leaps_steps_and_the_survey_make_the_same_moves(criterion):
    settings = {"criterion": criterion, "init": "first", "separation": 2, "n": 50}
    finished, stepped = labworks.run("5.2", **settings), labworks.start("5.2", **settings)
    while stepped.status == "running":
        record = stepped.step().frame.record
        assert stepped.frame.state.sizes.min() >= 1
        if stepped.frame.state.quiet == 0:
            assert record.values[record.target] == pytest.approx(stepped.measure("criterion"))
    assert (stepped.steps, stepped.labels.tolist()) == (finished.steps, finished.labels.tolist())
    assert finished.lab.survey.criteria[1] == pytest.approx(finished.metrics["criterion"])


def test_a_run_worked_by_hand():
    run = labworks.start("5.2", [[0], [1], [10], [11]], classes=2, shuffle=False).step()
    assert run.frame.record.values.tolist() == [5, 4.5]
    assert [value for _name, value in run.lab.exercise(run.frame, run.frame.record).wanted] == [2, 4.5]
    assert run.finish().labels.tolist() == [0, 0, 1, 1]
    assert run.metrics == pytest.approx({"criterion": 1, "moves": 1, "silhouette": (9.5 / 10.5 + 8.5 / 9.5) / 2})
    assert run.predict([[2], [8]]).tolist() == [0, 1]


def test_with_the_squared_distance_it_reaches_the_k_means_optimum_of_sorted_iris():
    run = labworks.run("5.2", *load_iris(return_X_y=True), distance="squared")
    assert run.metrics["criterion"] == pytest.approx(78.851441)


@pytest.mark.parametrize("distance", ["euclidean", "squared", "chebyshev", "manhattan", "mahalanobis"])
def test_origin_and_units_do_not_matter(distance):
    x = labworks.sample("5.2", n=60)[0]
    plain, *others = (labworks.run("5.2", rows, distance=distance).labels for rows in (x, x + 1e9, x * 1e-6))
    assert all(adjusted_rand_score(plain, labels) == 1 for labels in others)


@pytest.mark.parametrize("distance", get_args(DistanceName))
def test_zeros_opposites_and_a_constant_feature_stay_finite(distance):
    x = [[0, 0, 0], [1, -1, 0], [-1, 1, 0], [2, -2, 0], [0, 0, 0], [5, -5, 0]]
    run = labworks.run("5.2", x, classes=2, distance=distance, criterion="ratio")
    assert run.status == "converged"
    assert np.isfinite(list(run.metrics.values())).all()
    assert ("positive features" in str(list(map(str, run.notes)))) == (distance in ("matusita", "divergence"))


def test_the_default_finds_the_classes_and_the_book_leaves_lone_rows():
    assert agreements().min() > 0.9
    assert np.median(agreements(preset="book")) < 0.1
    assert np.median(agreements(preset="between")) < 0.1
    assert "single row" in str(labworks.run("5.2", preset="book").notes[0])


def test_the_first_rows_can_leave_a_false_minimum():
    assert agreements(preset="first-rows").min() < 0.7 < agreements(preset="first-rows", init="spread").min()


@pytest.mark.parametrize(("preset", "distance"), [("elongated", "mahalanobis"), ("rays", "correlation")])
def test_the_right_distance_parts_what_the_euclidean_cannot(preset, distance):
    assert np.median(agreements(5, preset=preset, distance=distance)) > 0.9
    assert np.median(agreements(5, preset=preset, distance="euclidean")) < 0.1


def test_the_silhouette_chooses_m_and_the_criterion_does_not():
    survey = labworks.start("5.2", preset="how-many").lab.survey
    assert survey.counts[survey.silhouettes.argmax()] == 4
    assert (np.diff(survey.criteria) < 0).all()


def test_the_sweep_limit_ends_a_run():
    assert labworks.run("5.2", init="first", separation=0, max_sweeps=1).status == "limit"


def test_refusals_name_their_cause():
    with pytest.raises(labworks.InputError, match="9 distinct"):
        labworks.start("5.2", np.arange(17.0)[:, None] % 9, classes=10)
    with pytest.raises(labworks.InputError, match="at least 2"):
        labworks.start("5.2", classes=1, criterion="between")
    with pytest.raises(labworks.InputError, match="at most 10000 rows"):
        labworks.start("5.2", n=10_001)


@pytest.mark.parametrize(("source", "classes"), [("5.4", 3), ("5.7", 4)])
def test_finds_the_classes_of_other_labs_sorted_samples(source, classes):
    x, y = labworks.sample(source)
    assert labworks.run("5.2", x[y.argsort()], np.sort(y), classes=classes).metrics["agreement"] > 0.9


@pytest.mark.parametrize("settings", [{"shuffle": False}, {"init": "first"}])
def test_the_printed_start_can_be_asked_for(settings):
    run = labworks.start("5.2", **settings)
    assert run.model["means"].tolist() == labworks.sample("5.2")[0][:3].tolist()
    assert settings.items() <= run.params.items()
    assert not run.notes
