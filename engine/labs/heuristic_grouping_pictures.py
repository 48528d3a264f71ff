"""Lab 5.7's histogram and tree of groups."""

import numpy as np

from labworks.engine.algorithms.division import Division, Review
from labworks.engine.scene import Axis, Bars, Curve, Ink, Labels, Layer, Plot, Tone, Window, chart, geometry
from labworks.engine.scene.ticks import ticks
from labworks.engine.text import Words, translator

_ = translator(__name__)

_UNIT_SQUARE = Window(-0.02, 1.02, -0.001, 1.1)


def histogram_plot(review: Review, is_favoured: bool) -> Plot:
    """Drawn on a unit square with ticks in true values, so that a window held by the pen suits every group."""
    (edges, counts), valley = review.bins, review.valley
    low, span, tallest = edges[0], edges[-1] - edges[0], int(counts.max())
    layers: list[Layer] = [Bars((edges - low) / span, counts / tallest, review.group)]
    if valley:
        across, level = (valley.place - low) / span, valley.peak / tallest
        ink, label = (Tone.ACCENT, _("cut")) if is_favoured else (Tone.DIM, _("shallow"))
        if valley.depth:
            layers.append(Curve(np.array([[0, level], [1, level]]), Tone.DIM, "P", dashed=True))
        layers.append(Curve(np.array([[across, 0], [across, _UNIT_SQUARE.top]]), ink, label))
    x_ticks = [((place - low) / span, text) for place, text in ticks(Axis(), low, edges[-1], 5)]
    y_ticks = [(count / tallest, text) for count, text in ticks(Axis(whole=True), 0, tallest, 4)]
    name = _("group {group}", group=review.group + 1)
    return Plot(layers, _UNIT_SQUARE, Axis(_("projection"), ticks=x_ticks), Axis(name, ticks=y_ticks))


def tree_plot(state: Division) -> Plot:
    """The groups as leaves, and above them the rows that each cut divided. A group that still waits has a ?."""
    order, depths, cut_depths = [0], [0], []
    for new, cut in enumerate(state.cuts, 1):
        order.insert(order.index(cut.group) + 1, new)
        cut_depths.append(depths[cut.group])
        depths[cut.group] += 1
        depths.append(depths[cut.group])
    sizes = state.sizes.tolist()
    tops = [(float(order.index(group)), -float(depth)) for group, depth in enumerate(depths)]
    places, inks = list(tops), list[Ink](range(len(sizes)))
    texts: list[Words] = [f"{group + 1}:{size}{'?' * (group in state.waiting)}" for group, size in enumerate(sizes)]
    branches = []
    for new in range(len(state.cuts), 0, -1):  # undo the cuts, joining each pair of parts under their parent
        group, height = state.cuts[new - 1].group, -float(cut_depths[new - 1])
        left, right = tops[group], tops[new]
        branches.append(np.array([left, (left[0], height), (right[0], height), right]))
        tops[group], sizes[group] = ((left[0] + right[0]) / 2, height), sizes[group] + sizes[new]
        places.append(tops[group])
        texts.append(f" {sizes[group]} ")
        inks.append(Tone.BRIGHT)
    return chart(
        Curve(geometry.strokes(*branches), Tone.DIM),
        Labels(np.array(places), texts, inks),
        x=Axis(_("group: rows"), ticks=()),
        y=Axis(ticks=()),
        window=Window(-0.6, len(order) - 0.4, -max(depths) - 0.4, 0.4),
    )
