"""Any parameters, and any awkward data, give a finite result or a message: never a traceback or a hang.

`LABWORKS_STRESS=20` tries twenty times as many.
"""

import os
import random
from time import perf_counter

import numpy as np
import pytest

import labworks
from labworks.engine.catalogue import ENTRIES
from labworks.engine.declaration import Needs
from labworks.engine.timeline import is_finite

from looking import look_at

TRIALS = 8 * int(os.environ.get("LABWORKS_STRESS", "1"))
STEPS = 60
SPOILERS = [
    lambda x, noise: x + 1e12,
    lambda x, noise: x * 1e-60,
    lambda x, noise: x * 1e60,
    lambda x, noise: x * np.geomspace(1e-6, 1e6, x.shape[1]),
    lambda x, noise: np.hstack([x, np.full((len(x), 1), 0.1), x[:, :1]]),
    lambda x, noise: np.hstack([x, noise]),
    lambda x, noise: x[:, :1],
    lambda x, noise: x.round(),
    lambda x, noise: x[np.arange(len(x)) % 4],
    lambda x, noise: np.vstack([x[:1] + 1e8, x[1:]]),
]


def any_value(spec, dice):
    """The limits themselves are the likeliest to break something. Whole numbers stay small, to keep runs short."""
    if options := spec.options():
        return dice.choice(list(options))
    limits = spec.limits
    low = limits.get("ge", limits["gt"] + (1 if spec.kind is int else 1e-9) if "gt" in limits else -1e9)
    high = limits.get("le", limits["lt"] - (1 if spec.kind is int else 1e-9) if "lt" in limits else 1e9)
    if spec.kind is int:
        high = min(high, low + 25)
        return int(dice.choice([low, low + 1, high, dice.randint(int(low), int(high))]))
    return dice.choice([low, high, dice.uniform(low, high), min(max(dice.lognormvariate(0, 2), low), high)])


def any_settings(lab, dice, most):
    specs = [
        spec for spec in ENTRIES[lab].load().Params.specs().values() if spec.kind in (int, float) or spec.options()
    ]
    return {spec.name: any_value(spec, dice) for spec in dice.sample(specs, dice.randint(0, min(most, len(specs))))}


def try_out(lab, *data, **settings):
    print(lab, settings)
    try:
        run = labworks.start(lab, *data, **settings)
    except labworks.InputError:
        return
    look_at(run)
    run.seek(STEPS, perf_counter() + 1)
    look_at(run)
    assert is_finite(run.frame.state)
    assert (
        not run.frame.status or run.status in ("diverged", "no-solution") or not np.isnan([*run.metrics.values()]).any()
    )


@pytest.mark.parametrize("lab", ENTRIES)
def test_any_parameters(lab):
    dice = random.Random(lab)
    for seed in range(TRIALS):
        try_out(lab, preset=dice.choice(ENTRIES[lab].load().presets).name, seed=seed, **any_settings(lab, dice, 6))


@pytest.mark.parametrize("lab", [lab for lab, entry in ENTRIES.items() if entry.load().needs is not Needs.NOTHING])
def test_any_awkward_data(lab):
    dice = random.Random(lab)
    for seed in range(TRIALS):
        x, y = labworks.sample(lab, seed=seed, n=dice.choice([20, 40]))
        rows = dice.choice([3, 7, len(x), len(x)])
        x = dice.choice(SPOILERS)(x, np.random.default_rng(seed).normal(size=(len(x), 30)))
        try_out(lab, x[:rows], y[:rows], seed=seed, **any_settings(lab, dice, 2))
