"""Lab 4.3. A density as a series of Hermite functions, whose coefficients are running means."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.series import all_products, hermite
from labworks.engine.arrays import Array, blocks, one_hot
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.kinds.classifier import Row
from labworks.engine.kinds.densities import ESTIMATE, SQUARED_ERROR, DensityLab
from labworks.engine.lab import Frame
from labworks.engine.labs import basis_expansion_pictures as pictures
from labworks.engine.labs.basis_expansion_setup import (
    EXPERIMENTS,
    MAX_COEFFICIENTS,
    PRESETS,
    SeriesParameters,
    compute_max_terms,
)
from labworks.engine.notation import formula
from labworks.engine.samples.densities import lattice
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Curve, Scene, Tone, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_QUADRATURE_POINTS = {1: 4001, 2: 401}
_MOST_BY_HAND = 6
_LOST = 1e-12
"""Where no basis function exceeds this, the series does not see a row."""


class Expansion(NamedTuple):
    counts: Array
    """(..., M)"""
    coefficients: Array
    """(..., M, termsᴺ)"""


class Limits(NamedTuple):
    """What the true densities say of each class's series."""

    coefficients: Array
    """c* = Eψ (..., M, termsᴺ)."""
    noise: Array
    """Σ Var ψⱼ (..., M)."""
    remainder: Array
    """∫p² − ‖c*‖², the part of the density that the terms cannot express (..., M)."""


