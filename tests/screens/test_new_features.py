"""The new features of chapter VI, on screen."""

import numpy as np

from labworks.engine.files import work_folder

from student import sitting


async def test_are_exported_and_handed_to_another_lab():
    async with sitting("6.3") as student:
        await student.press("end")
        await student.press("ctrl+e")
        made = student.run.model["embedding"]
        written = np.loadtxt(work_folder() / "lab-6.3-features.csv", delimiter=",", skiprows=1, usecols=range(3))
        np.testing.assert_array_equal(written, made)
        await student.press("o")
        assert "Hand the new features to" in student.text
        await student.press("enter")
        assert (student.run.recipe.entry.id, student.run.features) == ("6.1", ("y1", "y2", "y3"))
        np.testing.assert_array_equal(student.run.sample.x, made)
