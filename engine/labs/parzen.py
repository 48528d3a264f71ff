"""Lab 4.2. Parzen estimates: a bump on every row adds up to a density."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import moments, parzen
from labworks.engine.algorithms.normal import LOG_ZERO, log_of
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.kinds.classifier import Row
from labworks.engine.kinds.densities import ESTIMATE, SQUARED_ERROR, DensityLab
from labworks.engine.lab import Frame
from labworks.engine.labs.parzen_setup import EXPERIMENTS, PRESETS, ParzenParameters
from labworks.engine.notation import formula
from labworks.engine.samples.densities import lattice, undisputed
from labworks.engine.scene import Axis, Curve, Marks, Plane, Regions, Scene, Tone, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_BY_HAND = 6
_LARGEST_LOG = 700
_CELLS_IN_A_WIDTH = 3
_HOPELESS = -40
"""A score this far behind the best is drawn as if no farther, so that a zero density does not bend the surface."""


class Seen(NamedTuple):
    counts: Array
    """How many of each class's rows carry a bump (M,). The rows themselves are the model."""


class Parzen(DensityLab[ParzenParameters, Seen, Row]):
    Params = ParzenParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    main_metrics = ("squared_error", "exam_error", "train_error", "width")
    model_labels = {"h": _("widths h"), "c": _("factor c")}  # noqa: RUF012
    max_rows = 20_000
    pace = 5

    @cached_property
    def _groups(self) -> list[Array]:
        return [self.sample.x[self.sample.y == index] for index in range(len(self.sample.classes))]

    @cached_property
    def _moments(self) -> moments.Moments:
        empty = moments.start((), len(self._groups), self.sample.dimension)
        return moments.absorb(empty, self.sample.x, self.sample.y)

    @cached_property
    def _spreads(self) -> Array:
        """Each class's deviations (M, N). Where it has none, it borrows the other classes'."""
        own = moments.variances(self._moments)
        return np.sqrt(np.where(own > 0, own, moments.feature_variances(self._moments)))

    @cached_property
    def _judges(self) -> list[Array]:
        return [parzen.judges(group) for group in self._groups]

    @cached_property
    def _factor(self) -> float:
        return parzen.likeliest_factor(self._judges, self._spreads, self.params.kernel)

    def widths(self, state: Seen) -> Array:
        """h for each class and feature (M, N)."""
        if self.params.h:
            return np.full((len(state.counts), self.sample.dimension), self.params.h)
        return self._factor * self._spreads * parzen.shrinkage(state.counts, self.sample.dimension)[:, None]

    def _grain(self, state: Seen) -> Array:
        """The size of the estimate's finest detail. Fejér's bump is several times wider than its h."""
        return self.widths(state) * (3 if self.params.kernel == "fejer" else 1)

    def start(self) -> Seen:
        return Seen(np.zeros(len(self.sample.classes), int))

    def step(self, state: Seen, t: int) -> tuple[Seen, Row]:
        return self._absorb(state, slice(t, t + 1)), self.row(t)

    def leap(self, state: Seen, t: int, limit: int) -> tuple[Seen, int]:
        return self._absorb(state, slice(t, limit)), limit

    def _absorb(self, state: Seen, rows: slice) -> Seen:
        return Seen(state.counts + np.bincount(self.sample.y[rows], minlength=len(state.counts)))

    def bumps(self, state: Seen) -> list[tuple[Array, Array]]:
        """For each class, the rows that have been seen and their widths."""
        rows = (group[:count] for group, count in zip(self._groups, state.counts, strict=True))
        return list(zip(rows, self.widths(state), strict=True))

    def log_densities(self, state: Seen, x: Array) -> Array:
        """ln p for each class at points (k, N), as (M, k)."""
        return np.array([parzen.log_density(rows, x, h, self.params.kernel) for rows, h in self.bumps(state)])

    def lattice_densities(self, state: Seen, axes: Array) -> Array:
        """p for each class over the lattice of one or two axes (N, g), as (M, gᴺ)."""
        return np.array([parzen.on_lattice(rows, axes, h, self.params.kernel) for rows, h in self.bumps(state)])

    def _priors(self, state: Seen) -> Array:
        return state.counts / max(state.counts.sum(), 1)

    def weighted_densities(self, state: Seen, x: Array) -> Array:
        return self._priors(state)[:, None] * np.exp(self.log_densities(state, x))

    def scores(self, state: Seen, x: Array) -> Array:
        scores = np.maximum(log_of(self._priors(state))[:, None] + self.log_densities(state, x), LOG_ZERO)
        if (unreached := (scores == LOG_ZERO).all(axis=0)).any():
            scores[:, unreached] = [-parzen.reach(rows, x[unreached], h) for rows, h in self.bumps(state)]
        return scores

    def regions(self, plane: Plane, state: Seen) -> Regions:
        regions = super().regions(plane, state)
        if self.params.kernel not in parzen.COMPACT:
            return regions
        return Regions(np.maximum(regions.scores - regions.scores.max(axis=0), _HOPELESS), regions.window)

    def details(self, state: Seen, x: Array) -> dict[str, Array]:
        return {"log_density": self.log_densities(state, x).T}

    def model(self, state: Seen) -> dict[str, Any]:
        factor = {} if self.params.h else {"c": self._factor}
        return {"priors": self._priors(state), "h": self.widths(state), **factor}

    @SQUARED_ERROR
    def squared_error(self, state: Seen) -> float | None:
        if self.truth is None or (axes := self.truth.fine_axes(self._grain(state))) is None:
            return None
        nodes, volume = lattice(axes)
        errors = self.lattice_densities(state, axes) - self.truth.densities(nodes)
        return float(volume * self.truth.priors @ np.vecdot(errors, errors))

    def decide(self, state: Seen, x: Array) -> Array:
        if self.risk and x is self.risk.nodes:  # asked for twice: by the true error and by its standard error
            return self.derived("answers", state, lambda: self._decide_at_nodes(state, x))
        return super().decide(state, x)

    def _decide_at_nodes(self, state: Seen, nodes: Array) -> Array:
        """Summing every bump at every node is slow, so a lattice settles the nodes that are far from the surface."""
        answers = np.full(len(nodes), -1)
        if self.truth and (axes := self.truth.fine_axes(self._grain(state) / _CELLS_IN_A_WIDTH)) is not None:
            answers = undisputed(axes, state.counts[:, None] * self.lattice_densities(state, axes), nodes)
        answers[answers < 0] = super().decide(state, nodes[answers < 0])
        return answers

    @Metric(_("width h"))
    def width(self, state: Seen) -> float:
        """The geometric mean over the features, averaged over the classes."""
        return float(np.exp(np.log(self.widths(state)).mean(axis=1)).mean())

    def notes(self, state: Seen) -> Sequence[Words]:
        if self.params.h:
            return ()
        flat = (moments.variances(self._moments) == 0).any(axis=1) & (state.counts > 0)
        return [
            _(
                "Class {name} (rows: {rows}) has a feature with no spread. Its width is set by the rest of the sample.",
                name=self.sample.class_label(index),
                rows=self._moments.counts[index],
            )
            for index in np.flatnonzero(flat).tolist()
        ]

    def introduce(self, state: Seen) -> Sequence[Words]:
        rule = _("Each step puts a bump on one row. A class's density is the mean of its bumps.")
        if self.params.h:
            return [rule, _("Every bump has the width h = {h}.", h=self.params.h)]
        choice = _(
            "Their width is h = c·s·n^(−1/{power}). Leave-one-out likelihood chose c = {c:.3g}.",
            power=self.sample.dimension + 4,
            c=self._factor,
        )
        return [rule, choice]

    def _density_at_own_row(self, state: Seen, row: Row) -> float:
        rows, h = self.bumps(state)[int(row.y)]
        return math.exp(min(parzen.log_density(rows, row.x[None], h, self.params.kernel)[0], _LARGEST_LOG))

    def explain(self, frame: Frame[Seen, Row], record: Row) -> Sequence[Words]:
        own, size = int(record.y), self.sample.dimension
        count, h = frame.state.counts[own], self.widths(frame.state)[own]
        width = formula("h = {h}", h=h.squeeze())
        if not self.params.h:
            form = "c·s·n^(−1/{power}) = {c:.3g}·{s}" if size <= 2 else "{c:.3g}·s"
            factors = formula(form, c=self._factor, s=self._spreads[own].squeeze(), power=size + 4)
            width = formula("h = {cs}·{n}^(−1/{power}) = {h}", cs=factors, n=count, power=size + 4, h=h.squeeze())
        return [
            self.arrival(record, count, frame.step),
            width,
            _(
                "Its bump is {height} high, and the estimate at x goes from {old} to {new}.",
                height=np.prod(parzen.KERNELS[self.params.kernel](np.zeros(size)) / h) / count,
                old=self._density_at_own_row(frame.before, record),
                new=self._density_at_own_row(frame.state, record),
            ),
        ]

    def exercise(self, frame: Frame[Seen, Row], record: Row) -> Exercise | None:
        rows, h = self.bumps(frame.state)[int(record.y)]
        if max(rows.shape) > _MOST_BY_HAND:
            return None
        kernel = self.params.spec("kernel").show(self.params.kernel)
        given = [
            _("The rows of the class so far: {rows:.7g}.", rows=rows.squeeze()),
            _("Kernel: {kernel}; h = {h:.6g}; x = {x:.7g}.", kernel=kernel, h=h.squeeze(), x=record.x.squeeze()),
        ]
        return Exercise(given, [("p(x)", self._density_at_own_row(frame.state, record))])

    def verdict(self, frame: Frame[Seen, Row]) -> Words:
        return _("Every row carries its bump. The estimate needs all {rows} of them to answer.", rows=frame.step)

    def probe(self, state: Seen, x: Array) -> Sequence[Words]:
        logs = self.log_densities(state, x[None])[:, 0]
        if (logs == LOG_ZERO).all():
            nothing = _("No bump reaches x, so p = 0. The class whose bump comes nearest wins.")
            return [self.answer(state, x), nothing] if self.discriminates else ["p(x) = 0"]
        densities = formula("p(x) = {p}", p=np.exp(logs).squeeze())
        return [*(super().probe(state, x) if self.discriminates else ()), densities]

    def addition(self, frame: Frame[Seen, Row], x: Array) -> Curve | None:
        if frame.record is None:
            return None
        h = self.widths(frame.state)[frame.record.y]
        bump = np.exp(parzen.log_density(frame.record.x[None], x, h, self.params.kernel)) / frame.step
        shown = np.where(bump > bump.max() / 100, bump, np.nan)
        return Curve(np.column_stack([x, shown]), Tone.ACCENT, _("new bump"))

    @ESTIMATE
    def estimate(self, frame: Frame[Seen, Row], view: View) -> Scene:
        return self.density_picture(frame, view)

    @cached_property
    def _likelihoods(self) -> Array:
        factors = self._factor * 2.0 ** np.linspace(-2, 2, 13)
        values = [parzen.likelihood(self._judges, self._spreads, c, self.params.kernel) for c in factors]
        points = np.column_stack([factors, np.array(values, float)])
        return points[points[:, 1] > points[len(points) // 2, 1] - 3]  # a row out of reach would flatten the rest

    @Picture(_("Choice of the width"))
    def choice(self, frame: Frame[Seen, Row], view: View) -> Scene | None:
        if self.params.h or not len(points := self._likelihoods):
            return None
        return chart(
            Curve(points, 0),
            Marks(points[points[:, 0] == self._factor], "cross", Tone.ACCENT, _("chosen")),
            x=Axis(_("factor c"), log=True),
            y=Axis(_("leave-one-out ln p")),
        )


LAB = Parzen
