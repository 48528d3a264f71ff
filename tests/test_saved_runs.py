import json
import os
import shlex
from html.parser import HTMLParser

import numpy as np
import pytest

import labworks
from labworks.assignments import saved
from labworks.assignments.report.page import write_report
from labworks.assignments.work import Work
from labworks.engine.declaration import Needs
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.samples.edits import Add, Erase, Move
from labworks.engine.tables.dataset import from_arrays

HOSTILE = '<script>alert("x")</script> [red]x[/] {{7*7}}'


def full_work():
    x, y = labworks.sample("3.2", gap=-0.2, n=20)
    x[3, 1] = np.nan
    data = from_arrays(x, np.where(y == "1", "да", HOSTILE), Needs.CLASSES)
    edits = (Add(points=[[0.1, 0.2]], label="да"), Move(row=0, to=(1, 1)), Erase(rows=(5,)))
    run = (
        Run(Recipe("3.2", seed=9, settings={"holdout": 0.2}, data=data, edits=edits)).seek(10).change(beta=1.5).seek(40)
    )
    experiments = [
        labworks.experiment("3.2", "gap", repeats=3),
        labworks.experiment("3.2", x=x, y=y, sweep="beta", repeats=3),
    ]
    return Work(run, HOSTILE, f"{HOSTILE}\nвторая строка", [1, 12], experiments)


def test_work_reopens_exactly(tmp_path):
    work, path = full_work(), tmp_path / "work.run.json"
    saved.save(work, path)
    reopened, step = saved.load(path)
    np.testing.assert_equal(reopened.run.seek(step).model, work.run.model)
    assert reopened.run.metrics == work.run.metrics
    assert list(map(str, reopened.run.notes)) == list(map(str, work.run.notes))
    assert [outcome.to_csv() for outcome in reopened.experiments] == [outcome.to_csv() for outcome in work.experiments]
    assert saved.encode(reopened) == saved.encode(work)


def test_a_saved_value_outlives_a_change_of_default(tmp_path):
    document = json.loads(saved.encode(Work(labworks.start("3.2"))))
    document["recipe"]["params"]["gap"] = 0.7
    (path := tmp_path / "old.json").write_text(json.dumps(document))
    assert labworks.load(path).params["gap"] == 0.7


def test_a_submission_is_not_called_damaged(table):
    with pytest.raises(labworks.InputError, match="answers to hand in"):
        saved.load(table('{"format": 1, "assignment": "a", "student": "b", "answers": {}}', "b.json"))


def test_any_damage_gives_a_message_or_a_run(tmp_path):
    text, path, random = saved.encode(full_work()), tmp_path / "damaged.json", np.random.default_rng(0)

    def spoiled():
        document = node = json.loads(text)
        while True:
            key = random.choice(list(node)) if isinstance(node, dict) else random.integers(len(node))
            if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.2:
                node[key] = [None, -1, "x", [], {}, 1e300, 7][random.integers(7)]
                return json.dumps(document)
            node = node[key]

    messages = []
    for damaged in ["", "[]", text[:200], "[" * 100_000, '{"format": 2}', *(spoiled() for _attempt in range(150))]:
        path.write_text(damaged)
        try:
            labworks.load(path).explain()
        except labworks.InputError as error:
            messages.append(str(error))
    assert all("damaged.json" in message for message in messages)
    assert "newer" in messages[4]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "folder" / "run.json"
    labworks.save(labworks.run("3.2"), path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(labworks.InputError, match="No space"):
        labworks.save(labworks.run("4.1"), path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _value in attributes}

    def handle_data(self, text):
        self.texts.append(text)

    @property
    def commands(self):
        return [
            shlex.split(text)[1:] for text in self.texts if text.startswith(("labworks run", "labworks experiment"))
        ]


def test_the_report_is_whole_and_keeps_text_as_text(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work = full_work()
    write_report(work, tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert not {"script", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert work.conclusions in page.texts
    assert all(work.run.seek(step).explain() in page.texts for step in (1, 12))
    assert str(tmp_path) not in "".join(page.texts)
    assert cli(*page.commands[-1], "--json").json["metrics"] == work.run.seek(40).metrics


@pytest.mark.parametrize(
    "command",
    [
        "run 4.1 --preset three --seed 5 --set covariance=pooled --set priors=[0.2,0.3,0.5] --steps 50",
        "run 5.6 --data table.csv --set classes=2 --lang ru",
        "experiment 3.2 --sweep gap --values=-0.5,1 --metric corrections --repeats 3 --set passes=2",
        "experiment 5.4 rate --repeats 3",
    ],
)
def test_the_command_in_a_report_repeats_it(command, cli, table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table('"a, cm",b,class\n1,2,x\n2,1,x\n8,9,y\n9,7,y\n')
    first = cli(*command.split(), "--report", "report.html", "--json").json
    assert cli(*Page(tmp_path / "report.html").commands[0], "--json").json == first
