"""The parameters, presets and experiments of lab 4.2."""

from typing import Annotated

from pydantic import Field

from labworks.engine.algorithms import parzen
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.densities import DensityParameters, NormalSeparation
from labworks.engine.parameters import About, Role
from labworks.engine.text import translator

_ = translator(__name__)


class ParzenParameters(DensityParameters):
    kernel: Annotated[
        parzen.Kernel,
        About(
            _("kernel"),
            _("The shape K of the bump that each row carries."),
            Role.LIVE,
            choices={
                "box": _("box"),
                "triangle": _("triangle"),
                "gauss": _("Gauss"),
                "laplace": _("Laplace"),
                "cauchy": _("Cauchy"),
                "fejer": _("Fejér"),
                "epanechnikov": _("Epanechnikov"),
                "quartic": _("quartic"),
            },
        ),
    ] = "gauss"
    h: Annotated[
        float | None,
        Field(ge=1e-100, le=1e100),
        About(
            _("width h"),
            _("One width for every axis, in the data's units. Auto fits each feature, and narrows as rows arrive."),
            Role.LIVE,
        ),
    ] = None
    separation: NormalSeparation = 2.0


_WIDTHS = [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2]

PRESETS = (
    Preset(
        "default",
        _("Two classes on a line"),
        _("Each row adds a bump to its class, and all the bumps narrow as they grow in number. The higher curve wins."),
    ),
    Preset(
        "mixture",
        _("One density with two humps"),
        _("The method is told nothing about the shape of the density, and still finds both humps."),
        {"density": "mixture", "separation": 4},
    ),
    Preset(
        "plane",
        _("Three classes on a plane"),
        _("A bump is now a product of two kernels. The surface wanders only where rows, and so errors, are rare."),
        {"dimension": 2, "classes": 3, "separation": 3.5},
    ),
    Preset(
        "narrow",
        _("Too narrow"),
        _("Every row gets its own spike. The training error is nil, yet the curves are far off: this is variance."),
        {"h": 0.02, "n": 40},
    ),
    Preset(
        "wide",
        _("Too wide"),
        _("The bumps are wider than the humps, and melt them into one. More rows will not help: this is bias."),
        {"density": "mixture", "separation": 4, "h": 2},
    ),
    Preset(
        "box",
        _("Counting in a window"),
        _("The box counts the rows within h of x. The estimate is a staircase, and exactly zero far from the rows."),
        {"kernel": "box", "h": 0.4, "n": 60},
    ),
    Preset(
        "many-features",
        _("Twenty features"),
        _(
            "In 20 dimensions every row is far from all the others. The rule makes no training errors, "
            "and yet is far above the Bayes risk."
        ),
        {"dimension": 20, "shapes": "equal"},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Squared error by step"),
        [Series("squared_error", otherwise="train_error")],
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("With one feature the slope is about −4/5: a little short of the −1 of a law whose form is known."),
    ),
    Experiment(
        "width",
        _("Squared error against h"),
        [Series("squared_error", {"n": n}) for n in (50, 500)],
        "h",
        _WIDTHS,
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_(
            "Variance rules on the left and bias on the right. More rows cure only the first, so the best h shrinks."
        ),
    ),
    Experiment(
        "length",
        _("Squared error against n"),
        [Series("squared_error", {"h": None}), Series("squared_error", {"h": 1})],
        "n",
        [20, 50, 100, 200, 500, 1000],
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("A fixed width leaves its bias for ever. The estimate is consistent only if h → 0."),
    ),
    Experiment(
        "risk",
        _("True error against n"),
        [Series("true_error"), Series("bayes_risk", theory=True)],
        "n",
        [10, 20, 50, 100, 200, 500],
        log_x=True,
        repeats=50,
        lesson=_("The error nears the Bayes risk long before the densities are right: only their crossing matters."),
    ),
    Experiment(
        "kernels",
        _("Squared error against the kernel"),
        [Series("squared_error", otherwise="exam_error")],
        "kernel",
        list(parzen.KERNELS),
        {"n": 100, "holdout": 0.3},
        repeats=50,
        lesson=_("Once each has its own width, the kernels differ less than one sample does from the next."),
    ),
    Experiment(
        "exam",
        _("Training and exam error against h"),
        [Series("train_error"), Series("exam_error")],
        "h",
        [0.002, 0.005, *_WIDTHS, 5],
        {"holdout": 0.3},
        log_x=True,
        repeats=50,
        lesson=_("The training error always asks for a narrower bump. Only rows that were left out can choose h."),
    ),
)
