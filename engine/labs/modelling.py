"""Lab 2.3. Modelling on a computer: from uniform numbers to any law, and to an integral."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import NormalDist
from typing import Any, ClassVar, cast

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.kinds.promises import ALLOWED
from labworks.engine.kinds.watching import Seen, Watching
from labworks.engine.lab import Frame
from labworks.engine.labs.modelling_setup import EXPERIMENTS, PRESETS, ModellingParameters
from labworks.engine.labs.modelling_ways import WAYS, Way
from labworks.engine.samples.generators import Generator, NormalVector, Tail
from labworks.engine.scene import Axis, Band, Curve, Marks, Scene, Tone, View, Window, chart, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

_PLOTTED = 300
_KOLMOGOROV = 1.36
"""In 95% of samples from F, the distance from it is less than this over √n."""


class Modelling(Watching[ModellingParameters]):
    Params = ModellingParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    main_metrics = ("distance", "error")
    model_labels: ClassVar[Mapping[str, Words]] = {
        "mean": _("mean"),
        "covariance": _("covariance"),
        "factor": "B",
        "integral": _("exact integral"),
        "sigma": "σ",
    }

    @property
    def law(self) -> Generator:
        return cast(Generator, self.sample.law)

    @property
    def footprint(self) -> int:
        return self.sample.n * (self.law.width + 4)

    @cached_property
    def way(self) -> Way[Any]:
        return WAYS[type(self.law)](self.law)

    @cached_property
    def uniforms(self) -> Array:
        """The numbers that the sample was made of, drawn again from its stream."""
        return self.sample.random("rows", lambda random: self.law.uniforms(random, self.sample.n))

    @cached_property
    def values(self) -> Array:
        """The sample before rounding, which would move some points across the integral's threshold."""
        return self.law.transform(self.uniforms)

    def model(self, state: Seen) -> dict[str, Any]:
        if tail := self.tail:
            return {"integral": tail.integral, "sigma": math.sqrt(tail.variance)}
        factor = {"factor": self.law.factor} if isinstance(self.law, NormalVector) else {}
        if not state.number:
            return factor
        rows = self.values[: state.number]
        return {"mean": rows.mean(axis=0), "covariance": np.atleast_2d(np.cov(rows.T, bias=True)), **factor}

    # A law

    @Metric(_("distance from F"))
    def distance(self, state: Seen) -> Array | float | None:
        if self.tail:
            return None
        return self.law.distance(self.values[..., : state.number, :]) if state.number else math.nan

    @Metric(_("mean"))
    def sample_mean(self, state: Seen) -> Array | None:
        return None if self.tail or self.sample.dimension > 1 else state.mean_of(self.values[..., 0])

    @Metric(_("variance"))
    def sample_variance(self, state: Seen) -> Array | None:
        mean = self.sample_mean(state)
        return None if mean is None else state.mean_of((self.values[..., 0] - mean[..., None]) ** 2)

    # An integral

    @property
    def tail(self) -> Tail | None:
        return self.law if isinstance(self.law, Tail) else None

    @cached_property
    def _running(self) -> tuple[Array, Array]:
        """After 0, 1, …, n draws: the estimate, and its standard error σ/√n."""
        tail = cast(Tail, self.law)
        terms = np.insert(tail.terms(self.values[..., 0]), 0, 0, axis=-1)
        counts = np.append(np.nan, np.arange(1, self.sample.n + 1))
        means = terms.cumsum(axis=-1) / counts
        seen = np.maximum((terms**2).cumsum(axis=-1) / counts - means**2, 0)
        return means, np.sqrt((seen if self.params.sigma == "estimated" else tail.variance) / counts)

    @cached_property
    def _factors(self) -> tuple[float, float]:
        """How many standard errors Chebyshev's interval and the central-limit one reach each way."""
        return 1 / math.sqrt(self.params.eta), -NormalDist().inv_cdf(self.params.eta / 2)

    def _width(self, state: Seen, factor: float) -> Array | None:
        return factor * self._running[1][..., state.number] if self.tail else None

    def _length(self, factor: float) -> float | None:
        """A float, since a bad rate can ask for more draws than an integer holds."""
        return float(np.ceil(self.tail.variance * (factor / self.params.epsilon) ** 2)) if self.tail else None

    def _miss(self, state: Seen, factor: float) -> Array | None:
        error, width = self.error(state), self._width(state, factor)
        return None if error is None or width is None else 1.0 * (error > width)

    @Metric(_("estimate"))
    def estimate(self, state: Seen) -> Array | None:
        return self._running[0][..., state.number] if self.tail else None

    @Metric(_("error"))
    def error(self, state: Seen) -> Array | None:
        return np.abs(self._running[0][..., state.number] - self.tail.integral) if self.tail else None

    @Metric(_("Chebyshev's n"))
    def chebyshev_length(self, state: Seen) -> float | None:
        return self._length(self._factors[0])

    @Metric(_("central-limit n"))
    def normal_length(self, state: Seen) -> float | None:
        return self._length(self._factors[1])

    @Metric(_("Chebyshev's half-width"), hidden=True)
    def chebyshev_width(self, state: Seen) -> Array | None:
        return self._width(state, self._factors[0])

    @Metric(_("central-limit half-width"), hidden=True)
    def normal_width(self, state: Seen) -> Array | None:
        return self._width(state, self._factors[1])

    @Metric(_("Chebyshev's misses"), share=True, hidden=True)
    def chebyshev_miss(self, state: Seen) -> Array | None:
        return self._miss(state, self._factors[0])

    @Metric(_("central limit misses"), share=True, hidden=True)
    def normal_miss(self, state: Seen) -> Array | None:
        return self._miss(state, self._factors[1])

    @Metric(ALLOWED, share=True, hidden=True)
    def allowed_chance(self, state: Seen) -> float | None:
        return self.params.eta if self.tail else None

    # Words

    def is_event(self, frame: Frame[Seen, int]) -> bool:
        """For an integral, a draw that adds to it."""
        return not self.tail or bool(self.values[frame.step - 1, 0] >= self.tail.threshold)

    def introduce(self, state: Seen) -> Sequence[Words]:
        return self.way.rule()

    def explain(self, frame: Frame[Seen, int], record: int) -> Sequence[Words]:
        u, state = self.uniforms[record], frame.state
        worked = self.way.worked(u, self.values[record])
        if not self.tail:
            return [self.way.given(u), worked]
        return [
            worked,
            _("∫f ≈ the mean of f/p = {mean}; exactly, {exact}", mean=self.estimate(state), exact=self.tail.integral),
            _(
                "Chebyshev ±σ/√(ηn) = ±{wide}   central limit ±{z:.2f}σ/√n = ±{narrow}",
                wide=self.chebyshev_width(state),
                z=self._factors[1],
                narrow=self.normal_width(state),
            ),
        ]

    def exercise(self, frame: Frame[Seen, int], record: int) -> Exercise:
        x = self.values[record]
        wanted = [("ξ", x[0]), ("f(ξ)/p(ξ)", self.tail.terms(x[0]))] if self.tail else [("x", x.squeeze())]
        return Exercise([*self.way.rule(), self.way.given(self.uniforms[record])], wanted)

    def verdict(self, frame: Frame[Seen, int]) -> Words:
        state = frame.state
        if not self.tail:
            return self._fit(state)
        if self.chebyshev_miss(state):
            return _("Both intervals miss the exact value.")
        if self.normal_miss(state):
            return _("Chebyshev's interval holds the exact value; the central-limit one misses it.")
        return _("Both intervals hold the exact value.")

    def _fit(self, state: Seen) -> Words:
        found, usual = self.distance(state), _KOLMOGOROV / math.sqrt(state.number)
        if found is not None and found > usual:
            return _("The distance {found} exceeds 1.36/√n = {usual}, which is rare for F.", found=found, usual=usual)
        return _("The distance {found} is within 1.36/√n = {usual}: the sample fits F.", found=found, usual=usual)

    # Pictures

    @Picture(_("The method at work"))
    def work(self, frame: Frame[Seen, int], view: View) -> Scene:
        return self._intervals(frame, self.tail) if self.tail else self._draws(frame)

    @Picture(_("Where the points fall"))
    def points(self, frame: Frame[Seen, int], view: View) -> Scene | None:
        return self._draws(frame) if self.tail else None

    def _intervals(self, frame: Frame[Seen, int], tail: Tail) -> Scene:
        steps = np.unique(np.geomspace(1, max(frame.step, 1), _PLOTTED).round().astype(int)).clip(max=frame.step)
        means, errors = (values[steps] for values in self._running)
        n, (wide, narrow) = steps.astype(float), self._factors
        reach = min(4 * wide * math.sqrt(tail.variance / max(frame.step, 10)), 4 * tail.integral)
        reach = np.fmax(reach, 1.5 * abs(means[-1] - tail.integral))
        bottom = max(tail.integral - reach, -tail.integral / 5)

        def edges(factor: float) -> Array:
            return geometry.strokes(*(np.column_stack([n, means + side * factor * errors]) for side in (-1, 1)))

        return chart(
            Band(n, means - narrow * errors, means + narrow * errors, 0),
            Curve(edges(wide), 1, _("Chebyshev")),
            Curve(edges(narrow), 0, _("central limit")),
            Curve(np.array([[1, tail.integral], [self.length, tail.integral]]), Tone.TRUTH, _("exact"), dashed=True),
            Curve(np.column_stack([n, means]), Tone.BRIGHT, _("estimate")),
            Marks(np.column_stack([n, means])[-1:], "ring"),
            x=Axis("n", log=True),
            window=Window(-0.02, 1.03 * math.log10(self.length), bottom, tail.integral + reach),
        )

    def _draws(self, frame: Frame[Seen, int]) -> Scene:
        return self.way.picture(self.uniforms[: frame.step], self.values[: frame.step])

    @Picture(_("The running mean"))
    def running_mean(self, frame: Frame[Seen, int], view: View) -> Scene | None:
        if self.tail:
            return None
        n = np.arange(1, frame.step + 1)
        means, every = self.values[: frame.step].cumsum(axis=0).T / n, frame.step // (4 * _PLOTTED) + 1
        curves = (
            Curve(np.column_stack([n, mean])[::every], index, self.sample.features[index])
            for index, mean in enumerate(means)
        )
        limits = geometry.strokes(*(np.array([[1, mean], [self.length, mean]]) for mean in self.law.expectation))
        exact = Curve(limits, Tone.TRUTH, _("exact"), dashed=True) if np.isfinite(self.law.expectation).all() else None
        return chart(exact, *curves, x=Axis("n", whole=True), y=Axis(_("mean")))


LAB = Modelling
