"""The shape of the project."""

import ast
import doctest
import re
import subprocess
import sys
import tomllib
from fnmatch import fnmatch

import pytest

import labworks

from translations import ROOT, source_files

LAYERS = ["labworks.engine", "labworks.assignments", "labworks.tui", "labworks"]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer(module):
    return next(index for index, name in enumerate(LAYERS) if module.startswith(name))


def test_imports_run_down_the_layers():
    for path, module in source_files():
        for name in imports_of(path):
            top = name.partition(".")[0]
            assert top not in ("engine", "tui", "assignments", "sklearn", "scipy", "river"), (module, name)
            assert top != "labworks" or layer(name) <= layer(module), (module, name)
            assert top != "rich" or layer(module) >= 2, (module, name)
            assert top != "textual" or re.match(r"labworks\.tui\.(?!canvas|bench)", module), (module, name)
            assert top != "plotext" or module == "labworks.tui.canvas.axes", (module, name)


def test_algorithms_stand_on_numpy_alone():
    for path, module in source_files():
        if module.startswith("labworks.engine.algorithms"):
            ours = [name for name in imports_of(path) if name.startswith("labworks")]
            assert all(re.match(r"labworks\.engine\.(algorithms|arrays)", name) for name in ours), module


def test_every_package_and_every_text_is_shipped():
    packages = {module.removesuffix(".__init__") for _path, module in source_files() if module.endswith("__init__")}
    assert packages == set(SETUP["packages"])
    for folder in ("engine", "tui", "assignments"):
        for path in (ROOT / folder).rglob("*.*"):
            if path.suffix not in (".py", ".pyc"):
                package = next(parent for parent in path.parents if (parent / "__init__.py").exists())
                assert any(
                    fnmatch(path.relative_to(package).as_posix(), glob) for glob in SETUP["package-data"]["*"]
                ), path


def test_the_lock_file_points_at_pypi():
    hosts = set(re.findall(r"\w+://([^/]*)", (ROOT / "uv.lock").read_text()))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


def test_the_catalogue_is_painted_without_numpy():
    script = "import sys, labworks.cli.screen, labworks.tui.app; assert not {'numpy', 'pydantic'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_example_in_the_docstring_works():
    assert doctest.testmod(labworks) == (0, 3)
    with pytest.raises(AttributeError):
        labworks.nothing  # noqa: B018
