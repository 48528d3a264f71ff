"""Pictures of the feature space: a lab says what to draw in N dimensions, and the plane lays it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labworks.engine.arrays import Array, blocks
from labworks.engine.samples.sample import UNKNOWN, Sample
from labworks.engine.scene import geometry
from labworks.engine.scene.layers import Axis, Curve, Ink, Layer, Marks, Plot, Points, Regions, Tone
from labworks.engine.scene.projection import COMPARABLE, Projection, projection_of
from labworks.engine.scene.view import View, Window
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_DRAWN = 300_000
"""Rows × features. Beyond it every k-th row is drawn, so that recolouring them keeps up with the screen."""
_GRID = (40, 64)


class Scatter:
    """A sample as it lies on one pair of axes. Worked out once; every frame's `Plane` builds on it."""

    def __init__(self, sample: Sample, axes: tuple[int, int] | None) -> None:
        self.sample = sample
        self.every = max(1, -(-sample.x.size // _MOST_DRAWN))
        self.x = np.asfortranarray(sample.x[:: self.every])
        self.projection = projection_of(self.x, sample.features, axes)
        self.xy = self.place(self.x)
        self.window = Window.around(self.place(sample.x) if self.every > 1 else self.xy)
        ratio = self.window.width / self.window.height
        self.equal = sample.dimension > 1 and (sample.law is not None or 1 / COMPARABLE < ratio < COMPARABLE)
        if sample.dimension == 1:
            self.window = self.window._replace(bottom=-1.5, top=1.5)

    def place(self, x: Array) -> Array:
        """Rows (k, N) on the plane. One feature gets a steady jitter, or its rows would hide each other."""
        xy = np.asfortranarray(self.projection.project(x))
        if x.shape[1] == 1:
            xy[:, 1] = np.frexp(x[:, 0])[0] * 1e5 * np.pi % 2 - 1
        return xy


@dataclass(frozen=True, eq=False)
class Plane:
    scatter: Scatter
    view: View

    @property
    def projection(self) -> Projection:
        return self.scatter.projection

    @property
    def drawn(self) -> Array:
        """The rows that `rows` draws."""
        return self.scatter.x

    @cached_property
    def window(self) -> Window:
        window = self.view.window or self.scatter.window
        return window.with_aspect(self.view.aspect) if self.scatter.equal else window

    def rows(
        self,
        groups: Array | Callable[[Array], Array] | None = None,
        names: Sequence[Words] = (),
        seen: int | None = None,
    ) -> list[Layer]:
        """The sample by its classes, or by `groups`: one for each row, or a function of the rows.

        Rows after the first `seen` are faint.
        """
        sample, every, xy = self.scatter.sample, self.scatter.every, self.scatter.xy
        if groups is None:
            groups = sample.y if sample.classes else np.full(sample.n, UNKNOWN)
            names = [sample.class_label(index) for index in range(len(sample.classes))]
        drawn = groups(self.drawn) if callable(groups) else groups[::every]
        if seen is None or seen >= sample.n:
            return [Points(xy, drawn, names)]
        first = -(-seen // every)
        return [Points(xy[first:], drawn[first:], faint=True), Points(xy[:first], drawn[:first], names)]

    def regions(self, scores: Callable[[Array], Array], coarseness: int = 1) -> Regions:
        """Evaluate scores, (k, N) → (M, k), over the window. For N > 2 this is a slice through the sample's mean."""
        rows, columns = (size // coarseness for size in _GRID)
        window = self.window.resized(1.1 * self.window.width, 1.1 * self.window.height)
        nodes = self.projection.lift(geometry.grid(window, rows, columns))
        values = np.hstack([scores(nodes[part]) for part in blocks(len(nodes), nodes.shape[1])])
        return Regions(values.reshape(-1, rows, columns), window)

    def surface(self, regions: Regions, ink: Ink = Tone.BRIGHT, label: Words = "", dashed: bool = False) -> Curve:
        return Curve(geometry.boundaries(regions), ink, label, dashed)

    def decisions(self, regions: Regions, label: Words = "") -> list[Layer]:
        """The tinted regions, and the bright surface between them."""
        return [regions, self.surface(regions, label=label)]

    def former(self, regions: Regions) -> Curve:
        """The surface as it was before this step."""
        return self.surface(regions, Tone.DIM, _("before"), dashed=True)

    def ellipses(self, means: Array, covariances: Array, label: Words = "", truth: bool = False) -> list[Layer]:
        """Two deviations around each mean, in its class's colour; faint and dashed for the `truth`."""
        onto = self.projection.onto
        jitter = np.diag([0, 0.3 * (len(onto) == 1)])
        outlines = (
            geometry.ellipse(centre, onto.T @ covariance @ onto + jitter)
            for centre, covariance in zip(self.projection.project(means), covariances, strict=True)
        )
        return [Curve(xy, index, "" if index else label, truth, truth) for index, xy in enumerate(outlines)]

    def path(self, x: Array, ink: Ink, label: Words = "", dashed: bool = False, faint: bool = False) -> Curve:
        """A line through points (k, N)."""
        return Curve(self.projection.project(x), ink, label, dashed, faint)

    def ring(self, x: Array, group: int | None = None) -> list[Marks]:
        """Ring the row (N,) that this step is about. Given its group, draw it too, over whatever hides it."""
        place = self.scatter.place(x[None])
        return [*([] if group is None else [Marks(place, "class", group)]), Marks(place, "ring")]

    def plot(self, *parts: Layer | Sequence[Layer] | None, caption: Words = "") -> Plot:
        layers = [layer for part in parts if part for layer in (part if isinstance(part, Sequence) else [part])]
        across, up = self.projection.labels
        dimension = self.scatter.sample.dimension
        if not caption and self.scatter.every > 1:
            caption = _("1 row in {every} is drawn", every=self.scatter.every)
        elif not caption and dimension > 2 and any(isinstance(layer, Regions) for layer in layers):
            caption = _("regions: a slice through the mean")
        elif not caption and dimension > 1 and not self.scatter.equal:
            caption = _("the axes differ in scale")
        vertical = Axis(up, ticks=() if dimension == 1 else None)
        return Plot(layers, self.window, Axis(across), vertical, self.scatter.equal, caption, self.projection)
