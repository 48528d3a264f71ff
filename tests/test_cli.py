import csv
import io
import subprocess
import sys

import numpy as np
import pytest

import labworks
from labworks.assignments import saved
from labworks.assignments.work import Work
from labworks.engine.catalogue import ENTRIES


def test_list_describes_every_lab(cli):
    labs = cli("list", "--json").json
    assert [lab["id"] for lab in labs] == list(ENTRIES)
    described = labs[list(ENTRIES).index("3.2")]
    assert described["parameters"]["beta"].items() >= {"type": "number", "default": 1, "ge": 0, "le": 2}.items()
    assert (described["presets"][0], described["experiments"][0]) == ("default", "convergence")
    assert all(str(entry.title) in cli("list").out for entry in ENTRIES.values())


def test_run_prints_a_plot_and_results(cli):
    code, out, err = cli("run", "4.1", "--seed", 7)
    assert (code, err) == (0, "")
    assert all(part in out for part in ("●", "▲", "Bayes risk", "covariances"))
    assert any("\u2800" < char <= "\u28ff" for char in out)
    assert not any("\u2800" <= char <= "\u28ff" for char in cli("run", "4.1", "--no-braille").out)


def test_json_keys_do_not_depend_on_the_language(cli):
    assert cli("run", "5.6", "--json").json == cli("run", "5.6", "--json", "--lang", "ru").json


def test_the_language_follows_the_locale_unless_given(cli, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert "ошибка обучения" in cli("run", "3.2").out
    assert "training error" in cli("--lang", "en", "run", "3.2").out
    assert "не хватает аргументов" in cli("run").err


def test_steps_stop_early(cli):
    result = cli("run", "5.4", "--steps", 14, "--json").json
    assert (result["steps"], result["status"]) == (14, "limit")


def test_sample_is_what_the_lab_trains_on(cli):
    header, *rows = csv.reader(io.StringIO(cli("sample", "4.1", "--seed", 2, "--set", "n=30").out))
    run = labworks.start("4.1", seed=2, n=30)
    assert header == ["x1", "x2", "class"]
    assert np.array_equal(np.array(rows, float), np.column_stack([run.sample.x, run.sample.y + 1]))


@pytest.mark.parametrize("text", ["0.25", "0,25", "1/4", "25%", "2.5e-1"])
def test_numbers_as_people_type_them(text, cli):
    assert cli("run", "3.2", "--set", f"beta={text}", "--json").json["params"]["beta"] == 0.25


def test_a_class_name_stays_a_name(cli, table):
    path = table("a,class\n1,no\n2,no\n8,007\n9,007\n")
    for name, sign in (("no", -1), ("007", 1)):
        assert (
            np.sign(cli("run", "3.2", "--data", path, "--set", f"positive={name}", "--json").json["model"]["u"]) == sign
        )


def test_a_setting_without_effect_is_noted(cli, table):
    result = cli("run", "4.1", "--data", table("a,class\n1,x\n2,x\n8,y\n9,y\n"), "--set", "n=50", "--json")
    assert "n has no effect" in result.json["notes"][0]
    assert "Features: a. Label: class." in result.err


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("run 9.9", ["9.9", "3.2"]),
        ("9.9", ["9.9", "3.2"]),
        ("run 3.2 --preset overlapp", ["overlapp", "Did you mean “overlap”"]),
        ("run 3.2 --set bta=1", ["bta", "Did you mean “beta”"]),
        ("run 3.2 --set beta=3", ["beta", "3", "≤ 2"]),
        ("run 3.2 --set beta=.nan", ["beta"]),
        ("run 3.2 --set beta=true", ["beta"]),
        ("run 3.2 --set beta", ["KEY=VALUE"]),
        ("run 3.2 --set form=x", ["form", "affine", "foot"]),
        ("run 3.2 --set n=2.5", ["n", "whole number"]),
        ("run 3.2 --set n=99999999999", ["n", "1000000"]),
        ("run 3.2 --set n=1000000 --set dimension=100", ["n × dimension"]),
        ("run 4.1 --set means=[[0,0],[1]]", ["means", "2 × 2"]),
        ("run 4.1 --set means=[[0,0", ["Cannot read"]),
        ("run 4.1 --set covariances=[[[1,2],[2,1]],[[1,0],[0,1]]]", ["matrix 1", "positive definite"]),
        ("run 4.1 --set priors=[0.9,0.9]", ["priors", "add up to 1"]),
        ("run 5.4 --set centers=[[1,2,3]]", ["centers", "2 numbers"]),
        ("run 3.2 --seed -1", ["seed"]),
        ("run 3.2 --seed x", ["--seed"]),
        ("run 3.2 --steps -1", ["--steps"]),
        ("run 3.2 --data missing.csv", ["missing.csv", "no such file"]),
        ("run 3.2 --data .", ["folder"]),
        ("run 3.2 --label y", ["--data"]),
        ("run missing.json", ["missing.json"]),
        ("experiment 3.2 bta", ["bta", "beta"]),
        ("experiment 3.2 --repeats 0", ["repeats"]),
        ("experiment 3.2 --sweep beta --metric corections", ["Did you mean “corrections”"]),
        ("experiment 3.2 --sweep beta --values 0,5,9", ["beta", "≤ 2"]),
        ("experiment 3.2 --sweep beta --metric bayes_risk", ["Bayes risk"]),
        ("fly", ["fly", "run"]),
        ("open 3.2", ["terminal"]),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, named, cli):
    code, out, err = cli(*arguments.split())
    assert (code, out) == (2, "")
    assert [part for part in named if part not in err] == [], err


