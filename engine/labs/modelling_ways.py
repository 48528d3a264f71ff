"""Lab 2.3's ways of using uniform numbers: for each, a draw in words and in pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.notation import formula, number
from labworks.engine.samples.generators import (
    Discrete,
    Generator,
    Inverse,
    NormalVector,
    Tail,
    UniformSum,
    normal_density,
)
from labworks.engine.scene import (
    Axis,
    Band,
    Bars,
    Curve,
    Gallery,
    Layer,
    Marks,
    Plot,
    Points,
    Scene,
    Tone,
    Window,
    chart,
    geometry,
)
from labworks.engine.text import Words, translator

_ = translator(__name__)

G = TypeVar("G", bound=Generator)

_BINS = 30
_MOST_DRAWN = 5000


@dataclass(frozen=True, eq=False)
class Way[G: Generator]:
    law: G

    def rule(self) -> Sequence[Words]:
        """The method, with no number of any one draw."""
        raise NotImplementedError

    def given(self, u: Array) -> Words:
        """What a draw starts from, with enough digits to work it by hand."""
        return formula("u = {u:.7f}", u=u[0] if len(u) == 1 else u)

    def worked(self, u: Array, x: Array) -> Words:
        """How the uniform numbers u became the row x."""
        raise NotImplementedError

    def picture(self, u: Array, x: Array) -> Scene:
        """From the uniform numbers and the rows so far. The last are this step's."""
        raise NotImplementedError


def _histogram(x: Array, edges: Array, *truth: Layer) -> Plot:
    heights = np.histogram(x, edges)[0] / max(len(x), 1) / np.diff(edges)
    plot = chart(*truth, from_zero=True)
    return chart(
        Bars(edges, heights, 0, _("drawn")),
        *truth,
        Marks(np.column_stack([x[-1:], 0 * x[-1:]]), "cross"),
        x=Axis("x"),
        window=Window(edges[0], edges[-1], -plot.window.top / 1000, 1.25 * plot.window.top),
    )


def _lookup(curve: Array, u: Array, x: Array, whole: bool = False) -> Plot:
    """The distribution function, and the way from the last u across to it and down to x."""
    left, right = curve[0, 0], curve[-1, 0]
    way = np.array([[left, u[-1, 0]], [x[-1, 0], u[-1, 0]], [x[-1, 0], 0]]) if len(x) else np.empty((0, 2))
    return chart(
        Curve(curve, Tone.TRUTH, "F(x)"),
        Curve(way, Tone.ACCENT, "u → x"),
        x=Axis("x", whole=whole),
        window=Window(left, right, -0.001, 1.03),
    )


class BySums(Way[Discrete]):
    def rule(self) -> Sequence[Words]:
        shares = ", ".join(map(number, self.law.probabilities))
        return [_("x is the first i whose sum p₁ + … + pᵢ exceeds u; p = {p}.", p=shares)]

    def worked(self, u: Array, x: Array) -> Words:
        value, sums = int(x[0]), self.law.sums
        return formula(
            "F({below}) = {low} ≤ u < {high} = F({x})  ⇒  x = {x}",
            below=value - 1,
            low=sums[value - 1],
            high=sums[value],
            x=value,
        )

    def picture(self, u: Array, x: Array) -> Scene:
        shares = self.law.probabilities
        values = np.arange(1.0, len(shares) + 1)
        stairs = np.column_stack([[0, *np.repeat(values, 2), values[-1] + 1], np.repeat(self.law.sums, 2)])
        edges = np.append(values, values[-1] + 1) - 0.5
        truth = Curve(np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(shares, 2)]), Tone.TRUTH, "p")
        return Gallery([_lookup(stairs, u, x, whole=True), _histogram(x[:, 0], edges, truth)], 2)


