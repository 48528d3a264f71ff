"""Labs that learn without a teacher."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, TypeVar

import numpy as np
from pydantic import Field

from labworks.engine.algorithms.agreement import adjusted_rand, contingency
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Metric, Picture
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError
from labworks.engine.kinds.cycling import Cycling
from labworks.engine.lab import Frame, R, S
from labworks.engine.parameters import About, Parameters, Role, Rows
from labworks.engine.samples.gaussian import MAX_CLASSES, GaussianParameters, Separation, Shapes
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Plane, Regions, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_GOOD_AGREEMENT = 0.9
_WATCHED_ROWS = 1000
_DOMINANT = 0.995

Groups = Annotated[int, Field(ge=1, le=MAX_CLASSES), About(_("groups M"), _("How many groups to look for."))]


class GroupingParameters(GaussianParameters):
    classes: Groups = 3
    true_classes: Annotated[
        int | None,
        Field(ge=1, le=MAX_CLASSES),
        About(_("true classes"), _("How many classes the model sample really has. Auto is M."), Role.SAMPLE),
    ] = None
    n: Rows = 300
    separation: Separation = 5.0
    shapes: Shapes = "round"

    @property
    def law_classes(self) -> int:
        return self.true_classes or len(self.means or self.covariances or self.priors or ()) or self.classes


P = TypeVar("P", bound=Parameters)


class Clustering(Cycling[P, S, R]):
    """A lab of this kind gives `regions`, and `predict` or its own `labels`."""

    model_freedom: ClassVar[Mapping[str, Freedom]] = dict.fromkeys(
        ("centers", "priors", "means", "covariances"), Freedom.ORDER
    )

    def labels(self, state: S) -> Array:
        """Each row's group (..., n); negative for a row that has none yet."""
        return self.predict(state, self.sample.x)

    def regions(self, plane: Plane, state: S) -> Regions | None:
        """Which group each place belongs to, if that can be drawn."""
        raise NotImplementedError

    def row_blocks(self, x: Array, groups: int) -> list[Array]:
        """The rows in parts, each small enough to be compared with every group of every run at once."""
        return [x[..., rows, :] for rows in blocks(x.shape[-2], math.prod(self.sample.runs) * groups)]

    def regroups(self, frame: Frame[S, R]) -> bool:
        """Whether this step takes one of the early rows into another group."""
        rows = self.sample.x[:_WATCHED_ROWS]
        return not np.array_equal(self.predict(frame.before, rows), self.predict(frame.state, rows))

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        if isinstance(params, GroupingParameters):
            require_distinct_rows(sample.x, params.classes)
        return sample

    @Metric(_("agreement"), higher_is_better=True)
    def agreement(self, state: S) -> Array | None:
        return self.agreement_of(self.labels(state)) if self.sample.classes else None

    def agreement_of(self, labels: Array) -> Array:
        groups = labels + 1
        return adjusted_rand(contingency(self.sample.y, groups, (len(self.sample.classes), int(groups.max()) + 1)))

    def has_found_classes(self, state: S) -> Array | None:
        """1 where the groups are the true classes but for a few rows, else 0."""
        agreement = self.agreement(state)
        return None if agreement is None else 1.0 * (agreement > _GOOD_AGREEMENT)

    @cached_property
    def units_notes(self) -> list[Words]:
        """For a method that adds up unscaled features: a warning if one of them drowns the others."""
        variances = self.sample.x[:: -(-self.sample.n // _WATCHED_ROWS)].var(axis=0)
        if self.sample.law or not _DOMINANT * variances.sum() < variances.max() < variances.sum():
            return []
        message = _(
            "“{name}” has over {share:%} of the variance, so distances hardly see the other features. "
            "Rescale them, or try lab 5.3, which does not depend on units.",
            name=self.sample.features[variances.argmax()],
            share=_DOMINANT,
        )
        return [message]

    @Picture(_("True classes"))
    def truth(self, frame: Frame[S, R], view: View) -> Scene | None:
        """The rows by their true classes, under the boundaries of the groups."""
        if len(self.sample.classes) < 2:
            return None
        plane = self.plane(view)
        regions = self.regions(plane, frame.state)
        return plane.plot(regions and plane.surface(regions), plane.rows())


def group_names(count: int) -> list[Words]:
    return [str(index + 1) for index in range(count)]


def require_distinct_rows(x: Array, groups: int) -> None:
    if len(set(map(tuple, x[: 2 * groups].tolist()))) >= groups:
        return
    if (distinct := len(np.unique(x + 0.0, axis=0))) < groups:
        message = _(
            "classes = {groups} is more than the sample can fill: it has only {distinct} distinct rows.",
            groups=groups,
            distinct=distinct,
        )
        raise InputError(message, "classes")
