"""Lab S.2's parameters, presets and experiments."""

from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.algorithms.collective import Answer, Classifier, Corrector
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.parameters import About, Dimension, Role, RowParameters, Rows
from labworks.engine.samples.dependence import Dependence, Shape
from labworks.engine.text import translator

_ = translator(__name__)


class Params(RowParameters):
    intervals: Annotated[
        int,
        Field(ge=2, le=20),
        About(_("intervals L"), _("How many intervals the targets are cut into. The collective has L − 1 members.")),
    ] = 5
    classifier: Annotated[
        Classifier,
        About(
            _("classifier"),
            _("The members' rule: Fisher's flat surface or the quadratic one of lab 4.1, or Parzen's of lab 4.2."),
            choices={"fisher": _("Fisher"), "quadratic": _("quadratic"), "parzen": _("Parzen")},
        ),
    ] = "fisher"
    width: Annotated[
        float,
        Field(ge=1e-6, le=100),
        About(
            _("width c"),
            _("A bump's width is c·s·n^(−1/(N+4)), where s is the feature's spread."),
            only=("classifier", "parzen"),
        ),
    ] = 0.3
    corrector: Annotated[
        Corrector,
        About(
            _("corrector"),
            _("How votes become a value: by the first yes, by how each member has voted before, or by a weighted sum."),
            choices={"bayes": _("Bayes"), "smoothed": _("smoothed"), "linear": _("linear")},
        ),
    ] = "bayes"
    answer: Annotated[
        Answer,
        About(
            _("answer"),
            _("The intervals' means weighted by their probabilities, or the mean of the likeliest interval."),
            choices={"mean": _("by the mean"), "max": _("by the maximum")},
            only=("corrector", "smoothed"),
        ),
    ] = "mean"
    curve: Annotated[
        Shape,
        About(
            _("curve"),
            _("The true dependence. With several features it runs along one direction."),
            Role.SAMPLE,
            choices={"rise": _("S-shaped"), "line": _("line"), "hump": _("hump"), "wave": _("wave")},
        ),
    ] = "rise"
    noise: Annotated[
        float,
        Field(ge=0, le=100),
        About(_("noise"), _("The targets' deviation from the curve, which runs from about 0 to 10."), Role.SAMPLE),
    ] = 0.5
    n: Rows = 120
    dimension: Dimension = 1
    disturb: Annotated[
        Literal["features", "targets", "both"],
        About(
            _("disturb"),
            _("What the test of stability adds noise to."),
            choices={"features": _("features"), "targets": _("targets"), "both": _("both")},
            advanced=True,
        ),
    ] = "both"
    disturbance: Annotated[
        float,
        Field(ge=0, le=1),
        About(_("disturbance"), _("The noise in the test of stability, as a share of the spread."), advanced=True),
    ] = 0.01

    def law(self, random: RandomState) -> Dependence:
        return Dependence.random(random, self.curve, self.dimension, self.noise)


PRESETS = (
    Preset(
        "default",
        _("An S-shaped curve"),
        _("The targets are cut into intervals, a classifier learns each cut, and their votes build a staircase."),
    ),
    Preset(
        "plane",
        _("Two features"),
        _("Each member's surface is a contour line of the target. Between neighbouring lines the answer is constant."),
        {"dimension": 2, "n": 300},
    ),
    Preset(
        "hump",
        _("A hump defeats Fisher's rule"),
        _(
            "The low targets lie at both ends, and one threshold cannot say yes to both. "
            "The collective can draw no more than its members can. Try another classifier."
        ),
        {"curve": "hump"},
    ),
    Preset(
        "wave",
        _("A wave, by Parzen's rule"),
        _("Each member must say yes in several separate places, which a local rule can do."),
        {"curve": "wave", "classifier": "parzen", "width": 0.15, "n": 300},
    ),
    Preset(
        "by-heart",
        _("Members that never err"),
        _(
            "With very narrow bumps every member repeats its rows, so the training RMSE is just the partition's, "
            "√(Q/n). The noise is learned too, and the exam shows it. Try wider bumps."
        ),
        {"classifier": "parzen", "width": 1e-5, "noise": 1.0, "n": 60},
    ),
    Preset(
        "line",
        _("A line needs no collective"),
        _("Least squares has the right form here. A staircase of L steps adds the error of rounding to its steps."),
        {"curve": "line"},
    ),
)

_INTERVALS = [2, 3, 5, 8, 12]

EXPERIMENTS = (
    Experiment(
        "intervals",
        _("Error against L"),
        [Series("rmse"), Series("single_rmse"), Series("least_squares_rmse"), Series("kernel_rmse")],
        "intervals",
        _INTERVALS,
        repeats=50,
        lesson=_("More steps round the curve less, until the members' own mistakes set the floor."),
    ),
    Experiment(
        "correctors",
        _("The three correctors"),
        [Series("rmse", {"corrector": corrector}) for corrector in ("bayes", "smoothed", "linear")],
        "intervals",
        _INTERVALS,
        {"dimension": 8, "n": 60},
        repeats=50,
        lesson=_("Many members on few rows disagree. The first yes trusts one; the other correctors weigh them all."),
    ),
    Experiment(
        "length",
        _("Error against n"),
        [Series("rmse"), Series("least_squares_rmse"), Series("kernel_rmse"), Series("neighbours_rmse")],
        "n",
        [20, 50, 100, 200, 500],
        repeats=50,
        log_x=True,
        lesson=_("The local methods go on towards the noise. With L fixed, the staircase stops short of it."),
    ),
    Experiment(
        "stability",
        _("Stability"),
        [Series("drift", {"disturb": part}) for part in ("features", "targets", "both")],
        "disturbance",
        [0.003, 0.01, 0.03, 0.1, 0.3],
        repeats=50,
        log_x=True,
        lesson=_("The answers move less as the disturbance shrinks. Targets matter more: they also shift the cuts."),
    ),
)
