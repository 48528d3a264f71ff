"""The parameters, presets and experiments of lab 5.4."""

from typing import Annotated, Literal

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.centred import CentreParameters
from labworks.engine.kinds.cycling import Passes
from labworks.engine.parameters import About, Role
from labworks.engine.text import translator

_ = translator(__name__)


class Params(CentreParameters):
    rate: Annotated[
        Literal["own", "common"],
        About(
            _("step size"),
            _("Each centre's own 1/κ, where κ counts its rows, or a common 1/t."),
            Role.LIVE,
            choices={"own": _("own 1/κ"), "common": _("common 1/t")},
        ),
    ] = "own"
    passes: Passes = None


PRESETS = (
    Preset(
        "default",
        _("Three round groups"),
        _("Only the nearest centre moves, and by less each time, so it becomes the mean of the rows that it won."),
    ),
    Preset(
        "first-rows",
        _("Starting on the first rows"),
        _("Two centres may start in one group. Watch whether one of them finds its way out; try several seeds."),
        {"init": "first"},
    ),
    Preset(
        "common-step",
        _("One step size for all"),
        _(
            "A centre wins only about one row in M, yet its step shrinks as 1/t, so it freezes short of its cross. "
            "With its own step it gets there."
        ),
        {"means": [[-5, -2], [0, 4], [5, -2]], "centers": [[-1, 0], [0, 1], [1, 0]], "rate": "common", "n": 90},
    ),
    Preset(
        "stuck",
        _("A false minimum"),
        _(
            "Two centres share one group and the third serves the other two. Each sits at its region's mean, "
            "so nothing moves them: the risk is stationary, but not the least."
        ),
        {"means": [[-6, 0], [4, 2.5], [4, -2.5]], "centers": [[-6, 1], [-6, -1], [4, 0]]},
    ),
    Preset(
        "unequal",
        _("A wide and a narrow class"),
        _("The boundary is always midway, so it cuts into the wide class, and τ* is not at the true means."),
        {"means": [[0, 0], [4, 0]], "covariances": [[[6, 0], [0, 3]], [[0.3, 0], [0, 0.3]]], "n": 500},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Distance to the optimum by step"),
        [Series("centre_error", otherwise="risk"), Series("ideal_error", theory=True)],
        log_x=True,
        log_y=True,
        lesson=_("Each centre is a running mean, so the distance falls as 1/√t."),
    ),
    Experiment(
        "groups",
        _("Two groups and three"),
        [
            Series("centre_error", {"classes": 2}, otherwise="risk"),
            Series("centre_error", {"classes": 3}, otherwise="risk"),
        ],
        log_x=True,
        log_y=True,
        lesson=_("The slope is the same, but three centres share the rows that two had, and so lag behind."),
    ),
    Experiment(
        "rate",
        _("Own and common step sizes"),
        [Series("centre_error", {"rate": rate}, otherwise="risk") for rate in ("own", "common")],
        settings={"init": "first", "n": 1000},
        log_x=True,
        log_y=True,
        lesson=_("The common step is about M times too small, so the start is forgotten only as t^(−1/M)."),
    ),
    Experiment(
        "bias",
        _("Distance to the true means against separation"),
        [Series("mean_error"), Series("optimum_shift", theory=True)],
        "separation",
        [1, 2, 3, 4, 5, 6, 8],
        {"classes": 2, "shapes": "different", "n": 1000},
        repeats=50,
        lesson=_("Where the classes overlap, more rows do not help: the optimum itself is off the true means."),
    ),
)
