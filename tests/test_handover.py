"""The new features of chapter VI: handed to other labs, and written as tables."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

import labworks
from labworks.engine.catalogue import find
from labworks.engine.handover import hand_over, takers
from labworks.engine.run import Run

every_maker = pytest.mark.parametrize("lab", ["6.1", "6.2", "6.3", "6.4"])
X, Y = load_iris().data[50::2], np.repeat(["=1+1", "пёс"], 25)


def as_csv(x, y):
    rows = (
        ",".join([*("NA" if np.isnan(value) else str(value) for value in row), name])
        for row, name in zip(x, y, strict=True)
    )
    return "\n".join(["a,b,c,d,kind", *rows])


@every_maker
def test_another_lab_gets_the_new_features_with_their_classes(lab):
    x = X.copy()
    x[7, 1] = np.nan
    run = labworks.run(lab, x, Y, shuffle=True, **({"holdout": 0.3} if lab == "6.2" else {}))
    data = hand_over(run, find("4.1")).data
    np.testing.assert_array_equal(data.x, np.delete(run.model["embedding"], 7, axis=0))
    assert [data.classes[index] for index in data.y] == np.delete(Y, 7).tolist()


def test_every_lab_on_offer_starts_on_them():
    run = labworks.run("6.2", n=60)
    assert {"3.2", "4.1", "5.6", "6.1"} <= {taker.id for taker in takers(run)}
    for taker in takers(run):
        recipe = hand_over(run, taker)
        if taker.id != "5.1":  # Pearson's method takes one feature
            assert Run(recipe).step().features == ("y1", "y2")


def test_the_chosen_features_serve_a_classifier_better_than_the_first_components():
    def error(run):
        return Run(hand_over(run, find("4.1"))).finish().metrics["train_error"]

    assert error(labworks.run("6.2")) < 0.03 < 0.35 < error(labworks.start("6.2"))


def test_before_the_first_component_the_old_features_are_handed_over():
    run = labworks.start("6.1", X)
    np.testing.assert_array_equal(hand_over(run, find("5.6")).data.x, X)
    with pytest.raises(labworks.InputError, match="cannot work on these rows"):
        hand_over(run, find("4.1"))


@every_maker
def test_the_written_table_holds_the_new_features_and_reads_back(lab, cli, table, tmp_path):
    x, path = X.copy(), tmp_path / "new.csv"
    x[7, 1] = np.nan
    holdout = ["--set", "holdout=0.3"] if lab == "6.2" else []
    made = cli("run", lab, "--data", table(as_csv(x, Y)), *holdout, "--reduced", path, "--json").json
    rows = np.delete(np.array(made["model"]["embedding"], float), 7, axis=0)
    np.testing.assert_array_equal(np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(rows.shape[1])), rows)
    assert ",=1+1" not in path.read_text("utf-8-sig")
    read = cli("run", "4.1", "--data", path, "--json").json
    assert (read["features"][0], read["classes"]) == ("y1", ["=1+1", "пёс"])


@pytest.mark.parametrize("arguments", [("6.1", "--steps", 0), ("4.1",)])
def test_a_run_without_new_features_writes_nothing(arguments, cli, tmp_path):
    result = cli("run", *arguments, "--reduced", tmp_path / "new.csv")
    assert (result.code, (tmp_path / "new.csv").exists()) == (2, False)
    assert "no new features" in result.err


def test_the_data_is_never_written_over(cli, table):
    path = table(as_csv(X, Y))
    assert cli("run", "6.1", "--data", path, "--reduced", path).code == 2
    assert path.read_text("utf-8") == as_csv(X, Y)
