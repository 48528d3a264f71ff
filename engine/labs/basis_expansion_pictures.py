"""Lab 4.3's pictures of the series itself."""

from collections.abc import Callable, Sequence

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.notation import formula
from labworks.engine.scene import Axis, Bars, Curve, Gallery, Marks, Plot, Scene, Tone, Window, chart
from labworks.engine.text import Words

_MOST_BARS, _MOST_SPACED_BARS = 100, 12
_MOST_FUNCTIONS = 6
_COLUMNS = 3
_FUNCTION_WINDOW = Window(-5, 5, -0.8, 0.8)


def coefficients(values: Array, limits: Array | None, names: Sequence[Words]) -> Scene:
    """The first classes' coefficients (M, K), each beside its limit if that is known."""
    places = np.arange(min(values.shape[1], _MOST_BARS))
    edges, gap = np.arange(len(places) + 1) - 0.5, 0.3 * (len(places) <= _MOST_SPACED_BARS)

    def plot(index: int) -> Plot:
        return chart(
            Bars(edges, values[index, places], index, "c", gap=gap),
            None
            if limits is None
            else Marks(np.column_stack([places, limits[index, places]]), "cross", Tone.TRUTH, "c*"),
            x=Axis("j", whole=True),
            y=Axis(names[index]),
        )

    count = min(len(values), _COLUMNS)
    return Gallery([plot(index) for index in range(count)], count) if count > 1 else plot(0)


def functions(factors: Callable[[Array], Array]) -> Gallery:
    """The first of the functions (terms, k) of one feature (k,)."""
    z = np.linspace(_FUNCTION_WINDOW.left, _FUNCTION_WINDOW.right, 200)
    plots = [
        chart(Curve(np.column_stack([z, own]), j), y=Axis(formula("ψ{j:sub}", j=j)), window=_FUNCTION_WINDOW)
        for j, own in enumerate(factors(z)[:_MOST_FUNCTIONS])
    ]
    return Gallery(plots, min(len(plots), _COLUMNS))
