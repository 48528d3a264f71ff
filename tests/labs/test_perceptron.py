from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import Perceptron

import labworks
from labworks.engine.algorithms import retina
from labworks.engine.labs.perceptron_machine import desk_of
from labworks.engine.samples.letters import ALPHABET, SIDE
from labworks.engine.scene import Bars, Marks

STROKES = {
    "А": [[(5, 3), (11, 19), (17, 3)], [(7, 9), (15, 9)]],
    "Б": [[(16, 18), (6, 18), (6, 3), (14, 3), (17, 6), (17, 10), (14, 12), (6, 12)]],
}


def write(run, letter):
    run.act("wipe")
    for stroke in STROKES[letter]:
        for start, end in pairwise(stroke):
            run.act("line", *start).act("line", *end)
    return run


def say(run, action, *arguments):
    before = run.frame.state
    return " ".join(map(str, run.lab.respond(action, before, run.act(action, *arguments).frame.state)))


def drawing(run):
    return desk_of(run.frame.state).drawing


def test_probes_count_the_strokes_that_they_cross():
    figure = np.zeros((10, 10), bool)
    figure[:, [2, 3, 7]] = True
    probes = np.array([[[0, 5], [9.9, 5]], [[0, 1], [5, 9]], [[5, 0], [5, 9]], [[7.5, 0], [7.5, 9]]])
    assert retina.crossings(figure.reshape(1, -1), probes).tolist() == [[2, 1, 0, 1]]
    places, owners = retina.crossing_places(figure.ravel(), probes)
    assert owners.tolist() == [0, 0, 1, 3]
    assert figure.ravel()[retina.receptors(places, 10)].all()


def test_no_probe_slips_through_a_stroke():
    random = np.random.default_rng(0)
    figure = np.zeros((1, SIDE**2), bool)
    figure[0, retina.inked(retina.stroke(np.zeros(2), np.full(2, SIDE)), SIDE)] = True
    probes = random.uniform(0, SIDE - 1, (500, 2, 2))
    is_across = np.prod(probes[..., 0] - probes[..., 1], axis=1) < 0
    assert retina.crossings(figure, probes[is_across]).min() >= 1


def test_every_letter_has_a_figure_of_its_own():
    steady = {"n": 20, "shift": 0, "slant": 0, "size": 0, "noise": 0}
    figures = set()
    for letter in ALPHABET:
        x, y = labworks.sample("3.1", letters=letter + ("Z" if letter != "Z" else "A"), **steady)
        figures.add(x[y == letter][0].tobytes())
    assert len(figures) == len(set(ALPHABET.values()))


@pytest.mark.parametrize("letters", ["А", "АА", "АБВ", "А?", ""])
def test_refuses_letters_that_it_cannot_write(letters):
    with pytest.raises(labworks.InputError, match="two different"):
        labworks.start("3.1", letters=letters)


@pytest.mark.parametrize("rule", ["simple", "theorem"])
def test_reads_new_letters(rule):
    runs = [labworks.run("3.1", seed=seed, rule=rule) for seed in range(5)]
    assert {run.status for run in runs} == {"converged"}
    assert max(run.metrics["exam_error"] for run in runs) <= 0.05


def test_the_simple_rule_is_scikit_learns_on_the_counts():
    run = labworks.run("3.1", passes=2)
    counts = retina.crossings(run.sample.x > 0, run.lab.probes)
    peer = Perceptron(fit_intercept=False, shuffle=False, max_iter=2, tol=None).fit(counts, run.sample.y == 0)
    assert run.model["weights"].tolist() == peer.coef_[0].tolist()


def test_the_theorems_rule_on_a_table_is_lab_3_2():
    x, y = [[2, 1], [-1, -2], [0, 2], [1, -1]], list("+-+-")
    run = labworks.run("3.1", x, y, rule="theorem", scale="none", shuffle=False)
    assert [*run.model["weights"], run.model["gamma"]] == pytest.approx([5 / 6, 13 / 6, -1 / 6])
    assert run.metrics["corrections"] == 2


