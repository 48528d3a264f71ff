"""The checks that every lab in the catalogue must pass."""

import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pytest

import labworks
from labworks.assignments.report.page import render
from labworks.assignments.work import Work
from labworks.engine.arrays import leaves
from labworks.engine.catalogue import ENTRIES
from labworks.engine.declaration import Needs
from labworks.engine.experiments.plan import plan
from labworks.engine.experiments.runner import conduct
from labworks.engine.recipe import Recipe
from labworks.engine.text import LANGUAGES, set_language
from labworks.engine.theory import Proof, theory_page
from labworks.engine.timeline import is_finite
from labworks.tui.canvas.drawing import draw
from labworks.tui.canvas.look import Look
from labworks.tui.commands import COMMANDS

from looking import look_at

every_lab = pytest.mark.parametrize("lab", ENTRIES)
every_preset = pytest.mark.parametrize(
    ("lab", "preset"), [(lab, preset.name) for lab, entry in ENTRIES.items() for preset in entry.load().presets]
)
every_experiment = pytest.mark.parametrize(
    ("lab", "experiment"),
    [
        pytest.param(lab, experiment, id=f"{lab}-{experiment.name}")
        for lab, entry in ENTRIES.items()
        for experiment in entry.load().experiments
    ],
)
every_lab_with_own_data = pytest.mark.parametrize(
    "lab", [lab for lab, entry in ENTRIES.items() if entry.load().needs is not Needs.NOTHING]
)


def assert_same_state(first, second, tolerance=0.0):
    for one, other in zip(leaves(first), leaves(second), strict=True):
        np.testing.assert_allclose(one, other, rtol=tolerance, atol=tolerance)


@every_lab
def test_is_declared_in_full(lab):
    declared = ENTRIES[lab].load()
    assert declared.presets[0].name == "default"
    assert len({preset.name for preset in declared.presets}) == len(declared.presets) >= 2
    assert len({experiment.name for experiment in declared.experiments}) == len(declared.experiments) >= 1
    assert set(declared.main_metrics) <= set(declared.metrics)
    assert declared.pictures
    assert "space" in declared.pictures or not declared.editable or declared.needs is Needs.NOTHING
    taken = {spelling for command in COMMANDS.values() for spelling in command.word.spellings()}
    assert not taken & {spelling for action in declared.actions.values() for spelling in action.word.spellings()}


@every_lab
def test_a_seed_gives_the_pinned_sample(lab):
    """Grades depend on this. A new lab adds its fingerprint; none may ever change."""
    digest = hashlib.sha256()
    for seed in (0, 1, 20_270_102):
        x, y = labworks.sample(lab, seed=seed)
        digest.update(json.dumps([x.tolist(), y.tolist()]).encode())
    pinned = Path(__file__).parent / "fingerprints" / f"{lab}.txt"
    assert digest.hexdigest()[:16] == (pinned.read_text().strip() if pinned.exists() else None)


@every_lab
def test_is_repeatable(lab):
    first, second = labworks.run(lab, seed=3), labworks.run(lab, seed=3)
    assert (first.steps, first.status) == (second.steps, second.status)
    assert_same_state(first.frame.state, second.frame.state)


@every_lab
def test_back_undoes_step(lab):
    run, frames = labworks.start(lab, seed=1), []
    while len(frames) < 40 and not run.frame.status:
        frames.append((run.frame.state, run.explain()))
        run.step()
    for state, explanation in reversed(frames):
        assert_same_state(run.back().frame.state, state)
        assert run.explain() == explanation
    assert run.steps == 0


@every_lab
def test_stepping_equals_finishing(lab):
    finished, stepped = labworks.run(lab, seed=2), labworks.start(lab, seed=2)
    while not stepped.frame.status:
        stepped.step()
    assert (stepped.steps, stepped.status) == (finished.steps, finished.status)
    assert_same_state(stepped.frame.state, finished.frame.state, 1e-10)


