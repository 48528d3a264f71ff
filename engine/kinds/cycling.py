"""Recurrent labs that go round a short table many times."""

from typing import Annotated, ClassVar

from pydantic import Field

from labworks.engine.lab import Lab, P, R, S
from labworks.engine.parameters import About
from labworks.engine.text import translator

_ = translator(__name__)

Passes = Annotated[
    int | None,
    Field(ge=1, le=100_000),
    About(
        _("passes"),
        _("Passes over the rows. Auto is one for a model sample, and a few thousand steps' worth for own data."),
    ),
]


class Cycling(Lab[P, S, R]):
    steps_on_own_data: ClassVar[int] = 3000

    def steps_in(self, passes: int | None) -> int:
        """The length of a recurrent run."""
        return self.sample.n * (passes or (1 if self.sample.law else -(-self.steps_on_own_data // self.sample.n)))
