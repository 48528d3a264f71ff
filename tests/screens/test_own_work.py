"""Tables, the light pen, experiments, saving and reports, on screen."""

from threading import Event

import numpy as np
import pytest

import labworks
from labworks.assignments.recent import recent_runs
from labworks.assignments.report import page
from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.files import state_folder, work_folder
from labworks.engine.tables.dataset import from_arrays
from labworks.tui.widgets import experiments

from student import sitting

EXCEL = """Опыт 1;;

длина;масса;вид
1,5;2;[red]x[/]
2,5;1,25;[red]x[/]
1;1;[red]x[/]
7,5;8;пёс
8;NA;пёс
9,25;7;пёс
"""


async def drag(student, *cells):
    plot = student.lab.plot
    await student.pilot.mouse_down(plot, cells[0])
    for cell in cells[1:]:
        await student.pilot.hover(plot, cell)
        await student.settle()
    await student.pilot.mouse_up(plot, cells[-1])
    await student.settle()


async def test_from_russian_excel_to_a_report_without_leaving(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table(EXCEL.encode("cp1251"), "[b]опыт.csv")
    async with sitting("3.2") as student:
        await student.press("d")
        await student.press("enter")
        assert "1,25" in student.text
        await student.press("enter")
        assert "Features: длина, масса. Label: вид." in student.text
        assert "1 of 6" in student.text
        assert "[red]x[/]" in student.text
        await student.press("l", "2", "shift+right", "up", "enter", "escape", "end", "k")
        assert (student.run.sample.n, student.run.status) == (6, "converged")
        await student.press("e", "up", "enter")
        await student.press("ctrl+s")
        assert "median and 10–90%" in student.text
        await student.press("w")
        await student.say("Аня")
        await student.write("Чем больше β, тем лучше.")
        await student.press("ctrl+s")
        assert "Written" in student.text
    report = (work_folder() / "lab-3.2-report.html").read_text("utf-8")
    assert all(part in report for part in ("Аня", "Чем больше β", "corrections against step β", "длина"))
    assert labworks.load(work_folder() / "lab-3.2-report.run.json").sample.n == 6


async def test_a_bad_table_is_reported_and_the_run_is_kept(table):
    path = table("a,b,class\n1,2,x\n3,oops,y\n4,5,y\n6,7,x\n")
    async with sitting("4.1", size=(200, 30)) as student:
        await student.press("right", ":")
        await student.say(f"data {path}")
        await student.press("enter")
        assert "“oops”" in student.text
        await student.press("escape")
        assert (student.run.steps, student.run.recipe.data) == (1, None)


async def test_the_preview_asks_for_what_the_file_does_not_settle(table):
    path = table("a\tkind\tplace\n1,234\tx\tp\n2,345\tx\tq\n5,678\ty\tp\n6,789\ty\tq\n")
    async with sitting("4.1", size=(100, 30)) as student:
        await student.press(":")
        await student.say(f"data {path}")
        assert "Choose the label" in student.text
        await student.press("down", "l", "enter")
        assert "What is “1,234” in column “a”?" in student.text
        await student.press("down", "enter")
        assert (student.run.classes, student.run.sample.x.max()) == (("x", "y"), 6.789)


async def test_the_preview_shows_every_role_and_changes_it(table):
    species = ["Adélie"] * 10 + ["NA"] * 10
    rows = (f"{index},{index % 7 / 2},{2007 + index % 3},{'ab'[index % 2]},{species[index]}" for index in range(20))
    path = table("\n".join(["bird_id,bill,year,island,species", *rows]).encode("cp1252"))
    async with sitting("4.1") as student:
        await student.press(":")
        await student.say(f"data {path}")
        assert "Adélie (cp1252)" in student.text
        await student.press("enter")
        lines = {" ".join(line.strip("│ ").split()) for line in student.text.splitlines()}
        assert {"bird_id not used an identifier", "year feature numbers", "island not used text, such as “a”"} <= lines
        await student.press("down", "down", "space", "end", "l", "enter")
        assert "What is “NA” in column “species”?" in student.text
        await student.press("enter")
        assert (student.run.features, student.run.classes) == (("bill",), ("Adélie", "NA"))


async def test_a_sweep_on_the_empty_plane_says_what_is_missing():
    async with sitting("3.2") as student:
        await student.press("delete", ":")
        await student.say("sweep beta")
        assert "At least two rows are needed" in student.text


async def test_the_header_names_a_preset_only_while_it_is_unchanged():
    async with sitting("3.2") as student:
        await student.press(":")
        await student.say("gap 0.3")
        assert "A clear gap" in student.text.splitlines()[1]
        await student.say("gap -1")
        assert "own settings" in student.text.splitlines()[1]


async def test_experiments_on_a_table_are_listed_by_what_they_plot():
    async with sitting("4.1", data=from_arrays(*labworks.sample("4.1"), Needs.CLASSES)) as student:
        await student.press("e")
        assert "exam error against step" in student.text
        assert "True error" not in student.text


async def test_keys_work_while_a_report_is_written_and_do_not_change_it(monkeypatch):
    released, render = Event(), page.render
    monkeypatch.setattr(page, "render", lambda *arguments: released.wait(30) and render(*arguments))
    async with sitting("3.2") as student:
        await student.press("right", "w")
        await student.press("ctrl+s", settle=False)
        await student.until(lambda: "Writing…" in student.text)
        await student.press("right", "s", settle=False)
        assert student.run.recipe.seed == 1
        released.set()
        await student.until(lambda: "Written" in student.text)
    assert "labworks run 3.2 --seed 0 --steps 1" in (work_folder() / "lab-3.2-report.html").read_text("utf-8")


async def test_the_theory_page_shows_the_machines_replies():
    async with sitting("3.2") as student:
        await student.press("t", "ctrl+s")
        await student.until(lambda: "Written" in student.text)


async def test_drawing_on_an_empty_plane_with_the_mouse(tmp_path):
    async with sitting("4.1", size=(140, 42)) as student:
        await student.press("delete", "tab")
        assert "At least two rows" in student.text
        await drag(student, (20, 15), (22, 16), (24, 17))
        await student.press("2")
        await drag(student, (80, 15), (82, 16))
        assert np.bincount(student.run.sample.y).tolist() == [24, 16]
        await student.press("escape", "end")
        assert student.run.metrics == {"train_error": 0}
        await student.pilot.click(student.lab.plot, (85, 15))
        await student.settle()
        assert "P(2|x) = 1.000" in student.text
        await student.press(":")
        await student.say(f"export {tmp_path / 'drawn.csv'}", "undo")
        assert student.run.sample.n == 24, "a stroke is undone whole"
    assert len((tmp_path / "drawn.csv").read_text().splitlines()) == 41


async def test_moving_and_erasing():
    async with sitting("5.6") as student:
        await student.press("delete")
        await student.press("enter", "shift+left", "shift+left", "enter", "tab", "tab")
        await student.press("enter", "up", "up", "enter")
        kept, moved = student.run.sample.x[student.run.sample.ids.argsort()]
        area = student.lab.plot.area
        assert moved[1] - kept[1] == pytest.approx(2 * area.window.height / area.rows, rel=0.2)
        await student.press("tab", "enter")
        assert student.run.sample.x.tolist() == [kept.tolist()]


async def test_the_pen_points_into_the_present_space_even_before_it_is_drawn():
    async with sitting("4.1") as student:
        await student.press("end", ":")
        await student.say("pen probe", "")
        student.lab.bench.set({"dimension": 3})
        student.lab.plot.action_apply()
        probed = [str(entry.words) for entry in student.lab.transcript.entries if str(entry.words).startswith("x = (")]
        assert probed[-1].count(",") == 2


async def test_placing_centres_by_typing():
    async with sitting("5.4") as student:
        await student.press(":")
        await student.say("add 9 9", "centre -3 0", "centre 3,5 0", "centre 0 1")
        assert student.run.model["centers"].tolist() == [[-3, 0], [3.5, 0], [0, 1]]
        assert student.run.sample.n == 301
        await student.say("centre 1")
        assert "2 numbers" in student.text
        assert len(student.run.params["centers"]) == 3


async def test_the_worst_repeat_opens_as_a_run():
    async with sitting("3.2") as student:
        await student.press(":")
        await student.say("repeats 10", "sweep beta corrections 0 2", "")
        await student.press("left", "enter")
        counts = [labworks.run("3.2", beta=0, draw=draw).metrics["corrections"] for draw in range(10)]
        assert student.run.metrics["corrections"] == max(counts)
        assert student.run.params["draw"] == np.argmax(counts)


async def test_an_experiment_shows_progress_and_is_cancelled():
    async with sitting("5.6") as student:
        await student.press(":")
        await student.say("repeats 100000", "")
        await student.press("e", "enter", settle=False)
        await student.until(lambda: "░" in student.text)
        await student.press("w", "ctrl+s", settle=False)
        await student.until(lambda: "still running is not in it" in student.text)
        await student.press("escape")
        assert "cancelled" in student.text
        assert student.lab.bench.work.experiments == []


async def test_an_experiment_that_fails_midway_says_why_and_ends(monkeypatch):
    def refuse(plan, progress):
        raise InputError("No such luck.")

    monkeypatch.setattr(experiments, "conduct", refuse)
    async with sitting("3.2") as student:
        await student.press("e", "enter")
        assert all(part in student.text for part in ("No such luck.", "Your own experiment"))


async def test_the_last_run_is_offered_after_quitting():
    async with sitting("3.2") as student:
        await student.press("s", "n", "n", ":")
        await student.say("beta 2", "conclude So it goes.", "step 5")
        left = student.run
    async with sitting() as student:
        assert "Continue the last run: 3.2" in student.text
        await student.press("enter")
        assert (student.run.steps, student.run.recipe.interventions) == (left.steps, left.recipe.interventions)
        assert student.lab.bench.work.conclusions == "So it goes."


async def test_the_catalogue_offers_a_run_that_was_left_at_once():
    async with sitting("3.2") as student:
        await student.press("right", "q")
        assert "Continue the last run: 3.2" in student.text


async def test_an_earlier_sitting_can_be_resumed():
    for steps in (2, 1):
        async with sitting("3.2") as student:
            await student.press(*["right"] * steps)
    async with sitting("3.2") as student:
        await student.press(":")
        await student.say("resume 3")
        assert "from 1 to 2" in student.text
        await student.say("resume 2")
        assert student.run.steps == 2


async def test_the_picker_outlives_its_folder_and_explains_a_workbook(table, tmp_path, monkeypatch):
    table(b"PK\x03\x04\x00\x00", "book.xlsx")
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    async with sitting("3.2", size=(200, 30)) as student:
        await student.press("d")
        await student.say(f"{tmp_path}/bo")
        assert "Save it as CSV" in student.text


async def test_work_is_on_disk_before_any_quitting_and_sittings_do_not_collide():
    async with sitting("3.2") as first:
        await first.press("right")
        await first.until(recent_runs)
    async with sitting("3.2") as second:
        await second.press("right", "right")
    assert sorted(labworks.load(run.path).steps for run in recent_runs()) == [1, 2]


async def test_a_pause_is_saved_soon_though_play_is_saved_seldom():
    async with sitting("3.2") as student:
        await student.until(lambda: student.lab._saving is None)
        await student.press("down", "down", "space", settle=False)
        await student.until(lambda: student.lab._saving)
        await student.press("space")
        await student.until(recent_runs, seconds=6)


async def test_a_disk_that_refuses_is_reported():
    state_folder().parent.mkdir(parents=True)
    state_folder().touch()
    async with sitting("3.2") as student:
        await student.press("right")
        await student.until(lambda: "could not be kept" in student.text)


async def test_a_damaged_last_run_is_reported():
    (folder := state_folder() / "recent").mkdir(parents=True)
    (folder / "3.2_0.run.json").write_text("{")
    async with sitting() as student:
        await student.press("enter")
        await student.until(lambda: "damaged" in student.text)


async def test_saving_never_writes_over_a_file(tmp_path):
    (path := tmp_path / "mine.json").write_text("precious")
    async with sitting("3.2") as student:
        await student.press(":")
        await student.say(f"save {path}")
    assert path.read_text() == "precious"
    assert labworks.load(tmp_path / "mine-2.json").steps == 0
