"""A scene as lines of styled text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from labworks.engine.scene import Axis, Gallery, Plot, Scene, Sheet, Tone, Window
from labworks.engine.scene.legend import legend
from labworks.engine.scene.ticks import ticks
from labworks.engine.text import Words, printable
from labworks.tui.canvas import axes
from labworks.tui.canvas.look import Look
from labworks.tui.canvas.raster import Raster, one_cell_each

Line = list[Segment]

_MARGIN = 4
_ROOMY = 22
"""From this height the legend gets a line of its own."""


@dataclass(frozen=True)
class Area:
    """Where on the screen a plot's window lies."""

    plot: Plot
    window: Window
    left: int
    top: int
    columns: int
    rows: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.columns and 0 <= row - self.top < self.rows

    def point_at(self, column: int, row: int) -> tuple[float, float]:
        return self.window.at((column - self.left + 0.5) / self.columns, (row - self.top + 0.5) / self.rows)


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    """Each exactly as wide as was asked."""
    area: Area | None = None
    """The plot's, or a gallery's first plot's."""


def aspect_of(width: int, height: int) -> float:
    """The true shape of the area that a plot of this size leaves for the data. A cell is twice as tall as wide."""
    return max(width - _MARGIN - 2, 1) / (2 * max(height - 3 - (height >= _ROOMY), 1))


def draw(scene: Scene, width: int, height: int, look: Look) -> Drawing:
    if isinstance(scene, Gallery):
        return _gallery(scene, width, height, look)
    if isinstance(scene, Sheet):
        return Drawing(Segment.set_shape(_sheet(scene, width, height, look), width, style=look.style(Tone.DIM)))
    return _plot(scene, width, height, look) if width >= 16 and height >= 5 else Drawing([])


