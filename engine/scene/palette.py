"""The colours and shapes that inks stand for."""

from collections.abc import Mapping
from dataclasses import dataclass

from labworks.engine.scene.layers import Ink, Tone

Colour = tuple[int, int, int]

SHAPES = "●▲■◆▼★○△□◇▽☆"
"""A shape for each class, so that colour is never the only clue."""


@dataclass(frozen=True, eq=False)
class Palette:
    paper: Colour
    classes: tuple[Colour, ...]
    tones: Mapping[Tone, Colour]

    @property
    def is_monochrome(self) -> bool:
        return len(self.classes) == 1

    def colour(self, ink: Ink, strength: float = 1.0) -> Colour:
        """An ink, thinned towards the paper."""
        if not isinstance(ink, Tone) and ink < 0:
            ink = Tone.DIM
        full = self.tones[ink] if isinstance(ink, Tone) else self.classes[ink % len(self.classes)]
        red, green, blue = (
            round(paper + (own - paper) * strength) for own, paper in zip(full, self.paper, strict=True)
        )
        return red, green, blue


def hex_code(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _palette(paper: str, classes: str, tones: str) -> Palette:
    def colours(codes: str) -> list[Colour]:
        return [(red, green, blue) for red, green, blue in map(bytes.fromhex, codes.split())]

    return Palette(colours(paper)[0], tuple(colours(classes)), dict(zip(Tone, colours(tones), strict=True)))


# The classes take Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTES = {
    "dark": _palette(
        "14161b", "56b4e9 e69f00 1fbf8f cc79a7 f0e442 e2692a 7c8cf8", "f4f4f4 8a8f9a ff5f87 8fe388 b9a0ff"
    ),
    "light": _palette(
        "ffffff", "0072b2 d97b00 009e73 b5558d 9a8c00 c23b00 4f5bd5", "16181d 7d828c e0004d 2c8a22 7a4fe0"
    ),
    "sm-4": _palette("041006", "3fd465", "c4ffd0 2a9446 eaffee 56e07a 56e07a"),
    "mir-2": _palette("140b02", "f0a028", "ffe2ad a86f1c fff4dd ffb947 ffb947"),
}
