"""The parameters, presets and experiments of lab S.1."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple, Self

from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.algorithms.moments import Form
from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Holdout
from labworks.engine.labs.maximum_likelihood import COVARIANCE
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples.discrete import Discrete
from labworks.engine.samples.gaussian import GaussianParameters, Separation, Shapes
from labworks.engine.samples.sample import Law
from labworks.engine.text import Message, translator

_ = translator(__name__)

MOST_VALUES = 50
_IF_NORMAL = ("kind", "normal")
Estimate = Literal["ml", "bayes"]


class Rival(NamedTuple):
    """One of the rules that are set side by side."""

    label: Message
    estimate: Estimate
    covariance: Form = "diagonal"

    def series(self, metric: str = "true_error") -> Series:
        settings = {"covariance": self.covariance, "estimate": self.estimate}
        return Series(metric, settings, self.label, otherwise="exam_error")


FULL = Rival(_("full"), "ml", "full")
POOLED = Rival(_("pooled"), "ml", "pooled")
DIAGONAL = Rival(_("diagonal"), "ml")
POOLED_DIAGONAL = Rival(_("pooled diag."), "ml", "pooled-diagonal")
IDENTITY = Rival(_("identity"), "ml", "identity")
STUDENT = Rival(_("Student"), "bayes")
NORMAL_RIVALS = (FULL, POOLED, DIAGONAL, POOLED_DIAGONAL, IDENTITY, STUDENT)
DISCRETE_RIVALS = (Rival(_("likelihood"), "ml"), Rival(_("Bayes estimate"), "bayes"))


class SmallSampleParameters(GaussianParameters):
    covariance: Annotated[Form, replace(COVARIANCE, only=_IF_NORMAL)] = "pooled"
    estimate: Annotated[
        Estimate,
        About(
            _("estimate"),
            _("Take the likeliest parameters as true, or average the density over all that the rows allow."),
            Role.LIVE,
            choices={"ml": _("likelihood"), "bayes": _("Bayes estimate")},
        ),
    ] = "ml"
    kind: Annotated[
        Literal["normal", "discrete"],
        About(
            _("features"),
            _("Normal features, or independent ones that each take a few values."),
            choices={"normal": _("normal"), "discrete": _("discrete")},
        ),
    ] = "normal"
    values: Annotated[
        int,
        Field(ge=2, le=MOST_VALUES),
        About(_("values v"), _("How many values a discrete feature takes."), Role.SAMPLE, only=("kind", "discrete")),
    ] = 4
    separation: Annotated[Separation, replace(GaussianParameters.spec("separation").about, only=_IF_NORMAL)] = 3.0
    shapes: Annotated[Shapes, replace(GaussianParameters.spec("shapes").about, only=_IF_NORMAL)] = "different"
    holdout: Holdout = 0.0
    n: Rows = 24

    @model_validator(mode="before")
    @classmethod
    def _infer_form(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {"covariance": "diagonal", **values} if values.get("estimate") == "bayes" else values

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        if self.kind == "normal" and self.estimate == "bayes" and self.covariance != "diagonal":
            raise InputError(_("estimate = bayes needs covariance = diagonal."), "covariance")
        return self

    def law(self, random: RandomState) -> Law:  # type: ignore[override]
        mixture = super().law(random)
        if self.kind == "normal":
            return mixture
        return Discrete.at_random(random, mixture.priors, self.dimension, self.values)


_DISCRETE = {"kind": "discrete", "dimension": 6}

PRESETS = (
    Preset(
        "default",
        _("Six rules, two dozen rows"),
        _("Only the full form can be exactly right. Watch it swing with each row while simpler ones hold steady."),
    ),
    Preset(
        "many-features",
        _("Twelve features"),
        _(
            "A class has about as many rows as features, so its covariance is singular or nearly so. "
            "The full form makes no training errors, and the most true ones."
        ),
        {"dimension": 12, "covariance": "full"},
    ),
    Preset(
        "plenty",
        _("Plenty of rows"),
        _("The means are close and the shapes differ. With enough rows the full form wins, and the flat rules cannot."),
        {
            "covariance": "full",
            "n": 300,
            "means": [[0, 0], [1.5, 0]],
            "covariances": [[[3, 1.5], [1.5, 1]], [[3, -1.5], [-1.5, 1]]],
        },
    ),
    Preset(
        "student",
        _("The Bayes estimate"),
        _("A variance from five rows may be far too small. Student's heavy tails allow for that; the normal's do not."),
        {"estimate": "bayes", "dimension": 8, "n": 10},
    ),
    Preset(
        "unseen-value",
        _("One unseen value"),
        _(
            "A value that a class has not yet shown gets the frequency 0. That one factor vetoes the class, "
            "whatever the other features say."
        ),
        _DISCRETE,
    ),
    Preset(
        "add-one",
        _("Adding one to every count"),
        _("The same rows with the Bayes estimate (m + 1)/(n + v). An unseen value is now rare, but not impossible."),
        {**_DISCRETE, "estimate": "bayes"},
    ),
)

_LENGTHS = [8, 12, 20, 30, 50, 100, 200, 500]
_BAYES_RISK = Series("bayes_risk", theory=True)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Three forms by step"),
        [*(rival.series() for rival in (FULL, POOLED, IDENTITY)), _BAYES_RISK],
        settings={"kind": "normal", "dimension": 6, "separation": 2, "n": 500, "holdout": 0.3},
        repeats=50,
        log_x=True,
        mean=True,
        lesson=_("The curves cross: the simplest rule leads on few rows, and the right one only on many."),
    ),
    Experiment(
        "length",
        _("All six rules against n"),
        [*(rival.series() for rival in NORMAL_RIVALS), _BAYES_RISK],
        "n",
        _LENGTHS,
        {"kind": "normal", "dimension": 6, "separation": 2},
        repeats=50,
        log_x=True,
        mean=True,
        lesson=_("The more entries a form estimates, the higher its curve starts, and the lower it can end."),
    ),
    Experiment(
        "estimates",
        _("Likelihood and Bayes estimates against n"),
        [DIAGONAL.series(), STUDENT.series(), _BAYES_RISK],
        "n",
        _LENGTHS[:6],
        {"kind": "normal", "dimension": 8},
        repeats=50,
        log_x=True,
        mean=True,
        lesson=_("The Bayes estimate gains most where rows are fewest. As n grows, Student's law becomes normal."),
    ),
    Experiment(
        "condition",
        _("Condition number against n"),
        [rival.series("condition") for rival in (FULL, POOLED, DIAGONAL)],
        "n",
        _LENGTHS,
        {"kind": "normal", "dimension": 6},
        log_x=True,
        log_y=True,
        lesson=_("Until a class has more rows than features, only the regularisation keeps the number finite."),
    ),
    Experiment(
        "discrete",
        _("Discrete features against n"),
        [*(rival.series() for rival in DISCRETE_RIVALS), _BAYES_RISK],
        "n",
        _LENGTHS,
        _DISCRETE,
        repeats=50,
        log_x=True,
        mean=True,
        lesson=_("Frequencies catch up only once every class has shown every value."),
    ),
)
