"""Random keys, typed lines, clicks and resizes never bring the app down.

`LABWORKS_STRESS=20` makes each sitting twenty times longer, with other dice, and sits at every lab.
"""

import os
import random

import pytest
from textual.geometry import Region
from textual.widgets import Select

from labworks.assignments.authoring.loading import load
from labworks.engine.catalogue import ENTRIES
from labworks.tui.commands import COMMANDS

from student import sitting

EVENTS = 150 * int(os.environ.get("LABWORKS_STRESS", "1"))
LABS = list(ENTRIES)[:: 1 if EVENTS > 150 else 5]
LEAVING = ("quit", "catalogue")
KEYS = [key for word, command in COMMANDS.items() if word not in LEAVING for key in command.keys]
KEYS += ["escape", "enter", "tab", "down", "right", "end", "l", "1", "2", "3", "backspace"] * 3
ARGUMENTS = ["", "", "0", "1", "2", "-1", "0.5", "1 2", "1 2 3 4", "1e300", "1e300 1e300", "x", "[red]", "[[1]]", "yes"]
TABLE = "a,b,c,class\n" + "".join(f"{row % 7},{row * row % 11},{row / 4},[b]{row % 3}\n" for row in range(30))


def open_lab(app, lab, dice):
    if dice.random() < 0.4:
        app.open_assignment(load(f"lab-{lab}"), "anna")
    else:
        app.open_lab(lab)


def type_a_line(screen, dice):
    words = [*(word for word in screen.commands if word not in LEAVING), *screen.bench.run.lab.params.specs()]
    line = f"{dice.choice(words)} {dice.choice(ARGUMENTS)}".strip()
    screen.call_later(screen.attempt, lambda: screen.execute(line))


@pytest.mark.parametrize("lab", LABS)
async def test_random_use(lab, table, monkeypatch):
    monkeypatch.chdir(table(TABLE).parent)
    dice = random.Random(f"{lab} {EVENTS}")
    async with sitting() as student:
        app, pilot = student.app, student.pilot
        for _event in range(EVENTS):
            roll = dice.random()
            if len(app.screen_stack) == 1:
                open_lab(app, lab, dice)
            elif roll < 0.7:
                await student.press(dice.choice(KEYS), settle=False)
            elif roll < 0.88 and student.is_in_a_lab and app.screen is student.lab:
                type_a_line(student.lab, dice)
            elif roll < 0.97:
                await pilot.click(offset=(dice.randrange(app.size.width), dice.randrange(app.size.height)))
            else:
                await pilot.resize_terminal(*dice.choice([(80, 24), (140, 42), (40, 12), (12, 4), (200, 60)]))
            await pilot.pause(0)
        assert app._exception is None


@pytest.mark.parametrize("kind", ["text", "choice", "measure"])
async def test_the_mouse_may_be_over_an_answer_as_it_is_removed(kind):
    """Until the next layout, Textual still asks a removed widget for the style under the pointer."""
    async with sitting(opening=lambda app: app.open_assignment(load("lab-3.2"), "anna")) as student:
        coursework = student.lab.coursework
        coursework.task = next(task for task in coursework.tasks if task.kind == kind)
        await student.lab.panel.renew()
        await student.settle()
        field = student.lab.panel.target()
        line = Region(0, 0, field.size.width, 1)
        field.refresh()
        await field.remove()
        assert len(field.render_lines(line)) == 1


async def test_an_open_list_survives_a_tiny_terminal():
    async with sitting("4.1") as student:
        student.lab.action_command("sweep")
        await student.settle()
        await student.press("enter")
        assert student.app.screen.query_one(Select).expanded
        await student.pilot.resize_terminal(12, 4)
        await student.pilot.pause()
        assert student.app._exception is None