def test_mistakes_are_counted_by_pass():
    run = labworks.run("3.1", seed=1)
    (bars,) = (layer for layer in run.scene("by_pass").layers if isinstance(layer, Bars))
    totals = [run.seek(step).metrics["corrections"] for step in range(0, run.total + 1, 200)]
    assert bars.heights.tolist() == np.diff(totals).tolist()
    assert bars.heights[-1] == 0


def test_the_picture_marks_every_crossing():
    run = labworks.start("3.1").step(7)
    (marks,) = (layer for layer in run.scene("web").layers if isinstance(layer, Marks))
    assert len(marks.xy) == run.lab.presented(7)[1].sum() > 0


@pytest.mark.parametrize("letter", STROKES)
def test_names_a_drawn_letter(letter):
    for seed in range(3):
        run = write(labworks.run("3.1", seed=seed), letter)
        assert f"I read {letter}:" in say(run, "ask")
        assert run.predict(drawing(run)).tolist() == [letter]


def test_the_student_corrects_the_machine_and_training_goes_on(tmp_path):
    run = write(labworks.run("3.1"), "А")
    weights, counts = run.model["weights"], retina.crossings(drawing(run)[None], run.lab.probes)[0]
    assert "stay as they are" in say(run, "teach", "a")
    assert (run.status, run.model["weights"].tolist()) == ("converged", weights.tolist())
    assert "Corrected" in say(run, "second")
    assert (run.status, run.model["weights"].tolist()) == ("running", (weights - counts).tolist())
    assert run.finish().metrics["train_error"] == 0
    labworks.save(run, tmp_path / "run.json")
    assert labworks.load(tmp_path / "run.json").model["weights"].tolist() == run.model["weights"].tolist()


def test_the_pen_dabs_and_rubs_out():
    run = labworks.start("3.1").act("draw", 5, 5).act("draw", 8, 5).act("draw", 18, 5).act("draw", 1e300, -1e300)
    line = drawing(run).reshape(SIDE, SIDE)[SIDE - 1 - 5]
    assert np.flatnonzero(line).tolist() == [4, 5, 7, 8, 17, 18]
    assert drawing(run.act("rub", 18, 5)).sum() == 8
    assert "blank" in say(run, "wipe")


def test_teaching_needs_a_drawing_and_a_known_name():
    run = labworks.start("3.1")
    with pytest.raises(labworks.InputError, match="Draw a letter first"):
        run.act("first")
    with pytest.raises(labworks.InputError, match="knows no"):
        write(run, "А").act("teach", "Ж")


def test_the_presets_teach_their_lessons():
    usual = labworks.run("3.1").metrics
    alike, few, wandering, rote, streak = (
        labworks.run("3.1", preset=name) for name in ("alike", "few-probes", "wandering", "rote", "stop-rule")
    )
    assert alike.metrics["corrections"] > 3 * usual["corrections"]
    assert few.status == wandering.status == "limit"
    assert (
        wandering.metrics["exam_error"] > 0.1 > labworks.run("3.1", preset="wandering", shift=1).metrics["exam_error"]
    )
    assert rote.metrics["train_error"] == 0 < 0.05 < rote.metrics["exam_error"]
    assert (streak.status, streak.metrics["exam_error"] <= 0.05) == ("converged", True)


def test_reads_own_pictures_whatever_their_shades():
    x, y = load_digits(n_class=2, return_X_y=True)
    runs = [labworks.run("3.1", shades, y, holdout=0.3) for shades in (x, x * 1e-6, 16.5 - x * 1.0001)]
    assert max(run.metrics["exam_error"] for run in runs) <= 0.05
    assert runs[0].model["weights"].tolist() == runs[1].model["weights"].tolist()
    assert "8 × 8" in str(runs[0].notes[-1])
    assert len(labworks.run("3.1", x, y, retina=False).model["weights"]) == 64


def test_a_plain_table_sorted_and_unscaled():
    x, y = load_iris(return_X_y=True)
    x, y = x[:100] * [1, 1000, 1, 1e-6] + 50, y[:100] + 99
    run = labworks.run("3.1", x, y)
    assert run.predict(x).tolist() == y.tolist()
    assert ((x @ run.model["weights"] + run.model["gamma"] > 0) == (y == 99)).all()
    with pytest.raises(labworks.InputError, match="no retina"):
        run.act("draw", 1, 1)