def test_an_input_is_never_written_over(cli, table):
    path = table(content := "a,class\n1,x\n2,x\n8,y\n9,y\n")
    assert cli("run", "4.1", "--data", path, "--report", path).code == 2
    assert path.read_text() == content


def test_a_lab_opens_without_loading_what_only_assignments_need():
    script = "import sys, labworks.tui.screens.lab; assert 'labworks.assignments.schema' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_commands_without_a_screen_never_load_textual(tmp_path):
    script = """
import sys
from labworks.cli import main
for command in ("list", "sample 3.2", "run 4.1 --report r.html --save r.json", "experiment 3.2 --repeats 2"):
    assert main(command.split()) == 0
assert not {"textual", "sklearn", "scipy"} & set(sys.modules)
"""
    finished = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.parametrize("command", [("run", "--report"), ("experiment", "--csv")])
def test_a_saved_run_is_never_written_over_by_another_output(command, cli, tmp_path):
    path = tmp_path / "mine.json"
    cli("run", "3.2", "--steps", 5, "--save", path)
    kept = path.read_bytes()
    assert cli(command[0], path, command[1], path).code == 2
    assert path.read_bytes() == kept
    assert cli("run", path, "--steps", 6, "--save", path).code == 0
    assert labworks.load(path).steps == 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run 4.1 --set priors=[1]", "follows from priors"),
        ("run 4.1 --set covariances=[[2,1],[1,2]]", "[[[1, 0], [0, 1]]"),
        ("run 4.1 --set n=10,000", "whole number"),
        ("run 4.1 --save mine", ".json"),
        ("experiment 3.2 --sweep eta", "only with stop = streak"),
        ("experiment 3.2 gap --metric corrections", "either"),
        ("experiment 3.2 gap beta", "unrecognized arguments: beta"),
    ],
)
def test_a_slip_is_refused_with_its_cause(arguments, cause, cli):
    result = cli(*arguments.split())
    assert result.code == 2
    assert cause in result.err


def test_an_experiments_name_may_follow_the_options(cli):
    assert cli("experiment", "3.2", "--repeats", 2, "gap", "--json").json["name"] == "gap"


def test_notes_tell_of_idle_parameters_and_of_interventions(cli, tmp_path):
    labworks.save(labworks.start("3.2", eta=0.3).step(5).change(beta=0.5).finish(), tmp_path / "mine.json")
    idle, changed = cli("run", tmp_path / "mine.json", "--json").json["notes"]
    assert idle.startswith("eta has no effect")
    assert changed == "After step 5: step β = 0.5"


def test_an_experiment_on_a_saved_run_reports_its_conclusions(cli, tmp_path):
    work = Work(labworks.start("3.2").step(5).change(beta=0.5), conclusions="It converges.")
    saved.save(work, tmp_path / "mine.json")
    result = cli("experiment", tmp_path / "mine.json", "--repeats", 2, "--report", tmp_path / "report.html")
    assert "It converges." in (tmp_path / "report.html").read_text("utf-8")
    assert "report.run.json" in result.err


def test_values_that_a_table_does_not_allow_are_left_out_of_a_sweep(cli, table):
    rows = table(cli("sample", "6.1", "--set", "dimension=3").out)
    result = cli("experiment", "6.1", "--data", rows, "--sweep", "components", "--values", "2,3,4,5", "--json")
    assert (result.json["x"]["values"], result.json["series"][0]["failed"]) == ([2, 3], [0, 0])
    assert "= 4, 5." in result.err


def test_rows_that_all_miss_a_value_get_no_predictions(cli, table):
    result = cli("run", "S.2", "--set", "dimension=2", "--predict", table("x1,x2\nNA,1\n"), "--json")
    assert result.json["predictions"] == [None]


def test_files_are_written_even_if_nobody_reads_the_output(tmp_path):
    command = [sys.executable, "-m", "labworks", "experiment", "3.2", "--repeats", "2", "--csv", tmp_path / "out.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (tmp_path / "out.csv").read_text().startswith("series,")


def test_features_picked_by_number_are_found_again_in_a_file_without_a_header(cli, table):
    rows = table(cli("sample", "5.4").out.partition("\n")[2])
    result = cli("run", "5.4", "--data", rows, "--features", "2,1", "--predict", rows, "--json").json
    assert result["predictions"] == result["labels"]


def test_a_reports_command_names_the_decimal_mark_that_had_to_be_named(cli, table, tmp_path):
    rows = table("x\ty\n1,234\t2,000\n3,500\t4,125\n5,250\t1,750\n")
    cli("run", "5.4", "--data", rows, "--decimal", "comma", "--report", tmp_path / "report.html")
    assert "--decimal comma" in (tmp_path / "report.html").read_text("utf-8")
