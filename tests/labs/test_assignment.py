"""Skipping rows, and summing from an origin, must change nothing in labs 5.4 and 5.6."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

import labworks
from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms.assignment import Rows


@pytest.mark.parametrize("whole", [False, True], ids=["real numbers", "many ties"])
def test_skipping_gives_what_measuring_every_row_gives(whole):
    random = np.random.default_rng(0)
    x = random.normal(0, 30, (40_000, 2)).round(0 if whole else 9)
    rows, centres, groups, skipped = Rows(x), x[:4].copy(), None, 0
    for _ in range(40):
        last, groups = groups, rows.assign(centres, groups)
        labels = kmeans.assign(centres, x)
        np.testing.assert_array_equal(groups.labels, labels)
        np.testing.assert_allclose(rows.means(groups), kmeans.move(centres, x, labels), atol=1e-9)
        assert groups.changed == (np.count_nonzero(labels != last.labels) if last else len(x))
        skipped += bool(groups.margins and groups.margins.measured)
        centres = centres + random.normal(0, 0.4, centres.shape).round(0 if whole else 9)
    assert skipped > 15


@pytest.mark.parametrize(("rows", "dimension"), [(300, 2), (20_000, 2), (5000, 10)])
def test_leaping_stepping_and_scikit_learn_agree(rows, dimension):
    settings = {"n": rows, "dimension": dimension, "classes": 5, "separation": 3, "init": "first"}
    leapt, stepped = labworks.run("5.6", **settings), labworks.start("5.6", **settings)
    while not stepped.frame.status:
        stepped.step()
    assert leapt.steps == stepped.steps
    np.testing.assert_array_equal(leapt.frame.state.trail, stepped.frame.state.trail)
    x = leapt.sample.x
    np.testing.assert_array_equal(leapt.labels, KMeans(5, init=x[:5], n_init=1, tol=0).fit(x).labels_)


@pytest.mark.parametrize(("lab", "rows"), [("5.4", 300), ("5.6", 300), ("5.6", 20_000)])
@pytest.mark.parametrize(("factor", "offset"), [(1e-6, 0), (1, 1e9), (1, 1e12)])
def test_units_and_origin_cost_no_more_than_the_rows_own_digits(lab, rows, factor, offset):
    x = labworks.sample(lab, n=rows)[0] * factor + offset
    plain, moved = labworks.run(lab, (x - offset) / factor), labworks.run(lab, x)
    restored = (moved.model["centers"] - offset) / factor
    np.testing.assert_allclose(restored, plain.model["centers"], atol=1e-9 + offset * 5e-15)


def test_a_cycle_is_noticed_among_many_rows():
    run = labworks.run("5.6", preset="cycle", n=5000)
    assert "cycle" in str(run.verdict)


@pytest.mark.parametrize("lab", ["5.4", "5.6"])
def test_the_start_sees_every_class_of_sorted_rows_that_are_not_shuffled(lab):
    x, y = labworks.sample(lab, n=900, separation=6)
    order = y.argsort()
    assert labworks.run(lab, x[order], y[order], shuffle=False).metrics["agreement"] > 0.95


@pytest.mark.parametrize("rows", [300, 20_000])
@pytest.mark.parametrize(("adapt", "words"), [(False, "is empty"), (True, "Drop group 3")])
def test_an_empty_group_is_revived_or_dropped(rows, adapt, words):
    run = labworks.run("5.6", n=rows, adapt=adapt, centers=[[-2, 0], [2, 0], [1e20, 0]])
    assert run.status == "converged"
    assert np.bincount(run.labels).min() > rows / 10
    assert any(words in run.seek(step).explain() for step in range(run.steps))