def _plot(plot: Plot, width: int, height: int, look: Look) -> Drawing:
    roomy = height >= _ROOMY
    numbered_x, numbered_y = (axis.ticks is None or len(axis.ticks) > 0 for axis in (plot.x, plot.y))
    rows, margin = height - 2 - numbered_x - roomy, _MARGIN * numbered_y
    for _attempt in range(2):  # the ticks' texts set the margin, which at equal scale shifts the ticks
        columns = width - margin - 2
        window = plot.window.with_aspect(columns / (2 * rows)) if plot.equal else plot.window
        up = _ticks(plot.y, window.bottom, window.top, rows, max(rows // 3 + 1, 3), width // 4)
        if (longest := max((len(text) for _cell, text in up), default=0)) <= margin:
            break
        margin = longest
    columns = width - margin - 2
    across = _ticks(plot.x, window.left, window.right, columns, max(columns // 9, min(columns // 5, 5)), columns // 3)
    if (longest := max((len(text) for _cell, text in across), default=0)) > 7:
        across = _ticks(plot.x, window.left, window.right, columns, columns // (longest + 3), columns // 3)
    top, *sides, bottom, numbers = axes.frame(rows, columns, margin, across, up)

    raster = Raster(rows, columns, window, look)
    with np.errstate(all="ignore"):  # what is not finite falls outside the window
        raster.draw(list(plot.layers))
    dim = look.style(Tone.DIM)
    body = [
        [Segment(side[: margin + 1], dim), *cells, Segment(side[-1], dim)]
        for side, cells in zip(sides, raster.segments(), strict=True)
    ]
    keys = [
        [Segment(f" {key.symbol}", look.style(key.ink)), Segment(f" {key.text} ", look.style(Tone.BRIGHT))]
        for key in legend(plot)
        if key.text != str(plot.y.label)
    ]
    name, caption, x_name = (
        [[Segment(f" {printable(str(text))} ", dim)]] if str(text) else []
        for text in (plot.y.label, plot.caption, plot.x.label)
    )
    # What does not fit over the plot goes into the lower edge of its frame.
    keys, late_keys = _fitting(keys, columns, [] if roomy else name)
    caption, late_caption = _fitting(caption, columns, name if roomy else name + keys)
    late = _fitting(late_keys + late_caption, columns, x_name)[0]
    head = [_inscribe(top, margin + 1, name if roomy else name + keys, caption, look)]
    if roomy:
        head.insert(0, _inscribe(" " * width, margin, keys, [], look))
    foot = [_inscribe(bottom, margin + 1, late, x_name, look), *[[Segment(numbers, dim)]] * numbered_x]
    return Drawing([*head, *body, *foot], Area(plot, window, margin + 1, len(head), columns, rows))


def _ticks(axis: Axis, low: float, high: float, cells: int, most: int, longest: int) -> axes.Ticks:
    found = ticks(axis, low, high, most)
    placed = {
        min(int((place - low) / (high - low) * cells), cells - 1): one_cell_each(text)[:longest]
        for place, text in found
    }
    return tuple((cell, text) for cell, text in placed.items() if cell >= 0 and text.strip())


def _fitting(items: Sequence[Line], room: int, beside: Sequence[Line] = ()) -> tuple[list[Line], list[Line]]:
    """The items that fit whole into the room that those `beside` them leave, and the rest."""
    room -= sum(map(Segment.get_line_length, beside))
    taken: list[Line] = []
    rest: list[Line] = []
    for item in items:
        fits = Segment.get_line_length(item) <= room
        (taken if fits else rest).append(item)
        room -= fits * Segment.get_line_length(item)
    return taken, rest


def _inscribe(rule: str, indent: int, left: Sequence[Line], right: Sequence[Line], look: Look) -> Line:
    """Write over a line of the frame, from the left and then from the right, as many whole items as fit."""
    room = len(rule) - indent - 1
    left = _fitting(left, room)[0]
    sides = [[segment for item in items for segment in item] for items in (left, _fitting(right, room, left)[0])]
    room -= sum(map(Segment.get_line_length, sides))
    start, dim = indent + Segment.get_line_length(sides[0]), look.style(Tone.DIM)
    return [
        Segment(rule[:indent], dim),
        *sides[0],
        Segment(rule[start : start + room], dim),
        *sides[1],
        Segment(rule[-1], dim),
    ]


def _gallery(gallery: Gallery, width: int, height: int, look: Look) -> Drawing:
    rows = -(-len(gallery.scenes) // gallery.columns)
    cell_width, cell_height, blank = width // gallery.columns, height // rows, look.style(Tone.DIM)
    drawings = [draw(scene, cell_width, cell_height, look) for scene in gallery.scenes]
    lines: list[Line] = [[] for _line in range(rows * cell_height)]
    for index, drawing in enumerate(drawings):
        for offset, line in enumerate(Segment.set_shape(drawing.lines, cell_width, cell_height, blank)):
            lines[index // gallery.columns * cell_height + offset] += line
    return Drawing(Segment.set_shape(lines, width, style=blank), drawings[0].area)


def _sheet(sheet: Sheet, width: int, height: int, look: Look) -> list[Line]:
    """The table in the middle of the area. Columns that do not fit are narrowed, and rows that do not are counted."""
    room = max(height - 2 - bool(sheet.caption), 1)
    shown = (
        list(sheet.rows) if len(sheet.rows) <= room else [*sheet.rows[: room - 1], [f"… +{len(sheet.rows) - room + 1}"]]
    )
    table = [_texts(row) + [""] * (len(sheet.header) - len(row)) for row in (sheet.header, *shown)]
    widths = np.array([[cell_len(text) for text in row] for row in table]).max(axis=0)
    gap = 3 if widths.sum() + 3 * (len(widths) - 1) <= width else 1
    while widths.sum() + gap * (len(widths) - 1) > width and widths.max() > 3:
        widths[widths.argmax()] -= 1
    total = min(int(widths.sum()) + gap * (len(widths) - 1), width)
    dim, indent = look.style(Tone.DIM), " " * ((width - total) // 2)
    lines: list[Line] = []
    for row, texts in enumerate(table, -1):
        line = [Segment(indent, dim)]
        for column, (text, size) in enumerate(zip(texts, widths.tolist(), strict=True)):
            text = text if cell_len(text) <= size else set_cell_size(text, size - 1) + "…"
            padded = " " * (gap + size - cell_len(text)) + text if column else set_cell_size(text, size)
            stressed = (row, column) in sheet.stressed
            line.append(
                Segment(padded, dim if row < 0 else look.style(Tone.TRUTH if stressed else Tone.BRIGHT, stressed))
            )
        lines.append(line)
    lines.insert(1, [Segment(indent + "─" * total, dim)])
    if sheet.caption:
        lines.append([Segment(printable(str(sheet.caption))[:width].center(width).rstrip(), dim)])
    return [[] for _line in range((height - len(lines)) // 3)] + lines


def _texts(row: Iterable[Words]) -> list[str]:
    return [printable(str(words)) for words in row]
