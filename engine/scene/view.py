"""The part of the plane that is looked at."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from labworks.engine.arrays import Array

_FINEST = 1e-11
"""The narrowest span, as a share of the coordinates' size, that rounding still leaves room to draw in."""
_FARTHEST = 1e300


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: Array, margin: float = 0.04) -> Window:
        """The window that holds the finite points of `xy` (k, 2), and always has an area."""
        x, y = (column[np.abs(column) < _FARTHEST] for column in xy.T)
        return cls(*_span(x, margin), *_span(y, margin))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def resized(self, width: float, height: float) -> Window:
        x, y = self.centre
        return Window(x - width / 2, x + width / 2, y - height / 2, y + height / 2)

    def with_aspect(self, aspect: float) -> Window:
        """Grow one way until width/height is `aspect`."""
        return self.resized(max(self.width, self.height * aspect), max(self.height, self.width / aspect))

    def zoomed(self, factor: float) -> Window:
        """Magnify, as far as the numbers allow."""
        width, height = self.width / factor, self.height / factor
        x, y = self.centre
        fits = _FINEST * abs(x) + 1 / _FARTHEST < width < _FARTHEST and _FINEST * abs(y) + 1 / _FARTHEST < height
        return self.resized(width, height) if fits and height < _FARTHEST else self

    def panned(self, across: float, up: float) -> Window:
        """Move by shares of the width and the height."""
        dx, dy = across * self.width, up * self.height
        return Window(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)

    def locate(self, xy: Array) -> tuple[Array, Array]:
        """Where points (k, 2) lie, as shares of the window from its top left corner."""
        with np.errstate(all="ignore"):
            return (xy[:, 0] - self.left) / self.width, (self.top - xy[:, 1]) / self.height

    def at(self, across: float, down: float) -> tuple[float, float]:
        """The inverse of `locate`."""
        return self.left + across * self.width, self.top - down * self.height


def _span(values: Array, margin: float) -> tuple[float, float]:
    low, high = (float(values.min()), float(values.max())) if len(values) else (-1.0, 1.0)
    size = max(abs(low), abs(high))
    pad = (high - low) * margin if high - low > _FINEST * size + 1 / _FARTHEST else size / 10 + (size < 1 / _FARTHEST)
    return low - pad, high + pad


@dataclass(frozen=True)
class View:
    """What the viewer asks of a picture."""

    aspect: float = 1.6
    """The drawing area's true width over its height."""
    window: Window | None = None
    """Set once the viewer has zoomed or panned."""
    axes: tuple[int, int] | None = None
    """The pair of features to show when N > 2; None for the principal components."""

    def cell(self, columns: int, rows: int) -> Self:
        """The view of one plot in a gallery."""
        return replace(self, aspect=self.aspect * rows / columns, window=None)
