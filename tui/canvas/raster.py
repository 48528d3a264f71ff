"""Layers drawn into a grid of cells, with NumPy."""

from itertools import pairwise

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment

from labworks.engine.arrays import Array, blocks
from labworks.engine.scene import (
    Band,
    Bars,
    Cells,
    Curve,
    Labels,
    Layer,
    Marks,
    Points,
    Regions,
    Tone,
    Window,
    geometry,
)
from labworks.engine.scene.layers import inks_of
from labworks.engine.scene.legend import shape_of, symbol_of
from labworks.engine.text import printable
from labworks.tui.canvas.look import NO_PAPER, Look, cell_style

_BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)
_HALF_BITS = np.array([[1], [2]], np.uint8)
_SPACE = ord(" ")
_FAINT = 0.55
_BOLD = 1 << 24


def _codes(text: str) -> Array:
    return np.array([ord(char) for char in text], np.uint32)


_BRAILLE, _HALVES = 0x2800 + np.arange(256, dtype=np.uint32), _codes(" ▀▄█")
_EIGHTHS, _SHADES = _codes(" ▁▂▃▄▅▆▇█"), _codes(" ░▒▓█")


def one_cell_each(text: str) -> str:
    """Text in which every character fills exactly one cell."""
    return "".join(char if cell_len(char) == 1 else "?" * cell_len(char) for char in printable(text))


