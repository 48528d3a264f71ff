"""Lab 2.3's parameters, presets and experiments."""

from typing import Annotated, Literal, Self

import numpy as np
from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.promises import ALLOWED_SERIES, Epsilon, Eta
from labworks.engine.parameters import About, Parameters, Role, Rows
from labworks.engine.samples import generators
from labworks.engine.samples.generators import Discrete, Generator, NormalVector, Tail, UniformSum
from labworks.engine.text import translator

_ = translator(__name__)

_MOST_VALUES = 20
_LARGEST = 1e6
_INTEGRAL = ("method", "integral")


class ModellingParameters(Parameters):
    method: Annotated[
        Literal["discrete", "inverse", "normal", "vector", "integral"],
        About(
            _("method"),
            _("What to make of the uniform numbers: a law of one of four kinds, or an integral."),
            choices={
                "discrete": _("discrete"),
                "inverse": _("inverse of F"),
                "normal": _("normal"),
                "vector": _("vector"),
                "integral": _("integral"),
            },
        ),
    ] = "inverse"
    probabilities: Annotated[
        list[float],
        About(_("probabilities"), _("Of the values 1, 2, …, such as [0.2, 0.8]."), only=("method", "discrete")),
    ] = Field(default=[0.1, 0.4, 0.2, 0.05, 0.25])
    distribution: Annotated[
        generators.Continuous,
        About(
            _("law"),
            _("The continuous law to be drawn."),
            choices={"exponential": _("exponential"), "triangular": _("triangular"), "cauchy": _("Cauchy's")},
            only=("method", "inverse"),
        ),
    ] = "exponential"
    k: Annotated[
        int,
        Field(ge=1, le=50),
        About(
            _("terms k"),
            _("How many uniform numbers are added up for a normal one."),
            only=("method", "normal", "vector"),
        ),
    ] = 10
    mean: Annotated[
        list[float], About(_("mean a"), _("The vector's mean, such as [2, 1]."), only=("method", "vector"))
    ] = Field(default=[5.0, 1.0])
    covariance: Annotated[
        list[list[float]],
        About(_("covariance A"), _("The vector's covariance, such as [[4, 1], [1, 1]]."), only=("method", "vector")),
    ] = Field(default=[[4.0, 1.2], [1.2, 0.72]])
    separation: Annotated[
        float,
        Field(ge=0, le=12),
        About(
            _("separation"),
            _("The integral is the Bayes risk of two classes of unit variance whose means are so far apart."),
            Role.SAMPLE,
            only=_INTEGRAL,
        ),
    ] = 2.0
    rate: Annotated[
        float | None,
        Field(ge=0.05, le=12),
        About(
            _("rate λ"),
            _("Draw only beyond the threshold, by an exponential law of this rate. Auto draws from the class itself."),
            only=_INTEGRAL,
        ),
    ] = None
    sigma: Annotated[
        Literal["exact", "estimated"],
        About(
            _("deviation σ"),
            _("Build the intervals on the terms' true deviation, or on the one seen so far, as one must in practice."),
            choices={"exact": _("exact"), "estimated": _("estimated")},
            only=_INTEGRAL,
        ),
    ] = "exact"
    epsilon: Annotated[
        Epsilon, About(_("accuracy ε"), _("The accuracy for which the lengths n are found."), only=_INTEGRAL)
    ] = 0.01
    eta: Annotated[
        Eta, About(_("chance η"), _("The chance that an interval may miss the integral."), only=_INTEGRAL)
    ] = 0.05
    n: Rows = 1000

    @model_validator(mode="after")
    def _check_laws(self) -> Self:
        shares = self.probabilities
        if not 2 <= len(shares) <= _MOST_VALUES or min(shares) < 0 or abs(sum(shares) - 1) > 0.011:
            message = _("probabilities must be 2 to {most} numbers from 0 up that add up to 1.", most=_MOST_VALUES)
            raise InputError(message, "probabilities")
        if len(self.mean) != 2 or np.abs(self.mean).max() > _LARGEST:
            raise InputError(_("mean must be two numbers up to {most} in size.", most=_LARGEST), "mean")
        if not _is_plane_covariance(self.covariance):
            message = _("covariance must be a symmetric 2 × 2 matrix with eigenvalues from 1e−6 to 1e6.")
            raise InputError(message, "covariance")
        return self

    def law(self, random: RandomState) -> Generator:
        match self.method:
            case "discrete":
                return Discrete(np.array(self.probabilities) / sum(self.probabilities))
            case "inverse":
                return generators.INVERSES[self.distribution]
            case "normal":
                return UniformSum(self.k)
            case "vector":
                return NormalVector(np.array(self.mean), np.array(self.covariance), UniformSum(self.k))
            case "integral":
                return Tail(self.separation / 2, self.rate)


