"""Scenes as SVG, for paper."""

from collections.abc import Iterator
from html import escape

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.scene import (
    Band,
    Bars,
    Cells,
    Curve,
    Ink,
    Labels,
    Layer,
    Marks,
    Plot,
    Points,
    Regions,
    Tone,
    Window,
    geometry,
)
from labworks.engine.scene.layers import inks_of
from labworks.engine.scene.legend import shape_of, symbol_of
from labworks.engine.scene.palette import PALETTES, hex_code
from labworks.engine.scene.ticks import ticks
from labworks.engine.text import printable

_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 8, 12, 42
_PIXEL = 3
"""The side of the squares that regions are tinted in."""
_OUTLINES = {
    "●": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "▲": "m0-4l3.8 6.6h-7.6z",
    "■": "m-2.8-2.8h5.6v5.6h-5.6z",
    "◆": "m0-4l4 4l-4 4l-4-4z",
    "▼": "m0 4l3.8-6.6h-7.6z",
    "★": "m0-4.6l2.7 8.3l-7.1-5.1h8.8l-7.1 5.1z",
    "·": "m-1.8 0a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
    "✚": "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
    "×": "m-4-4l8 8m0-8l-8 8",
    "◯": "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
}
_HOLLOW = dict(zip("○△□◇▽☆", "●▲■◆▼★", strict=True))


def colour(ink: Ink, strength: float = 1.0) -> str:
    return hex_code(PALETTES["light"].colour(ink, strength))


def aspect_of(width: int, height: int) -> float:
    return (width - _LEFT - _RIGHT) / (height - _TOP - _BOTTOM)


def svg(plot: Plot, width: int, height: int) -> str:
    window = plot.window.with_aspect(aspect_of(width, height)) if plot.equal else plot.window
    paper = _Paper(window, width - _LEFT - _RIGHT, height - _TOP - _BOTTOM)
    backgrounds_first = sorted(plot.layers, key=lambda layer: not isinstance(layer, Regions | Cells | Band))
    with np.errstate(all="ignore"):
        data = "".join(part for layer in backgrounds_first for part in paper.layer(layer))
    return (
        f'<svg viewBox="{-_LEFT} {-_TOP} {width} {height}" role="img" font-size="12">'
        f'<svg width="{paper.width}" height="{paper.height}">{data}</svg>{"".join(paper.axes(plot))}</svg>'
    )


