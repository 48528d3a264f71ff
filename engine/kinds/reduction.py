"""What the labs of chapter VI share: each gives every row new features."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeVar

import numpy as np
from pydantic import Field

from labworks.engine.algorithms import moments
from labworks.engine.algorithms.normal import Normals
from labworks.engine.algorithms.principal_axes import coordinates
from labworks.engine.arrays import Array, blocks, least
from labworks.engine.declaration import Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.lab import Frame, Lab, R, S
from labworks.engine.notation import subscript
from labworks.engine.parameters import About, Role
from labworks.engine.samples.gaussian import MAX_CLASSES, GaussianParameters, Mixture
from labworks.engine.samples.risk import Risk, risk_under
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Axis, Curve, Plot, Points, Scene, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_DRAWN = 20_000
_SWAMPING = 0.95

Scale = Annotated[
    Literal["none", "standard"],
    About(
        _("scaling"),
        _("Take the features as they are, or as z-scores, so that their units do not matter."),
        choices={"none": _("none"), "standard": _("z-scores")},
    ),
]
"""Unlike the usual one, it is off for own data too: here the units are part of the question."""


class ReductionParameters(GaussianParameters):
    shuffle: Annotated[
        bool,
        About(
            _("shuffle"), _("Take the rows in random order. This method does not need it."), Role.DATA, advanced=True
        ),
    ] = False


class LinearParameters(ReductionParameters):
    components: Annotated[
        int | None,
        Field(ge=1, le=100),
        About(_("new features k"), _("How many new features to make. Auto is 2, or N if that is less.")),
    ] = None


P = TypeVar("P", bound=ReductionParameters)
L = TypeVar("L", bound=LinearParameters)


class Reduction(Lab[P, S, R]):
    """A lab of this kind gives `transform`."""

    def transform(self, state: S, x: Array) -> Array:
        """The new features (n, k) of any rows (n, N)."""
        raise NotImplementedError

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        if sample.x[-1, 0] == sample.x[0, 0] and (sample.x == sample.x[0]).all():
            raise InputError(_("All the rows are equal, so there is nothing for new features to keep."))
        return super().adopt(params, sample)

    def reduced(self, state: S) -> Array | None:
        """The new features (n, k) of the rows that the lab works on."""
        return self.transform(state, self.sample.x)

    def embedding(self, state: S) -> Array:
        return self.derived("embedding", state, lambda: self._in_source_order(state))

    def _in_source_order(self, state: S) -> Array:
        sample, reduced = self.sample, self.reduced(state)
        if reduced is None:
            return np.empty((sample.source_rows, 0))
        if sample.n == sample.source_rows and (sample.ids[1:] > sample.ids[:-1]).all():
            return reduced
        rows = np.full((sample.source_rows, reduced.shape[1]), np.nan)
        rows[sample.ids] = reduced
        if held_out := sample.held_out:
            rows[held_out.ids] = self.transform(state, held_out.x)
        return rows

    def predict(self, state: S, x: Array) -> Array:
        return self.transform(state, x)

    def probe(self, state: S, x: Array) -> Sequence[Words]:
        return [_("Its new features: y = {y}.", y=self.transform(state, x[None])[0])]

    @property
    def class_labels(self) -> list[Words]:
        return [self.sample.class_label(index) for index in range(len(self.sample.classes))]

    def note_on_units(self, variances: Array) -> list[Words]:
        """For a method that depends on the units: a warning if one feature of the student's swamps the others."""
        if self.sample.law or len(variances) < 2 or variances.max() <= _SWAMPING * variances.sum():
            return []
        note = _(
            "{name} holds {share:%} of the variance. If the units differ, set the scaling to z-scores.",
            name=self.sample.features[variances.argmax()],
            share=variances.max() / variances.sum(),
        )
        return [note]

    def learned_rule(self, rows: Array) -> Normals | None:
        """Lab 4.1's rule on the sample's rows in any features (n, k); None without classes to learn."""
        count, labelled = len(self.sample.classes), np.flatnonzero(self.sample.y >= 0)
        if not 2 <= count <= MAX_CLASSES or not len(labelled):
            return None
        x, y, estimates = rows[labelled], self.sample.y[labelled], moments.start((), count, rows.shape[1])
        for part in blocks(*x.shape):
            estimates = moments.absorb(estimates, x[part], y[part])
        return moments.rule(estimates, x, y)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[S, R], view: View) -> Scene:
        plane = self.plane(view)
        return plane.plot(plane.rows())


