"""Writing a file loses no other."""

import subprocess
import sys

import pytest

import labworks
from labworks.engine.files import write_atomically

from example import ASSIGNMENT, submission


@pytest.mark.parametrize(
    ("command", "name", "content", "expected_message"),
    [
        ("run 3.2 --report", "week1.yaml", ASSIGNMENT, "must end in .html"),
        ("run 3.2 --report", "fig.png", "", "must end in .html"),
        ("run 3.2 --report", "notes", "My notes", "is not an HTML report"),
        ("run 3.2 --save", "anna.json", submission("anna", {}), "is not a saved run"),
        ("run 6.1 --reduced", "iris.csv", "a,b\n1,2\n", "is not a table of new features"),
        ("experiment 3.2 --repeats 1 --csv", "roster.csv", "student\nanna\n", "is not an experiment's table"),
    ],
    ids=range(6),
)
def test_a_file_of_another_kind_is_not_replaced(command, name, content, expected_message, cli, table):
    path = table(content, name)
    result = cli(*command.split(), path)
    assert (result.code, path.read_text("utf-8")) == (2, content)
    assert expected_message in result.err


def test_python_does_not_save_over_an_assignment(table):
    with pytest.raises(labworks.InputError, match="is not a saved run"):
        labworks.save(labworks.start("3.2"), table(ASSIGNMENT, "week1.yaml"))


@pytest.mark.parametrize(
    "command",
    [
        "run 3.2 --report a.html",
        "run 3.2 --save a.json",
        "run 6.1 --reduced a.csv",
        "experiment 3.2 --repeats 1 --csv a.csv",
    ],
)
def test_a_file_of_the_same_kind_is_replaced_and_keeps_its_mode(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / command.split()[-1]
    cli(*command.split())
    path.chmod(0o600)
    content, mode = path.read_bytes(), path.stat().st_mode
    assert cli(*command.split(), "--seed", 1).code == 0
    assert path.read_bytes() != content
    assert path.stat().st_mode == mode


def test_the_next_save_removes_a_killed_save_s_draft_and_spares_a_live_one(tmp_path):
    script = f"""import os, time, pathlib
from labworks.engine.files import write_atomically
os.fsync = lambda descriptor: (print(flush=True), time.sleep(60))
write_atomically(pathlib.Path({str(tmp_path / "a.json")!r}), "new")"""
    (tmp_path / "a.json").write_text("old")
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        write_atomically(tmp_path / "b.json", "other")
        live_drafts = list(tmp_path.glob(".*.part"))
        child.kill()
    write_atomically(tmp_path / "b.json", "other")
    assert (len(live_drafts), list(tmp_path.glob(".*.part")), (tmp_path / "a.json").read_text()) == (1, [], "old")
