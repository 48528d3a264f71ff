"""Lab 4.4. Learning the probability of a class directly, with no density in between."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import posterior
from labworks.engine.algorithms.normal import posteriors
from labworks.engine.algorithms.posterior import Weights
from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.algorithms.series import degrees, legendre_products
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.errors import InputError
from labworks.engine.kinds.classifier import Classifier
from labworks.engine.kinds.cycling import Cycling
from labworks.engine.lab import Frame
from labworks.engine.labs.direct_approximation_setup import EXPERIMENTS, PRESETS, ApproximationParameters
from labworks.engine.notation import formula, number
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Axis, Cells, Curve, Layer, Plane, Points, Scene, Tone, View, Window, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_FUNCTIONS = 1000
_FIRST_GAINS = {"identity": 0.3, "logistic": 3.0}
_LINKS = {"identity": "f(u) = u", "logistic": "f(u) = 1/(1 + exp(−u))"}
_FARTHEST = 1e20
"""In half-ranges. A point farther off is taken to be this far, so that its powers stay finite."""
_BLOWN_UP = 100
"""No sound estimate of a probability is this large."""
_RECENT_ROWS = 120
_MOST_BY_HAND = 6


class Update(NamedTuple):
    x: Array
    y: Array
    """1 for the first class, and 0 for the other."""
    psi: Array
    estimate: Array
    gain: float


class DirectApproximation(
    Classifier[ApproximationParameters, Weights, Update], Cycling[ApproximationParameters, Weights, Update]
):
    Params = ApproximationParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    lockstep = True
    two_classes = True
    main_metrics = ("true_error", "exam_error", "train_error")
    model_labels = {  # noqa: RUF012
        "tau": "τ",
        "degrees": _("degrees of ψ"),
        "centre": _("middle of the range"),
        "spread": _("half of the range"),
    }
    max_features = 40
    steps_on_own_data = 5000
    pace = 30

    @classmethod
    def adopt(cls, params: ApproximationParameters, sample: Sample) -> Sample:
        if (count := math.comb(sample.dimension + params.degree, params.degree)) > _MOST_FUNCTIONS:
            message = _(
                "degree = {degree} makes {count} functions of {features} features, and the limit is {most}.",
                degree=params.degree,
                count=count,
                features=sample.dimension,
                most=_MOST_FUNCTIONS,
            )
            raise InputError(message, "degree")
        return super().adopt(params, sample)

    @cached_property
    def _degrees(self) -> Array:
        return degrees(self.sample.dimension, self.params.degree)

    @cached_property
    def units(self) -> Scaling:
        """Maps the training range onto [−1, 1], and a constant feature onto 0."""
        low, high = self.sample.x.min(axis=-2), self.sample.x.max(axis=-2)
        return Scaling((low + high) / 2, np.where(high > low, (high - low) / 2, np.where(low != 0, np.abs(low), 1)))

    def basis(self, x: Array) -> Array:
        """ψ at rows (..., n, N), as (..., K, n)."""
        return legendre_products(self.units.apply(x).clip(-_FARTHEST, _FARTHEST), self.params.degree)

    def _parts(self, count: int) -> list[slice]:
        return list(blocks(count, len(self._degrees) * math.prod(self.sample.runs) // 8))

    @cached_property
    def first_gain(self) -> float:
        """γ₀. Each feature beyond two halves ‖ψ‖², and each function beyond six adds to it."""
        if self.params.gamma0 or self.params.rate == "harmonic":
            return self.params.gamma0 or 1.0
        return _FIRST_GAINS[self.params.link] * 2 ** (self.sample.dimension - 2) * min(6 / len(self._degrees), 1)

    @cached_property
    def length(self) -> int:
        return self.steps_in(self.params.passes)

    @cached_property
    def _block(self) -> int:
        return self._parts(1)[0].stop

    def _rows_from(self, first: int) -> tuple[Array, Array]:
        """ψ and y for a block of rows, with the rows along the leading axis."""
        rows = slice(first, first + self._block)
        psi, y = self.basis(self.sample.x[..., rows, :]), self.sample.y[..., rows] == self.first_class
        return np.ascontiguousarray(np.moveaxis(psi, -1, 0)), np.moveaxis(y, -1, 0).astype(int)

    @cached_property
    def _ready_rows(self) -> Callable[[int], tuple[Array, Array]]:
        return lru_cache(maxsize=1)(self._rows_from)

    def start(self) -> Weights:
        return Weights(np.zeros((*self.sample.runs, len(self._degrees))))

    def step(self, state: Weights, t: int) -> tuple[Weights, Update]:
        row = t % self.sample.n
        place = row % self._block
        psi, y = (ready[place].copy() for ready in self._ready_rows(row - place))
        gain = self.first_gain * (posterior.slow_gain(t + 1) if self.params.rate == "slow" else 1 / (t + 1))
        state, estimate = posterior.step(state, psi, y, gain, self.params.link)
        return state, Update(self.sample.x[..., row, :], y, psi, estimate, gain)

    def series(self, state: Weights, x: Array) -> Array:
        """(τ, ψ) at rows (..., n, N)."""
        parts = (state.tau[..., None, :] @ self.basis(x[..., rows, :]) for rows in self._parts(x.shape[-2]))
        return np.concatenate(list(parts), axis=-1)[..., 0, :]

    def probability(self, state: Weights, x: Array) -> Array:
        """The estimate of d at rows (..., n, N)."""
        return posterior.linked(self.series(state, x), self.params.link)

    def scores(self, state: Weights, x: Array) -> Array:
        return self.two_scores(self.series(state, x) - posterior.threshold(self.params.link))

    def details(self, state: Weights, x: Array) -> dict[str, Array]:
        return {"probability": self.probability(state, x)}

    def model(self, state: Weights) -> dict[str, Any]:
        return {"tau": state.tau, "degrees": self._degrees, **self.units._asdict()}

    def is_event(self, frame: Frame[Weights, Update]) -> bool:
        """A row that the rule got wrong."""
        return frame.record is not None and abs(float(frame.record.y - frame.record.estimate)) >= 0.5

    @Metric(_("error of d"))
    def probability_error(self, state: Weights) -> Array | None:
        """The root mean square of d̂ − d under the law."""
        if self.risk is None or len(self.risk.posteriors) != 2:
            return None
        gaps = self.probability(state, self.risk.nodes) - self.risk.posteriors[self.first_class]
        return np.sqrt(gaps.clip(-1e150, 1e150) ** 2 @ self.risk.weights)

    def introduce(self, state: Weights) -> Sequence[Words]:
        return [
            _(
                "d(x) = P({name} | x) is sought as f((τ, ψ(x))), from τ = 0. Functions ψ: {count}.",
                name=self.sample.class_label(self.first_class),
                count=len(self._degrees),
            ),
            _("Nobody shows d. The teacher says only y = 1 or 0, but its mean at x is d(x)."),
        ]

    def explain(self, frame: Frame[Weights, Update], record: Update) -> Sequence[Words]:
        miss = record.y - record.estimate
        return [
            _(
                "x = {x} is of {name}, so y = {y}; the estimate was d = {estimate}",
                x=record.x,
                name=self.sample.class_label(self.first_class if record.y else 1 - self.first_class),
                y=record.y,
                estimate=number(float(record.estimate), 3),
            ),
            formula(
                "τ ← τ + γ(y − d)ψ = τ + {gain}·{miss:()}·ψ   d: {old} → {new}",
                gain=record.gain,
                miss=miss,
                old=number(float(record.estimate), 3),
                new=number(self.probability(frame.state, record.x[None])[0], 3),
            ),
            formula("τ = {tau}", tau=frame.state.tau),
        ]

    def exercise(self, frame: Frame[Weights, Update], record: Update) -> Exercise | None:
        if len(record.psi) > _MOST_BY_HAND:
            return None
        given = [
            formula("τ = {tau:.6g}", tau=frame.before.tau),
            formula("ψ(x) = {psi:.6g}", psi=record.psi),
            formula("y = {y}, γ = {gain:.6g}, {f}", y=record.y, gain=record.gain, f=_LINKS[self.params.link]),
        ]
        return Exercise(given, [("f((τ, ψ))", record.estimate), ("τ", frame.state.tau)])

    def cause_of_overflow(self) -> Words:
        return _("τ has grown past what the machine can hold: steps with γ‖ψ‖² > 2 overshoot. Take a smaller γ₀.")

    def verdict(self, frame: Frame[Weights, Update]) -> Words:
        if frame.record and abs(estimate := float(frame.record.estimate)) > _BLOWN_UP:
            return _("τ has blown up: it gave d = {d}, far outside 0…1. Take a smaller γ₀.", d=number(estimate, 3))
        return _("The rows have run out. The last step was γ = {gain}.", gain=frame.record.gain if frame.record else 0)

    def probe(self, state: Weights, x: Array) -> Sequence[Words]:
        name, value = self.sample.class_label(self.first_class), self.series(state, x[None])[0]
        line = "(τ, ψ) = {value}   P({name}|x) ≈ {d:.3g}"
        return [self.answer(state, x), formula(line, value=value, name=name, d=self.probability(state, x[None])[0])]

    def plane(self, view: View) -> Plane:
        plane = super().plane(view)
        plane.scatter.equal = False  # the picture is the training range, which the basis sees as a square
        return plane

    def _rows(self, plane: Plane, step: int) -> list[Layer]:
        """A long model sample would bury the shading, so only its latest rows are drawn, with any added by the pen."""
        sample, scatter = self.sample, plane.scatter
        if not sample.law or sample.n <= 2 * _RECENT_ROWS:
            return plane.rows(seen=step)
        last = min(step, sample.n)
        shown = np.union1d(np.arange(max(last - _RECENT_ROWS, 0), last), np.flatnonzero(sample.ids >= self.params.n))
        names = [sample.class_label(index) for index in range(2)]
        coming = slice(last, _RECENT_ROWS)
        return [
            Points(scatter.place(sample.x[coming]), sample.y[coming], faint=True),
            Points(scatter.place(sample.x[shown]), sample.y[shown], names),
        ]

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Weights, Update], view: View) -> Scene:
        plane = self.plane(view)
        regions = self.regions(plane, frame.state)
        series = regions.scores[self.first_class] + posterior.threshold(self.params.link)
        shading = 2 * posterior.linked(series, self.params.link) - 1
        return plane.plot(
            Cells(shading, regions.window, (self.first_class, 1 - self.first_class), faint=True)
            if frame.step
            else None,
            self.bayes_surface(plane),
            plane.surface(regions, label="d = ½"),
            self._rows(plane, frame.step),
            plane.ring(frame.record.x) if frame.record and not frame.status else None,
            caption=_("shading: a slice through the mean") if self.sample.dimension > 2 else "",
        )

    @Picture(_("Section through the class means"))
    def section(self, frame: Frame[Weights, Update], view: View) -> Scene | None:
        groups = [self.sample.x[self.sample.y == index] for index in range(2)]
        if not all(map(len, groups)):
            return None
        ends = [rows.mean(axis=0) for rows in groups]
        along = np.linspace(-1, 2, 150)
        x, law = ends[0] + along[:, None] * (ends[1] - ends[0]), self.sample.law
        truth = posteriors(law.normals.scores(x))[self.first_class] if isinstance(law, Mixture) else None
        return chart(
            Curve(np.array([[-1, 0.5], [2, 0.5]]), Tone.DIM, faint=True),
            None if truth is None else Curve(np.column_stack([along, truth]), Tone.TRUTH, _("true"), dashed=True),
            Curve(np.column_stack([along, self.probability(frame.state, x)]), label=_("estimate")),
            x=Axis(ticks=[(index, self.sample.class_label(index)) for index in range(2)]),
            y=Axis("d"),
            window=Window(-1, 2, -0.25, 1.25),
        )


LAB = DirectApproximation
