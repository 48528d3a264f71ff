"""The manual's examples work, and its generated pages are current."""

import re
import runpy
import shlex

import pytest

from translations import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [page for page in PAGES if re.search("```(console|python)", page.read_text("utf-8"))]


@pytest.mark.parametrize("page", EXAMPLES, ids=lambda page: page.name)
def test_the_examples_work(page, cli, tmp_path, monkeypatch):
    """A block that names a file is written to it. A command must exit 0, unless a comment says otherwise."""
    monkeypatch.chdir(tmp_path)
    for language, file, text in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8")):
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
        for command, output, code in re.findall(r"(?m)^\$ labworks (.*?)(?: > (\S+))?(?:  # exits (\d))?$", text):
            result = cli(*shlex.split(command))
            assert result.code == int(code or 0), (command, result.err)
            if output:
                (tmp_path / output).write_text(result.out, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_generated_pages_are_current():
    """If this fails, run `python docs/generate.py`."""
    for name, page in runpy.run_path(ROOT / "docs" / "generate.py")["PAGES"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == page()
