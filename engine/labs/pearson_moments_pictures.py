"""The pictures of lab 5.1, and its longer formulas."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms.pearson import Pair, Shape
from labworks.engine.algorithms.pearson_walk import Stage, Walk
from labworks.engine.arrays import Array
from labworks.engine.notation import formula, number
from labworks.engine.scene import Axis, Bars, Curve, Layer, Marks, Plot, Sheet, Tone, Window, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_NORMAL = Shape(0, 3, 0, 15)
_MOST_BARS = 40


def bars(values: Array) -> Bars:
    """The histogram as a density. Values on a coarse grid get whole steps to a bar, or the bars would look combed."""
    low, span = values.min(), np.ptp(values)
    width = span / min(np.ceil(3 * len(values) ** (1 / 3)), _MOST_BARS)
    grain = np.diff(np.unique(values)).min()
    width = max(np.round(width / grain), 1) * grain if 10 * grain > width else width
    start = min(grain, width) / 2
    counts = np.bincount(((values - low + start) / width).astype(int))
    return Bars(low - start + width * np.arange(len(counts) + 1), counts / len(values) / width, Tone.DIM, faint=True)


def fits(histogram: Bars, name: str, mixtures: Sequence[Pair], truth: Pair | None) -> Plot:
    """Mixtures over the histogram: the first with its components, the others dashed."""
    window = Window.around(np.array([[histogram.edges[0], 0], [histogram.edges[-1], 1]]))
    window = window._replace(bottom=0, top=1.2 * histogram.heights.max())
    x = np.linspace(window.left, window.right, 300)

    def parts(mixture: Pair) -> Array:
        return np.exp(mixture.scores(x[:, None]))

    layers: list[Layer] = [histogram]
    if truth:
        layers.append(Curve(np.column_stack([x, parts(truth).sum(axis=0)]), Tone.TRUTH, _("true"), dashed=True))
    for rank, mixture in reversed(list(enumerate(mixtures))):
        if mixture.variances.min() <= 0:
            places = np.column_stack([mixture.means, np.full(2, window.top / 2)])
            layers.append(Marks(places[mixture.variances <= 0], "cross", label="σ² ≤ 0"))
            continue
        label = _("one normal law") if len(mixture.priors) == 1 else _("estimate")
        label = _("solution {rank}", rank=rank + 1) if len(mixtures) > 1 else label
        for index, part in enumerate(parts(mixture) if len(mixture.priors) > 1 else ()):
            layers.append(Curve(np.column_stack([x, part]), Tone.PINNED if rank else index, dashed=rank > 0))
        total = np.column_stack([x, parts(mixture).sum(axis=0)])
        layers.append(Curve(total, Tone.PINNED if rank else Tone.BRIGHT, label, dashed=rank > 0))
    return chart(*layers, x=Axis(name), y=Axis(ticks=()), window=window)


def equation(walk: Walk) -> Plot:
    """P(u) and its roots, of which the first have been tried.

    P spans many orders of magnitude, so it is divided by the sum of its terms' sizes, and its square root is drawn.
    """
    right = 0.5  # positive roots are of no use, so little room is given to them
    coefficients, found = walk.coefficients, walk.roots[walk.roots < right]
    verdicts = [bool(pair and pair.is_admissible) for pair in walk.trials]
    left = 1.1 * min([-1.0, *found])
    u = np.sort(np.concatenate([np.linspace(left, right, 400), found[found < 0]]))
    share = np.polyval(coefficients, u) / np.polyval(np.abs(coefficients), np.abs(u))
    places = np.column_stack([found, np.zeros(len(found))])
    tried, accepted = places[: len(verdicts)], np.array(verdicts, bool)
    marks = (
        Marks(places[len(verdicts) :], "centre", Tone.BRIGHT, "" if verdicts else _("root")),
        Marks(tried[~accepted], "cross", Tone.ACCENT, _("refused")),
        Marks(tried[accepted], "centre", Tone.TRUTH, _("solution")),
        Marks(tried[-1:] if walk.stage is Stage.TRIAL else tried[:0], "ring"),
    )
    return chart(
        Curve(np.array([[left, 0], [right, 0], [np.nan, np.nan], [0, -1.1], [0, 1.1]]), Tone.DIM, dashed=True),
        Curve(np.column_stack([u, np.sign(share) * np.sqrt(np.abs(share))]), 0),
        *(layer for layer in marks if len(layer.xy)),
        x=Axis("u"),
        y=Axis("P(u)", ticks=[(0, "0")]),
        window=Window(left, right, -1.1, 1.05),  # 0 in the very middle would fall between two lines of text
        caption=_("heights are compressed"),
    )


def moment_table(sample: Shape, solutions: Sequence[Pair]) -> Sheet:
    shapes: list[tuple[Words, Shape]] = [(_("sample"), sample), (_("one normal law"), _NORMAL)]
    shapes += [(_("solution {rank}", rank=rank), pair.shape) for rank, pair in enumerate(solutions, 1)]
    rows = [[name, *(number(round(moment, 9)) for moment in shape)] for name, shape in shapes]
    return Sheet(["", "m₃", "m₄", "m₅", "m₆"], rows, _("in standard units"), [(2, 4)] if solutions else [])


def described(pair: Pair) -> str:
    return formula("p = {p:.3f}   a = {a}   σ = {s}", p=pair.priors, a=pair.means, s=np.sqrt(pair.variances.clip(0)))


def written(coefficients: Array) -> str:
    powers = ["u⁹", "u⁸", "u⁷", "u⁶", "u⁵", "u⁴", "u³", "u²", "u", ""]
    terms = (
        formula("{sign} {size}{power}", sign="−" if value < 0 else "+", size=abs(value), power=power)
        for value, power in zip(coefficients, powers, strict=True)
        if value
    )
    return " ".join(terms).removeprefix("+ ")
