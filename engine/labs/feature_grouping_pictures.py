"""Lab 6.3's correlation matrix."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms.feature_groups import UNPLACED, Grouping
from labworks.engine.arrays import Array
from labworks.engine.scene import Axis, Cells, Curve, Labels, Layer, Plot, Window

_POSITIVE_INK, _NEGATIVE_INK = 2, 3


def blocks(correlations: Array, names: Sequence[str], grouping: Grouping, is_sorted: bool) -> Plot:
    """Sorted by group, the features not placed yet last. Signs are turned once the centres are sums."""
    groups, signs, weights = grouping
    size = len(groups)
    order = np.argsort(np.where(groups == UNPLACED, size, groups), kind="stable") if is_sorted else np.arange(size)
    signs = signs if np.count_nonzero(weights) == size else np.ones(size)
    shown = (signs * correlations * signs[:, None])[np.ix_(order, order)]
    window, places, nowhere = Window(0, size, 0, size), np.arange(size) + 0.5, np.empty((0, 2))
    middles = np.array([places[groups[order] == group].mean() for group in range(len(weights))])
    layers: list[Layer] = [
        Cells(shown, window, (_POSITIVE_INK, _NEGATIVE_INK)),
        Curve(nowhere, _NEGATIVE_INK, "r < 0"),  # these two only make the legend
        Curve(nowhere, _POSITIVE_INK, "r > 0"),
        Labels(np.column_stack([middles, size - middles]), [str(group + 1) for group in range(len(weights))]),
    ]
    signed = ["−" * int(signs[feature] < 0) + names[feature] for feature in order]
    return Plot(layers, window, Axis(ticks=()), Axis(ticks=list(zip(places[::-1], signed, strict=True))))
