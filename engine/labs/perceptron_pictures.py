"""Lab 3.1's pictures: the retina under its probes, and the weights."""

import math
from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import retina
from labworks.engine.arrays import Array
from labworks.engine.scene import Axis, Bars, Cells, Curve, Layer, Marks, Plot, Tone, Window, chart, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

Inks = tuple[int, int]
"""Of the class that a positive weight speaks for, and of the other."""

_BARE = Axis(ticks=())
_PROBES_DRAWN = 6
_SATURATION = 0.75
"""The share of the strongest voice from which the weight map is at full colour."""
_INK, _PAPER = 0.7, 0.06


def _square(side: int) -> Window:
    return Window(0, side, 0, side)


def heaviest(weights: Array) -> Array:
    """The few probes that are drawn, since all of them would hide the letter: the strongest voices for each class."""
    if len(weights) <= _PROBES_DRAWN:
        return np.arange(len(weights))
    order = np.argsort(weights, kind="stable")
    return np.concatenate([order[: _PROBES_DRAWN // 2], order[-_PROBES_DRAWN // 2 :]])


def _probe_curves(probes: Array, weights: Array, inks: Inks) -> list[Curve]:
    sides = ((weights == 0, Tone.DIM), (weights > 0, inks[0]), (weights < 0, inks[1]))
    return [Curve(geometry.strokes(probes[chosen]), ink) for chosen, ink in sides]


def under_probes(figure: Array, probes: Array, weights: Array, inks: Inks, title: Words, anchor: Array | None) -> Plot:
    """A figure, the heaviest probes and their crossings. `anchor` is where a line has been begun."""
    side, drawn = math.isqrt(len(figure)), heaviest(weights)
    layers: list[Layer] = [
        *_probe_curves(probes[drawn], weights[drawn], inks),
        Cells(np.where(figure, _INK, _PAPER).reshape(side, side), _square(side), (Tone.BRIGHT, Tone.BRIGHT)),
        Marks(retina.crossing_places(figure, probes[drawn])[0], "centre", Tone.ACCENT),
        Marks(np.empty((0, 2)) if anchor is None else anchor[None], "centre", Tone.TRUTH),
    ]
    foot = Axis(_("{drawn} probes of {count}", drawn=len(drawn), count=len(probes)), ticks=())
    return Plot(layers, _square(side), foot, Axis(title, ticks=()), equal=True)


def weight_map(weights: Array, probes: Array, side: int, inks: Inks, names: Sequence[Words]) -> Plot:
    """Which class a dot of ink at each place of the retina would speak for."""
    sums = retina.weight_map(weights, probes, side)
    layers: list[Layer] = [
        Cells(sums / (_SATURATION * np.abs(sums).max() or 1), _square(side), inks),
        *(Marks(np.empty((0, 2)), "class", ink, names[ink]) for ink in inks),
    ]
    return Plot(layers, _square(side), _BARE, Axis(_("ink speaks for"), ticks=()), equal=True)


def all_probes(figure: Array, probes: Array, weights: Array, inks: Inks) -> Plot:
    side = math.isqrt(len(figure))
    layers: list[Layer] = [
        Cells(figure.reshape(side, side), _square(side), (Tone.BRIGHT, Tone.BRIGHT), faint=True),
        *_probe_curves(probes, weights, inks),
        Marks(retina.crossing_places(figure, probes)[0], "cross", Tone.ACCENT),
    ]
    return Plot(layers, _square(side), _BARE, Axis(_("all the probes"), ticks=()), equal=True)


def weight_bars(weights: Array, inks: Inks, names: Sequence[Words], title: Words) -> Plot:
    edges, reach = np.arange(len(weights) + 1) + 0.5, 1.05 * np.abs(weights).max() or 1.0
    return chart(
        *(
            Bars(edges, np.where(sign * weights > 0, weights, 0), ink, names[ink])
            for sign, ink in ((-1, inks[1]), (1, inks[0]))
        ),
        x=Axis(_("feature"), whole=True),
        y=Axis(title),
        window=Window(edges[0], edges[-1], -reach, reach),
    )


def mistakes_by_pass(counts: Array) -> Plot:
    edges = np.arange(len(counts) + 1) + 0.5
    return chart(
        Bars(edges, counts, Tone.ACCENT, gap=0.25 * (len(counts) <= 15)),
        x=Axis(_("pass"), whole=True),
        y=Axis(_("mistakes"), whole=True),
        window=Window(edges[0], max(edges[-1], 5.5), 0, 1.05 * max(counts.max(initial=0), 4)),
    )
