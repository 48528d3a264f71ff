"""The preferences, the answers in progress and the handout that release 0.1.0 stored."""

import shutil
from pathlib import Path

from labworks.assignments.authoring.loading import load
from labworks.engine.files import state_folder
from labworks.tui.preferences import Preferences

from student import sitting

RELEASE_DIRECTORY = Path(__file__).parent.parent / "released" / "0.1.0"


async def test_stored_state_reopens_on_the_released_handout():
    shutil.copytree(RELEASE_DIRECTORY / "state", state_folder())
    preferences = Preferences.load()
    assert (preferences.language, preferences.theme, preferences.author) == ("ru", "mir-2", "Anna Lee")
    handout = load(RELEASE_DIRECTORY / "tables-handout.yaml")
    async with sitting(opening=lambda app: app.open_assignment(handout, "anna")) as student:
        for _task in range(2):
            await student.press("enter")
            assert "Right." in student.text
            await student.press("tab")
        await student.press("tab")
        assert "Because of the covariances." in student.text
