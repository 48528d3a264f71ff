"""The driver: moving both ways, intervening, memory and overflow."""

import math
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pytest

import labworks
from labworks.engine import timeline
from labworks.engine.declaration import Status
from labworks.engine.lab import Lab
from labworks.engine.parameters import Parameters
from labworks.engine.run import Run
from labworks.engine.timeline import Timeline


class Value(NamedTuple):
    value: np.ndarray


class Recurrence(Lab):
    length = 10**6

    def __init__(self, rule, size=1):
        super().__init__(Parameters(), None)
        self.rule, self.size = rule, size

    def start(self):
        return Value(np.ones(self.size))

    def step(self, state, t):
        return Value(self.rule(state.value)), t


@pytest.mark.parametrize("lab", ["3.2", "5.4", "5.6"])
def test_a_step_is_the_same_however_it_is_reached(lab):
    settings = {"3.2": {"preset": "overlap"}, "5.4": {"n": 900}, "5.6": {"preset": "merge"}}[lab]
    stepped, jumping, models = labworks.start(lab, **settings), labworks.start(lab, **settings), []
    while not stepped.frame.status:
        models.append(stepped.model)
        stepped.step()
    for step in np.random.default_rng(0).integers(len(models), size=60).tolist():
        np.testing.assert_equal(jumping.seek(step).model, models[step])


def test_seeking_stops_at_both_ends():
    run = labworks.start("5.4")
    assert (run.back(5).steps, run.seek(10**9).steps, run.step().steps) == (0, 300, 300)


def test_next_event_visits_every_correction():
    run, counts = labworks.start("3.2", seed=1), []
    while not run.next_event().frame.status:
        counts.append(run.metrics["corrections"])
    assert counts == list(range(1, run.metrics["corrections"] + 1))


def test_a_change_holds_from_its_step_and_replays():
    plain = labworks.run("3.2", preset="overlap")
    run = labworks.start("3.2", preset="overlap").seek(40).change(beta=0.2).finish()
    assert not np.array_equal(run.model["u"], plain.model["u"])
    np.testing.assert_equal(Run(run.recipe).finish().model, run.model)
    np.testing.assert_equal(run.seek(40).model, plain.seek(40).model)
    assert "+ 0.2·" in run.next_event().explain()
    assert "+ 1·" in run.seek(1).explain()
    assert run.params["beta"] == 1


def test_an_earlier_change_replaces_the_later_ones():
    run = labworks.start("3.2").seek(40).change(beta=0.2).seek(10).change(beta=2)
    assert [(item.step, item.value) for item in run.recipe.interventions] == [(10, 2)]
    np.testing.assert_equal(Run(run.recipe).finish().model, run.finish().model)


@pytest.mark.parametrize("change", [{"beta": 7}, {"gap": 1}, {"nonsense": 1}])
def test_a_refused_change_leaves_the_run_alone(change):
    run = labworks.start("3.2").seek(20)
    with pytest.raises(labworks.InputError, match=next(iter(change))):
        run.change(**change)
    assert (run.steps, run.recipe.interventions) == (20, ())


def test_checkpoints_keep_to_their_budget_and_still_rewind(monkeypatch):
    monkeypatch.setattr(timeline, "_BUDGET", 1 << 20)
    line = Timeline(Recurrence(lambda value: value + 1, size=1000))
    line.frame(20_000)
    assert sum(frame.state.value.nbytes + frame.before.value.nbytes for frame in line._frames.values()) < 1.1 * (
        1 << 20
    )
    assert [line.frame(step).state.value[0] for step in (19_999, 12_345, 1, 0)] == [20_000, 12_346, 2, 1]


def test_a_deadline_cuts_a_long_walk_short():
    line = Timeline(Recurrence(lambda value: value + 1))
    assert 0 < line.frame(math.inf, perf_counter()).step < 100


@pytest.mark.parametrize("rule", [lambda value: value * 1e10, lambda value: np.einsum("i,->i", value, 1e10)])
def test_overflow_ends_at_the_last_finite_state(rule):
    """`einsum` overflows without raising NumPy's flag."""
    end = Timeline(Recurrence(rule)).frame(math.inf)
    assert (end.status, end.step) == (Status.DIVERGED, 30)
    assert end.state.value[0] == pytest.approx(1e300)


@pytest.mark.parametrize("lab", ["3.2", "4.1", "5.4", "5.6"])
def test_data_that_overflows_ends_as_diverged(lab, cli, table):
    path = table("a,b,class\n1e200,1,x\n-2e200,2,y\n3e200,3,x\n-4e200,4,y\n")
    result = cli("run", lab, "--data", path, "--json").json
    assert result["status"] == "diverged"
    assert "Rescale" in result["notes"][-1]
    assert "Rescale" in cli("run", lab, "--data", path).out
