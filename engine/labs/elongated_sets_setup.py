"""Lab 5.5's parameters, presets and experiments."""

import math
from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.clustering import Groups
from labworks.engine.kinds.cycling import Passes
from labworks.engine.parameters import About, Dimension, Role, RowParameters, Rows
from labworks.engine.samples.strips import Strips
from labworks.engine.text import translator

_ = translator(__name__)

_NAIVE = {"init": "random", "rate": "plain", "scale": "none"}


class Params(RowParameters):
    classes: Groups = 2
    init: Annotated[
        Literal["parallel", "random"],
        About(
            _("start"),
            _("Parallel lines across the eigenvector that gives the least risk, or random lines."),
            choices={"parallel": _("parallel"), "random": _("random")},
        ),
    ] = "parallel"
    rate: Annotated[
        Literal["damped", "plain"],
        About(
            _("step size"),
            _("2/(κ + 10) starts gently and shrinks slowly; 1/κ starts with a leap. κ counts a line's own rows."),
            Role.LIVE,
            choices={"damped": "2/(κ + 10)", "plain": "1/κ"},
        ),
    ] = "damped"
    scale: Annotated[
        Literal["common", "none"],
        About(
            _("scaling"),
            _("Centre the rows and divide all features by one factor, or take them as they are."),
            choices={"common": _("common"), "none": _("none")},
        ),
    ] = "common"
    passes: Passes = None
    n: Rows = 400
    dimension: Annotated[Dimension, Field(ge=2)] = 2
    separation: Annotated[
        float,
        Field(ge=0, le=1000),
        About(_("separation"), _("The distance between the middles of neighbouring strips, 8 long."), Role.SAMPLE),
    ] = 1.3
    angle: Annotated[
        float,
        Field(ge=0, le=90),
        About(_("angle"), _("The angle between neighbouring strips, in degrees."), Role.SAMPLE),
    ] = 0.0
    thickness: Annotated[
        float, Field(ge=0, le=100), About(_("thickness"), _("The rows' deviation across a strip."), Role.SAMPLE)
    ] = 0.15
    shift: Annotated[
        float, Field(ge=0, le=1e9), About(_("shift"), _("How far the sample lies from the origin."), Role.SAMPLE)
    ] = 0.0

    def law(self, random: RandomState) -> Strips:
        angle = math.radians(self.angle)
        return Strips.random(random, self.classes, self.dimension, self.separation, angle, self.thickness, self.shift)


PRESETS = (
    Preset(
        "default",
        _("Two parallel strips"),
        _("The nearest line turns and shifts towards each row. Press v to see what the centres of 5.4 make of them."),
    ),
    Preset(
        "naive",
        _("The obvious choices"),
        _(
            "A random start, γ = 1/κ, the rows as they are. More often than not the lines end up crossed, each "
            "serving parts of both strips: a false minimum that small steps cannot leave. Try several seeds."
        ),
        _NAIVE,
    ),
    Preset(
        "far",
        _("The obvious choices, far from the origin"),
        _(
            "A line turns about the point nearest to the origin. With the rows far from there, "
            "a slight turn sweeps it past them all, and one line hardly wins a row. Centring the rows is the cure."
        ),
        {**_NAIVE, "shift": 10},
    ),
    Preset(
        "four",
        _("Four strips"),
        _("The starting lines sit at the quantiles, so each strip gets its own as long as their sizes are alike."),
        {"classes": 4, "separation": 1, "thickness": 0.1, "n": 600},
    ),
    Preset(
        "crossing",
        _("Strips that cross"),
        _("The lines start parallel but turn apart. Where the strips cross, no rule can tell whose a row is."),
        {"angle": 40},
    ),
    Preset(
        "square",
        _("Strips far apart"),
        _(
            "The sample has about the same variance in every direction, so its eigenvectors point anywhere "
            "and the start is poor. Watch whether the lines recover; try several seeds."
        ),
        {"separation": 4.6},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Parameter error by step"),
        [Series("parameter_error", otherwise="risk")],
        settings={"n": 2000},
        log_x=True,
        log_y=True,
        lesson=_("The first steps shake a start that was already good. After that the error falls as 1/√t."),
    ),
    Experiment(
        "naive",
        _("The default against the obvious choices"),
        [
            Series("found", {"init": "parallel", "rate": "damped", "scale": "common"}, _("default")),
            Series("found", {**_NAIVE, "scale": "common"}, _("only scaled")),
            Series("found", _NAIVE, _("naive")),
        ],
        "shift",
        [0, 2, 5, 10, 20],
        mean=True,
        lesson=_("Scaling makes the origin irrelevant. The careful start does most of the rest."),
    ),
    Experiment(
        "separation",
        _("Lines and centres against the separation"),
        [Series("agreement", label=_("lines")), Series("centres_agreement", label=_("centres of 5.4"))],
        "separation",
        [0.25, 0.5, 0.75, 1.3, 2, 3, 4, 5, 6],
        lesson=_("Lines need a gap wider than the strips' thickness. Centres need one of about half their length."),
    ),
    Experiment(
        "angle",
        _("Parameter error against the angle"),
        [Series("parameter_error")],
        "angle",
        [0, 10, 20, 30, 45, 60, 75, 90],
        log_y=True,
        lesson=_("From a parallel start the lines can turn apart by about 45°. Beyond that they get stuck."),
    ),
    Experiment(
        "groups",
        _("More strips"),
        [Series("found", {"init": init}) for init in ("parallel", "random")],
        "classes",
        [2, 3, 4, 5, 6],
        {"separation": 1, "thickness": 0.1, "n": 600},
        mean=True,
        lesson=_("The quantiles give every strip a line of its own. A random start hardly ever does."),
    ),
)
