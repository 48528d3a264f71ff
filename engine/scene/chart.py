"""A plot whose window is fitted to what it holds."""

from dataclasses import replace

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.scene.layers import Axis, Band, Bars, Cells, Layer, Plot, Regions
from labworks.engine.scene.view import Window
from labworks.engine.text import Words

_PLAIN = Axis()


def chart(
    *layers: Layer | None,
    x: Axis = _PLAIN,
    y: Axis = _PLAIN,
    window: Window | None = None,
    from_zero: bool = False,
    equal: bool = False,
    caption: Words = "",
) -> Plot:
    """Gather layers, skipping any None. On a logarithmic axis, values that are not positive are left out."""
    drawn = [_on_axes(layer, x, y) for layer in layers if layer]
    if window is None:
        corners = np.vstack([np.empty((0, 2)), *map(_corners, drawn), [[np.nan, 0 if from_zero else np.nan]]])
        window = Window.around(corners)
        if from_zero and np.nanmin(corners[:, 1]) == 0:
            window = window._replace(bottom=-window.top / 1000)
    return Plot(drawn, window, x, y, equal, caption)


def _along(values: Array, axis: Axis) -> Array:
    return np.log10(values, out=np.full(values.shape, np.nan), where=values > 0) if axis.log else values


def _on_axes(layer: Layer, x: Axis, y: Axis) -> Layer:
    if not (x.log or y.log) or isinstance(layer, Regions | Cells | Bars):
        return layer
    if isinstance(layer, Band):
        low = np.where(layer.low <= 0, -np.inf, _along(layer.low, y)) if y.log else layer.low
        return replace(layer, x=_along(layer.x, x), low=low, high=_along(layer.high, y))
    return replace(layer, xy=np.column_stack([_along(layer.xy[:, 0], x), _along(layer.xy[:, 1], y)]))


def _corners(layer: Layer) -> Array:
    match layer:
        case Regions() | Cells():
            return np.reshape(layer.window, (2, 2)).T
        case Bars():
            return np.column_stack([layer.edges, np.append(layer.heights, 0)])
        case Band():
            return np.column_stack([np.tile(layer.x, 2), np.concatenate([layer.low, layer.high])])
        case _:
            return layer.xy
