"""Parts of the pictures of lab 5.3."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms.mixture import Claim, Estimate
from labworks.engine.notation import formula
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.scene import Axis, Curve, Labels, Layer, Plane, Plot, Tone, Window, chart
from labworks.engine.scene.geometry import boundaries, strokes
from labworks.engine.text import Words, translator

_ = translator(__name__)

_LEAST_SHARE_DRAWN = 0.02


def memberships(plane: Plane, claim: Claim, state: Estimate) -> list[Layer]:
    """A thread from the row to each mean that has a share in it, with the share written by the mean."""
    groups = np.flatnonzero(claim.shares >= _LEAST_SHARE_DRAWN)
    threads = [plane.path(np.array([claim.x, state.means[group]]), Tone.ACCENT) for group in groups]
    places = plane.projection.project(state.means[groups]) + np.array([0, plane.window.height / 10])
    return [*threads, Labels(places, [f"r={claim.shares[group]:.2f}" for group in groups])]


def bayes_surface(plane: Plane) -> Curve | None:
    """Only among the rows: far from them it winds about, and decides nothing."""
    if not isinstance(law := plane.scatter.sample.law, Mixture):
        return None
    xy, window = boundaries(plane.regions(law.normals.scores)), plane.scatter.window
    xy[(xy[:, 0] < window.left) | (xy[:, 0] > window.right)] = np.nan
    return Curve(xy, Tone.TRUTH, _("Bayes"), dashed=True)


def outlines(plane: Plane, state: Estimate, label: Words) -> Curve:
    """Ellipses all in one tone, for when their numbers need not be those of the colours beside them."""
    lines = (layer.xy for layer in plane.ellipses(state.means, state.covariances) if isinstance(layer, Curve))
    return Curve(strokes(*lines), Tone.BRIGHT, label, dashed=True)


def weights(states: Sequence[Estimate]) -> Plot:
    steps, priors = [int(state.steps) for state in states], np.array([state.priors for state in states])
    curves = [Curve(np.column_stack([steps, p]), i, formula("p{i:sub}", i=i + 1)) for i, p in enumerate(priors.T)]
    return chart(*curves[::-1], x=Axis(_("step"), whole=True), window=Window(0, max(steps[-1], 5), -0.02, 1.02))
