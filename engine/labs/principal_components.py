"""Lab 6.1. Principal components: the directions that keep the most variance."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from labworks.engine.algorithms.principal_axes import entropy
from labworks.engine.algorithms.spectrum import Basis, Spectrum
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Exercise, Metric, Picture
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError
from labworks.engine.kinds.reduction import LinearReduction
from labworks.engine.lab import Frame
from labworks.engine.labs import principal_components_pictures as pictures
from labworks.engine.labs import principal_components_setup as setup
from labworks.engine.notation import formula, subscript
from labworks.engine.scene import Gallery, Plane, Plot, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)


class PrincipalComponents(LinearReduction[setup.Params, Basis, int]):
    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    main_metrics = ("retained",)
    first_tool = "aim"
    pace = 1
    model_labels = {  # noqa: RUF012
        "eigenvalues": _("eigenvalues"),
        "components": _("components"),
        "mean": _("mean"),
        "embedding": _("new features"),
    }
    model_freedom = {"components": Freedom.SIGN}  # noqa: RUF012

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.sample.x, standardise=self.params.scale == "standard")

    @cached_property
    def _entropy(self) -> float | None:
        return self.spectrum.entropy

    @property
    def origin(self) -> Array:
        return self.spectrum.mean

    def matrix(self, state: Basis) -> Array:
        return state.axes / self.spectrum.spread

    def reduced(self, state: Basis) -> Array | None:
        return super().reduced(state) if state.size else None

    @property
    def length(self) -> int:
        return self.count

    def start(self) -> Basis:
        dimension = self.sample.dimension
        return self._first(0, np.eye(1, dimension, 1)[0] if dimension > 1 else None)

    def _first(self, count: int, own_axis: Array | None = None) -> Basis:
        return Basis(self.spectrum.variances[:count], self.spectrum.axes[:count], own_axis)

    def step(self, state: Basis, t: int) -> tuple[Basis, int]:
        return self._first(t + 1), t

    def leap(self, state: Basis, t: int, limit: int) -> tuple[Basis, int]:
        return self._first(limit), limit

    @Action(_("turn"), _("Turn your axis to an angle, in degrees from the first feature towards the second."))
    def turn(self, state: Basis, degrees: float) -> Basis:
        if self.sample.dimension < 2:
            raise InputError(_("With one feature there is nowhere to turn an axis."))
        return state._replace(own_axis=self.spectrum.axis_at(degrees))

    @Action(_("aim"), _("Point your axis from the mean at a place, given by its coordinates."), pen=True, drag=True)
    def aim(self, state: Basis, *x: float) -> Basis:
        if len(x) != self.sample.dimension:
            raise InputError(_("A place has {count} coordinates here.", count=self.sample.dimension))
        direction = (np.array(x) - self.origin) / self.spectrum.spread
        if not 0 < (length := np.linalg.norm(direction)) < np.inf:
            raise InputError(_("This place gives no direction: it is the mean itself, or too far from it."))
        return state._replace(own_axis=direction / length)

    @Metric(_("variance on your axis"), higher_is_better=True)
    def axis_variance(self, state: Basis) -> Array | None:
        return None if state.own_axis is None else self.spectrum.variance_along(state.own_axis)

    @Metric(_("variance kept"), share=True, higher_is_better=True)
    def retained(self, state: Basis) -> float:
        return state.variances.sum() / self.spectrum.variances.sum()

    @Metric(_("kept by the k widest features"), share=True, hidden=True)
    def retained_by_features(self, state: Basis) -> float:
        variances = np.sort(self.spectrum.covariance.diagonal())[::-1]
        return variances[: state.size].sum() / variances.sum()

    @Metric(_("reconstruction error"))
    def reconstruction_error(self, state: Basis) -> float:
        return self.spectrum.variances[state.size :].sum()

    @Metric(_("H before"))
    def entropy_before(self, state: Basis) -> float | None:
        return self._entropy

    @Metric(_("H after"), higher_is_better=True)
    def entropy_after(self, state: Basis) -> float | None:
        if state.size == self.sample.dimension:
            return self._entropy
        return entropy(state.variances, is_regular=self._entropy is not None)

    @Metric(_("training error"), share=True)
    def train_error(self, state: Basis) -> float | None:
        return self.learned_error(state)

    def model(self, state: Basis) -> dict[str, Any]:
        return {
            "eigenvalues": self.spectrum.variances,
            "components": state.axes,
            "mean": self.origin,
            "embedding": self.embedding(state),
        }

    def notes(self, state: Basis) -> Sequence[Words]:
        notes = self.note_on_units(self.spectrum.covariance.diagonal())
        if self.entropy_before(state) is None:
            notes.append(
                _("The rows lie in a flat of fewer than N dimensions, so their entropy is −∞ and is not shown.")
            )
        return notes

    def introduce(self, state: Basis) -> Sequence[Words]:
        return [
            _("The variance along a unit axis u is uᵀAu. Find the axis that holds the most:"),
            _("press l and point, or type “:turn 30”. Each step then adds one component."),
        ]

    def respond(self, action: str, before: Basis, after: Basis) -> Sequence[Words]:
        if after.own_axis is None:
            return ()
        variance, variances = self.spectrum.variance_along(after.own_axis), self.spectrum.variances
        return [
            formula("u = {u}   uᵀAu = {variance}", u=after.own_axis.round(4), variance=variance),
            _(
                "Your axis holds {share:%} of the variance; the best one holds {best:%}.",
                share=variance / variances.sum(),
                best=variances[0] / variances.sum(),
            ),
        ]

    def explain(self, frame: Frame[Basis, int], record: int) -> Sequence[Words]:
        variances, size = self.spectrum.variances, frame.state.size
        return [
            formula(
                "Au = λu:  λ{k:sub} = {value}  u{k:sub} = {axis}",
                k=size,
                value=variances[record],
                axis=self.spectrum.axes[record].round(3),
            ),
            _(
                "Variance kept: {kept}/{total} = {share:%}",
                kept=variances[:size].sum(),
                total=variances.sum(),
                share=self.retained(frame.state),
            ),
            _(
                "The mean squared error of reconstruction falls by λ{k:sub}: {old} → {new}",
                k=size,
                old=self.reconstruction_error(frame.before),
                new=self.reconstruction_error(frame.state),
            ),
        ]

    def exercise(self, frame: Frame[Basis, int], record: int) -> Exercise | None:
        spectrum, index = self.spectrum, subscript(record + 1)
        if self.sample.dimension != 2:
            return None
        return Exercise(
            [formula("A = {matrix:.6g}", matrix=spectrum.covariance), "Au = λu,  ‖u‖ = 1,  λ₁ ≥ λ₂"],
            [(f"λ{index}", spectrum.variances[record]), (f"u{index}", spectrum.axes[record], Freedom.SIGN)],
        )

    def verdict(self, frame: Frame[Basis, int]) -> Words:
        return _(
            "Components taken: {count} of {dimension}. They keep {share:%} of the variance.",
            count=frame.state.size,
            dimension=self.sample.dimension,
            share=self.retained(frame.state),
        )

    def plane(self, view: View) -> Plane:
        return super().plane(replace(view, axes=view.axes or self._usual_axes))

    @cached_property
    def _usual_axes(self) -> tuple[int, int] | None:
        """A plane chooses its own scaling. If its "PC 1" is then not ours, show two features instead."""
        if self.sample.dimension <= 2:
            return None
        axes, shown = self.spectrum.axes, super().plane(View()).projection.onto[:, 0] * self.spectrum.spread
        if abs(shown @ axes[0]) > 0.99 * np.linalg.norm(shown):
            return None
        first = int(np.abs(axes[0]).argmax())
        return first, next(int(feature) for feature in np.argsort(-np.abs(axes[1])) if feature != first)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Basis, int], view: View) -> Scene:
        cloud, axis = pictures.cloud(self.plane(view.cell(2, 1)), self.spectrum, frame.state), frame.state.own_axis
        if axis is not None and self.sample.dimension == 2:
            return Gallery([cloud, pictures.variance_by_angle(self.spectrum, axis)], 2)
        return Gallery([cloud, self.eigenvalues(frame, view)], 2)

    @Picture(_("New features"))
    def projection(self, frame: Frame[Basis, int], view: View) -> Scene | None:
        if (own_axis := frame.state.own_axis) is not None:
            return self.seen_through(own_axis[None] / self.spectrum.spread, view, _("your axis"))
        return self.seen_through(self.matrix(frame.state), view) if frame.state.size else None

    @Picture(_("Spectrum"))
    def eigenvalues(self, frame: Frame[Basis, int], view: View) -> Plot:
        return pictures.eigenvalues(self.spectrum, frame.state)


LAB = PrincipalComponents
