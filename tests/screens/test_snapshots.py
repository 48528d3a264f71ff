"""The main screens, cell for cell. After a wanted change, run `pytest -n0 --snapshot-update` on this file."""

import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from student import sitting

SCREENS = {
    "catalogue": ({}, (80, 24), []),
    "correction": ({"lab": "3.2"}, (80, 24), ["n", "n"]),
    "wide": ({"lab": "4.1"}, (140, 42), [*"g60", "enter"]),
    "parameters": ({"lab": "5.4", "theme": "light"}, (80, 24), ["right", "p"]),
    "split": ({"lab": "5.6", "preset": "split", "language": "ru", "theme": "sm-4"}, (80, 24), ["n", "n"]),
    "theory": ({"lab": "3.2"}, (80, 24), ["t", "enter"]),
    "experiment": ({"lab": "3.2"}, (80, 24), ["e", "down", "down", "enter"]),
}


class SvgExtension(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("name", SCREENS)
async def test_snapshot(name, snapshot):
    options, size, keys = SCREENS[name]
    async with sitting(size=size, **options) as student:
        for key in keys:
            await student.press(key)
        svg = re.sub(r"terminal-\d+-", "terminal-", student.app.export_screenshot(simplify=True))
    assert svg == snapshot(extension_class=SvgExtension)
