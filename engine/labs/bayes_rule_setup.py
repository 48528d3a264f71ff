"""Lab 1.3's parameters, presets and experiments."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.parameters import About, Rows
from labworks.engine.samples.gaussian import Classes, GaussianParameters, Separation
from labworks.engine.text import translator

_ = translator(__name__)

_GREATEST_LOSS = 1e9
_TWO = ("classes", 2)


class BayesParameters(GaussianParameters):
    losses: Annotated[
        list[list[float]] | None,
        About(_("losses"), _("Row k, column i: the cost of calling class k by the name i, such as [[0, 1], [5, 0]].")),
    ] = None
    angle: Annotated[
        float,
        Field(ge=-360, le=360),
        About(
            _("line's angle"),
            _("Your line is x1 cos θ + x2 sin θ = b. This is θ in degrees; 0 stands upright."),
            only=_TWO,
        ),
    ] = 45.0
    offset: Annotated[
        float,
        About(
            _("line's offset"),
            _("b, your line's signed distance from the origin. With one feature, a threshold."),
            only=_TWO,
        ),
    ] = 0.0
    classes: Annotated[Classes, Field(le=6)] = 2
    separation: Separation = 2.5
    n: Rows = 100

    @model_validator(mode="after")
    def _check_losses(self) -> Self:
        if self.losses is None:
            return self
        if np.array(self.losses, dtype=object).shape != (self.classes, self.classes):
            message = _("losses must be a {count} × {count} matrix: a row for each class.", count=self.classes)
            raise InputError(message, "losses")
        losses = np.array(self.losses)
        if np.abs(losses).max() > _GREATEST_LOSS or (losses < losses.diagonal()[:, None]).any():
            message = _(
                "losses may be up to {most} in size, and no mistake may cost less than the right answer.",
                most=_GREATEST_LOSS,
            )
            raise InputError(message, "losses")
        return self


_APART = [[-1, 0], [1, 0]]
_UNIT = [[1, 0], [0, 1]]

PRESETS = (
    Preset(
        "default",
        _("Two normal classes"),
        _(
            "Press l for the pen and drag a mean: the surface and the risk follow. Tab gives the tools that "
            "stretch a class and that shift and turn your line. Can you beat the rule?"
        ),
    ),
    Preset(
        "line",
        _("Equal covariances: a line"),
        _("The squares cancel, and the surface is straight. Here your line can draw with the rule, but never win."),
        {"means": [[0, 0], [2, 0]], "covariances": [_UNIT, _UNIT]},
    ),
    Preset(
        "ellipse",
        _("One class inside another: an ellipse"),
        _("The narrow class wins near its mean, and the wide one all around it. No line comes close."),
        {"means": [[0.5, 0], [0, 0]], "covariances": [[[0.8, 0], [0, 0.2]], [[8, 0], [0, 2]]]},
    ),
    Preset(
        "parabola",
        _("One variance in common: a parabola"),
        _("The variances of x1 are equal, so x1² cancels and x2² stays."),
        {"means": _APART, "covariances": [[[1, 0], [0, 0.2]], [[1, 0], [0, 1.5]]]},
    ),
    Preset(
        "hyperbola",
        _("Crossed classes: a hyperbola"),
        _("Each class is the wider in one direction, and wins far out along it: on both sides."),
        {"means": [[-0.5, 0], [0.5, 0]], "covariances": [[[4, 0], [0, 0.3]], [[0.4, 0], [0, 1.5]]]},
    ),
    Preset(
        "one-feature",
        _("One feature: two thresholds"),
        _("N(0, 1) against N(0, 4). Even the best rule errs on a third. Press v to see this risk as an area."),
        {"means": [0, 0], "covariances": [1, 4], "offset": 0.5},
    ),
    Preset(
        "costly",
        _("A costly miss"),
        _("Missing ω₂ costs five false alarms. The surface retreats into ω₁: the rule errs more often to lose less."),
        {"means": _APART, "covariances": [_UNIT, _UNIT], "losses": [[0, 1], [5, 0]]},
    ),
    Preset(
        "rare",
        _("A rare class is given up"),
        _(
            "ω₂ is rare and narrow, and is nowhere the likelier. The rule never names it, and errs on just 5%. "
            "To make it look for ω₂, type “:losses [[0, 1], [19, 0]]”."
        ),
        {"means": [[0, 0], [1, 0]], "covariances": [[[3, 0], [0, 1]], [[1, 0], [0, 0.4]]], "priors": [0.95, 0.05]},
    ),
    Preset(
        "three",
        _("Three classes"),
        _("Each pair of classes has its own curve, and three of them meet at a point."),
        {"classes": 3, "separation": 3},
    ),
)

_RIVALS = [Series("line_risk"), Series("bayes_risk", theory=True)]

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Mean loss by step"),
        [Series("mean_loss"), Series("line_loss"), Series("bayes_risk", theory=True)],
        log_x=True,
        lesson=_("The mean loss settles on the risk. On a few rows luck can put any rule below it."),
    ),
    Experiment(
        "angle",
        _("Your line's risk against its angle"),
        _RIVALS,
        "angle",
        list(range(-90, 91, 10)),
        repeats=1,
        lesson=_("At no angle does the line get below the Bayes risk."),
    ),
    Experiment(
        "offset",
        _("Your line's risk against its offset"),
        _RIVALS,
        "offset",
        [step / 4 for step in range(-8, 9)],
        repeats=1,
        lesson=_("The bottom is flat: a line that is slightly out of place loses very little."),
    ),
    Experiment(
        "separation",
        _("Risk against the distance between the means"),
        [Series("best_line_risk"), Series("bayes_risk", theory=True)],
        "separation",
        [0, 0.5, 1, 1.5, 2, 3, 4, 5, 6],
        repeats=1,
        lesson=_("A curve gains most where the means are close, and only the shapes tell the classes apart."),
    ),
)
