"""Lab 5.7's parameters, presets and experiments."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.parameters import About, Role, Rows, Scale
from labworks.engine.samples.gaussian import Classes, GaussianParameters, Mixture, Separation, Shapes
from labworks.engine.samples.sample import rounded
from labworks.engine.text import translator

_ = translator(__name__)


class Params(GaussianParameters):
    bin_width: Annotated[
        float | None,
        Field(gt=0),
        About(_("bin width"), _("For every histogram, in the units of the scaled rows. Auto makes ⌈2∛n⌉ bins.")),
    ] = None
    threshold: Annotated[
        float,
        Field(gt=0, le=1000),
        About(_("least depth"), _("The machine cuts a valley whose depth (P − v)/√(P + v) reaches this."), Role.LIVE),
    ] = 3.0
    directions: Annotated[
        int,
        Field(ge=1, le=100),
        About(_("directions"), _("How many eigenvectors the machine tries before it leaves a group whole.")),
    ] = 1
    scale: Scale = "none"
    classes: Annotated[Classes, Field(ge=1)] = 4
    layout: Annotated[
        Literal["scattered", "ring"],
        About(
            _("layout"),
            _("The classes' means lie at random, or evenly on a circle."),
            Role.SAMPLE,
            choices={"scattered": _("scattered"), "ring": _("ring")},
        ),
    ] = "scattered"
    n: Rows = 400
    separation: Separation = 8.0
    shapes: Shapes = "round"

    def law(self, random: RandomState) -> Mixture:
        law, count = super().law(random), self.classes
        if self.layout == "scattered" or self.means or count == 1:
            return law
        angles = 2 * np.pi * (np.arange(count) + random.random_sample()) / count
        circle = np.column_stack([np.cos(angles), np.sin(angles)]) @ np.eye(2, self.dimension)
        return replace(law, means=rounded(circle * self.separation / (2 * np.sin(np.pi / count))))


PRESETS = (
    Preset(
        "default",
        _("Four scattered groups"),
        _("Key 1 accepts the cut on offer, 2 refuses it, and the pen (l) moves it. Or step, and the machine decides."),
    ),
    Preset(
        "ring",
        _("A ring of groups"),
        _(
            "The ring's near and far sides fill each other's valleys, and the groups are small, so the machine gives "
            "up early or cuts through a group. Your eye does better: make the cuts yourself."
        ),
        {"layout": "ring", "classes": 10, "n": 200, "separation": 7},
    ),
    Preset(
        "wide-bins",
        _("Bins too wide"),
        _("A valley needs a bin of its own. These bins swallow the gaps, so groups stay joined. Key 5 narrows them."),
        {"bin_width": 7},
    ),
    Preset(
        "narrow-bins",
        _("Bins too narrow"),
        _("With a few rows to a bin, a true gap is no deeper than a chance one. Key 6 widens the bins."),
        {"bin_width": 0.05},
    ),
    Preset(
        "elongated",
        _("Long parallel classes"),
        _("The greatest variance lies along the classes, where no valley shows. Key 4 turns to the next eigenvector."),
        {"means": [[0, -1.5], [0, 1.5]], "covariances": [[[16, 0], [0, 0.15]], [[16, 0], [0, 0.15]]]},
    ),
    Preset(
        "ten-features",
        _("Ten features"),
        _("No one picture shows all the groups, but each histogram looks along the best axis of its own part."),
        {"dimension": 10, "classes": 5, "n": 500},
    ),
)

EXPERIMENTS = (
    Experiment(
        "bin-width",
        _("Groups found against the bin width"),
        [Series("groups")],
        "bin_width",
        [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4, 8],
        log_x=True,
        lesson=_("Narrow bins hold too few rows to prove a valley, and wide ones hide it. Between lies a plateau."),
    ),
    Experiment(
        "threshold",
        _("Groups found against the least depth"),
        [Series("groups")],
        "threshold",
        [1, 1.5, 2, 3, 4, 6, 8, 10],
        lesson=_("Below about 2, chance dips are cut too. A group of n rows cannot make a valley deeper than √n."),
    ),
    Experiment(
        "separation",
        _("Groups found against the separation"),
        [Series("groups", {"n": rows}) for rows in (200, 2000)],
        "separation",
        [2, 3, 4, 5, 6, 8],
        lesson=_("More rows reveal a shallower valley, but classes 2 apart have none at all."),
    ),
    Experiment(
        "ring",
        _("Scattered groups and a ring"),
        [Series("found", {"layout": layout}) for layout in ("scattered", "ring")],
        "classes",
        [2, 4, 6, 8, 10],
        {"n": 250, "separation": 7},
        mean=True,
        lesson=_("The more groups share the rows, the shallower their valleys and the more they hide each other."),
    ),
)