class Raster:
    def __init__(self, rows: int, columns: int, window: Window, look: Look) -> None:
        self.rows, self.columns, self.window, self.look = rows, columns, window, look
        self.glyphs = np.full((rows, columns), _SPACE, np.uint32)
        self.colours = np.zeros((rows, columns), np.int64)
        self.papers = np.full((rows, columns), NO_PAPER, np.int64)
        self._bits: Array = _BRAILLE_BITS if look.braille else _HALF_BITS
        self._dot_glyphs: Array = _BRAILLE if look.braille else _HALVES
        self._dots = rows * self._bits.shape[0], columns * self._bits.shape[1]

    def draw(self, layers: list[Layer]) -> None:
        """Faint rows, and a crowd of rows, are dots under the lines. A few rows are shapes, drawn in their turn."""
        rows = sum(len(layer.xy) for layer in layers if isinstance(layer, Points))
        crowded = rows > max(600, self.glyphs.size // 4)
        for layer in sorted(layers, key=lambda layer: not (isinstance(layer, Points) and (crowded or layer.faint))):
            match layer:
                case Points() if self.look.braille and (layer.faint or (crowded and not self.look.is_monochrome)):
                    self._dotted_points(layer)
                case Points():
                    self._shaped_points(layer)
                case Curve():
                    self._curve(layer)
                case Regions():
                    self._regions(layer)
                case Cells():
                    self._cells(layer)
                case Band():
                    self._band(layer)
                case Bars():
                    self._bars(layer)
                case Marks():
                    self._marks(layer)
                case Labels():
                    self._labels(layer)

    def segments(self) -> list[list[Segment]]:
        """Each row as runs of one style. A blank takes the colour before it, which makes the runs long."""
        inked = np.where(self.glyphs != _SPACE, np.arange(self.columns), 0)
        colours = np.take_along_axis(self.colours, np.maximum.accumulate(inked, axis=1), axis=1)
        keys = colours << 25 | self.papers
        starts = np.ones(keys.shape, bool)
        starts[:, 1:] = keys[:, 1:] != keys[:, :-1]
        edges = np.flatnonzero(starts)
        run_keys = keys.ravel()[edges].tolist()
        styles = {key: cell_style(key >> 25 & 0xFFFFFF, key & 0x1FFFFFF, bool(key >> 49)) for key in set(run_keys)}
        text = self.glyphs.astype("<u4").tobytes().decode("utf-32-le")
        spans = pairwise([*edges.tolist(), len(text)])
        runs = [Segment(text[start:stop], styles[key]) for (start, stop), key in zip(spans, run_keys, strict=True)]
        return [runs[start:stop] for start, stop in pairwise([0, *starts.sum(axis=1).cumsum().tolist()])]

    def _groups_at(self, layer: Points, height: int, width: int) -> Array:
        """On a grid over the window: 0 where no row falls, 1 for a row without a group, else its group + 2."""
        grid = np.zeros((height + 2) * (width + 2), np.int16)  # the rim takes the rows that lie outside
        window, groups = self.window, np.add(layer.groups, 2, dtype=np.int16, casting="unsafe")
        for part in blocks(len(layer.xy)):
            index = _bins(layer.xy[part, 1], window.top, -height / window.height, height)
            index *= width + 2
            index += _bins(layer.xy[part, 0], window.left, width / window.width, width)
            grid[index.astype(np.intp)] = groups[part]
        return grid.reshape(height + 2, width + 2)[1:-1, 1:-1]

    def _group_colours(self, groups: Array, faint: bool) -> Array:
        strength = _FAINT if faint else 1
        return np.array([self.look.colour(group - 2, strength) for group in range(groups.max(initial=0) + 1)])[groups]

    def _shaped_points(self, layer: Points) -> None:
        grid = self._groups_at(layer, self.rows, self.columns)
        groups = grid[hit := grid > 0]
        shapes = _codes("".join(shape_of(group - 2) for group in range(groups.max(initial=0) + 1)))
        self.glyphs[hit] = ord("·") if layer.faint else np.where(groups == 1, ord("•"), shapes[groups])
        self.colours[hit] = self._group_colours(groups, layer.faint and not self.look.is_monochrome)

    def _dotted_points(self, layer: Points) -> None:
        grid = self._groups_at(layer, *self._dots)
        rows, columns = np.divmod(np.flatnonzero(grid > 0), grid.shape[1])
        self._stamp(rows, columns, self._group_colours(grid[rows, columns], layer.faint))

    def _stamp(self, rows: Array, columns: Array, colours: Array | int) -> None:
        """Put dots into their cells, in place of what was there."""
        down, across = self._bits.shape
        cells = rows // down * self.columns + columns // across
        patterns = np.zeros(self.glyphs.size, np.uint8)
        np.bitwise_or.at(patterns, cells, self._bits[rows % down, columns % across])
        self.glyphs.put(cells, self._dot_glyphs[patterns[cells]])
        self.colours.put(cells, colours)

    def _curve(self, layer: Curve) -> None:
        starts, ends = geometry.visible_segments(layer.xy, self.window)
        if not len(starts):
            return
        size = np.array(self._dots[::-1]) - 1e-6
        columns, rows, along = _dots_along(starts * size, ends * size)
        if layer.dashed:
            shown = along // self._bits.shape[1] % 2 == 0
            columns, rows = columns[shown], rows[shown]
        self._stamp(rows, columns, self.look.colour(layer.ink, 0.6 if layer.faint else 1))

    def _regions(self, layer: Regions) -> None:
        tints = np.array([self.look.tint(index) for index in range(len(layer.scores))])
        self.papers[:] = tints[geometry.winners(layer, self.window, self.rows, self.columns)]

    def _centres(self, parts: int = 1) -> tuple[Array, Array]:
        """The x of each column's centre, and the y of each row's, or of each of its `parts`."""
        across, down = ((np.arange(count) + 0.5) / count for count in (self.columns, self.rows * parts))
        return self.window.left + across * self.window.width, self.window.top - down * self.window.height

    def _cells(self, layer: Cells) -> None:
        solid = not layer.faint and self.look.depth != "none"
        x, y = self._centres(2 if solid else 1)
        own, padded = layer.window, np.pad(np.nan_to_num(layer.values).clip(-1, 1), 1)
        height, width = layer.values.shape
        values = padded[_bins(y, own.top, -height / own.height, height)][
            :, _bins(x, own.left, width / own.width, width)
        ]
        if self.look.depth == "none":
            if not layer.faint:
                self.glyphs[:] = np.where(values == 0, self.glyphs, _SHADES[(np.abs(values) * 4).round().astype(int)])
            return
        levels = np.arange(-12, 13) / 12
        paint = (lambda ink, level: self.look.tint(ink, 0.3 * level)) if layer.faint else self.look.colour
        ramp = np.array([paint(layer.inks[bool(level < 0)], abs(level)) for level in levels])
        colours = ramp[(values * 12).round().astype(int) + 12]
        if not solid:
            self.papers[:] = np.where(values == 0, self.papers, colours)
            return
        touched = (values[::2] != 0) | (values[1::2] != 0)
        split = touched & (colours[::2] != colours[1::2])
        self.papers[touched] = colours[1::2][touched]
        self.glyphs[split], self.colours[split] = ord("▀"), colours[::2][split]

    def _band(self, layer: Band) -> None:
        x, y = self._centres()
        limits = self.window.bottom - self.window.height, self.window.top + self.window.height
        low, high = (np.interp(x, layer.x, edge.clip(*limits), np.nan, np.nan) for edge in (layer.low, layer.high))
        inside = (y[:, None] >= low) & (y[:, None] <= high)
        if self.look.depth == "none":
            self.glyphs[inside] = ord("░")
        tint = self.look.tint(
            layer.ink if self.look.depth == "full" and not self.look.is_monochrome else Tone.DIM, 0.22
        )
        overlap = (self.papers >> 1 & 0x7F7F7F) + (tint >> 1 & 0x7F7F7F)
        self.papers[inside] = np.where((self.papers == NO_PAPER) | (tint == NO_PAPER), tint, overlap)[inside]

    def _bars_by_column(self, layer: Bars) -> tuple[Array, Array]:
        """The columns that show a bar, and which bar each shows: of several, the tallest."""
        x, count, width = self._centres()[0], len(layer.heights), self.window.width / self.columns
        is_thin = count > 1 and np.diff(layer.edges).max() * (1 - layer.gap) < width
        reach = 0.5 if is_thin else (1 - layer.gap) / 2  # thin bars would fall into their own gaps
        place = np.interp(x, layer.edges, np.arange(count + 1), np.nan, np.nan)
        columns = np.flatnonzero((np.abs(place % 1 - 0.5) <= reach) & (place < count))
        if not is_thin:
            return columns, place[columns].astype(int)
        homes = ((layer.edges[:-1] + layer.edges[1:]) / 2 - self.window.left) // width
        seen = np.flatnonzero((homes >= 0) & (homes < self.columns))
        columns, bars = np.append(columns, homes[seen]).astype(int), np.append(place[columns], seen).astype(int)
        tallest_first = np.argsort(-np.abs(layer.heights[bars]))
        columns, first = np.unique(columns[tallest_first], return_index=True)
        return columns, bars[tallest_first[first]]

    def _bars(self, layer: Bars) -> None:
        (columns, bars), count = self._bars_by_column(layer), len(layer.heights)
        per_unit = self.rows / self.window.height
        base = np.round(self.window.top * per_unit)
        tips = (self.window.top - np.nan_to_num(layer.heights[bars])) * per_unit
        row = np.arange(self.rows)[:, None]
        rising = np.where((row < base) & (layer.heights[bars] > 0), (row + 1 - tips).clip(0, 1), 0)
        falling = np.where((row >= base) & (layer.heights[bars] < 0), (tips - row).clip(0, 1), 0)
        glyphs = np.where(
            rising > 0,
            _EIGHTHS[(rising * 8).round().astype(int)],
            _HALVES[[0, 1, 3]][(falling * 2).round().astype(int)],
        )
        rows, drawn = np.nonzero(glyphs != _SPACE)
        inks = np.array(
            [self.look.colour(ink, 0.35 if layer.faint else 0.85) for ink in inks_of(layer.ink, count)], int
        )
        cells, colours, glyphs = (rows, columns[drawn]), inks[bars[drawn]], glyphs[rows, drawn]
        full = glyphs == ord("█")
        if self.look.depth == "none":
            self.glyphs[cells] = np.where(full & layer.faint, ord("░"), glyphs)
        else:  # a full cell becomes background, so that curves can be drawn over it
            self.glyphs[cells], self.colours[cells] = np.where(full, _SPACE, glyphs), colours
            self.papers[cells] = np.where(full, colours, self.papers[cells])

    def _marks(self, layer: Marks) -> None:
        for (row, column), ink in zip(self._cells_of(layer.xy), inks_of(layer.ink, len(layer.xy)), strict=True):
            colour = self.look.colour(ink) | _BOLD
            if layer.shape == "ring":
                self._write(row, column - 1, "(", colour)
                self._write(row, column + 1, ")", colour)
            elif layer.shape == "centre" and self.look.depth != "none":
                self._write(row, column, symbol_of(layer, ink), self.look.colour(ink, 0) | _BOLD, self.look.colour(ink))
            else:
                self._write(row, column, symbol_of(layer, ink), colour)

    def _labels(self, layer: Labels) -> None:
        inks = inks_of(layer.ink, len(layer.xy))
        for (row, column), words, ink in zip(self._cells_of(layer.xy), layer.texts, inks, strict=True):
            text = one_cell_each(str(words))
            if 0 <= column < self.columns:
                start = max(min(column - len(text) // 2, self.columns - len(text)), 0)
                self._write(row, start, text, self.look.colour(ink))

    def _cells_of(self, xy: Array) -> list[list[int]]:
        across, down = self.window.locate(xy)
        cells = np.nan_to_num(np.column_stack([down, across]), nan=-1).clip(-1, 2) * self.glyphs.shape
        return np.floor(cells).astype(int).tolist()

    def _write(self, row: int, column: int, text: str, colour: int, paper: int | None = None) -> None:
        if 0 <= row < self.rows and 0 <= column < self.columns:
            cells = row, slice(column, column + len(text))
            self.glyphs[cells], self.colours[cells] = _codes(text[: self.columns - column]), colour
            if paper is not None:
                self.papers[cells] = paper


def _dots_along(starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """The thinnest line: a dot wherever a segment passes a dot's centre along its longer direction.

    Gives the dots' columns, their rows, and their places along that direction.
    """
    deltas = ends - starts
    steep = np.abs(deltas[:, 1]) > np.abs(deltas[:, 0])
    begin, end = (np.where(steep, points[:, 1], points[:, 0]) for points in (starts, ends))
    first = np.ceil(np.minimum(begin, end) - 0.5).astype(int)
    counts = np.floor(np.maximum(begin, end) + 0.5).astype(int) - first
    if not counts.any():
        columns, rows = starts[:1].astype(int).T
        return columns, rows, np.zeros(1, int)
    owner = np.repeat(np.arange(len(counts)), counts)
    along = np.arange(len(owner)) + (first - counts.cumsum() + counts)[owner]
    shares = (along + 0.5 - begin[owner]) / np.where(begin == end, 1, end - begin)[owner]
    columns, rows = (starts[owner] + shares[:, None] * deltas[owner]).astype(int).T
    return columns, rows, along


def _bins(values: Array, start: float, scale: float, count: int) -> Array:
    """1…count for the values within range; 0 or count + 1 for the others, NaN among them."""
    places = values - (start - 1 / scale)
    places *= scale
    index = places.astype(np.int32)
    return index.clip(0, count + 1, out=index)
