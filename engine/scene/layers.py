"""The things that a picture is made of. Coordinates are the data's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from labworks.engine.arrays import Array
from labworks.engine.scene.projection import Projection
from labworks.engine.scene.view import Window
from labworks.engine.text import Words


class Tone(Enum):
    """An ink that stands for no class."""

    BRIGHT = auto()
    """The result: the learned surface, the estimate."""
    DIM = auto()
    """What was there before, or what stands by."""
    ACCENT = auto()
    """What is happening in this step."""
    TRUTH = auto()
    """What theory says."""
    PINNED = auto()
    """Another run, for comparison."""


Ink = int | Tone
"""A class's or a series' number, or a tone."""


@dataclass(frozen=True, eq=False)
class Points:
    """Rows (k, 2). A row's group gives it its colour and its shape; a negative one, neither."""

    xy: Array
    groups: Array
    names: Sequence[Words] = ()
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Marks:
    """A few places (k, 2) singled out. A ring leaves what is under it in view; `class` is its ink's shape."""

    xy: Array
    shape: Literal["ring", "centre", "cross", "class"]
    ink: Ink | Sequence[Ink] = Tone.ACCENT
    label: Words = ""


@dataclass(frozen=True, eq=False)
class Curve:
    """A line through points (k, 2). A row of NaN lifts the pen."""

    xy: Array
    ink: Ink = Tone.BRIGHT
    label: Words = ""
    dashed: bool = False
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Regions:
    """Tints each place by its best score. Scores (M, rows, columns) lie on a grid from corner to corner, top first."""

    scores: Array
    window: Window


@dataclass(frozen=True, eq=False)
class Cells:
    """A matrix (rows, columns) that fills a window, top row first: 1 is the first ink, −1 the second, 0 nothing."""

    values: Array
    window: Window
    inks: tuple[Ink, Ink] = (0, 1)
    faint: bool = False
    """A shading that other layers lie on, rather than a solid picture."""


@dataclass(frozen=True, eq=False)
class Bars:
    """Columns from zero to `heights` (k,), between `edges` (k + 1,)."""

    edges: Array
    heights: Array
    ink: Ink | Sequence[Ink] = 0
    label: Words = ""
    faint: bool = False
    gap: float = 0.0
    """The share of each column's width that is left empty."""


@dataclass(frozen=True, eq=False)
class Band:
    """The tinted area between two curves over ascending `x`."""

    x: Array
    low: Array
    high: Array
    ink: Ink = 0


@dataclass(frozen=True, eq=False)
class Labels:
    """Short texts centred on places (k, 2)."""

    xy: Array
    texts: Sequence[Words]
    ink: Ink | Sequence[Ink] = Tone.BRIGHT


Layer = Points | Marks | Curve | Regions | Cells | Bars | Band | Labels


@dataclass(frozen=True, eq=False)
class Axis:
    label: Words = ""
    log: bool = False
    """The coordinates are decimal logarithms; `chart` takes them."""
    share: bool = False
    """Ticks are written as percentages."""
    whole: bool = False
    """Ticks fall on whole numbers."""
    ticks: Sequence[tuple[float, Words]] | None = None
    """Replaces the round ticks."""


@dataclass(frozen=True, eq=False)
class Plot:
    """Layers, drawn in order, within a window."""

    layers: Sequence[Layer]
    window: Window
    x: Axis = Axis()
    y: Axis = Axis()
    equal: bool = False
    """The window is widened to give both axes one scale."""
    caption: Words = ""
    projection: Projection | None = None
    """Set when this is the feature space, where the light pen can edit rows."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table of texts. The first column is aligned left, the others right."""

    header: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    caption: Words = ""
    stressed: Sequence[tuple[int, int]] = ()
    """The (row, column) of cells that stand out."""


@dataclass(frozen=True, eq=False)
class Gallery:
    """Several pictures of one size, row by row."""

    scenes: Sequence[Plot | Sheet]
    columns: int


Scene = Plot | Sheet | Gallery


def inks_of(ink: Ink | Sequence[Ink], count: int) -> Sequence[Ink]:
    return [ink] * count if isinstance(ink, int | Tone) else ink
