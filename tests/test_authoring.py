import json
import re

import pytest

from labworks.assignments.authoring.loading import load
from labworks.assignments.authoring.starter import SCHEMA_FILE, json_schema
from labworks.assignments.bundled import bundled
from labworks.assignments.variant import Variant
from labworks.engine.catalogue import ENTRIES
from labworks.engine.errors import InputError

from example import ASSIGNMENT, key_of
from translations import ROOT

HEAD = "format: 1\nid: a\ntitle: t\nlabs:\n"


@pytest.fixture
def assignment(table):
    return lambda text=ASSIGNMENT: table(text, "task.yaml")


@pytest.mark.parametrize(("labs", "language"), [(list(ENTRIES), "en"), (["3.2"], "ru")])
def test_a_starter_is_in_order_as_it_stands(labs, language, cli, tmp_path):
    path = tmp_path / "week 1.yaml"
    assert cli("assignment", "new", *labs, "-o", path, "--lang", language).code == 0
    checked = cli("assignment", "check", path, "--variants", 1)
    assert checked.code == 0, checked.err
    assert load(path).assignment.id == "week-1"
    assert (tmp_path / SCHEMA_FILE).exists()
    assert cli("assignment", "new", "3.2", "-o", path).code == 2


def test_the_shipped_schema_is_made_from_the_models():
    """If this fails, run `labworks assignment schema > assignments/assignment.schema.json`."""
    assert json.loads((ROOT / "assignments" / SCHEMA_FILE).read_text("utf-8")) == json.loads(json_schema())


def test_the_bundled_ones_are_listed(cli):
    listed = cli("assignment", "list", "--json").json
    assert [item["id"] for item in listed] == list(bundled())
    assert all(load(item["path"]).assignment.id == item["id"] for item in listed)


def test_all_errors_come_at_once_with_their_lines(assignment, cli):
    spoiled = ASSIGNMENT
    for right, wrong in [
        ("n: 100", "n: 100\n      n: 50"),
        ("0.5, 1, 1.5", "0.5, 7"),
        ("[n, gap]", "[n, gapp]"),
        ("metric: corrections", "metric: corections"),
        ("kind: next-step", "kind: nextstep"),
        ("answer: reflects", "answer: reflect"),
        ("id: curve", "id: count"),
        ("rubric:", "rubrik:"),
        ("points: 4", "points: many"),
        ("nested", "nestd"),
        ("lab: 5.6", "lab: 5.9"),
    ]:
        spoiled = spoiled.replace(right, wrong)
    code, _out, err = cli("assignment", "check", assignment(spoiled))
    found = dict(re.findall(r"task\.yaml, line (\d+): (.*)", err))
    expected = {
        "8": "“n” is given twice",
        "10": "beta cannot be 7",
        "11": "Did you mean “gap”",
        "13": "Did you mean “corrections”",
        "14": "Did you mean “next-step”",
        "15": "Did you mean “reflects”",
        "16": "“count” is already taken",
        "17": "Did you mean “rubric”",
        "18": "“points” must be a number",
        "20": "Did you mean “nested”",
        "24": "no lab “5.9”",
    }
    assert code == 2
    assert found.keys() == expected.keys()
    assert [line for line, words in expected.items() if words not in found[line].replace(" (step β)", "")] == []


def test_a_faulty_key_hides_no_mistake_beside_it(assignment, cli):
    text = f"""{HEAD}- lab: 3.2
  set: {{bta: 1}}
  lock: gap
  tasks:
  - {{id: a, kind: measure, metric: corections, question: x}}
  - {{id: b, kind: goal, metric: exam_eror, at_most: little, ask: x}}
"""
    err = cli("assignment", "check", assignment(text)).err
    causes = ["“beta”?", "a list", "“ask” is missing", "“question”", "“corrections”?", "a number", "“exam_error”?"]
    assert [cause for cause in causes if cause not in err] == []
    assert err.count("task.yaml, line") == len(causes)


