"""Results to standard output; progress and notes to standard error."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

from labworks.engine.scene import Scene, Sheet, View
from labworks.engine.text import Words, printable, translator

if TYPE_CHECKING:
    from rich.console import Console

    from labworks.assignments.work import Work

_ = translator(__name__)

_WIDEST, _TALLEST = 120, 32
_QUIET_SECONDS = 0.5


def print_json(value: Any) -> None:
    print(json.dumps(_plain(value), ensure_ascii=False, allow_nan=False))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    return [_plain(entry) for entry in value] if isinstance(value, list | tuple) else value


def tell(notes: Iterable[Words]) -> None:
    for note in notes:
        print(printable(str(note)), file=sys.stderr)


def write_report(work: Work, path: Path) -> None:
    from labworks.assignments.report import page

    if companion := page.write_report(work, path):
        tell([_("The report needs the saved run {file} to be repeated. Hand in both.", file=companion)])


@contextmanager
def progress_line() -> Iterator[Callable[[float], None]]:
    """Shows the share done, if the work turns out long: in place on a terminal, and now and then in a log."""
    in_place = sys.stderr.isatty()
    due, shown = perf_counter() + (_QUIET_SECONDS if in_place else 5), ""

    def show(share: float) -> None:
        nonlocal due, shown
        if perf_counter() > due:
            shown = str(_("{share:.0%} done; Ctrl+C cancels", share=share))
            print(shown, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
            due = perf_counter() + (0.1 if in_place else 5)

    try:
        yield show
    finally:
        if shown and in_place:
            print(" " * len(shown), end="\r", file=sys.stderr)


def console() -> Console:
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def print_scene(make: Callable[[View], Scene | None], braille: bool) -> None:
    from rich.segment import Segment, Segments

    from labworks.tui.canvas.drawing import aspect_of, draw
    from labworks.tui.canvas.look import Look, depth_of

    terminal = console()
    width = min(terminal.width, _WIDEST)
    height = min(_TALLEST, max(width * 3 // 10, 12))
    if scene := make(View(aspect_of(width, height))):
        look = Look("dark", depth_of(terminal.color_system, terminal.no_color), braille)
        lines = draw(scene, width, len(scene.rows) + 3 if isinstance(scene, Sheet) else height, look).lines
        paper = look.paper_style if terminal.is_terminal else None
        for line in lines:
            padded = Segment.adjust_line_length(line, width, look.paper_style, pad=terminal.is_terminal)
            terminal.print(Segments([*Segment.apply_style(padded, paper), Segment.line()]), end="", crop=False)


def print_pairs(pairs: Sequence[tuple[Words, str]]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(style="dim"), Column(overflow="fold"), padding=(0, 2))
    for label, value in pairs:
        table.add_row(Text(str(label)), Text(value))
    console().print(table)
