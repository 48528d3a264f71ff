"""Lab 6.1's pictures."""

import numpy as np

from labworks.engine.algorithms.spectrum import Basis, Spectrum
from labworks.engine.arrays import Array
from labworks.engine.notation import subscript
from labworks.engine.scene import Axis, Bars, Curve, Labels, Marks, Plane, Plot, Tone, chart
from labworks.engine.scene.geometry import strokes
from labworks.engine.text import translator

_ = translator(__name__)

_DROPPED_ROWS = 12
_DRAWN_AXES = 2


def cloud(plane: Plane, spectrum: Spectrum, basis: Basis) -> Plot:
    """The rows with the student's axis or else the components, and a few rows dropped onto them."""
    axes, ink = (basis.axes, Tone.BRIGHT) if basis.own_axis is None else (basis.own_axis[None], Tone.ACCENT)
    dropped = plane.drawn[:: max(len(plane.drawn) // _DROPPED_ROWS, 1)]
    drops = np.stack([dropped, spectrum.reconstruct(dropped, axes)], axis=1)
    reach = 4 * np.sqrt(spectrum.variances[0]) * spectrum.spread
    tips = spectrum.mean + 1.8 * (np.sqrt(basis.variances)[:, None] * basis.axes)[:_DRAWN_AXES] * spectrum.spread
    return plane.plot(
        Curve(strokes(plane.projection.project(drops)), Tone.DIM),
        plane.rows(),
        [plane.path(spectrum.mean + [[-1], [1]] * reach * axis, ink) for axis in axes[:_DRAWN_AXES]],
        Labels(plane.projection.project(tips), [f"u{subscript(index + 1)}" for index in range(len(tips))]),
    )


def variance_by_angle(spectrum: Spectrum, axis: Array) -> Plot:
    degrees = np.arange(181.0)
    own = np.array([np.degrees(np.arctan2(axis[1], axis[0])) % 180, spectrum.variance_along(axis)])
    return chart(
        Curve(np.column_stack([degrees, spectrum.variance_along(spectrum.axis_at(degrees))]), Tone.TRUTH),
        Curve(np.array([own * [1, 0], own]), Tone.ACCENT),
        Marks(own[None], "centre", Tone.ACCENT, _("your axis")),
        x=Axis(_("angle"), ticks=[(angle, f"{angle}°") for angle in range(0, 181, 45)]),
        y=Axis("uᵀAu"),
        from_zero=True,
    )


def eigenvalues(spectrum: Spectrum, basis: Basis) -> Plot:
    variances, size = spectrum.variances, basis.size
    edges = np.arange(len(variances) + 1) + 0.5
    own = None if basis.own_axis is None else spectrum.variance_along(basis.own_axis)
    return chart(
        Bars(edges, variances, Tone.DIM, _("lost") if size < len(variances) else "", gap=0.25),
        Bars(edges[: size + 1], basis.variances, Tone.TRUTH, _("kept"), gap=0.25) if size else None,
        None if own is None else Curve(np.array([[0.5, own], [edges[-1], own]]), Tone.ACCENT, _("your axis")),
        x=Axis(_("component"), whole=True),
        y=Axis("λ"),
        from_zero=True,
    )
