"""The command lines that repeat a run or an experiment."""

import json
import shlex
from pathlib import Path
from typing import Any

from labworks.engine.experiments.outcome import Outcome
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run


def needs_saved_run(recipe: Recipe) -> bool:
    """Whether the recipe holds anything that options cannot say."""
    return bool(recipe.edits or recipe.interventions or (recipe.data and not recipe.data.file))


def run_command(run: Run, saved_as: str) -> str:
    if needs_saved_run(run.recipe):
        return shlex.join(
            ["labworks", "run", saved_as, *(["--code", run.recipe.driver.file] if run.recipe.driver else [])]
        )
    steps = [] if run.frame.status else ["--steps", str(run.steps)]
    return shlex.join(["labworks", "run", run.recipe.entry.id, *_options(run.recipe), *steps])


def experiment_command(outcome: Outcome, saved_as: str) -> str:
    plan, experiment = outcome.plan, outcome.plan.experiment
    if needs_saved_run(plan.base):
        return shlex.join(["labworks", "open", saved_as])
    which = [experiment.name]
    if experiment not in plan.base.lab_type.experiments:
        which = ["--sweep", experiment.x, "--metric", plan.series[0].metric, f"--values={_yaml(list(plan.values))}"]
    options = [*which, *_options(plan.base), "--repeats", str(plan.repeats)]
    return shlex.join(["labworks", "experiment", plan.base.entry.id, *options])


def _options(recipe: Recipe) -> list[str]:
    options = [] if recipe.preset == "default" else ["--preset", recipe.preset]
    options += ["--seed", str(recipe.seed)]
    for name, value in recipe.settings.items():
        options += ["--set", f"{name}={_yaml(value)}"]
    if recipe.driver:
        options += ["--code", recipe.driver.file]
    if data := recipe.data:
        options += ["--data", Path(data.file).name, "--features", ",".join(data.features)]
        options += ["--label", data.label] if data.label else ["--label="]
        options += ["--decimal", data.decimal] if data.decimal else []
        options += ["--encoding", data.encoding] if data.encoding else []
        options += [] if data.missing is None else [f"--missing={','.join(data.missing)}"]
    return options


def _yaml(value: Any) -> str:
    is_word = isinstance(value, str) and value.replace("-", "").isalpha()
    return value if is_word else json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())
