"""What a task's answer depends on. A submission records it, so that an edit after hand-out cannot misgrade it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Any

from labworks.assignments.schema import Choice, Code, Goal, Measure, NextStep, Task, Written
from labworks.assignments.variant import Variant
from labworks.engine.tables.dataset import Dataset

type Fingerprint = dict[str, str]
"""Short texts by the assignment's keys, such as `preset`, `data` and `set.gap`."""


def compute_fingerprint(variant: Variant, task: Task) -> Fingerprint:
    fingerprint: Fingerprint = {"kind": task.kind}
    if isinstance(task, Choice):
        return fingerprint | {"options": _compute_digest(sorted(option.spellings for option in task.options))}
    if isinstance(task, Written):
        return fingerprint
    recipe = variant.recipe_of(task)
    fingerprint["lab"] = recipe.lab
    if isinstance(task, Code):
        return fingerprint
    fingerprint |= {"preset": recipe.preset, "seed": str(recipe.seed), "data": describe_table(recipe.data)}
    values, defaults = recipe.parameters(), replace(recipe, settings={}).parameters()
    for name in recipe.settings:
        if (value := getattr(values, name)) != getattr(defaults, name):
            fingerprint[f"set.{name}"] = json.dumps(value, ensure_ascii=False)
    match task:
        case Measure():
            return fingerprint | {"metric": task.metric, "step": json.dumps(task.step)}
        case NextStep():
            return fingerprint | {"step": str(task.step), "event": json.dumps(task.event)}
        case Goal():
            locked = sorted(variant.assignment.labs[variant.part_of(task)].lock)
            return fingerprint | {"metric": task.metric, "lock": " ".join(locked)}


@lru_cache(maxsize=64)
def describe_table(table: Dataset | None) -> str:
    """The shape of the rows that are used, and a digest of their values and classes."""
    if table is None:
        return ""
    sample = table.sample
    return f"{sample.n}×{sample.dimension} #{_compute_digest([sample.x.tolist(), sample.y.tolist()])}"


def describe_differences(seen: Mapping[str, str], present: Mapping[str, str]) -> list[str]:
    """Name each key that differs. A table's shapes are the same for the whole class, so they are shown too."""
    keys = [key for key in {**seen, **present} if seen.get(key) != present.get(key)]
    return [f"data ({seen.get(key) or '—'} → {present.get(key) or '—'})" if key == "data" else key[:64] for key in keys]


def _compute_digest(value: Any) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:8]
