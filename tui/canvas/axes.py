"""The frame and ticks around a plot. The only module that touches plotext.

plotext can abort the process on a NaN or a far point, so it is given nothing but cell numbers and texts.
"""

import sys
from functools import lru_cache
from types import SimpleNamespace

# Three quarters of plotext's import goes on colouring its interactive manual, which nothing here reads.
sys.modules.setdefault("plotext._doc.doc", SimpleNamespace(docs=None))  # type: ignore[arg-type]

import plotext  # noqa: E402

Ticks = tuple[tuple[int, str], ...]
"""Cells, from the left or from the bottom, with their texts."""


@lru_cache(maxsize=64)
def frame(rows: int, columns: int, margin: int, across: Ticks, up: Ticks) -> list[str]:
    """The rows + 3 lines around an empty area of rows × columns cells, with `margin` cells for the left texts."""
    plotext.terminal.limit(False, False)
    figure = type(plotext.figure)(plotext.terminal)
    left = margin if up else 0
    figure.plot_size(left + columns + 2, rows + (3 if across else 2))
    up = tuple((cell, text.rjust(margin)) for cell, text in up)
    for name, size, ticks in (("x", columns, across), ("y", rows, up)):
        ruler = figure.ruler(name).lim(0, size).alignment(lim="edge")
        if ticks:
            ruler.ticks([cell + 0.5 for cell, _text in ticks], [text for _cell, text in ticks])
        else:
            ruler.frequency(0)
    lines = figure.build().string(colorless=True).splitlines()
    return [(" " * (margin - left) + line).ljust(margin + columns + 2) for line in [*lines, ""][: rows + 3]]
