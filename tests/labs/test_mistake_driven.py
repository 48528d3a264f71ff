import numpy as np
import pytest

import labworks
from labworks.engine.arrays import leaves, select_runs
from labworks.engine.experiments.lockstep import follow
from labworks.engine.labs.programs.corrections import hangs_on_rounding
from labworks.engine.recipe import Recipe
from labworks.engine.samples.sample import stack


@pytest.mark.parametrize(
    ("lab", "settings"),
    [
        ("3.1", {"probes": 12, "scale": "standard", "threshold": True}),
        ("3.2", {"gap": -0.2}),
        ("3.2", {"stop": "streak", "epsilon": 0.2, "form": "foot"}),
        ("3.3", {"classes": 4, "noise": 0.3}),
        ("3.3", {"classes": 4, "rule": "shared"}),
        ("3.4", {"shape": "triangle"}),
        ("3.4", {"committee": "unanimity", "order": 2, "basis": "quadratic"}),
    ],
)
def test_a_stack_that_leaps_equals_runs_that_step(lab, settings):
    recipe = Recipe(lab, settings={"n": 90, "passes": 3, **settings})
    source, lab_type = recipe.source(), recipe.lab_type
    samples = [source.sample(draw) for draw in range(4)]
    *_, end = filter(None, follow(lab_type(source.params, stack(samples)), [50, 270]))
    for draw, sample in enumerate(samples):
        single = lab_type(source.params, sample)
        state, t = single.start(), 0
        while not single.status(state, t):
            state, t = single.step(state, t)[0], t + 1
        assert end.status[draw] == single.status(state, t)
        for stacked, alone in zip(leaves(select_runs(end.state, draw)), leaves(state), strict=True):
            np.testing.assert_allclose(stacked, alone, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("lab", ["3.2", "3.3", "3.4"])
def test_no_exercise_has_vectors_that_are_cut_short(lab):
    six, seven = (labworks.start(lab, dimension=count).next_event() for count in (6, 7))
    assert "…" not in "".join(map(str, six.lab.exercise(six.frame, six.frame.record).given))
    assert seven.lab.exercise(seven.frame, seven.frame.record) is None


@pytest.mark.parametrize("lab", ["3.1", "3.2"])
def test_a_streak_on_own_rows_says_what_it_promises(lab):
    assert "not new ones" in str(labworks.run(lab, *labworks.sample("3.2"), stop="streak").notes[0])
    assert not labworks.run(lab, stop="streak").notes


def test_a_program_is_not_judged_where_rounding_decides_the_sign():
    x = np.ones(2)
    assert hangs_on_rounding(np.array([1 / 2, -1 / 3, -1 / 6]), x)
    assert not hangs_on_rounding(np.array([1 / 2, -1, 1 / 2]), x)
    assert not hangs_on_rounding(np.array([1 / 2, 1 / 3, 1 / 6]), x)
