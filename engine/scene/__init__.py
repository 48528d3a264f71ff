"""Pictures as plain data. The terminal and the report each draw them."""

from labworks.engine.scene.chart import chart
from labworks.engine.scene.layers import (
    Axis,
    Band,
    Bars,
    Cells,
    Curve,
    Gallery,
    Ink,
    Labels,
    Layer,
    Marks,
    Plot,
    Points,
    Regions,
    Scene,
    Sheet,
    Tone,
)
from labworks.engine.scene.plane import Plane
from labworks.engine.scene.view import View, Window

__all__ = [
    "Axis",
    "Band",
    "Bars",
    "Cells",
    "Curve",
    "Gallery",
    "Ink",
    "Labels",
    "Layer",
    "Marks",
    "Plane",
    "Plot",
    "Points",
    "Regions",
    "Scene",
    "Sheet",
    "Tone",
    "View",
    "Window",
    "chart",
]