def _text(x: float, y: float, words: object, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{escape(printable(str(words)))}</text>'


class _Paper:
    def __init__(self, window: Window, width: int, height: int) -> None:
        self.window, self.width, self.height = window, width, height

    def place(self, xy: Array) -> Array:
        return np.column_stack(self.window.locate(xy)).clip(-1, 2) * [self.width, self.height]

    def axes(self, plot: Plot) -> Iterator[str]:
        window, marks = self.window, f"M0 0H{self.width}V{self.height}H0z"
        for value, text in ticks(plot.x, window.left, window.right, self.width // 60):
            x = (value - window.left) / window.width * self.width
            marks += f"M{x:.1f} {self.height}v5"
            yield _text(x, self.height + 18, text)
        for value, text in ticks(plot.y, window.bottom, window.top, self.height // 40):
            y = (window.top - value) / window.height * self.height
            marks += f"M0 {y:.1f}h-5"
            yield _text(-8, y + 4, text, "end")
        yield f'<path d="{marks}" fill="none" stroke="{colour(Tone.DIM)}"/>'
        yield _text(self.width / 2, self.height + 36, plot.x.label)
        yield _text(-self.height / 2, 12 - _LEFT, plot.y.label, extra='transform="rotate(-90)"')

    def layer(self, layer: Layer) -> Iterator[str]:
        match layer:
            case Points():
                crowded = len(layer.xy) > 1500
                for group in np.unique(layer.groups).tolist():
                    shape = "·" if layer.faint or crowded else shape_of(group)
                    yield self._shapes(
                        layer.xy[layer.groups == group], shape, colour(group, 0.45 if layer.faint else 1)
                    )
            case Marks():
                for xy, ink in zip(layer.xy, inks_of(layer.ink, len(layer.xy)), strict=True):
                    yield self._shapes(xy[None], symbol_of(layer, ink), colour(ink))
            case Curve():
                yield self._curve(layer)
            case Regions():
                yield from self._regions(layer)
            case Cells():
                yield from self._cells(layer)
            case Bars():
                yield from self._bars(layer)
            case Band():
                outline = self.place(np.column_stack([[*layer.x, *layer.x[::-1]], [*layer.low, *layer.high[::-1]]]))
                corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in outline if np.isfinite(x + y))
                yield f'<polygon points="{corners}" fill="{colour(layer.ink)}" fill-opacity="0.18"/>'
            case Labels():
                for (x, y), words, ink in zip(
                    self.place(layer.xy), layer.texts, inks_of(layer.ink, len(layer.xy)), strict=True
                ):
                    yield _text(x, y + 4, words, extra=f'fill="{colour(ink)}"') if np.isfinite(x + y) else ""

    def _shapes(self, xy: Array, shape: str, ink: str) -> str:
        places = self.place(xy)
        grain = 0.1 if len(places) <= 1500 else 2  # a crowd is drawn once for each spot
        places = np.unique((places[np.isfinite(places).all(axis=1)] / grain).round(), axis=0) * grain
        path = "".join(f"M{x:.1f} {y:.1f}{_OUTLINES[_HOLLOW.get(shape, shape)]}" for x, y in places)
        if shape in _HOLLOW or shape in "×◯":
            return f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="1.6"/>'
        return f'<path d="{path}" fill="{ink}" stroke="{colour(Tone.BRIGHT) if shape == "✚" else "none"}"/>'

    def _curve(self, layer: Curve) -> str:
        starts, ends = (
            (shares * [self.width, self.height]).round(1).tolist()
            for shares in geometry.visible_segments(layer.xy, self.window)
        )
        path, pen = [], None
        for start, end in zip(starts, ends, strict=True):
            path.append(("" if start == pen else f"M{start[0]} {start[1]}") + f"L{end[0]} {end[1]}")
            pen = end
        dashes = ' stroke-dasharray="2 5"' if layer.dashed else ""
        ink = colour(layer.ink, 0.7 if layer.faint else 1)
        return (
            f'<path d="{"".join(path)}" fill="none" stroke="{ink}" stroke-width="1.5" stroke-linecap="round"{dashes}/>'
        )

    def _regions(self, layer: Regions) -> Iterator[str]:
        winners = geometry.winners(layer, self.window, self.height // _PIXEL, self.width // _PIXEL)
        yield from self._runs(winners, self.window, {index: colour(index, 0.13) for index in range(len(layer.scores))})

    def _cells(self, layer: Cells) -> Iterator[str]:
        levels = (np.nan_to_num(layer.values).clip(-1, 1) * 12).round().astype(int)
        strength = (0.35 if layer.faint else 1) / 12
        inks = {level: colour(layer.inks[level < 0], abs(level) * strength) for level in range(-12, 13) if level}
        yield from self._runs(levels, layer.window, inks)

    def _runs(self, codes: Array, window: Window, inks: dict[int, str]) -> Iterator[str]:
        """Paint a matrix of codes over a window, with one rectangle for each run along a row."""
        corners = np.array([[window.left, window.top], [window.right, window.bottom]])
        (left, top), (right, bottom) = np.column_stack(self.window.locate(corners)) * [self.width, self.height]
        scale = f"{(right - left) / codes.shape[1]:.5f} {(bottom - top) / codes.shape[0]:.5f}"
        for code, ink in inks.items():
            rows, columns = np.nonzero(np.diff(codes == code, axis=1, prepend=False, append=False))
            spans = zip(rows[::2], columns[::2], columns[1::2], strict=True)
            if path := "".join(f"M{start} {row}H{stop}v1H{start}z" for row, start, stop in spans):
                transform = f"translate({left:.1f} {top:.1f}) scale({scale})"
                yield f'<path transform="{transform}" d="{path}" fill="{ink}" shape-rendering="crispEdges"/>'

    def _bars(self, layer: Bars) -> Iterator[str]:
        inset = np.diff(layer.edges) * layer.gap / 2
        feet = self.place(np.column_stack([layer.edges[:-1] + inset, np.zeros(len(inset))]))
        tips = self.place(np.column_stack([layer.edges[1:] - inset, np.nan_to_num(layer.heights)]))
        for (left, base), (right, tip), ink in zip(feet, tips, inks_of(layer.ink, len(inset)), strict=True):
            fill = colour(ink, 0.35 if layer.faint else 0.85)
            outline = f"M{left:.1f} {base:.1f}V{tip:.1f}H{right:.1f}V{base:.1f}z"
            yield f'<path d="{outline}" fill="{fill}" stroke="#fff" stroke-width="0.5"/>'
