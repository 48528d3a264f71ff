import threading

import numpy as np
import pytest

import labworks
from labworks.engine.catalogue import ENTRIES
from labworks.engine.notation import percent
from labworks.tui.commands import GROUPS
from labworks.tui.preferences import Preferences

from student import sitting


async def test_a_newcomer_sees_training_within_three_keys():
    async with sitting() as student:
        await student.press("enter", "space")
        await student.until(lambda: student.run.steps >= 1 and "step " in student.text)
        assert student.run.recipe.lab == "3.2"


async def test_the_catalogue_is_searched_in_either_language():
    async with sitting() as student:
        await student.write("изодейта")
        await student.settle()
        assert "ISODATA" in student.text
        assert "Maximum likelihood" not in student.text
        await student.press("enter")
        assert student.run.recipe.lab == "5.6"


async def test_stepping_both_ways():
    async with sitting("4.1") as student:
        await student.press(*["right"] * 15, "left")
        assert "step 14/200" in student.text
        assert all(line in student.text for line in labworks.start("4.1").seek(14).explain().splitlines())
        await student.press("end")
        assert "finished" in student.text
        await student.press("g")
        await student.say("77")
        await student.press("right")
        assert student.run.steps == 78
        await student.press("home")
        assert "step 0/200" in student.text


async def test_keys_answer_at_full_speed_and_a_pause_stops_the_clock():
    async with sitting("5.4", settings={"n": 5000, "passes": 10_000}) as student:
        await student.press(*["up"] * 6, "space")
        await student.until(lambda: student.run.steps > 2000)
        await student.press("space")
        assert student.is_asleep
        assert 2000 < student.run.steps < student.run.total


async def test_the_russian_layout_and_language():
    async with sitting("3.2") as student:
        await student.press("т", "т", "f2")
        assert f"шаг {student.run.steps}/" in student.text
        assert student.run.metrics["corrections"] == 2
        await student.press("Ж")
        await student.say("бета 1,5", "форма основание", "зазор 0,5")
        assert student.run.params.items() >= {"form": "foot", "gap": 0.5}.items()
        assert student.run.lab.params.beta == 1.5
        await student.press("ctrl+й", settle=False)
        await student.until(lambda: student.app._exit)
    assert Preferences.load().language == "ru"


async def test_a_wrong_value_gets_a_note_beside_its_field_and_the_run_is_kept():
    async with sitting("3.2") as student:
        await student.press("right", "right", "p")
        assert "0 only nudges" in student.text
        await student.say("7")
        assert "cannot be 7" in student.text
        assert (student.run.steps, student.run.lab.params.beta) == (2, 1)
        await student.press("backspace")
        await student.say("0.5")
        assert "cannot be" not in student.text
        assert [(change.step, change.value) for change in student.run.recipe.interventions] == [(2, 0.5)]
        await student.press("down", "enter", "down", "enter")
        assert student.run.params["stop"] == "streak"
        assert "chance η" in student.text


async def test_presets_seeds_and_undo():
    async with sitting("3.2") as student:
        await student.press("x", "down", "down", "enter", "s")
        assert (student.run.recipe.preset, student.run.recipe.seed) == ("overlap", 1)
        await student.press("u", "u")
        assert (student.run.recipe.preset, student.run.recipe.seed) == ("default", 0)
        await student.press("U")
        assert student.run.recipe.preset == "overlap"


async def test_the_dialogue_completes_recalls_and_corrects():
    async with sitting("3.2") as student:
        await student.press(":", "f", "i", "n", "tab", "enter")
        assert student.run.status == "converged"
        last = student.run.steps
        await student.say("back 3")
        await student.press("up", "enter")
        assert student.run.steps == last - 6
        await student.say("bakc")
        assert "Did you mean “back”" in student.text


async def test_typing_ahead_loses_nothing():
    async with sitting("3.2") as student:
        await student.press(*":gap 1", "enter", "escape", *"g7", "enter", "right", "p", *"0.5", "enter")
        assert (student.run.steps, student.run.params["gap"], student.run.lab.params.beta) == (8, 1, 0.5)


async def test_the_guide_asks_for_each_parameter_and_what_next():
    async with sitting("4.1") as student:
        await student.press("i")
        assert "covariance: full, pooled" in student.text
        await student.say("pooled", "1")
        assert "cannot be 1" in student.text
        await student.say("50", "", "", "", "", "7")
        assert "What next?" in student.text
        await student.say("3", "4")
        expected = labworks.run("4.1", seed=7, covariance="pooled", n=50)
        assert student.run.metrics == pytest.approx(expected.metrics)
        assert "priors" in student.text
        await student.say("0")
        await student.press("left")
        assert student.run.steps == 49


async def test_hints_open_one_at_a_time():
    async with sitting("3.2") as student:
        await student.press("t")
        assert "The setting" in student.text
        await student.press("enter")
        assert "Watch the squared distance" in student.text
        assert "tangent plane" not in student.text
        await student.press("f2")
        await student.press("h")
        assert "касательной" in student.text


