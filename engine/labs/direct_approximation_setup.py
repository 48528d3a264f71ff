"""The parameters, presets and experiments of lab 4.4."""

from typing import Annotated, Literal

from pydantic import Field

from labworks.engine.algorithms import posterior
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Holdout, Positive
from labworks.engine.kinds.cycling import Passes
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples.gaussian import GaussianParameters
from labworks.engine.text import translator

_ = translator(__name__)


class ApproximationParameters(GaussianParameters):
    link: Annotated[
        posterior.Link,
        About(
            _("link f"),
            _("The estimate of d is the series itself, or its logistic, which stays between 0 and 1."),
            choices={"identity": _("identity"), "logistic": _("logistic")},
        ),
    ] = "logistic"
    rate: Annotated[
        Literal["slow", "harmonic"],
        About(
            _("step size"),
            _("How the step γ falls with t."),
            Role.LIVE,
            choices={"slow": "γ₀(1 + t/100)^−0.6", "harmonic": "γ₀/t"},
        ),
    ] = "slow"
    gamma0: Annotated[
        float | None,
        Field(gt=0, le=1e12),
        About(
            _("first step γ₀"),
            _("Auto is 1 for γ₀/t. Otherwise, in the plane, it is 3 for the logistic link and 0.3 for the identity."),
            Role.LIVE,
        ),
    ] = None
    degree: Annotated[
        int, Field(ge=1, le=10), About(_("degree"), _("The greatest total degree of the polynomials ψ."))
    ] = 2
    passes: Passes = None
    positive: Positive = None
    holdout: Holdout = 0.0
    n: Rows = 2000


_NESTED = {"means": [[0, 0], [0, 0]], "covariances": [[[0.6, 0], [0, 0.3]], [[6, 1], [1, 2]]]}

PRESETS = (
    Preset(
        "default",
        _("Two normal classes"),
        _("The shading is the estimate of d. Its ½ contour finds the Bayes surface wherever rows guide it."),
    ),
    Preset(
        "identity",
        _("The series itself"),
        _("A polynomial cannot level off at 0 and 1, so d stays wrong. Yet its ½ contour may be nearly right."),
        {"link": "identity"},
    ),
    Preset(
        "naive",
        _("The step 1/t"),
        _(
            "The theorem allows γ = 1/t, but 2,000 such steps add up to only 8, and half of that is spent on the "
            "first 30 rows. τ freezes far from its goal."
        ),
        {"link": "identity", "rate": "harmonic"},
    ),
    Preset(
        "nested",
        _("One class inside another"),
        _("The surface must close into an ellipse. That takes the quadratic terms, which are slow to learn."),
        _NESTED,
    ),
    Preset(
        "linear",
        _("Too poor a basis"),
        _("With degree 1 the contour is a straight line. τ converges, but to the best of a bad family."),
        {**_NESTED, "degree": 1},
    ),
    Preset(
        "bold",
        _("Too bold a step"),
        _("With the identity link, a step with γ‖ψ‖² > 2 overshoots by more than it corrects, and τ blows up."),
        {"link": "identity", "gamma0": 6},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("True error by step"),
        [Series("true_error", otherwise="exam_error"), Series("bayes_risk", theory=True)],
        settings={"holdout": 0.3},
        log_x=True,
        repeats=50,
    ),
    Experiment(
        "length",
        _("Excess error against n"),
        [Series("excess_error", {"link": link}) for link in ("logistic", "identity")],
        "n",
        [30, 100, 300, 1000, 3000, 10_000],
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_(
            "Both fall slowly, since τ jitters while γ is large. The identity link stays higher: it cannot express d."
        ),
    ),
    Experiment(
        "rate",
        _("Two ways for the step to fall"),
        [Series("excess_error", {"rate": rate}, otherwise="exam_error") for rate in ("slow", "harmonic")],
        settings={"holdout": 0.3},
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("Both converge in theory. With 1/t the excess stays several times greater: the steps die too soon."),
    ),
    Experiment(
        "gain",
        _("Error of d against γ₀"),
        [Series("probability_error", otherwise="exam_error")],
        "gamma0",
        [0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300],
        {"holdout": 0.3},
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("A small step has not arrived by the end, and a large one is still shaken by every row."),
    ),
)
