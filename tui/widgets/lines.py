"""A widget that shows ready lines. Unlike `Static`, changing them never asks for a new layout."""

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from labworks.tui.canvas.drawing import Line


class Lines(Widget):
    class Resized(Message):
        """Its lines must be made anew."""

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.lines: list[Line] = []
        self._line_width: int | None = None
        self._strips: list[Strip] | None = None

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = None

    def show(self, lines: list[Line], width: int | None = None) -> None:
        """Giving the `width` that all the lines have saves measuring them."""
        if lines != self.lines:
            self.lines, self._line_width, self._strips = lines, width, None
            self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            base = self.rich_style
            self._strips = [
                Strip(
                    [
                        part if part.style and part.style.bgcolor else Segment(part.text, base + part.style)
                        for part in line
                    ],
                    self._line_width,
                )
                for line in self.lines
            ]
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    def colour(self, name: str, bold: bool = False) -> Style:
        """One of the theme's colours."""
        return Style(color=getattr(self.app.current_theme, name), bold=bold or None)

    def wrapped(self, text: Text, width: int | None = None) -> list[Line]:
        console, width = self.app.console, max(width or self.size.width, 1)
        fits = text.cell_len <= width and "\n" not in text.plain
        return [
            list(Segment.apply_style(line.render(console), console.get_style(line.style)))
            for line in ([text] if fits else text.wrap(console, width))
        ]

    def spread(self, left: Text, right: Text, fill: str = " ") -> Line:
        """One line with a text at each end. The left one gives way."""
        left.truncate(max(self.size.width - right.cell_len, 1), overflow="ellipsis")
        gap = (fill * (self.size.width - left.cell_len - right.cell_len), self.colour("secondary"))
        return self.wrapped(Text.assemble(left, gap, right), 10_000)[0]