class LinearReduction(Reduction[L, S, R]):
    """The new features are y = T(x − a). A lab of this kind gives `matrix` T and `origin` a."""

    usual_components: ClassVar[int] = 2

    def matrix(self, state: S) -> Array:
        """(k, N)"""
        raise NotImplementedError

    @property
    def origin(self) -> Array:
        raise NotImplementedError

    @classmethod
    def adopt(cls, params: L, sample: Sample) -> Sample:
        if (params.components or 0) > sample.dimension:
            message = _(
                "components = {count} is more than the number of features, which is {dimension}.",
                count=params.components,
                dimension=sample.dimension,
            )
            raise InputError(message, "components")
        return super().adopt(params, sample)

    @cached_property
    def count(self) -> int:
        """k"""
        return self.params.components or min(self.usual_components, self.sample.dimension)

    def transform(self, state: S, x: Array) -> Array:
        return coordinates(x, self.origin, self.matrix(state))

    @property
    def _risk_before(self) -> Risk | None:
        law = self.sample.law
        return risk_under(law) if isinstance(law, Mixture) and len(law.priors) > 1 else None

    def risk_after(self, state: S) -> Risk | None:
        """Under the law of the new features."""
        before, matrix = self._risk_before, self.matrix(state)
        if before is None or not len(matrix):
            return None
        if len(matrix) == self.sample.dimension:
            return before
        return self.derived("risk", state, lambda: _projected_risk(before.law, self.origin, matrix))

    def learned_error(self, state: S) -> float | None:
        """The training error of lab 4.1's rule in the new features. Only for own data, where no risk is known."""
        y = self.sample.y
        if self.sample.law or not self.sample.classes:
            return None
        if (rows := self.reduced(state)) is None:
            rows = np.zeros((len(y), 1))  # a constant, from which the rule learns only the priors
        if (rule := self.learned_rule(rows)) is None:
            return None
        answers = np.concatenate([least(-rule.scores(rows[part])) for part in blocks(len(y), rule.means.size)])
        return (answers != y)[y >= 0].mean()

    @Metric(_("risk after"), share=True)
    def bayes_risk_after(self, state: S) -> float | None:
        if self._risk_before and not len(self.matrix(state)):
            return 1 - self._risk_before.law.priors.max()  # with no features, the best answer is the likeliest class
        return risk.bayes if (risk := self.risk_after(state)) else None

    @Metric(_("±"), share=True)
    def bayes_risk_after_se(self, state: S) -> float | None:
        return risk.bayes_standard_error if (risk := self.risk_after(state)) else None

    @Metric(_("risk before"), share=True)
    def bayes_risk(self, state: S) -> float | None:
        return self._risk_before.bayes if self._risk_before else None

    @Metric(_("±"), share=True)
    def bayes_risk_se(self, state: S) -> float | None:
        return self._risk_before.bayes_standard_error if self._risk_before else None

    @cached_property
    def _class_means(self) -> Array | None:
        return rule.means if (rule := self.learned_rule(self.sample.x)) else None

    def telling(self, matrix: Array, view: View) -> View:
        """Unless the viewer has chosen a pair of new features, the two along which the classes' means differ most."""
        if view.axes or len(matrix) <= 2 or self._class_means is None:
            return view
        first, second = sorted((self._class_means @ matrix.T).var(axis=0).argsort()[-2:].tolist())
        return replace(view, axes=(first, second))

    def seen_through(self, matrix: Array, view: View, title: Words = "") -> Plot:
        """The classes in the features T(x − a): a pair of those, or histograms if there is only one."""
        every = -(-self.sample.n // _MOST_DRAWN)
        pair = list(view.axes if view.axes and max(view.axes) < len(matrix) else range(min(len(matrix), 2)))
        y, classes = coordinates(self.sample.x[::every], self.origin, matrix[pair]), self.sample.y[::every]
        first, last = (f"y{subscript(index + 1)}" for index in (pair[0], pair[-1]))
        across = Axis(f"{title} · {first}" if title else first)  # a caption would have to fight the legend for room
        if len(pair) == 2:
            return chart(Points(y, classes, self.class_labels), x=across, y=Axis(last))
        outlines = _histograms(y[:, 0], classes, self.class_labels)
        return chart(*reversed(outlines), x=across, y=Axis(whole=True), from_zero=True)  # a legend reads downwards


def _projected_risk(law: Mixture, origin: Array, matrix: Array) -> Risk | None:
    """None if rounding leaves a projected covariance singular."""
    covariances = matrix @ law.covariances @ matrix.T
    try:
        np.linalg.cholesky(covariances)
    except np.linalg.LinAlgError:
        return None
    return Risk(Mixture(law.priors, (law.means - origin) @ matrix.T, covariances))


def _histograms(values: Array, classes: Array, names: Sequence[Words]) -> list[Curve]:
    """An outline for each class, or one for all the rows if there are no classes."""
    edges = np.histogram_bin_edges(values, min(int(3 * len(values) ** (1 / 3)), 40))
    parts = [values[classes == index] for index in range(len(names))] or [values]
    heights = (np.pad(np.histogram(part, edges)[0].repeat(2), 1) for part in parts)
    return [
        Curve(np.column_stack([edges.repeat(2), height]), index, names[index] if names else "")
        for index, height in enumerate(heights)
    ]
