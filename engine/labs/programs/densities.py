"""What the programs of labs 4.2 and 4.3 share: a student's function that also draws the curves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.programs.declaration import Ask, Call, Function
from labworks.engine.text import Words

_LARGEST = 1e20
"""Values are cut here, so that their products and squares stay finite."""


@dataclass(eq=False)
class Evaluator:
    """Only a step can halt a run. For a picture or a metric, code that has failed gives zeros and leaves a note."""

    ask: Ask
    function: Function
    notes: list[Words] = field(default_factory=list)

    def __call__(self, arguments: Sequence[Any], shape: tuple[int, ...]) -> Array:
        zeros = np.zeros(shape)
        if self.notes or not zeros.size:
            return zeros
        try:
            return self.ask(self.function, Call(arguments, [zeros]))[0].clip(-_LARGEST, _LARGEST)
        except HaltError as error:
            self.notes.append(error.message)
            return zeros
