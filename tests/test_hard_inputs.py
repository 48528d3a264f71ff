"""Ordinary inputs that have broken other tools."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import labworks
from labworks.engine.scene import Points, Regions, geometry

SUPERVISED, CLUSTERING = ["3.2", "4.1"], ["5.4", "5.6"]


def decisions(run, x):
    return run.predict(x) if run.labels is None else run.labels


@pytest.mark.parametrize("lab", CLUSTERING)
def test_more_groups_than_distinct_rows_are_refused(lab):
    x = np.resize(np.arange(18.0), (17, 2))
    with pytest.raises(labworks.InputError, match="9 distinct rows"):
        labworks.run(lab, x, classes=10)
    assert len(set(labworks.run(lab, x, classes=9).labels)) == 9


@pytest.mark.parametrize("flatten", [lambda x: x[:, :1] * [1, 2] + [0, 9], lambda x: x * [1, 0] + [0, 6.1]])
def test_a_flat_class_is_classified_and_named(flatten):
    x = np.random.default_rng(0).normal(size=(60, 2))
    x[30:] = flatten(x[30:])
    y = np.repeat(["round", "flat"], 30)
    run = labworks.run("4.1", x, y)
    assert np.array_equal(run.predict(x), y)
    (note,) = map(str, run.notes)
    assert "flat" in note
    assert "regularised" in note


@pytest.mark.parametrize("lab", ["4.1", "6.2"])
def test_a_rare_flag_does_not_decide_the_class(lab):
    y = np.arange(400) % 2
    x = np.random.default_rng(0).normal(size=(400, 2)) + np.outer(y, [3, 0])
    flagged = labworks.run(lab, np.column_stack([x, np.arange(400) == 0]), y)
    assert flagged.metrics["train_error"] <= labworks.run(lab, x, y).metrics["train_error"] + 0.01
    assert any("regularised" in note for note in flagged.notes)


@pytest.mark.parametrize("lab", ["5.3", "5.4", "5.6"])
@pytest.mark.parametrize(("sizes", "places"), [((100, 100, 100), (0, 8, 100)), ((2000, 40, 15), (0, 30, 60))])
def test_far_and_rare_groups_on_a_line_are_found(lab, sizes, places):
    y = np.repeat(range(3), sizes)
    x = np.random.default_rng(0).normal(size=(len(y), 2)) + np.outer(np.take(places, y), [1, 0])
    assert all(labworks.run(lab, x, y, seed=seed).metrics["agreement"] > 0.95 for seed in range(5))


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_rounding_makes_no_groups(dimension):
    x = np.random.default_rng(0).normal(size=(1000, dimension)) * [2, 1, 1.5][:dimension]
    assert labworks.run("5.7", x.round()).metrics["groups"] == 1
    assert labworks.run("5.7", np.vstack([x, x + 14]).round()).metrics["groups"] == 2


def test_repeated_rows_do_not_narrow_the_bumps():
    x = np.random.default_rng(0).normal(size=(100, 2))
    assert labworks.run("4.2", np.tile(x, (2, 1))).model["c"] == labworks.run("4.2", x).model["c"]


def test_unlike_units_are_not_a_flat():
    x, units = np.random.default_rng(0).normal(size=(200, 3)), [1e-4, 1, 1e4]
    plain, scaled = (labworks.run("6.1", rows).metrics for rows in (x, x * units))
    assert scaled["entropy_before"] == pytest.approx(plain["entropy_before"])
    assert not any("hyperplane" in note for note in labworks.run("5.5", x * units).notes)


def test_a_collapsed_mixture_gives_the_covariances_that_it_scores_with():
    x = np.column_stack([np.random.default_rng(0).normal(size=200), np.ones(200)])
    run = labworks.run("5.3", x, classes=2)
    parts = zip(*map(run.model.get, ("priors", "means", "covariances")), strict=True)
    density = sum(prior * multivariate_normal(mean, covariance).pdf(x) for prior, mean, covariance in parts)
    assert run.metrics["log_likelihood"] == pytest.approx(np.log(density).mean())


def test_a_class_with_one_row_is_named():
    run = labworks.run("4.1", [[0, 0], [1, 0], [0, 1], [1, 2], [9, 9]], [*"aaaa", "lonely"])
    assert run.predict([[9, 9], [0.5, 0.5]]).tolist() == ["lonely", "a"]
    assert "lonely" in str(run.notes[0])


@pytest.mark.parametrize("lab", SUPERVISED + CLUSTERING)
@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e6, 0), (1, 1e9)])
def test_units_and_origin_change_no_decision(lab, scale, shift):
    x, y = labworks.sample(lab, seed=6)
    moved = x * scale + shift
    assert np.array_equal(decisions(labworks.run(lab, moved, y), moved), decisions(labworks.run(lab, x, y), x))


@pytest.mark.parametrize("lab", SUPERVISED)
@pytest.mark.parametrize(
    "names", [("99", "100"), ("-1", "1"), ("yes", "no"), ("да", "нет"), ("[red]x[/]", "<b>"), ("=1+1", "../x")]
)
def test_regions_markers_and_predictions_agree_for_any_labels(lab, names, cli, table):
    x, y = labworks.sample("3.2", gap=2)
    labels = [names[name == "2"] for name in y]
    path = table("a,b,class\n" + "".join(f"{a},{b},{label}\n" for (a, b), label in zip(x, labels, strict=True)))
    result = cli("run", lab, "--data", path, "--predict", path, "--json").json
    assert result["predictions"] == labels
    assert result["classes"] == (list(names) if names[0] in ("99", "-1") else sorted(names))
    assert all(name in cli("run", lab, "--data", path).out for name in names)

    scene = labworks.run(lab, x, labels).scene()
    regions, points = (next(layer for layer in scene.layers if isinstance(layer, kind)) for kind in (Regions, Points))
    across, down = (np.floor(shares * 200).astype(int) for shares in scene.window.locate(points.xy))
    assert np.array_equal(geometry.winners(regions, scene.window, 200, 200)[down, across], points.groups)
    assert sorted(points.names[group] for group in points.groups) == sorted(labels)


@pytest.mark.parametrize("lab", ["3.2", "4.1", "5.4"])
def test_rows_sorted_by_class_do_as_well(lab):
    x, y = labworks.sample(lab, seed=8)
    order = np.argsort(y, kind="stable")
    mixed, by_class = labworks.run(lab, x, y).metrics, labworks.run(lab, x[order], y[order]).metrics
    metric = "risk" if lab in CLUSTERING else "train_error"
    assert by_class[metric] == pytest.approx(mixed[metric], rel=0.01)


def test_only_rows_missing_a_used_value_are_left_out(cli, table):
    path = table("a,b,unused,class\n0,0,NA,x\n1,NA,1,x\n0,1,1,x\n1,1,,\n9,9,1,y\n9,8,1,y\n")
    options = ["--data", path, "--features", "a,b", "--json"]
    grouped = cli("run", "5.6", *options, "--set", "classes=2").json
    assert [label is None for label in grouped["labels"]] == [False, True, False, False, False, False]
    assert "1 of 6" in grouped["notes"][0]
    taught = cli("run", "4.1", *options, "--predict", path).json
    assert "2 of 6" in taught["notes"][0]
    assert taught["predictions"] == ["x", None, "x", "x", "y", "y"]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8-sig", "utf-16"])
def test_a_file_from_russian_excel_gives_the_clean_result(encoding, cli, table):
    clean = "длина,ширина,вид\n1.5,2,кот\n2.5,1.25,кот\n1,1,кот\n7.5,8,пёс\n8,9.5,пёс\n9.25,7,пёс\n"
    saved = clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode(encoding)
    results = [cli("run", "4.1", "--data", table(content), "--json").json for content in (clean, saved)]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    "labels",
    [[0, 1, 2], [-1, 1, 10], np.int8([-128, 0, 127]), [-(2**63), 0, 2**63 - 1], [0.5, 1, 2], ["я", "ba", "ab"]],
    ids=str,
)
def test_predictions_come_back_as_the_callers_own_labels(labels):
    x, names = labworks.sample("4.1", classes=3, n=300, separation=50)
    y = np.asarray(labels)[names.astype(int) - 1]
    np.testing.assert_array_equal(labworks.run("4.1", x, y).predict(x), y, strict=True)
