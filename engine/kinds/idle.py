"""What stands in for a lab that cannot start, so that its rows can still be seen and edited."""

from collections.abc import Mapping, Sequence
from typing import Any

from labworks.engine.declaration import Picture, Status
from labworks.engine.lab import Frame, Lab
from labworks.engine.parameters import Parameters
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)


class Idle(Lab[Parameters, None, None]):
    main_metrics = ()
    length = 0

    def __init__(self, params: Parameters, sample: Sample, outcome: Status, reason: Words) -> None:
        super().__init__(params, sample)
        self.outcome = outcome
        self.reason = reason

    def start(self) -> None:
        return None

    def status(self, state: None, t: int) -> Status:
        return self.outcome

    def introduce(self, state: None) -> Sequence[Words]:
        return ()

    def verdict(self, frame: Frame[None, None]) -> Words:
        return self.reason

    def cause_of_overflow(self) -> Words:
        return self.reason

    def model(self, state: None) -> Mapping[str, Any]:
        return {}

    @Picture(_("Feature space"))
    def space(self, frame: Frame[None, None], view: View) -> Scene:
        plane = self.plane(view)
        return plane.plot(plane.rows())
