"""A run's setting and results as labelled texts, for the console, the command line and the report."""

from pathlib import Path
from typing import Any

import numpy as np

from labworks.engine.notation import number
from labworks.engine.parameters import Parameters
from labworks.engine.recipe import Change
from labworks.engine.run import Run
from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

Pairs = list[tuple[Words, str]]

_MOST_ENTRIES = 12
_MODEL_LABELS: dict[str, Words] = {
    "gamma": "γ",
    "priors": _("priors"),
    "means": _("means"),
    "covariances": _("covariances"),
    "centers": _("centres"),
}


def settings(params: Parameters, own_data: bool) -> Pairs:
    """The parameters that matter; the advanced ones only if they have been set."""
    specs = (spec for spec in params.specs().values() if spec.applies(params, own_data))
    shown = (spec for spec in specs if not spec.about.advanced or spec.name in params.model_fields_set)
    return [(spec.about.label, printable(spec.show(getattr(params, spec.name)))) for spec in shown]


def parameters(run: Run) -> Pairs:
    """Where the run's rows came from, and the parameters that it started with."""
    recipe = run.recipe
    source = [(_("data"), printable(Path(recipe.data.file).name))] if recipe.data and recipe.data.file else []
    values = settings(recipe.parameters(), recipe.is_on_own_data)
    is_model_name = recipe.is_on_own_data and recipe.preset == "default"  # its title describes the model sample
    preset = [] if is_model_name else [(_("preset"), str(recipe.sample_title))]
    return [*preset, (_("seed"), str(recipe.seed)), *source, *values]


def interventions(run: Run) -> list[Words]:
    """What the student did by hand."""
    lines: list[Words] = (
        [_("Edits with the light pen: {count}.", count=len(run.recipe.edits))] if run.recipe.edits else []
    )
    lab_type = run.recipe.lab_type
    for item in run.recipe.interventions:
        if isinstance(item, Change):
            spec = lab_type.Params.spec(item.name)
            what = f"{spec.about.label} = {spec.show(item.value)}"
        else:
            what = " ".join([str(lab_type.actions[item.name].word), *map(_written, item.arguments)])
        lines.append(_("After step {step}: {what}", step=item.step, what=what))
    return lines if len(lines) <= 2 * _MOST_ENTRIES else [*lines[: 2 * _MOST_ENTRIES], "…"]


def metrics(run: Run) -> Pairs:
    declared = run.lab.metrics
    values = [(declared[name].label, declared[name].show(value)) for name, value in run.metrics.items()]
    return [(_("status"), str(run.frame.status.label)), (_("steps"), str(run.steps)), *values]


def model(run: Run) -> Pairs:
    labels = model_labels(run)
    classes = [(_("classes"), ", ".join(run.classes))] if run.recipe.data and run.classes else []
    return [*classes, *((labels.get(name, name), _written(value, labels)) for name, value in run.model.items())]


def model_labels(run: Run) -> dict[str, Words]:
    return {**_MODEL_LABELS, **run.lab.model_labels}


def model_label(run: Run, name: str) -> Words:
    return model_labels(run).get(name, name)


def sections(run: Run) -> list[Pairs]:
    return [metrics(run), model(run)]


def _written(value: Any, labels: dict[str, Words] | None = None, depth: int = 0) -> str:
    """A number, a vector, or a line for each entry of anything deeper. Long ones are cut short."""
    if isinstance(value, dict):
        return "; ".join(
            f"{(labels or {}).get(name, name)} {_written(part, labels, 1)}" for name, part in value.items()
        )
    if isinstance(value, np.ndarray | np.generic) and not value.ndim:
        value = value.item()
    if not isinstance(value, list | tuple | np.ndarray):
        return number(value) if isinstance(value, int | float) else printable(str(value))
    parts = [_written(part, labels, depth + 1) for part in value[:_MOST_ENTRIES]] + ["…"] * (len(value) > _MOST_ENTRIES)
    is_nested = len(value) and isinstance(value[0], list | tuple | dict | np.ndarray)
    if is_nested and not depth:
        return "\n".join(part if len(part) <= 300 else f"{part[:300]} …" for part in parts)
    return f"({', '.join(parts)})"
