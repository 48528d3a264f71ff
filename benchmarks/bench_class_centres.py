"""Lab 5.4 beside river's KMeans: repeats trained in lockstep, and the whole command of an experiment."""

from collections.abc import Iterator

import numpy as np
from river.cluster import KMeans

from labworks.engine.experiments.lockstep import follow
from labworks.engine.recipe import Recipe
from labworks.engine.samples.sample import Sample, stack

from timing import Comparison, command_line, race

_STEPS, _GROUPS = 2000, 3
_PEER = "river KMeans.learn_one, timed on a tenth"
_COMMAND = ["experiment", "5.4", "--repeats", "2000", "--set", f"n={_STEPS}", "--set", f"classes={_GROUPS}"]


def measure() -> Iterator[Comparison]:
    source = Recipe("5.4", settings={"n": _STEPS}).source()
    samples = stack([source.sample(draw) for draw in range(500)])
    streams = [[dict(enumerate(row)) for row in x] for x in samples.x[:200].tolist()]
    _check(samples, streams[0])

    ours, theirs = race(lambda: _train(samples), lambda: _loop(streams[:50]))
    yield Comparison(f"5.4, training 500 repeats of {_STEPS:,} steps", _PEER, ours, 10 * theirs, 20)

    with command_line() as command:
        ours, theirs = race(lambda: command(*_COMMAND), lambda: _loop(streams), 5)
    yield Comparison(f"`labworks {' '.join(_COMMAND)}`", _PEER, ours, 10 * theirs, 10)


def _train(samples: Sample, rate: str = "own") -> np.ndarray:
    recipe = Recipe("5.4", settings={"n": _STEPS, "init": "first", "rate": rate})
    lab = recipe.lab_type(recipe.parameters(), samples)
    return next(filter(None, follow(lab, [lab.length]))).state.centres


def _loop(streams: list[list[dict[int, float]]]) -> None:
    for rows in streams:
        peer = KMeans(_GROUPS, seed=0)
        for row in rows:
            peer.learn_one(row)


def _check(samples: Sample, rows: list[dict[int, float]]) -> None:
    """River has one step size for all the centres, so the results are compared at our common step 1/t."""
    peer = KMeans(_GROUPS)
    peer.centers = {index: dict(row) for index, row in enumerate(rows[:_GROUPS])}
    for t, row in enumerate(rows[_GROUPS:], 1):
        peer.halflife = 1 / t
        peer.learn_one(row)
    np.testing.assert_allclose(
        _train(samples, "common")[0], [list(centre.values()) for centre in peer.centers.values()]
    )