@every_lab
def test_the_default_works(lab, cli):
    result = cli("run", lab, "--json").json
    assert result["status"] in ("converged", "finished")
    assert None not in result["metrics"].values()
    settings = [part for name, value in result["params"].items() for part in ("--set", f"{name}={json.dumps(value)}")]
    assert cli("run", lab, *settings, "--json").json == result


@every_preset
def test_every_preset_ends_finite_and_can_be_shown(lab, preset):
    run = labworks.start(lab, preset=preset)
    look_at(run)
    last = run.finish().steps
    assert run.frame.status
    assert is_finite(run.frame.state)
    for language, step in zip(LANGUAGES * 3, (1, 2, last // 2, last - 1, last, last), strict=True):
        set_language(language)
        assert look_at(run.seek(step))
        assert run.explanation()


@every_lab
def test_has_no_english_left_in_russian(lab):
    run = labworks.run(lab)
    set_language("ru")
    assert not re.findall(r"[a-z_]{5,}", look_at(run) + look_at(run.seek(1)) + look_at(run.seek(0)))


@every_lab
def test_has_the_same_theory_in_both_languages(lab):
    outlines = []
    for language in LANGUAGES:
        set_language(language)
        outlines.append(
            [len(part.hints) if isinstance(part, Proof) else part.count("## ") for part in theory_page(ENTRIES[lab])]
        )
        assert any(isinstance(part, Proof) for part in theory_page(ENTRIES[lab]))
        formulas = re.findall(r"(?m)^    (.*)", ENTRIES[lab].theory_path(language).read_text("utf-8"))
        assert max(map(len, formulas), default=0) <= 72, "a formula must fit an 80-column screen"
    assert outlines[0] == outlines[1]


@every_lab
def test_saves_and_reports(lab, tmp_path):
    run = labworks.run(lab, seed=4).back()
    labworks.save(run, tmp_path / "run.json")
    reopened = labworks.load(tmp_path / "run.json")
    assert reopened.steps == run.steps
    assert_same_state(reopened.frame.state, run.frame.state, 1e-10)
    assert "<figure>" in render(Work(run), "run.json")


@every_experiment
def test_a_repeat_of_an_experiment_is_an_ordinary_run(lab, experiment):
    outcome = conduct(plan(Recipe(lab, seed=5), experiment, repeats=3))
    assert draw(outcome.plot(), 80, 16, Look()).lines
    place = len(outcome.plan.values) // 2
    for index, (series, summary) in enumerate(zip(outcome.plan.series, outcome.summaries, strict=True)):
        runs = [outcome.repeat(draw, index, place) for draw in range(3)]
        values = np.array(
            [run.measure(series.metric) for run in runs if run.status not in ("diverged", "no-solution")], float
        )
        values = values[np.isfinite(values)]
        assert summary.failed[place] == 3 - len(values)
        assert not len(values) or summary.mean[place] == pytest.approx(values.mean(), rel=1e-6, abs=1e-9)


@every_lab_with_own_data
def test_works_on_its_own_sample_as_a_file(lab, cli, table):
    path = table(cli("sample", lab).out)
    label = ["--label", "y"] if ENTRIES[lab].load().needs is Needs.TARGET else []
    result = cli("run", lab, "--data", path, *label, "--json").json
    assert result["status"] in ("converged", "finished")
    assert "class" not in result["features"]
    assert cli("run", lab, "--data", path, *label).code == 0


@every_lab_with_own_data
@pytest.mark.parametrize("kind", ["huge", "tiny", "far", "constant", "equal", "two rows"])
def test_awkward_data_gives_a_result_or_a_message(lab, kind):
    x, y = labworks.sample(lab, n=40)
    x = {
        "huge": x * 1e200,
        "tiny": x * 1e-100,
        "far": x + 1e9,
        "constant": np.column_stack([x[:, :-1], np.full(len(x), 0.1)]),
        "equal": np.ones_like(x),
        "two rows": x[:2],
    }[kind]
    try:
        run = labworks.run(lab, x, y[: len(x)])
    except labworks.InputError as error:
        refusal = str(error)
    else:
        refusal = None
        look_at(run)
        assert is_finite(run.frame.state)
    assert refusal != ""
