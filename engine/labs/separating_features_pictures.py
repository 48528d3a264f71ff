"""Lab 6.2's pictures."""

from dataclasses import replace

import numpy as np

from labworks.engine.algorithms import bhattacharyya
from labworks.engine.algorithms.bhattacharyya import Problem
from labworks.engine.algorithms.normal import Normals
from labworks.engine.arrays import Array
from labworks.engine.scene import Axis, Curve, Marks, Plot, Regions, Tone, chart, geometry
from labworks.engine.text import translator

_ = translator(__name__)

_GRID = (40, 40)
_DEGREES = np.linspace(-45, 135, 361)
"""Every direction once, with both features' own well inside."""


def tinted(plot: Plot, rule: Normals) -> Plot:
    """A plot of one or two new features, over the regions of a rule in them."""
    nodes = geometry.grid(plot.window, *_GRID)[:, : rule.means.shape[1]]
    return replace(plot, layers=[Regions(rule.scores(nodes).reshape(-1, *_GRID), plot.window), *plot.layers])


def distance_by_angle(problem: Problem) -> Array:
    """B along each direction in the plane of the data's two features, as points (degrees, B)."""
    angles = np.radians(_DEGREES)
    rows = np.column_stack([np.cos(angles), np.sin(angles)]) @ problem.unwhitening
    rows /= np.abs(rows).max(axis=1, keepdims=True)
    return np.column_stack([_DEGREES, [bhattacharyya.distance(problem.pair.through(row[None])) for row in rows]])


def summits(curve: Array, row: Array, distance: float) -> Plot:
    """`distance_by_angle`, with the place that the ascent has reached."""
    degrees = (np.degrees(np.arctan2(row[1], row[0])) - _DEGREES[0]) % 180 + _DEGREES[0]
    return chart(
        Curve(curve),
        Marks(np.array([[degrees, distance]]), "centre", Tone.ACCENT, "T"),
        x=Axis(_("angle"), ticks=[(angle, f"{angle}°") for angle in (0, 45, 90)]),
        y=Axis("B"),
        from_zero=True,
    )


def bounds(curve: Array, risk: float | None, is_estimated: bool) -> Plot:
    """The bound against s. An estimated one may fall below the true risk."""
    return chart(
        None if risk is None else Curve(np.array([[0, risk], [1, risk]]), Tone.TRUTH, _("Bayes risk"), dashed=True),
        Curve(curve),
        Marks(curve[[len(curve) // 2]], "centre", 0, _("Bhattacharyya")),
        Marks(curve[[curve[:, 1].argmin()]], "ring", Tone.ACCENT, _("Chernoff")),
        x=Axis("s"),
        y=Axis(_("estimated bound") if is_estimated else _("bound"), log=True, share=True),
    )
