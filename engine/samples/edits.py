"""What the light pen does to a sample. Edits hold from the first step, so a run replays on the edited rows."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from labworks.engine.errors import InputError
from labworks.engine.samples.sample import UNKNOWN, Sample
from labworks.engine.text import translator

_ = translator(__name__)


class _Edit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Add(_Edit):
    kind: Literal["add"] = "add"
    points: tuple[tuple[float, ...], ...]
    label: str | float | tuple[float, ...] | None = None
    """A class's name, new or known; or a regression's target, one for all the points or one for each."""

    def apply(self, sample: Sample) -> Sample:
        count, classes = len(self.points), sample.classes
        if isinstance(self.label, str) and self.label not in classes:
            classes = (*classes, self.label)
        y = classes.index(self.label) if isinstance(self.label, str) else UNKNOWN if self.label is None else self.label
        return replace(
            sample,
            x=np.vstack([sample.x, *(_checked(point, sample) for point in self.points)]),
            y=np.append(sample.y, np.full(count, y, sample.y.dtype)),
            ids=np.append(sample.ids, sample.source_rows + np.arange(count)),
            classes=classes,
            source_rows=sample.source_rows + count,
        )


class Move(_Edit):
    kind: Literal["move"] = "move"
    row: int
    to: tuple[float, ...]
    target: float | None = None

    def apply(self, sample: Sample) -> Sample:
        if self.target is not None:
            sample = replace(sample, y=np.where(sample.ids == self.row, self.target, sample.y))
        return replace(sample, x=np.where((sample.ids == self.row)[:, None], _checked(self.to, sample), sample.x))


class Erase(_Edit):
    kind: Literal["erase"] = "erase"
    rows: tuple[int, ...]

    def apply(self, sample: Sample) -> Sample:
        return sample.take(np.flatnonzero(~np.isin(sample.ids, self.rows)))


class Clear(_Edit):
    """An empty plane. What is drawn on it is the student's own data, so the law goes too."""

    kind: Literal["clear"] = "clear"

    def apply(self, sample: Sample) -> Sample:
        return replace(sample.take(np.arange(0)), source_rows=0, law=None, notes=())


Edit = Annotated[Add | Move | Erase | Clear, Field(discriminator="kind")]


def _checked(point: tuple[float, ...], sample: Sample) -> tuple[float, ...]:
    if len(point) != sample.dimension:
        raise InputError(
            _(
                "A point has {given} coordinates, but the sample has {needed}.",
                given=len(point),
                needed=sample.dimension,
            )
        )
    return point
