"""Calling a lab's actions with what the student typed or pointed at."""

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from labworks.engine.errors import InputError, unknown
from labworks.engine.lab import AnyLab
from labworks.engine.text import translator

_ = translator(__name__)

_LENIENT = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


def perform(lab: AnyLab, state: Any, name: str, arguments: Sequence[float | str]) -> Any:
    """The action's result: a new state or a `Retune`."""
    if name not in lab.actions:
        raise unknown(_("This lab has no action “{name}”.", name=name), name, lab.actions)
    method = getattr(lab, name)
    wanted = list(inspect.signature(method).parameters.values())[1:]
    if wanted and wanted[-1].kind is inspect.Parameter.VAR_POSITIONAL:
        wanted[-1:] = wanted[-1:] * (len(arguments) - len(wanted) + 1)
    required = sum(parameter.default is parameter.empty for parameter in wanted)
    usage = InputError(_("{word}: {help}", word=lab.actions[name].word, help=lab.actions[name].help))
    if not required <= len(arguments) <= len(wanted):
        raise usage
    try:
        values = [
            TypeAdapter(parameter.annotation, config=_LENIENT).validate_python(argument)
            for parameter, argument in zip(wanted, arguments, strict=False)
        ]
    except ValidationError:
        raise usage from None
    with np.errstate(all="ignore"):
        return method(state, *values)