def _is_plane_covariance(rows: list[list[float]]) -> bool:
    if [len(row) for row in rows] != [2, 2] or rows[0][1] != rows[1][0]:
        return False
    values = np.linalg.eigvalsh(rows)
    return bool(values[0] >= 1 / _LARGEST and values[1] <= _LARGEST)


_RARE = {"method": "integral", "separation": 8, "sigma": "estimated", "epsilon": 3e-6}

PRESETS = (
    Preset(
        "default",
        _("The inverse function"),
        _("A uniform u goes across to the curve F and down to x. Where F is steep, many u land close together."),
    ),
    Preset(
        "discrete",
        _("A discrete law"),
        _("The sums cut [0, 1] into pieces as long as the probabilities. The value is the piece that u falls in."),
        {"method": "discrete"},
    ),
    Preset(
        "normal",
        _("A normal law as a sum"),
        _("Ten uniform numbers, added up and standardised, are hard to tell from a normal one."),
        {"method": "normal"},
    ),
    Preset(
        "two-terms",
        _("Too few terms"),
        _("Two terms have the right mean and variance, but make a triangle that never goes beyond ±2.45."),
        {"method": "normal", "k": 2, "n": 20_000},
    ),
    Preset(
        "vector",
        _("A normal vector"),
        _("B stretches and shears a round cloud of independent ξ, and a moves it into place."),
        {"method": "vector", "n": 300},
    ),
    Preset(
        "cauchy",
        _("A law without a mean"),
        _("The histogram settles as well as any. The mean (key v) does not: now and then a huge value throws it."),
        {"distribution": "cauchy"},
    ),
    Preset(
        "integral",
        _("A Monte Carlo integral"),
        _("Both intervals close as 1/√n. Chebyshev's holds for any law, and pays with five times the draws."),
        {"method": "integral", "n": 5200},
    ),
    Preset(
        "rare",
        _("A rare error"),
        _("One draw in 31,600 is an error. Until the first, the estimate and its σ are both 0: sure, and wrong."),
        _RARE,
    ),
    Preset(
        "importance",
        _("Drawing where it matters"),
        _("The same rare error, but every ξ falls beyond the threshold and f/p hardly varies. A few draws will do."),
        {**_RARE, "rate": 4.2},
    ),
)

_AN_INTEGRAL = {"method": "integral"}

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Distance from the truth by step"),
        [Series("distance", otherwise="error")],
        log_x=True,
        log_y=True,
        lesson=_("The slope is −½: one more digit takes a hundred times the draws."),
    ),
    Experiment(
        "terms",
        _("Distance from the normal law against k"),
        [Series("distance")],
        "k",
        [1, 2, 3, 5, 10, 20],
        {"method": "normal", "n": 20_000},
        repeats=20,
        log_x=True,
        log_y=True,
        lesson=_("From about ten terms on, what is left is mostly the noise of the sample itself."),
    ),
    Experiment(
        "promise",
        _("Share of intervals that miss, by step"),
        [
            Series("chebyshev_miss"),
            Series("normal_miss"),
            Series("normal_miss", {"sigma": "estimated"}, _("central limit, σ estimated")),
            ALLOWED_SERIES,
        ],
        settings=_AN_INTEGRAL,
        repeats=1000,
        log_x=True,
        mean=True,
        lesson=_("Chebyshev's hardly ever misses. The other tends to η, and an estimated σ misleads it early on."),
    ),
    Experiment(
        "rate",
        _("The integral's error against the rate λ"),
        [Series("error"), Series("normal_width", theory=True)],
        "rate",
        [0.1, 0.3, 1, 1.5, 2, 3, 5, 8],
        _AN_INTEGRAL,
        log_x=True,
        log_y=True,
        lesson=_("The error is least where p has nearly the shape of f. Too short a tail is the worse fault."),
    ),
)
