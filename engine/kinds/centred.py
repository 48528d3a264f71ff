"""Labs whose groups are the regions around centres."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from pydantic import model_validator

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Metric, Retune
from labworks.engine.errors import InputError
from labworks.engine.kinds.clustering import Clustering, GroupingParameters
from labworks.engine.kinds.seeding import spread_centres
from labworks.engine.lab import R, S
from labworks.engine.notation import formula
from labworks.engine.parameters import About
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Marks, Plane, Regions
from labworks.engine.text import Words, translator

_ = translator(__name__)


class CentreParameters(GroupingParameters):
    init: Annotated[
        Literal["spread", "first", "placed"],
        About(
            _("start"),
            _("Where the centres start: spread out by k-means++, on the first M rows, or where you place them."),
            choices={"spread": _("spread out"), "first": _("first rows"), "placed": _("placed")},
        ),
    ] = "spread"
    centers: Annotated[
        list[list[float]] | None,
        About(_("centres"), _("The starting centres, such as [[0, 0], [3, 1]]."), advanced=True),
    ] = None

    @model_validator(mode="before")
    @classmethod
    def _follow_placed_centres(cls, values: dict[str, Any]) -> dict[str, Any]:
        centres = values.get("centers")
        return {"init": "placed", "classes": len(centres)} | values if isinstance(centres, list) and centres else values


P = TypeVar("P", bound=CentreParameters)


def cells(plane: Plane, centres: Array) -> Regions:
    """The regions around the centres."""
    return plane.regions(lambda x: -kmeans.squared_distances(centres, x))


def centre_marks(plane: Plane, centres: Array) -> Marks:
    return Marks(plane.projection.project(centres), "centre", range(len(centres)), _("centres"))


class Seeded(Clustering[P, S, R]):
    """A lab that starts from centres, which the student may place."""

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        placed = params.centers or []
        if len(placed) > params.classes or any(len(centre) != sample.dimension for centre in placed):
            message = _(
                "centers must be at most {count} lists of {dimension} numbers.",
                count=params.classes,
                dimension=sample.dimension,
            )
            raise InputError(message, "centers")
        return super().adopt(params, sample)

    @property
    def is_mixed(self) -> bool:
        """Whether the rows are known to come in random order."""
        return self.params.shuffle or self.sample.law is not None

    def first_centres(self) -> Array:
        """Centres that the student has not placed yet start on the first rows."""
        if self.params.init == "spread":
            return spread_centres(self.sample, self.params.classes, self.is_mixed)
        centres = self.sample.x[..., : self.params.classes, :].copy()
        if self.params.init == "placed" and self.params.centers:
            centres[..., : len(self.params.centers), :] = self.params.centers
        return centres

    @Action(_("centre"), _("Place the next starting centre, given by its coordinates."), pen=True)
    def centre(self, state: S, *x: float) -> Retune:
        placed = self.params.centers or [] if self.params.init == "placed" else []
        centres = [*(placed if len(placed) < self.params.classes else []), list(x)]
        return Retune({"init": "placed", "classes": self.params.classes, "centers": centres})


class Centred(Seeded[P, S, R]):
    """A lab of this kind gives `centres`."""

    main_metrics = ("risk",)

    def centres(self, state: S) -> Array:
        """(..., M, N)"""
        raise NotImplementedError

    def predict(self, state: S, x: Array) -> Array:
        parts = self.row_blocks(x, self.params.classes)
        return np.concatenate([kmeans.assign(self.centres(state), part) for part in parts], axis=-1)

    @Metric(_("risk"))
    def risk(self, state: S) -> Array:
        parts = self.row_blocks(self.sample.x, self.params.classes)
        squares = (kmeans.squared_distances(self.centres(state), part).min(axis=-2) for part in parts)
        return np.sum([part.sum(axis=-1) for part in squares], axis=0) / self.sample.n

    def model(self, state: S) -> dict[str, Any]:
        return {"centers": self.centres(state)}

    def notes(self, state: S) -> Sequence[Words]:
        sizes = np.bincount(self.predict(state, self.sample.x), minlength=len(self.centres(state)))
        empty = np.flatnonzero(sizes == 0)
        notes = (_("Group {group} is empty: no row is nearest to its centre.", group=group + 1) for group in empty)
        return [*notes, *self.units_notes]

    def probe(self, state: S, x: Array) -> Sequence[Words]:
        distances = np.sqrt(kmeans.squared_distances(self.centres(state), x[None])[:, 0])
        terms = (formula("‖x − τ{index:sub}‖ = {d}", index=index + 1, d=d) for index, d in enumerate(distances))
        return [_("The nearest centre is number {group}.", group=distances.argmin() + 1), "   ".join(terms)]

    def regions(self, plane: Plane, state: S) -> Regions:
        return cells(plane, self.centres(state))
