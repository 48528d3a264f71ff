"""What a plot's legend lists."""

from typing import NamedTuple

from labworks.engine.scene.layers import Bars, Curve, Ink, Marks, Plot, Points, Tone, inks_of
from labworks.engine.scene.palette import SHAPES
from labworks.engine.text import printable


class Key(NamedTuple):
    symbol: str
    ink: Ink
    text: str


def shape_of(ink: Ink) -> str:
    return "·" if isinstance(ink, Tone) or ink < 0 else SHAPES[ink % len(SHAPES)]


def symbol_of(marks: Marks, ink: Ink) -> str:
    return {"ring": "◯", "centre": "✚", "cross": "×"}.get(marks.shape) or shape_of(ink)


def legend(plot: Plot) -> list[Key]:
    """The classes first, then the other layers from the top down."""
    classes: list[Key] = []
    others: list[Key] = []
    for layer in plot.layers:
        match layer:
            case Points():
                classes += [Key(shape_of(index), index, printable(str(name))) for index, name in enumerate(layer.names)]
            case Marks() if layer.label:
                ink = layer.ink if isinstance(layer.ink, int | Tone) else Tone.BRIGHT
                key = Key(symbol_of(layer, ink), ink, printable(str(layer.label)))
                classes.append(key) if layer.shape == "class" else others.insert(0, key)
            case Curve() if layer.label:
                others.insert(0, Key("╌╌" if layer.dashed else "──", layer.ink, printable(str(layer.label))))
            case Bars() if layer.label:
                others.insert(0, Key("▆", inks_of(layer.ink, 1)[0], printable(str(layer.label))))
    return list(dict.fromkeys(classes + others))
