"""Lab 6.3's parameters, model sample, presets and experiments."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.reduction import LinearParameters
from labworks.engine.parameters import About, Dimension, Role
from labworks.engine.samples.factors import noisy_copies
from labworks.engine.samples.gaussian import GaussianParameters, Mixture, Separation, Shapes
from labworks.engine.samples.sample import rounded
from labworks.engine.text import translator

_ = translator(__name__)


class Params(LinearParameters):
    components: Annotated[
        int | None,
        Field(ge=1, le=100),
        About(_("groups k"), _("How many groups to look for. Each gives one new feature. Auto is 3, or N if less.")),
    ] = None
    dimension: Dimension = 12
    separation: Separation = 4.0
    shapes: Shapes = "round"
    true_groups: Annotated[
        int,
        Field(ge=1, le=100),
        About(_("true groups"), _("How many hidden factors the features copy. No more than N are used."), Role.SAMPLE),
    ] = 3
    correlation: Annotated[
        float,
        Field(ge=0, le=0.999),
        About(_("correlation ρ"), _("Between two copies of a factor, within a class."), Role.SAMPLE),
    ] = 0.8
    opposite: Annotated[
        float,
        Field(ge=0, le=1),
        About(_("opposite share"), _("The share of the features that copy their factor with a minus."), Role.SAMPLE),
    ] = 0.35
    difference: Annotated[
        Literal["factors", "feature"],
        About(
            _("classes differ in"),
            _("The hidden factors, or only the first feature's own noise."),
            Role.SAMPLE,
            choices={"factors": _("the factors"), "feature": _("one feature")},
        ),
    ] = "factors"

    def law(self, random: RandomState) -> Mixture:
        if self.covariances:
            return super().law(random)
        shared = self.model_dump(include={"classes", "separation", "shapes", "priors"})
        factors = GaussianParameters(dimension=min(self.true_groups, self.dimension), **shared).law(random)
        law = noisy_copies(random, factors, self.dimension, self.correlation, self.opposite)
        if self.means:
            return replace(law, means=np.array(self.means))
        if self.difference == "factors":
            return law
        shifts = np.arange(self.classes) * self.separation * np.sqrt(1 - self.correlation)
        return replace(law, means=rounded(shifts[:, None] * np.eye(1, self.dimension)))


PRESETS = (
    Preset(
        "default",
        _("Twelve features, three factors"),
        _("The matrix sorts itself into blocks. A feature and its opposite say the same, so they share a group."),
    ),
    Preset(
        "two",
        _("Twenty features, two factors"),
        _("Each sum averages away its members' own noise, so two new features part the classes as well as twenty."),
        {"dimension": 20, "true_groups": 2, "components": 2, "correlation": 0.6},
    ),
    Preset(
        "too-few",
        _("Too few groups"),
        _("Three factors must share two groups. One block stays patchy, and the loss stays high. Try k = 3 and 4."),
        {"components": 2},
    ),
    Preset(
        "weak",
        _("Weak ties, few rows"),
        _("On 30 rows a chance correlation is about 0.2, as large as the true ones. The blocks found are false."),
        {"correlation": 0.2, "n": 30, "separation": 1},
    ),
    Preset(
        "lost-classes",
        _("The sum loses the classes"),
        _(
            "The classes differ in how one feature departs from its group. The groups are found exactly, but the "
            "sum treats that departure as noise, and the risk soars."
        ),
        {"difference": "feature", "correlation": 0.9},
    ),
)

EXPERIMENTS = (
    Experiment(
        "risk",
        _("Bayes risk against the number of groups"),
        [Series("bayes_risk_after", otherwise="train_error"), Series("bayes_risk", theory=True)],
        "components",
        [1, 2, 3, 4],
        repeats=30,
        lesson=_("Once each factor has a group, the new features are as good as all the old ones."),
    ),
    Experiment(
        "loss",
        _("Loss against the number of groups"),
        [Series("loss")],
        "components",
        [1, 2, 3, 4, 5, 6],
        repeats=30,
        lesson=_("The loss falls steeply up to the true number of groups, and only slowly after it."),
    ),
    Experiment(
        "correlation",
        _("Agreement against correlation"),
        [Series("agreement", {"n": 30}), Series("agreement", {"n": 200})],
        "correlation",
        [0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8],
        {"separation": 0},
        repeats=40,
        lesson=_("The true groups show once ρ is two or three times the chance correlation 1/√n."),
    ),
)
