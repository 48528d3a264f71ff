"""The parameters, presets and experiments of lab 5.1."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.parameters import About, Dimension, Role, Rows
from labworks.engine.samples.crabs import Crabs
from labworks.engine.samples.gaussian import GaussianParameters, Separation
from labworks.engine.samples.sample import Law, rounded
from labworks.engine.samples.waiting import WaitingTimes
from labworks.engine.text import translator

_ = translator(__name__)


class PearsonParameters(GaussianParameters):
    method: Annotated[
        Literal["general", "symmetric", "unit"],
        About(
            _("method"),
            _("Pearson's equation; or a short formula for equal weights, with equal or with unit variances."),
            choices={"general": _("general"), "symmetric": _("symmetric"), "unit": _("unit variances")},
        ),
    ] = "general"
    feature: Annotated[
        int,
        Field(ge=1, le=100),
        About(_("feature"), _("The number of the feature to use, if there are several."), advanced=True),
    ] = 1
    population: Annotated[
        Literal["mixture", "crabs", "waiting"],
        About(
            _("population"),
            _("A mixture of two normal laws; the crabs that Pearson studied; or exponential waiting times."),
            Role.SAMPLE,
            choices={"mixture": _("mixture"), "crabs": _("crabs"), "waiting": _("waiting times")},
            advanced=True,
        ),
    ] = "mixture"
    n: Rows = 1000
    separation: Separation = 3.5
    classes: Annotated[
        int, Field(ge=2, le=2), About(_("classes M"), _("The method parts exactly two."), Role.SAMPLE, advanced=True)
    ] = 2
    dimension: Dimension = 1

    def law(self, random: RandomState) -> Law:  # type: ignore[override]
        """Unless the shapes are equal, the first class is the rarer and the wider, so the mixture is skew."""
        if self.population != "mixture":
            return Crabs() if self.population == "crabs" else WaitingTimes()
        law = super().law(random)
        if self.shapes != "different":
            return law
        share = round(random.uniform(0.25, 0.45), 2)
        unlike = rounded(law.covariances * np.array([0.6, 0.25])[:, None, None])
        return replace(
            law,
            priors=law.priors if self.priors else np.array([share, 1 - share]),
            covariances=law.covariances if self.covariances else unlike,
        )


_TWINS = {"shapes": "round", "separation": 2.5}

PRESETS = (
    Preset(
        "default",
        _("Two unlike humps"),
        _("Five unknowns, five moments. The equations fold into one, and each negative root of it is a candidate."),
    ),
    Preset(
        "crabs",
        _("Weldon's crabs, 1894"),
        _(
            "The histogram has one lopsided hump, and two different mixtures match its first five moments exactly. "
            "Pearson found both by hand, and chose by the sixth moment."
        ),
        {"population": "crabs"},
    ),
    Preset(
        "symmetric",
        _("Twin humps"),
        _("Knowing that the weights and the variances are equal, we need only m₂ and m₄, and no polynomial."),
        {**_TWINS, "method": "symmetric", "n": 300},
    ),
    Preset(
        "few-rows",
        _("Twenty rows"),
        _(
            "Fifth powers of twenty numbers are mostly chance. About one such sample in ten has no admissible root, "
            "as at seed 0. Other seeds mostly give an answer, but it jumps about."
        ),
        {"n": 20, "separation": 2.5, "draw": 2},
    ),
    Preset(
        "no-solution",
        _("No mixture fits"),
        _(
            "Waiting times end sharply at zero and trail off to the right. No two normal laws have such moments, "
            "so the equation has no negative root, however many rows there are."
        ),
        {"population": "waiting"},
    ),
    Preset(
        "spike",
        _("A very narrow class"),
        _(
            "One class is almost a spike. Sampling error pushes its variance below zero in about one sample "
            "in three, and nothing in the equations forbids that. Try several seeds."
        ),
        {"priors": [0.4, 0.6], "means": [-1.5, 1], "covariances": [0.0001, 1], "n": 200},
    ),
    Preset(
        "wrong-formula",
        _("A false assumption"),
        _("The symmetric formula on a skew mixture. It matches m₂ and m₄, but more rows will never make it right."),
        {"method": "symmetric"},
    ),
)

EXPERIMENTS = (
    Experiment(
        "length",
        _("Relative error against n"),
        [Series("parameter_error")],
        "n",
        (20, 40, 60, 80, 100, 120),
        {"separation": 2.5},
        repeats=200,
        lesson=_("The error falls slowly. The failed runs are the samples with no admissible root."),
    ),
    Experiment(
        "methods",
        _("The general method and the symmetric formulas"),
        [Series("parameter_error", {"method": method}) for method in ("general", "symmetric", "unit")],
        "n",
        (20, 50, 120, 300, 1000, 3000),
        _TWINS,
        log_x=True,
        log_y=True,
        lesson=_("On twin humps all three are right. The more is known beforehand, the lower the moments needed."),
    ),
    Experiment(
        "separation",
        _("Relative error against separation"),
        [Series("parameter_error")],
        "separation",
        (0.5, 1, 1.5, 2, 3, 4, 6),
        {"shapes": "round"},
        log_y=True,
        lesson=_("Close humps add up to an almost normal law, whose higher moments say next to nothing of its parts."),
    ),
)
