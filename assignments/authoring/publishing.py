"""The students' copy of an assignment."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from labworks.assignments import packing
from labworks.assignments.authoring.yaml_file import MAX_BYTES
from labworks.assignments.schema import Choice, Task
from labworks.assignments.variant import Paper
from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)

_SECRET = {"answer", "digest", "rubric", "solutions"}


def published(paper: Paper) -> str:
    """It is written anew from the data, so no comment can come through."""
    assignment = paper.assignment
    document: dict[str, Any] = assignment.model_dump(exclude_defaults=True, exclude={"labs"})
    document.update(published=True, labs=[])
    for part, table in zip(assignment.labs, paper.tables, strict=True):
        copy = part.model_dump(exclude_defaults=True, exclude={"data", "tasks"})
        copy["tasks"] = [_task(task, assignment.practice) for task in part.tasks]
        if table:
            copy["data"] = {"file": Path(table.file).name, "packed": packing.packed(table)}
        document["labs"].append(copy)
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = False, 120
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(document, text)
    if len(text.getvalue().encode()) > MAX_BYTES:
        raise InputError(
            _("With its tables the assignment is larger than the limit, {size} MB.", size=MAX_BYTES // 10**6)
        )
    return text.getvalue()


def _task(task: Task, practice: bool) -> dict[str, Any]:
    copy = task.model_dump(exclude_defaults=True, exclude=_SECRET if practice else {*_SECRET, "hint"})
    if practice and isinstance(task, Choice) and task.right is not None:
        copy["digest"] = task.digest_of(task.right)
    return copy