class BasisExpansion(DensityLab[SeriesParameters, Expansion, Row]):
    Params = SeriesParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    lockstep = True
    main_metrics = ("squared_error", "exam_error", "train_error", "coefficient_norm")
    model_labels = {"coefficients": _("coefficients"), "centre": _("origin"), "spread": _("unit")}  # noqa: RUF012
    max_rows = 200_000
    max_features = 13

    @classmethod
    def adopt(cls, params: SeriesParameters, sample: Sample) -> Sample:
        if params.terms**sample.dimension > MAX_COEFFICIENTS:
            message = _(
                "With {features} features, terms may be at most {most}: there are termsᴺ coefficients, "
                "and the limit is {limit}.",
                features=sample.dimension,
                most=compute_max_terms(sample.dimension),
                limit=MAX_COEFFICIENTS,
            )
            raise InputError(message, "terms")
        return super().adopt(params, sample)

    @property
    def _size(self) -> int:
        return self.params.terms**self.sample.dimension

    @property
    def footprint(self) -> int:
        quadrature = _QUADRATURE_POINTS[self.sample.dimension] * self.params.terms if self.truth else 0
        return self.sample.x.size + 16 * self._size * len(self.sample.classes) + quadrature

    @cached_property
    def units(self) -> scaling.Scaling:
        return (scaling.standard if self.params.scale == "standard" else scaling.unchanged)(self.sample.x)

    def factors(self, z: Array) -> Array:
        """The functions of one feature at z (..., k), as (..., terms, k)."""
        return hermite(z, self.params.terms)

    def basis(self, x: Array) -> Array:
        """ψ at rows (..., n, N), as (..., termsᴺ, n)."""
        return all_products(self.factors(self.units.apply(x).mT))

    def _parts(self, count: int) -> list[slice]:
        return list(blocks(count, self._size * math.prod(self.sample.runs) // 8))

    def start(self) -> Expansion:
        shape = (*self.sample.runs, len(self.sample.classes))
        return Expansion(np.zeros(shape, int), np.zeros((*shape, self._size)))

    def step(self, state: Expansion, t: int) -> tuple[Expansion, Row]:
        return self._absorb(state, slice(t, t + 1)), self.row(t)

    def leap(self, state: Expansion, t: int, limit: int) -> tuple[Expansion, int]:
        stop = min(limit, t + self._parts(1)[0].stop)
        return self._absorb(state, slice(t, stop)), stop

    def _absorb(self, state: Expansion, rows: slice) -> Expansion:
        """c ← c + Σ(ψ − c)/n over some rows, with n the class's new count."""
        members = one_hot(self.sample.y[..., rows], len(self.sample.classes))
        arrivals = members.sum(axis=-1)
        counts, sums = state.counts + arrivals, members @ self.basis(self.sample.x[..., rows, :]).mT
        shift = (sums - arrivals[..., None] * state.coefficients) / np.maximum(counts, 1)[..., None]
        return Expansion(counts, state.coefficients + shift)

    def _series(self, coefficients: Array, x: Array) -> Array:
        parts = self._parts(x.shape[-2])
        return np.concatenate([coefficients @ self.basis(x[..., rows, :]) for rows in parts], axis=-1)

    def densities(self, state: Expansion, x: Array) -> Array:
        """Each class's estimate in the data's units, at rows (..., n, N), as (..., M, n)."""
        return self._series(state.coefficients, x) / self._volume[..., None, None]

    @property
    def _volume(self) -> Array:
        return self.units.spread.prod(axis=-1).clip(1e-300, 1e300)

    def _priors(self, state: Expansion) -> Array:
        return state.counts / np.maximum(state.counts.sum(axis=-1, keepdims=True), 1)

    def weighted_densities(self, state: Expansion, x: Array) -> Array:
        return self._priors(state)[..., None] * self.densities(state, x)

    def scores(self, state: Expansion, x: Array) -> Array:
        return self._series(self._priors(state)[..., None] * state.coefficients, x)

    def predict(self, state: Expansion, x: Array) -> Array:
        return super().predict(state, x) if self.discriminates else self.densities(state, x)[0]

    def details(self, state: Expansion, x: Array) -> dict[str, Array]:
        return {"density": self.densities(state, x).T}

    def model(self, state: Expansion) -> dict[str, Any]:
        """p(x) = Σ cⱼ ψⱼ((x − centre)/spread)/Π spread."""
        units = self.units._asdict() if self.params.scale == "standard" else {}
        if self.discriminates:
            return {"priors": self._priors(state), "coefficients": state.coefficients, **units}
        return {"coefficients": state.coefficients[0], **units}

    @cached_property
    def limits(self) -> Limits | None:
        if self.truth is None:
            return None
        size = self.sample.dimension
        axes = self.truth.axes(_QUADRATURE_POINTS[size])
        nodes, cell = lattice(axes)
        heights = self.truth.densities(nodes)
        masses = cell * heights.reshape(len(heights), axes.shape[1], -1)
        functions = hermite(self.units.apply(axes.T).mT, self.params.terms)

        def means(factors: Array) -> Array:
            """Of the products of factors (..., N, terms, g), one axis at a time."""
            along_first = factors[..., :1, :, :] @ masses
            table = along_first if size == 1 else along_first @ factors[..., 1:, :, :].mT
            return table.reshape(*table.shape[:-2], -1)

        coefficients = means(functions)
        explained = np.vecdot(coefficients, coefficients)
        whole = cell * np.vecdot(heights, heights) * self._volume[..., None]
        return Limits(coefficients, means(functions**2).sum(axis=-1) - explained, np.maximum(whole - explained, 0))

    def _averaged(self, errors: Array) -> Array:
        """Squared errors of the classes' series (..., M) as one, in the data's units."""
        assert self.truth
        return errors @ self.truth.priors / self._volume

    @SQUARED_ERROR
    def squared_error(self, state: Expansion) -> Array | None:
        if self.limits is None:
            return None
        gaps = state.coefficients - self.limits.coefficients
        return self._averaged(np.vecdot(gaps, gaps) + self.limits.remainder)

    @Metric(_("cut-off error"))
    def truncation_error(self, state: Expansion) -> Array | None:
        return self._averaged(self.limits.remainder) if self.limits else None

    @Metric(_("expected"), hidden=True)
    def expected_error(self, state: Expansion) -> Array | None:
        limits = self.limits
        return self._averaged(limits.remainder + limits.noise / np.maximum(state.counts, 1)) if limits else None

    @Metric(_("‖c − c*‖"), hidden=True)
    def coefficient_error(self, state: Expansion) -> Array | None:
        return np.linalg.norm(state.coefficients - self.limits.coefficients, axis=(-2, -1)) if self.limits else None

    @Metric(_("‖c‖"))
    def coefficient_norm(self, state: Expansion) -> Array | None:
        """Where the limits are unknown, this at least shows the coefficients settling."""
        return None if self.limits else np.linalg.norm(state.coefficients, axis=(-2, -1))

    @cached_property
    def _unseen_rows(self) -> int:
        farthest = np.abs(self.units.apply(self.sample.x)).max(axis=-1)
        return sum(
            int((np.abs(hermite(farthest[rows], self.params.terms)).max(axis=0) < _LOST).sum())
            for rows in blocks(len(farthest), self.params.terms // 8)
        )

    def notes(self, state: Expansion) -> Sequence[Words]:
        if not self._unseen_rows:
            return ()
        return [_("Rows too far from the origin for the series to see: {count}.", count=self._unseen_rows)]

    def introduce(self, state: Expansion) -> Sequence[Words]:
        lines = [
            _("The estimate is p(x) = Σ cⱼψⱼ(x). Terms: {count}; every c starts at zero.", count=self._size),
            _("The best cⱼ is the mean of ψⱼ(x), so each step moves c towards ψ at one row."),
        ]
        return lines + [_("The functions are taken of the z-scores.")] * (self.params.scale == "standard")

    def explain(self, frame: Frame[Expansion, Row], record: Row) -> Sequence[Words]:
        count = int(frame.state.counts[record.y])
        new = frame.state.coefficients[record.y]
        return [
            self.arrival(record, count, frame.step),
            formula("ψ(x) = {psi:.3f}", psi=self.basis(record.x[None])[:, 0]),
            formula("c ← c + (ψ − c)/{n} = {new:.3f}", n=count, new=new),
        ]

    def exercise(self, frame: Frame[Expansion, Row], record: Row) -> Exercise | None:
        old, new = (state.coefficients[record.y, :_MOST_BY_HAND] for state in (frame.before, frame.state))
        x = record.x[None]
        given = [
            _("The first coefficients are c = {c:.5g}; rows so far: {n}.", c=old, n=frame.before.counts[record.y]),
            _("Hermite's functions are now taken at {z:.6g}.", z=self.units.apply(x).item())
            if self.sample.dimension == 1
            else formula("ψ(x) = {psi:.5g}", psi=self.basis(x)[:_MOST_BY_HAND, 0]),
        ]
        return Exercise(given, [("c", new)])

    def verdict(self, frame: Frame[Expansion, Row]) -> Words:
        return _("All rows are in. Each coefficient is the mean of its function over them.")

    def probe(self, state: Expansion, x: Array) -> Sequence[Words]:
        densities = self.densities(state, x[None])[:, 0]
        return [
            *([self.answer(state, x)] if self.discriminates else ()),
            formula("p(x) = {p}", p=densities.squeeze()),
            *([_("A series that is cut short can dip below zero.")] if densities.min() < 0 else ()),
        ]

    def addition(self, frame: Frame[Expansion, Row], x: Array) -> Curve | None:
        if frame.record is None:
            return None
        before = self.weighted_densities(frame.before, x)[frame.record.y]
        return Curve(np.column_stack([x, before]), Tone.DIM, _("before"), dashed=True)

    @ESTIMATE
    def estimate(self, frame: Frame[Expansion, Row], view: View) -> Scene:
        return self.density_picture(frame, view)

    @Picture(_("Coefficients"))
    def coefficients(self, frame: Frame[Expansion, Row], view: View) -> Scene:
        names = [
            self.sample.class_label(index) if self.discriminates else "" for index in range(len(frame.state.counts))
        ]
        return pictures.coefficients(frame.state.coefficients, self.limits.coefficients if self.limits else None, names)

    @Picture(_("Basis functions"))
    def functions(self, frame: Frame[Expansion, Row], view: View) -> Scene:
        return pictures.functions(self.factors)


LAB = BasisExpansion