async def test_zoom_pan_and_axes():
    async with sitting("4.1", settings={"dimension": 4}) as student:
        assert "PC 1" in student.text
        await student.press("a", "a")
        assert "x3" in student.text
        whole = student.lab.plot.area.window
        await student.press("+", "shift+right")
        near = student.lab.plot.area.window
        assert near.width == pytest.approx(whole.width / 1.4, rel=0.05)
        assert near.centre[0] > whole.centre[0]
        await student.press("0")
        assert student.lab.plot.area.window == whole


async def test_a_pinned_run_is_compared_on_the_same_sample():
    async with sitting("4.1", size=(140, 42)) as student:
        await student.press("end", "c", ":")
        await student.say("covariance identity")
        errors = [labworks.run("4.1", covariance=form).metrics["true_error"] for form in ("identity", "full")]
        assert f"{percent(errors[0])} ({percent(errors[1])})" in student.text
        assert "pinned" in student.text


async def test_help_and_the_palette():
    async with sitting("3.2") as student:
        await student.press("?")
        assert "Run, or pause." in student.text
        await student.press("escape", "ctrl+p")
        await student.write("finish")
        await student.until(lambda: "To the end." in student.text and "Run, or pause" not in student.text)
        await student.press("enter", settle=False)
        await student.until(lambda: student.run.frame.status)


async def test_another_method_is_tried_on_the_same_sample():
    async with sitting("5.4", settings={"classes": 4}) as student:
        x = student.run.sample.x
        await student.press(":")
        await student.say("try 5.6")
        assert (student.run.recipe.lab, student.run.params["classes"]) == ("5.6", 4)
        assert np.array_equal(student.run.recipe.data.x, x)
        await student.press("escape")
        assert student.run.recipe.lab == "5.4"


async def test_only_q_leaves_an_assignment_and_it_goes_to_the_catalogue():
    async with sitting("3.2") as student:
        free = student.lab
        await student.press("space", "j")
        await student.say("anna")
        await student.press("escape", "escape", "escape")
        assert student.lab.coursework
        assert not free.bench.player.busy
        await student.press("right", "q")
        assert not student.is_in_a_lab


async def test_the_guide_takes_the_beginning_of_a_choice_and_keeps_its_question_last():
    async with sitting("3.2") as student:
        await student.press("i")
        await student.say("", "?")
        assert "not one of the choices" in student.text
        await student.say("stre")
        assert student.run.params["stop"] == "streak"
        while "What next?" not in student.text:
            await student.say("")
        await student.say("2")
        assert student.text.splitlines()[-2].strip().endswith("0 leave [1]")
        await student.say("drill")
        assert "What next?" not in student.text


async def test_paging_a_list_that_has_no_room_does_nothing():
    async with sitting("3.2", size=(30, 6)) as student:
        await student.press("e", "pagedown")
        assert student.app.focused.highlighted == 0


def test_no_key_or_word_means_two_things():
    commands = [command for group in GROUPS for command in group.commands]
    keys = [key for command in commands for key in command.keys]
    words = [word for command in commands for word in set(command.word.spellings())]
    assert (len(keys), len(words)) == (len(set(keys)), len(set(words)))


@pytest.mark.parametrize("lab", ENTRIES)
async def test_every_lab_fits_a_small_screen_in_russian(lab):
    async with sitting(lab, language="ru") as student:
        await student.press("right", "end")
        assert f"шаг {student.run.steps}/{student.run.steps}" in student.text
        assert str(student.run.recipe.entry.title) in student.text
        squeezed = "".join(student.text.split())
        for words in (student.run.verdict, *(student.run.lab.metrics[name].label for name in student.run.metrics)):
            assert "".join(str(words).split()) in squeezed
        assert student.lab.plot.size.height >= 10


async def test_keys_answer_while_a_slow_picture_is_made(monkeypatch):
    lab_type, release = ENTRIES["4.1"].load(), threading.Event()
    confusion = lab_type.confusion
    async with sitting("4.1", settings={"n": 3000}) as student:
        monkeypatch.setattr(lab_type, "confusion", lambda *arguments: release.wait(30) and confusion(*arguments))
        student.lab.bench.viewer.show("confusion")
        await student.press(*["right"] * 3, settle=False)
        await student.until(lambda: "drawing…  step 3/3000" in student.text)
        assert student.lab.plot.area is None
        release.set()
        await student.settle()
        assert "drawing…" not in student.text
        assert all(cell in student.text for row in student.run.scene("confusion").rows for cell in row)


async def test_keys_answer_while_a_slow_metric_is_read(monkeypatch):
    lab_type, release = ENTRIES["4.1"].load(), threading.Event()
    measure = lab_type.exam_error
    async with sitting("4.1", settings={"n": 3000}) as student:
        monkeypatch.setattr(lab_type, "exam_error", lambda lab, state: release.wait(30) and measure(lab, state))
        await student.press(*["right"] * 3, settle=False)
        await student.until(lambda: "step 3/3000" in student.text and "exam error —" in student.text)
        release.set()
        await student.settle()
        assert f"exam error {percent(student.run.metrics['exam_error'])}" in student.text