def test_scalars_mean_what_the_instructor_meant(assignment):
    text = """format: 1
id: 007
title: 1.10
labs:
  - lab: 3.2
    set: {gap: 2e-1, beta: "1,5", positive: 2}
    tasks: [{id: 1.10, kind: choice, ask: no, options: [yes, no, 007, null], answer: no}]
"""
    paper = load(assignment(text))
    (task,) = paper.assignment.labs[0].tasks
    assert (paper.assignment.id, str(paper.assignment.title), task.id) == ("007", "1.10", "1.10")
    assert ([str(option) for option in task.options], task.right) == (["yes", "no", "007", "null"], 1)
    assert Variant(paper, "x").recipe(0).settings == {"gap": 0.2, "beta": 1.5, "positive": "2"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_any_usual_encoding_gives_the_same_assignment(encoding, assignment):
    text = ASSIGNMENT.replace("β", "beta")
    assert load(assignment(text.replace("\n", "\r\n").encode(encoding))).assignment == load(assignment(text)).assignment


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "keys with their values"),
        ("- 1", "keys with their values"),
        (HEAD, "a list"),
        (HEAD.replace("1", "3") + "  []", "newer labworks"),
        ("a: [1", "line 1: this is not valid YAML"),
        ("a: 1\n\tb: 2", "line 2: YAML takes no tabs"),
        ("a: !!python/object/apply:os.getcwd []", "data only"),
        ("a: &a [*a]", "refers to nothing"),
        ("a: 1\n---\nb: 2", "several documents"),
        ("a: " + "[" * 100 + "]" * 100, "20 levels"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)), "50000 values"),
        ("#" * 3_000_001, "larger than the limit"),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: text, ask: Why, and how?}]}", "put that text in quotes"),
        (HEAD + "- {lab: 3.2, set: {gap: {uniform: [2, 1]}}, tasks: []}", "uniform: "),
        (HEAD + "- {lab: 3.2, data: nowhere.csv, tasks: []}", "nowhere.csv"),
        (HEAD + "- {lab: 1.3, tasks: [{id: a, kind: code, ask: x}]}", "no program"),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: goal, metric: corrections, ask: x}]}", "at_most"),
        (HEAD + "- {lab: 3.2, tasks: [{id: total, kind: text, ask: x}]}", "already taken"),
        *(
            (HEAD + f"- {{lab: 3.2, tasks: [{{kind: text, ask: x, id: {name}}}]}}", "taken by a column")
            for name in ("task", "Points", "score", "comment", "студент")
        ),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: text, ask: ' '}]}", "“ask” must be a text"),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: text, ask: [x]}]}", "“ask” must be a text"),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: next-step, step: 1, event: 2, ask: x}]}", "not both"),
        (HEAD + "- {lab: 3.2, tasks: [{id: a, kind: choice, ask: x, options: [a, a], answer: a}]}", "Two options"),
        (HEAD + "- {lab: 3.2, set: {beta: {choose: [0,1, 0,2]}}, tasks: []}", "“0,1” is read as two values"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, assignment):
    with pytest.raises(InputError, match=cause):
        load(assignment(text))


def test_check_tries_the_variants(assignment, cli):
    tasks = "[{id: a, kind: measure, metric: bayes_risk, ask: x}]"
    assert (
        "line 5: This run gives no numbers"
        in cli("assignment", "check", assignment(f"{HEAD}- {{lab: 3.2, tasks: {tasks}}}")).err
    )
    code, _out, err = cli("assignment", "check", assignment(ASSIGNMENT.replace("25%", "99%")), "--variants", 2)
    assert (code, err) == (0, "Goal tune is met from the start in 2 of 2 variants.\n")


def test_check_warns_of_an_event_that_a_run_does_not_reach(assignment, cli):
    text = HEAD + "- {lab: 3.2, tasks: [{id: n, kind: measure, metric: corrections, ask: x}, TASK]}"
    path = assignment(text.replace("TASK", "{id: e, kind: next-step, event: 500, ask: x}"))
    least = min(key_of(path, f"trial-{number}")["n"] for number in (1, 2))
    code, _out, err = cli("assignment", "check", path, "--variants", 2)
    assert code == 0
    assert f"event 500, but 2 of 2 variants have fewer events, as few as {least:g}." in err
    path = assignment(text.replace("TASK", f"{{id: e, kind: next-step, event: {least:g}, ask: x}}"))
    assert cli("assignment", "check", path, "--variants", 2).err == ""


