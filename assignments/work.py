"""A student's work on one lab: the run, and what they have gathered for the report."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from labworks.engine.experiments.outcome import Outcome
from labworks.engine.run import Run


@dataclass
class Work:
    run: Run
    author: str = ""
    conclusions: str = ""
    kept_steps: list[int] = field(default_factory=list)
    """The steps that the report works through."""
    experiments: list[Outcome] = field(default_factory=list)

    def snapshot(self) -> Self:
        """The work as it is now, for a thread to write while the student goes on."""
        return replace(self, run=copy(self.run), kept_steps=[*self.kept_steps], experiments=[*self.experiments])
