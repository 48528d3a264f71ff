"""What a terminal can show, and the colours that follow from it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rich.color import Color
from rich.style import Style

from labworks.engine.scene.layers import Ink, Tone
from labworks.engine.scene.palette import PALETTES, Palette

NO_PAPER = 1 << 24
"""In place of a packed colour: leave the terminal's own background."""

Depth = Literal["full", "few", "none"]


def depth_of(color_system: str | None, no_color: bool) -> Depth:
    return "none" if no_color or color_system is None else "full" if color_system == "truecolor" else "few"


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    depth: Depth = "full"
    braille: bool = True

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme]

    @property
    def is_monochrome(self) -> bool:
        return self.depth == "none" or self.palette.is_monochrome

    def colour(self, ink: Ink, strength: float = 1.0) -> int:
        """An ink as packed red, green and blue."""
        return int.from_bytes(bytes(self.palette.colour(ink, strength)))

    def tint(self, ink: Ink, strength: float = 0.16) -> int:
        """A background for a class. Without true colour, or with one hue, classes get steps of brightness."""
        if self.depth == "none":
            return NO_PAPER
        level = 1.0 if isinstance(ink, Tone) else (0.35, 1.0, 0.68, 1.3)[ink % 4]
        if self.depth == "few":
            return 0x010101 * (sum(self.palette.colour(Tone.BRIGHT, 0.9 * strength * level)) // 3)
        return self.colour(ink, strength * level if self.palette.is_monochrome else strength)

    @property
    def paper_style(self) -> Style:
        return cell_style(self.colour(Tone.BRIGHT), self.colour(Tone.BRIGHT, 0))

    def style(self, ink: Ink, bold: bool = False) -> Style:
        return cell_style(self.colour(ink), NO_PAPER, bold)


@lru_cache(maxsize=4096)
def cell_style(colour: int, paper: int, bold: bool = False) -> Style:
    ink, background = (
        None if packed == NO_PAPER else Color.from_rgb(*packed.to_bytes(3)) for packed in (colour, paper)
    )
    return Style(color=ink, bgcolor=background, bold=bold or None)