def test_check_tells_what_a_table_gives(assignment, table, cli):
    table("a,kind,place\n1,x,p\n2,x,q\n,x,p\n8,y,q\n9,y,p\n")
    text = HEAD + "- {lab: 4.1, data: table.csv, set: {n: 9}, tasks: [{id: m, kind: measure, metric: means, ask: x}]}"
    assert "“label” under “data”" in cli("assignment", "check", assignment(text)).err
    text = text.replace("table.csv", "{file: table.csv, label: kind}").replace("{n: 9}", "{n: 9, holdout: 0}")
    err = cli("assignment", "check", assignment(text)).err
    assert all(part in err for part in ("columns used are a, kind", "left out", "n has no effect", "can be copied"))


@pytest.mark.parametrize("kind", ["measure", "goal, at_most: 0"])
def test_a_metric_that_does_not_apply_says_what_would(kind, assignment, table, cli):
    table("a,class\n" + "".join(f"{row},{'xy'[row > 9]}\n" for row in range(20)))
    text = HEAD + f"- {{lab: 4.1, data: table.csv, tasks: [{{id: a, metric: exam_error, ask: x, kind: {kind}}}]}}"
    assert re.search("It gives: .*train_error.*“holdout: 0.3”", cli("assignment", "check", assignment(text)).err)
    held_out = assignment(text.replace("tasks:", "set: {holdout: 0.3}, tasks:"))
    assert cli("assignment", "check", held_out, "--variants", 1).code == 0


def test_a_variant_depends_on_the_two_ids_alone(assignment):
    def recipe(text, student):
        found = Variant(load(assignment(text)), student).recipe(0)
        return found.seed, found.settings["gap"], found.settings["beta"]

    assert recipe(ASSIGNMENT, "Йозеф") == recipe(ASSIGNMENT, " и\u0306ОЗЕФ ") != recipe(ASSIGNMENT, "Иозеф")
    edited = ASSIGNMENT.replace("n: 100", "dimension: {choose: [2, 3]}").replace("Separable", "Other")
    assert recipe(edited, "anna") == recipe(ASSIGNMENT, "anna") != recipe(ASSIGNMENT.replace("-classes", "-2"), "anna")
    drawn = [recipe(ASSIGNMENT, f"s{number}") for number in range(15)]
    assert all(0.2 <= gap <= 0.5 for _seed, gap, _beta in drawn)
    assert {beta for _seed, _gap, beta in drawn} == {0.5, 1, 1.5}


def test_the_students_copy_holds_no_secrets_and_gives_the_same_variant(assignment, cli, tmp_path):
    path, copy = assignment(), tmp_path / "copy.yaml"
    assert cli("assignment", "publish", path, "-o", copy).code == 0
    assert not re.search("secret|answer|rubric|#|digest", copy.read_text("utf-8"))
    key = cli("assignment", "key", path, "--student", "anna", "--json").json
    assert key.pop("why") == "reflects"
    assert key_of(copy, "anna") == key
    assert cli("assignment", "publish", path, "-o", copy).code == 0
    assert cli("assignment", "publish", path, "-o", path).code == 2
    assert "students' copy" in cli("grade", copy, tmp_path, "--out", tmp_path / "out").err


def test_a_practice_copy_can_still_give_feedback(assignment, cli, tmp_path):
    cli("assignment", "publish", assignment(ASSIGNMENT + "practice: true\n"), "-o", copy := tmp_path / "copy.yaml")
    assert "answer" not in copy.read_text("utf-8")
    assert "a secret hint" in copy.read_text("utf-8")
    assert key_of(copy, "anna")["why"] == "reflects"


def test_only_the_used_columns_of_a_table_are_packed(assignment, table, cli, tmp_path):
    data = table("a;b;private;class\n1,5;2;7771;x\n2;1;7772;x\n3;3;7773;x\n8;9;7774;y\n9;7,5;7775;y\n7;7;7776;y\n")
    tasks = "[{id: m, kind: measure, metric: means, ask: x}]"
    part = f"- {{lab: 4.1, data: {{file: table.csv, features: [a, b]}}, tasks: {tasks}}}"
    path, copy = assignment(HEAD + part), tmp_path / "elsewhere" / "copy.yaml"
    key = key_of(path, "anna")
    assert cli("assignment", "publish", path, "-o", copy).code == 0
    data.unlink()
    assert key_of(copy, "anna") == key
    assert load(copy).tables[0].features == ("a", "b")
