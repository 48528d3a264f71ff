"""The console's paper: what the machine has printed, the latest at the bottom."""

from rich.text import Text

from labworks.engine.text import printable, translator
from labworks.tui.bench.transcript import Entry, Transcript
from labworks.tui.canvas.drawing import Line
from labworks.tui.widgets.lines import Lines

_ = translator(__name__)

_NUMBERED_FROM = 100
_COLOURS = {"machine": "primary", "note": "accent", "error": "error", "question": "primary"}


class Printout(Lines):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(id="printout")
        self._transcript = transcript
        self._lifted = 0
        self._lift_turn = 0
        self._height = 0

    def turn_back(self, pages: int) -> None:
        self._transcript.turn -= 1  # scrolling is no new turn
        self._lifted = max(self._lifted + pages * max(self.size.height - 1, 1), 0)
        self._lift_turn = self._transcript.turn

    def update(self, steady: bool) -> None:
        """Grow to show the latest turn whole. While `steady`, never shrink, so that the plot holds still."""
        entries, rows = self._transcript.entries, self.screen.size.height
        least, most = (3 if rows < 30 else 5), rows // 2 - 3
        if self._lift_turn != self._transcript.turn:
            self._lifted = 0
        lines: list[Line] = []
        latest = 0
        for entry in reversed(entries):
            is_latest = entry.turn == entries[-1].turn
            if not is_latest and len(lines) >= most + self._lifted:
                break
            lines[:0] = self._wrap(entry, is_latest)
            latest = len(lines) if is_latest else latest
        height = max(least, min(max(latest, self._height * steady), most))
        if height != self._height:
            self._height = self.styles.height = height
        self._lifted = min(self._lifted, max(len(lines) - height, 0))
        self.show(lines[: len(lines) - self._lifted][-height:])

    def _wrap(self, entry: Entry, is_latest: bool) -> list[Line]:
        colour = _COLOURS.get(entry.voice, "foreground") if is_latest else "secondary"
        prefix = {"student": "> ", "error": "! "}.get(entry.voice, "")
        if entry.voice == "step" and self.size.width >= _NUMBERED_FROM:
            prefix = str("" if entry.step is None else _("STEP {step}", step=entry.step)).ljust(10) + " "
        style = self.colour(colour, bold=is_latest and entry.voice == "question")
        return self.wrapped(Text(prefix + printable(str(entry.words)), style))

    def on_mouse_scroll_up(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(-1)

    def _scroll(self, lines: int) -> None:
        self._lifted, self._lift_turn = max(self._lifted + lines, 0), self._transcript.turn
        self.update(steady=True)
