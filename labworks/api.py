"""The labs from a script or a notebook."""

import operator
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labworks.assignments.work import Work
from labworks.engine import catalogue
from labworks.engine.arrays import Array
from labworks.engine.errors import InputError
from labworks.engine.experiments import plan
from labworks.engine.experiments.outcome import Outcome
from labworks.engine.experiments.runner import conduct
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.tables.dataset import from_arrays
from labworks.engine.text import translator

_ = translator(__name__)

__all__ = ["InputError", "Run", "experiment", "load", "run", "sample", "save", "start"]


def start(
    lab: str,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    preset: str = "default",
    seed: int = 0,
    **params: Any,
) -> Run:
    """A run at step 0, on rows `x` (n, N) with labels `y`, or else on the lab's model sample."""
    return Run(_recipe(lab, x, y, preset, seed, params))


def run(
    lab: str,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    preset: str = "default",
    seed: int = 0,
    **params: Any,
) -> Run:
    """Like `start`, but run to the end."""
    return Run(_recipe(lab, x, y, preset, seed, params)).finish()


def sample(lab: str, *, preset: str = "default", seed: int = 0, **params: Any) -> tuple[Array, Array]:
    """A lab's model sample: rows (n, N), and their classes' names or their targets (n,)."""
    source = _recipe(lab, None, None, preset, seed, params).source()
    rows = source.sample(source.params.draw)
    return rows.x, np.array(rows.classes)[rows.y] if rows.classes else rows.y


def experiment(
    lab: str,
    name: str | None = None,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    sweep: str | None = None,
    values: Sequence[Any] = (),
    metric: str | None = None,
    repeats: int | None = None,
    preset: str = "default",
    seed: int = 0,
    **params: Any,
) -> Outcome:
    """One of the lab's experiments; or, with `sweep`, a metric against that parameter."""
    recipe = _recipe(lab, x, y, preset, seed, params)
    return conduct(plan.plan(recipe, plan.chosen(recipe, name, sweep, metric, list(values)), repeats))


def save(run: Run, path: str | PathLike[str]) -> None:
    """Write a file that `load` and `labworks open` reopen."""
    from labworks.assignments import saved

    saved.save(Work(run), Path(path))


def load(path: str | PathLike[str]) -> Run:
    from labworks.assignments import saved

    work, step = saved.load(Path(path))
    return work.run.seek(step)


def _recipe(
    lab: str, x: ArrayLike | None, y: ArrayLike | None, preset: str, seed: int, params: dict[str, Any]
) -> Recipe:
    entry = catalogue.find(lab)
    if x is None and y is not None:
        raise InputError(_("Labels y need their rows x."))
    data = None if x is None else from_arrays(x, y, entry.load().needs)
    return Recipe(entry.id, preset, operator.index(seed), params, data)