class ByInverse(Way[Inverse]):
    def rule(self) -> Sequence[Words]:
        return [_("x solves F(x) = u, where F(x) = {formula}.", formula=self.law.formulas[0])]

    def worked(self, u: Array, x: Array) -> Words:
        return formula("x = F⁻¹(u) = {quantile} = {x}", quantile=self.law.formulas[1], x=x[0])

    def picture(self, u: Array, x: Array) -> Scene:
        law, along = self.law, np.linspace(*self.law.span, 100)
        truth = Curve(np.column_stack([along, law.density(along)]), Tone.TRUTH, "p(x)")
        histogram = _histogram(x[:, 0], np.linspace(*law.span, _BINS // 2 + 1), truth)
        return Gallery([_lookup(np.column_stack([along, law.cdf(along)]), u, x), histogram], 2)


class BySum(Way[UniformSum]):
    def rule(self) -> Sequence[Words]:
        return [_("x = (Σu − k/2)·√(12/k) has the mean 0 and the variance 1; k = {k}.", k=self.law.terms)]

    def given(self, u: Array) -> Words:
        return formula("u = {u:.3f}, Σu = {total:.7f}", u=u, total=u.sum())

    def worked(self, u: Array, x: Array) -> Words:
        k = self.law.terms
        return formula(
            "x = (Σu − k/2)·√(12/k) = ({total} − {half})·{scale} = {x}",
            total=u.sum(),
            half=k / 2,
            scale=np.sqrt(12 / k),
            x=x[0],
        )

    def picture(self, u: Array, x: Array) -> Scene:
        along = np.linspace(-4, 4, 100)
        truth = Curve(np.column_stack([along, normal_density(along)]), Tone.TRUTH, "N(0, 1)")
        return _histogram(x[:, 0], np.linspace(-4, 4, _BINS + 1), truth)


class ByFactor(Way[NormalVector]):
    def rule(self) -> Sequence[Words]:
        law = self.law
        return [_("x = Bξ + a, with B lower triangular, BBᵀ = {A:.6g}, a = {a:.6g}.", A=law.covariance, a=law.mean)]

    def given(self, u: Array) -> Words:
        return _("ξ = {xi:.6f}, each made of {k} uniform numbers", xi=self.law.standard(u), k=self.law.coordinate.terms)

    def worked(self, u: Array, x: Array) -> Words:
        return formula("x = Bξ + a = {B}ξ + {a} = {x}", B=self.law.factor, a=self.law.mean, x=x)

    def picture(self, u: Array, x: Array) -> Scene:
        law, rows = self.law, x[-_MOST_DRAWN:]
        standard = law.standard(u[-_MOST_DRAWN:]) if len(u) else rows
        room = np.vstack(
            [geometry.ellipse(np.zeros(2), np.eye(2), 2.6), geometry.ellipse(law.mean, law.covariance, 2.6)]
        )
        return chart(
            Points(standard, np.ones(len(rows), int), faint=True),
            Points(rows, np.zeros(len(rows), int), ["x"]),
            Curve(geometry.ellipse(np.zeros(2), np.eye(2)), 1, "ξ"),
            Curve(geometry.ellipse(law.mean, law.covariance), Tone.TRUTH, "N(a, A)"),
            Curve(np.vstack([standard[-1:], rows[-1:]]), Tone.ACCENT),
            Marks(rows[-1:], "ring"),
            x=Axis("x1"),
            y=Axis("x2"),
            window=Window.around(room),
            equal=True,
        )


class ByMean(Way[Tail]):
    def rule(self) -> Sequence[Words]:
        integrand = _("f is the density of N(0, 1) beyond b = {b}, and 0 before it.", b=self.law.threshold)
        if rate := self.law.rate:
            return [integrand, formula("p(x) = λ·exp(−λ(x − b)), λ = {rate}:  ξ = b − ln(1 − u)/λ", rate=rate)]
        return [integrand, _("p is the whole density of N(0, 1):  ξ = √(−2 ln(1 − u₁))·cos 2πu₂")]

    def worked(self, u: Array, x: Array) -> Words:
        law, point = self.law, x[0]
        return formula(
            "ξ = {x}   f(ξ)/p(ξ) = {f}/{p} = {term}",
            x=point,
            f=law.integrand(point),
            p=law.density(point),
            term=law.terms(point),
        )

    def picture(self, u: Array, x: Array) -> Scene:
        """With a rate, f is scaled to the area of p: it is their shapes that should agree."""
        law = self.law
        edges, scale, name = np.linspace(-4, max(4, law.threshold + 1), _BINS + 1), 1.0, "f"
        if law.rate:
            reach = 4 / min(max(law.rate, 1), law.threshold + 1)
            edges, scale, name = law.threshold + reach * np.linspace(-0.2, 1, _BINS + 1), law.integral, "f/∫f"
        along = np.linspace(edges[0], edges[-1], 200)
        integrand = law.integrand(along) / scale
        return _histogram(
            x[:, 0],
            edges,
            Band(along, 0 * along, integrand, 1),
            Curve(np.column_stack([along, law.density(along)]), Tone.TRUTH, "p"),
            Curve(np.column_stack([along, integrand]), 1, name),
        )


WAYS: Mapping[type[Generator], type[Way[Any]]] = {
    Discrete: BySums,
    Inverse: ByInverse,
    UniformSum: BySum,
    NormalVector: ByFactor,
    Tail: ByMean,
}
