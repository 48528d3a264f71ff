"""Ordinary tables that must give the right result or a question, never a wrong result."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.datasets import load_iris, load_wine

import labworks
from labworks.engine.algorithms.agreement import best_matching
from labworks.engine.catalogue import find
from labworks.engine.handover import hand_over
from labworks.engine.run import Run

IRIS, SPECIES = load_iris(return_X_y=True)


def format_csv(header, *columns, separator=","):
    rows = (separator.join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([*filter(None, [header]), *rows]) + "\n"


def draw_noise(*shape):
    return np.random.default_rng(0).normal(size=shape).round(3)


@pytest.fixture
def run_on(cli, table):
    def run(content, *options, lab="4.1"):
        return cli("run", lab, "--data", table(content), *options, "--json")

    return run


@pytest.mark.parametrize(
    ("labels", "gap", "options", "expected_classes"),
    [
        (["EU", "NA", "AS"], "", [], ["AS", "EU", "NA"]),
        (['"EU"', "NA", '"AS"'], "", [], ["AS", "EU"]),
        (['"EU"', '"NA"', '"AS"'], "NA", [], ["AS", "EU", "NA"]),
        (["male", "NA", "female"], "NA", [], ["female", "male"]),
        (["good", "?", "bad"], "?", [], ["bad", "good"]),
        (["0", "NA", "1"], "", [], ["0", "1"]),
        (["Mild", "None", "Severe"], "", [], ["Mild", "None", "Severe"]),
        (["oak", "NA", "pine"], "", ["--missing="], ["NA", "oak", "pine"]),
        (["EU", "NA", "AS"], "", ["--missing", "NA"], ["AS", "EU"]),
        (["oak", "NA", "pine"], "", [], None),
        (["EU", "NA", "AS"], "NA", [], None),
        (["good", "?", "bad"], "", [], None),
    ],
)
def test_a_missing_label_is_told_from_a_class(labels, gap, options, expected_classes, run_on):
    result = run_on(
        format_csv("a,b,class", [gap, *draw_noise(59)], draw_noise(62)[2:], np.repeat(labels, 20)), *options
    )
    if expected_classes:
        assert result.json["classes"] == expected_classes
    else:
        assert (result.code, "a class, or a missing label?" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("sample_id", np.arange(1, 81)),
        ("PassengerId", np.arange(80) ** 2),
        ("ID_Number", 1_000_000 + np.arange(80) // 2 * 977),
        ("Sample code number", 1_000_000 + np.arange(80) * 977),
        ("plant", np.arange(101, 181)),
        ("", 1_000_000 + np.r_[0, np.arange(79)] * 977),
    ],
)
def test_an_identifier_is_no_feature(name, values, run_on):
    text = format_csv(name and f"{name},a,b,kind", values, *draw_noise(2, 80), np.repeat(["p", "q"], 40))
    result = run_on(text, "--set", "holdout=0.3").json
    assert result["features"] == (["a", "b"] if name else ["x2", "x3"])
    assert result["metrics"]["exam_error"] > 0.3
    assert f"“{name or 'x1'}” is not used" in result["notes"][0]


def test_measurements_in_whole_numbers_stay_features(run_on):
    population, children = 50_000 + np.arange(40) ** 3, np.arange(40) % 4
    text = format_csv("population,number,humid,kind", population, children, np.arange(40) * 2, ["p", "q"] * 20)
    assert run_on(text).json["features"] == ["population", "number", "humid"]
    assert run_on(format_csv("x,y", range(30), draw_noise(30)), "--label", "y", lab="S.2").json["features"] == ["x"]


def test_two_plausible_labels_are_asked_about(run_on):
    text = format_csv("age,famhist,chd", draw_noise(40), ["Present", "Absent"] * 20, [0, 0, 1, 0] * 10)
    assert "These could hold classes: famhist, chd" in run_on(text).err
    assert run_on(text, "--label", "chd").json["notes"] == ["Column “famhist” is not used: text, such as “Present”."]


def test_a_column_of_codes_is_left_out(run_on):
    tickets = ["113803", "A/5 21171", "373450", "330877", "PC 17599", "17463"] * 5
    result = run_on(
        format_csv("survived,ticket,fare", [0, 1] * 15, tickets, draw_noise(30)), "--label", "survived"
    ).json
    assert (result["features"], result["notes"]) == (
        ["fare"],
        ["Column “ticket” is not used: text, such as “A/5 21171”."],
    )


@pytest.mark.parametrize(
    ("training_columns", "label", "is_matched"),
    [
        ([*IRIS.T, SPECIES], 5, True),
        ([range(1, 151), *IRIS.T, SPECIES], 6, True),
        ([SPECIES, *IRIS.T], 1, True),
        ([np.arange(150) * 7 % 311, *IRIS.T, SPECIES], 6, False),
    ],
)
def test_a_label_among_new_rows_is_never_a_feature(training_columns, label, is_matched, run_on, table):
    names = [f"flower{index}" for index in range(150)]
    new_rows = table(format_csv(",sl,sw,pl,pw,species", names, *IRIS.T, SPECIES), "new.csv")
    result = run_on(format_csv("", *training_columns), "--label", label, "--predict", new_rows)
    if is_matched:
        assert np.mean(np.array(result.json["predictions"], int) == SPECIES) == 0.98
    else:
        assert (result.code, "which columns are the rule's features" in result.err) == (2, True)


def test_row_names_do_not_take_the_name_of_a_feature(run_on):
    assert run_on(format_csv(",x1,x2,class", range(150), *IRIS.T[:2], SPECIES)).json["features"] == ["x1", "x2"]


def test_an_empty_row_keeps_its_position(run_on, table):
    text = "5.1,3.5,1.4,0.2\n,,,\n6.3,3.3,6,2.5\n5.9,,,\n"
    result = run_on(format_csv("a,b,c,d,class", *IRIS.T, SPECIES), "--predict", table(text, "new.csv"))
    assert result.json["predictions"] == ["0", None, "2", None]
    labels = run_on(text, "--set", "classes=2", lab="5.4").json["labels"]
    assert [label is None for label in labels] == [False, True, False, True]


def test_doubled_tabs_only_align(run_on):
    text = format_csv("", *IRIS.T, SPECIES, separator="\t")
    assert run_on(text.replace("\t1.5\t", "\t\t1.5\t\t", 3), "--label", 5).json == run_on(text, "--label", 5).json


def test_western_text_is_not_read_as_cyrillic(run_on, cli, table, tmp_path):
    text = format_csv("a,species", draw_noise(10), ["Adélie", "Gentoo"] * 5).encode("cp1252")
    assert "“Adélie” with --encoding cp1252" in run_on(text).err
    assert run_on(text, "--encoding", "cp1252").json["classes"] == ["Adélie", "Gentoo"]
    assert "no encoding “klingon”" in run_on(text, "--encoding", "klingon").err
    submitted = table('{"format": 1, "assignment": "lab-3.2", "student": "josé", "answers": {}}', "a.json")
    command = (
        "grade",
        "lab-3.2",
        submitted,
        "--out",
        tmp_path / "out",
        "--roster",
        table("student\njosé".encode("cp1252")),
    )
    assert "--encoding cp1252" in cli(*command).err
    assert cli(*command, "--encoding", "cp1252").code == 0
    assert "josé,0" in (tmp_path / "out" / "moodle.csv").read_text("utf-8")


@pytest.mark.parametrize("holdout", [0, 0.3])
def test_features_fitted_to_noise_claim_no_low_exam_error(holdout, cli, table, tmp_path):
    x, y = draw_noise(100, 40), ["p", "q"] * 50
    rows = table(format_csv(",".join([*(f"f{index}" for index in range(40)), "class"]), *x.T, y))
    cli("run", "6.2", "--data", rows, "--set", f"holdout={holdout}", "--reduced", tmp_path / "new.csv")
    by_file = cli("run", "4.1", "--data", tmp_path / "new.csv", "--set", "holdout=0.3", "--seed", 5, "--json").json
    recipe = hand_over(Run(hand_over(labworks.run("6.2", x, y, holdout=holdout), find("6.1"))).finish(), find("4.1"))
    by_key = Run(recipe.with_settings({"holdout": 0.3})).finish()
    labworks.save(by_key, tmp_path / "run.json")
    for metrics in (by_file["metrics"], by_key.metrics, labworks.load(tmp_path / "run.json").metrics):
        assert metrics["train_error"] < 0.1
        assert metrics["exam_error"] > 0.3 if holdout else "exam_error" not in metrics
    assert ("fitted to the labels of all the rows" in " ".join(by_file["notes"])) == (not holdout)


def test_another_lab_is_examined_on_the_same_rows():
    run = labworks.run("4.1", IRIS, SPECIES, holdout=0.3, seed=4)
    other = Run(hand_over(run, find("4.2")))
    assert other.params["holdout"] == 0.3
    np.testing.assert_array_equal(other.sample.held_out.x, run.sample.held_out.x)


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1], [0, 2, 1]])
def test_small_eigenvalues_survive_a_feature_in_huge_units(order):
    z = np.random.default_rng(1).normal(size=(140, 3)) @ [[1, 0.3, 0.2], [0, 1, 0.4], [0, 0, 1]]
    x = z * [8, 0.5, 7e11] + [70, 2, 1e12]
    covariance = np.cov(x.T, bias=True)
    residual = covariance[:2, :2] - np.outer(covariance[2, :2], covariance[2, :2]) / covariance[2, 2]
    run = labworks.run("6.1", x[:, order])
    np.testing.assert_allclose(run.model["eigenvalues"], [covariance[2, 2], *np.linalg.eigvalsh(residual)[::-1]])
    assert "entropy_after" in run.metrics


@pytest.mark.parametrize(("feature_count", "expected_terms"), [(5, 6), (8, 3), (13, 2)])
def test_the_default_series_fits_the_dimension(feature_count, expected_terms):
    x, y = load_wine(return_X_y=True)
    run = labworks.run("4.3", x[:, :feature_count], y, holdout=0.3)
    assert run.params["terms"] == labworks.start("4.3", dimension=feature_count).params["terms"] == expected_terms
    assert run.metrics["exam_error"] < 0.45


def test_the_confusion_matrix_counts_ties_as_the_exam_error_does():
    run = labworks.start("3.2")
    sheet = run.scene("confusion")
    assert (run.metrics["exam_error"], str(sheet.header[-1])) == (1, "no answer")
    assert [row[1:3] for row in sheet.rows] == [["0", "0"], ["0", "0"]]


def test_a_table_s_convergence_experiment_plots_the_exam_error():
    result = labworks.experiment("4.1", None, IRIS, SPECIES, repeats=2).to_dict()
    assert [series["name"] for series in result["series"]] == ["exam_error"]


@pytest.mark.parametrize(
    ("lab", "metric"), [("5.4", "centre_error"), ("5.3", "true_error"), ("5.5", "parameter_error")]
)
def test_many_groups_keep_their_metrics(lab, metric):
    assert labworks.run(lab, classes=8).metrics[metric] >= 0


@pytest.mark.parametrize("size", [3, 6, 8, 30])
def test_the_best_matching_agrees_with_scipy(size):
    costs = np.random.default_rng(size).integers(0, 20, (10, size, size)).astype(float)
    columns, totals = best_matching(costs)
    assert totals.tolist() == [matrix[linear_sum_assignment(matrix)].sum() for matrix in costs]
    assert (np.sort(columns) == np.arange(size)).all()
