"""What labs 4.2 and 4.3 share: a density estimated for each class, its pictures, and the Bayes rule made of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeVar

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.declaration import Metric, Needs, Picture
from labworks.engine.kinds.classifier import Classifier, Holdout, Row
from labworks.engine.lab import Frame, R, S
from labworks.engine.notation import formula
from labworks.engine.parameters import About, Dimension, Role
from labworks.engine.samples.densities import Blend, Laplace, Truth, truth_of
from labworks.engine.samples.gaussian import Classes, GaussianParameters, Mixture, Separation, Shapes
from labworks.engine.samples.sample import UNKNOWN, Law, Sample, class_names, rounded
from labworks.engine.scene import (
    Axis,
    Band,
    Cells,
    Curve,
    Ink,
    Layer,
    Marks,
    Plane,
    Plot,
    Points,
    Regions,
    Scene,
    Tone,
    View,
)
from labworks.engine.scene.geometry import boundaries
from labworks.engine.text import Words, translator

_ = translator(__name__)

_CURVE_POINTS = 320
_MOST_IN_RUG = 400
_MOST_SPELLED_OUT = 3
_NEGATIVE_INK = 5
_OUTLINE = np.exp(-2)
"""The share of its peak at which a density is outlined: for a normal law, two deviations from the mean."""

SQUARED_ERROR = Metric(_("squared error"))
"""∫(estimate − density)² for each class, averaged with the true priors."""
ESTIMATE = Picture(_("Estimated density"))

Density = Annotated[
    Literal["classes", "mixture", "laplace"],
    About(
        _("density"),
        _("Normal classes with their labels; their mixture as one class; or Laplace's law, which has a sharp peak."),
        Role.SAMPLE,
        choices={"classes": _("normal classes"), "mixture": _("normal mixture"), "laplace": _("Laplace")},
    ),
]
_IF_NORMAL = ("density", "classes", "mixture")
NormalSeparation = Annotated[Separation, replace(GaussianParameters.spec("separation").about, only=_IF_NORMAL)]


class DensityParameters(GaussianParameters):
    classes: Annotated[Classes, replace(GaussianParameters.spec("classes").about, only=_IF_NORMAL)] = 2
    separation: NormalSeparation = 3.0
    shapes: Annotated[Shapes, replace(GaussianParameters.spec("shapes").about, only=_IF_NORMAL)] = "different"
    density: Density = "classes"
    dimension: Dimension = 1
    holdout: Holdout = 0.0

    def mixture(self, random: RandomState) -> Mixture:
        """Classes of unequal weights. On a line they are narrowed, so that their mixture has a hump for each."""
        drawn, weights = super().law(random), random.uniform(1, 2, self.classes)
        narrowing = rounded(random.uniform(0.25, 0.6, self.classes if self.shapes == "different" else 1))
        is_kept = self.covariances or self.shapes == "round" or self.dimension > 1
        return Mixture(
            drawn.priors if self.priors else weights / weights.sum(),
            drawn.means,
            drawn.covariances if is_kept else drawn.covariances * narrowing[:, None, None],
        )

    def law(self, random: RandomState) -> Law:  # type: ignore[override]
        if self.density == "laplace":
            centre, scale = (rounded(random.uniform(*span, self.dimension)) for span in ((-0.3, 0.3), (0.6, 0.9)))
            return Laplace(centre, scale)
        return self.mixture(random) if self.density == "classes" else Blend(self.mixture(random))


P = TypeVar("P", bound=DensityParameters)


class DensityLab(Classifier[P, S, R]):
    """One pass over the rows. Rows without labels are a single class, and then there is only the density."""

    needs = Needs.ROWS
    main_metrics: ClassVar[Sequence[str]] = ("squared_error", "exam_error", "train_error")

    def weighted_densities(self, state: S, x: Array) -> Array:
        """Prior × estimate for rows (..., n, N), as (..., M, n)."""
        raise NotImplementedError

    def addition(self, frame: Frame[S, R], x: Array) -> Curve | None:
        """What this step has done to the curve of one feature, over the points x (k, 1)."""
        raise NotImplementedError

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        if not sample.classes:
            held_out = sample.held_out and cls.adopt(params, sample.held_out)
            return replace(sample, y=np.zeros_like(sample.y), classes=class_names(1), held_out=held_out)
        if not (labelled := sample.y != UNKNOWN).all():
            note = _("Rows left out for a missing class: {count}.", count=np.count_nonzero(~labelled))
            sample = replace(sample.take(np.flatnonzero(labelled)), notes=(*sample.notes, note))
        return super().adopt(params, sample) if len(sample.classes) > 1 else sample

    @property
    def length(self) -> int:
        return self.sample.n

    @cached_property
    def truth(self) -> Truth | None:
        """The true densities, where an integral over them is affordable."""
        truth = truth_of(self.sample.law)
        return truth if truth and self.sample.dimension <= 2 and len(truth.priors) == len(self.sample.classes) else None

    def is_event(self, frame: Frame[S, R]) -> bool:
        """A row that the rule would have got wrong; with one class, any row."""
        row = slice(frame.step - 1, frame.step)
        return not self.discriminates or self.mistakes(frame.before, self.sample.x[row], self.sample.y[row])[0]

    def arrival(self, row: Row, count: int, step: int) -> Words:
        """The first line of a step's explanation."""
        which = formula("x = {x}", x=row.x.squeeze()) if len(row.x) <= _MOST_SPELLED_OUT else "x"
        if not self.discriminates:
            return _("{row} is row {count}", row=which, count=count)
        return _(
            "{row} is row {count} of {name}, whose prior is now {count}/{step}",
            row=which,
            count=count,
            name=self.sample.class_label(int(row.y)),
            step=step,
        )

    def ink_of(self, index: int) -> Ink:
        return index if self.discriminates else Tone.BRIGHT

    def density_picture(self, frame: Frame[S, R], view: View) -> Scene:
        """Curves for one feature, and outlines over the rows for more."""
        plane = self.plane(view)
        if self.sample.dimension == 1:
            return self._curves(frame, plane)
        heights = self._heights(frame, plane)
        return self._over_rows(frame, plane, self._outlines(heights, _("estimate")) if frame.step else [])

    @Picture(_("Feature space"))
    def space(self, frame: Frame[S, R], view: View) -> Scene:
        return self._over_rows(frame, self.plane(view), [])

    def _heights(self, frame: Frame[S, R], plane: Plane) -> Regions:
        return plane.regions(lambda x: self.weighted_densities(frame.state, x))

    def _outlines(self, heights: Regions, label: Words, truth: bool = False) -> list[Layer]:
        outlines: list[Layer] = []
        for index, height in enumerate(heights.scores):
            level = replace(heights, scores=np.stack([height, np.full_like(height, _OUTLINE * height.max())]))
            ink = Tone.TRUTH if truth else self.ink_of(index)
            outlines.append(Curve(boundaries(level), ink, "" if index else label, dashed=truth))
        return outlines

    def _over_rows(self, frame: Frame[S, R], plane: Plane, outlines: list[Layer]) -> Plot:
        result: list[Layer] = []
        if self.discriminates and frame.step:
            result = plane.decisions(self.regions(plane, frame.state), _("learned"))
        elif frame.step:
            heights = self._heights(frame, plane)
            shares = heights.scores[0] / (np.abs(heights.scores).max() or 1)
            result = [Cells(np.sign(shares) * np.sqrt(np.abs(shares)), heights.window, faint=True)]
        if outlines and self.truth and not self.discriminates:
            result += self._outlines(plane.regions(self.truth.densities), _("true"), truth=True)
        return plane.plot(
            self.bayes_surface(plane),
            result,
            outlines,
            plane.rows(seen=0 if outlines and not self.discriminates else frame.step),  # faint, to show the shading
            plane.ring(self.sample.x[frame.step - 1]) if frame.step and not frame.status else None,
        )

    def _curves(self, frame: Frame[S, R], plane: Plane) -> Plot:
        window = plane.view.window or plane.window.resized(1.15 * plane.window.width, 1)
        x = np.linspace(window.left, window.right, _CURVE_POINTS)
        curves = self.weighted_densities(frame.state, x[:, None])
        truths = self.truth.priors[:, None] * self.truth.densities(x[:, None]) if self.truth else curves[:0]
        # The truth holds the scale still while the estimate tosses about.
        top = 1.05 * max(1.2 * truths.max(initial=0), curves.max()) or 1 / window.width
        floor = min(curves.min(), 0) - 0.14 * top
        seen = slice(max(frame.step - _MOST_IN_RUG, 0), frame.step)
        rug = np.column_stack([self.sample.x[seen, 0], np.full(len(self.sample.y[seen]), floor + 0.02 * top)])
        is_live = frame.step and not frame.status
        lowest = curves.min(axis=0)
        dips = np.where(lowest < -top / 200, lowest, np.nan)
        names = [self.sample.class_label(index) for index in range(len(curves))] if self.discriminates else []
        layers: list[Layer | None] = [
            *(Band(x, np.zeros_like(x), np.maximum(curve, 0), index) for index, curve in enumerate(curves)),
            Curve(np.array([[window.left, 0], [window.right, 0]]), Tone.DIM, faint=True),
            *(Curve(np.column_stack([x, curve]), Tone.TRUTH, _("true"), dashed=True) for curve in truths),
            self.addition(frame, x[:, None]) if is_live else None,
            *(
                Curve(np.column_stack([x, curve]), self.ink_of(index), "" if index else _("estimate"))
                for index, curve in enumerate(curves if frame.step else ())
            ),
            Curve(np.column_stack([x, dips]), _NEGATIVE_INK, "p < 0") if np.isfinite(dips).any() else None,
            Points(rug, self.sample.y[seen], names),
            Marks(rug[-1:], "ring") if is_live else None,
        ]
        return Plot(
            [layer for layer in layers if layer],
            window._replace(bottom=floor, top=top),
            Axis(self.sample.features[0]),
            Axis(_("prior × density") if self.discriminates else _("density")),
        )
