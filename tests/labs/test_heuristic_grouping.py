import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

import labworks
from labworks.engine.algorithms import valleys
from labworks.engine.algorithms.valleys import Histogram


def groups(**settings):
    return labworks.run("5.7", **settings).metrics["groups"]


def deepest(*counts):
    return valleys.deepest_valley(Histogram(np.arange(len(counts) + 1.0), np.array(counts)))


def test_valleys_worked_by_hand():
    assert deepest(5, 30, 12, 4, 21, 2) == (3.5, 4, 21)
    assert deepest(5, 30, 12, 4, 21, 2).depth == pytest.approx(17 / 5)
    assert deepest(9, 0, 0, 0, 0, 16).place == 3
    assert deepest(1, 5, 5, 2) is None


def test_of_equally_deep_valleys_the_first_is_taken():
    assert deepest(2, 0, 12, 6, 12) == (1.5, 0, 2)


def test_projects_on_the_first_principal_component_with_the_stated_bins():
    x = labworks.sample("5.7", dimension=4, n=1000)[0]
    review, pca = labworks.start("5.7", x, scale="none").frame.state.review, PCA(1).fit(x)
    assert abs(review.direction.unit @ pca.components_[0]) == pytest.approx(1)
    assert review.direction.variance == pytest.approx(pca.transform(x).var())
    assert review.bins.counts.tolist() == np.histogram(review.direction.project(x - x.mean(axis=0)), 20)[0].tolist()


@pytest.mark.parametrize("classes", range(1, 6))
def test_unaided_it_counts_scattered_groups(classes):
    assert {groups(classes=classes, n=100 * classes, seed=seed) for seed in range(10)} == {classes}


def test_the_presets_show_their_lessons():
    assert groups(preset="wide-bins") < 4
    assert groups(preset="narrow-bins") < 4
    assert groups(preset="ring") < 10
    assert groups(preset="ten-features") == 5
    assert (groups(preset="elongated"), groups(preset="elongated", directions=2)) == (1, 2)


@pytest.mark.parametrize(("preset", "action", "times"), [("wide-bins", "narrower", 3), ("narrow-bins", "wider", 6)])
def test_the_student_can_mend_the_bins(preset, action, times):
    run = labworks.start("5.7", preset=preset)
    for _ in range(times):
        run.act(action)
    assert run.step().metrics["groups"] == 2


def test_turning_parts_the_long_classes_even_after_the_machine_gave_up():
    run = labworks.run("5.7", preset="elongated").act("turn")
    assert run.status == "running"
    assert run.act("accept").finish().metrics == {"groups": 2, "agreement": 1}


def test_a_dialogue_with_a_cut_taken_back(tmp_path):
    run = labworks.start("5.7", [[0], [1], [2], [7], [10]], scale="none")
    assert run.act("width", 5).frame.state.review.bins.counts.tolist() == [3, 2]
    assert run.act("cut", -3.5).act("accept").labels.tolist() == [0, 1, 1, 1, 1]
    assert run.act("rejoin").labels.tolist() == [0] * 5
    assert run.act("point", 0.5, 0.3).act("accept").labels.tolist() == [0, 0, 0, 1, 1]
    assert run.act("refuse").act("refuse").status == "converged"
    assert run.act("review", 2).act("cut", 0).step().finish().labels.tolist() == [0, 0, 0, 1, 2]
    labworks.save(run, tmp_path / "run.json")
    assert labworks.load(tmp_path / "run.json").labels.tolist() == [0, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (("rejoin",), "no cut to take back"),
        (("cut", 1e3), "rows on both sides"),
        (("width", 0), "positive"),
        (("review", 2), "from 1 to 1"),
        (("accept",), "No cut is marked"),
    ],
)
def test_an_impossible_action_is_explained(act, message):
    with pytest.raises(labworks.InputError, match=message):
        labworks.start("5.7", preset="wide-bins", bin_width=100).act(*act)


def test_any_course_of_actions_keeps_the_groups_whole_and_can_be_shown():
    random, run = np.random.default_rng(0), labworks.start("5.7", n=30)
    acts = [("accept",), ("accept",), ("refuse",), ("rejoin",), ("turn",), ("narrower",), ("wider",), ("review", 2)]
    refused = 0
    for _ in range(150):
        act = ("point", random.random()) if random.random() < 0.3 else acts[random.integers(len(acts))]
        before = run.frame.state
        try:
            run.act(*act)
        except labworks.InputError:
            refused += 1
            continue
        assert run.lab.respond(act[0], before, run.frame.state)
        assert run.model["sizes"].min() > 0
        assert run.predict(run.sample.x).tolist() == run.labels.tolist()
        assert all(run.scene(name) for name in run.lab.pictures)
    assert refused < 75


def test_the_cuts_are_reported_in_the_units_of_the_data():
    x = labworks.sample("5.7")[0] * [1, 300] + 40
    run, labels = labworks.run("5.7", x), np.zeros(len(x), int)
    for new, cut in enumerate(run.model["cuts"], 1):
        labels[(labels == cut["group"]) & (x @ cut["normal"] + cut["offset"] > 0)] = new
    assert labels.max() == 3
    assert labels.tolist() == run.labels.tolist()


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_order_origin_and_units_do_not_matter(scale):
    x, y = labworks.sample("5.7")
    x = x[y.argsort()]
    plain = labworks.run("5.7", x, scale=scale, shuffle=False).labels.tolist()
    assert all(labworks.run("5.7", rows, scale=scale).labels.tolist() == plain for rows in (x, x + 1e9, x * 1e-6))


def test_z_scores_do_not_hide_groups_that_differ_in_one_feature():
    run = labworks.run("5.7", *labworks.sample("5.7", means=[[0, 0], [9, 0]], n=200))
    assert run.metrics == {"groups": 2, "agreement": 1}
    assert "Z-scores hid a valley" in str(run.notes[0])


def test_rounded_values_show_no_false_valleys():
    x = np.random.default_rng(0).normal(0, 5, (5000, 1)).round()
    assert labworks.run("5.7", x).metrics["groups"] == 1
    assert labworks.run("5.7", x, scale="none", bin_width=1.5).metrics["groups"] > 1


def test_equal_rows_stay_together():
    assert labworks.run("5.7", np.repeat([[0.1, 0.7], [0.3, 0.2]], 20, axis=0)).model["sizes"].tolist() == [20, 20]


def test_parts_setosa_from_the_other_irises():
    labels = labworks.run("5.7", load_iris().data).labels
    assert (labels == labels[0]).tolist() == [True] * 50 + [False] * 100


def test_limits_are_reported():
    run = labworks.run("5.7", threshold=0.01, n=3000)
    assert (run.status, run.metrics["groups"]) == ("limit", 50)
    assert "at most 500 bins" in str(labworks.start("5.7", bin_width=1e-300).notes[0])


def test_a_group_narrower_than_the_rounding_step_has_no_valley():
    assert valleys.deepest_valley(valleys.histogram(np.array([0, 1e-15]), None, grain=1)) is None
