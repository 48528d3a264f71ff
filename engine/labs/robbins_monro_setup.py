"""Lab A.1's parameters, presets and experiments."""

from typing import Annotated

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.algorithms import robbins_monro
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.parameters import About, Parameters, Role, Rows
from labworks.engine.samples.noise import NoisyRoot
from labworks.engine.text import translator

_ = translator(__name__)

FARTHEST_START = 1e6
_PLACE = Field(ge=-FARTHEST_START, le=FARTHEST_START)


class SearchParameters(Parameters):
    alpha: Annotated[
        float, Field(ge=0, le=5), About(_("power α"), _("How fast the steps γ = γ₀/t^α fade."), Role.LIVE)
    ] = 0.75
    gamma0: Annotated[
        float, Field(ge=1e-6, le=100), About(_("first step γ₀"), _("The size of the first step."), Role.LIVE)
    ] = 0.5
    start: Annotated[float, _PLACE, About(_("start τ₀"), _("The first guess."))] = -3.0
    function: Annotated[
        robbins_monro.Shape,
        About(
            _("function"),
            _("With d = τ − τ*, f is c·d, or c(d + d³), or c·d·exp(−d²/2)."),
            Role.SAMPLE,
            choices={"linear": _("linear"), "cubic": _("cubic"), "fading": _("fading")},
        ),
    ] = "linear"
    slope: Annotated[
        float, Field(ge=1e-6, le=100), About(_("slope c"), _("The slope of f at its root."), Role.SAMPLE)
    ] = 1.0
    root: Annotated[
        float | None, _PLACE, About(_("root τ*"), _("Where f is zero. Auto takes it from the seed."), Role.SAMPLE)
    ] = None
    noise: Annotated[
        float, Field(ge=0, le=1000), About(_("noise σ"), _("The deviation of each measurement's error."), Role.SAMPLE)
    ] = 2.0
    n: Rows = 1000

    def law(self, random: RandomState) -> NoisyRoot:
        return NoisyRoot(round(random.uniform(1, 3), 2) if self.root is None else self.root, self.noise)


PRESETS = (
    Preset(
        "default",
        _("Steps that fade just right"),
        _("With ½ < α ≤ 1 the steps can still go any distance, Σγ = ∞, and yet the noise adds up to little, Σγ² < ∞."),
    ),
    Preset(
        "mean",
        _("A running mean"),
        _("With f = τ − τ* and γ = 1/t, the first step forgets the start, and τ is the mean of noisy readings."),
        {"alpha": 1, "gamma0": 1},
    ),
    Preset(
        "constant",
        _("α = 0: it never settles"),
        _("Σγ² = ∞. The root is soon reached, but each new error moves τ as much as the first did."),
        {"alpha": 0},
    ),
    Preset(
        "stall",
        _("α > 1: it stalls short"),
        _("Σγ < ∞. The steps are used up on the way, and τ freezes far from the root."),
        {"alpha": 1.5, "gamma0": 0.25},
    ),
    Preset(
        "restless",
        _("α ≤ ½: it settles slowly"),
        _("Σγ² = ∞, so the theorem is silent. The steps do fade, and so does the error, but very slowly."),
        {"alpha": 0.25},
    ),
    Preset(
        "timid",
        _("Right sums, too small a step"),
        _("Both sums are right, so τ will arrive. But with α = 1 the distance falls as t^(−cγ₀), here as t^(−0.1)."),
        {"alpha": 1, "gamma0": 0.1},
    ),
    Preset(
        "cubic",
        _("A function that grows too fast"),
        _("f outgrows every line, so each step overshoots by more than the last. Start nearer, or take a smaller γ₀."),
        {"function": "cubic", "gamma0": 0.1, "root": 2},
    ),
    Preset(
        "fading",
        _("A function that fades"),
        _("Far from the root f is almost zero. Nothing pulls τ back, and it drifts with the noise."),
        {"function": "fading", "start": -6, "noise": 1},
    ),
)
_SQUARED = [Series("squared_error"), Series("expected_squared_error", theory=True)]
EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Mean squared error by step"),
        _SQUARED,
        repeats=300,
        log_x=True,
        log_y=True,
        mean=True,
        lesson=_("For a linear f the mean square obeys D ← (1 − cγ)²D + γ²σ² exactly."),
    ),
    Experiment(
        "schedules",
        _("Three kinds of step"),
        [Series("error", {"alpha": alpha}) for alpha in (0, 0.75, 1.5)],
        log_x=True,
        log_y=True,
        lesson=_("Two curves level off: one because of the noise, the other because its steps ran out."),
    ),
    Experiment(
        "alpha",
        _("Mean squared error against α"),
        _SQUARED,
        "alpha",
        [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.5, 2],
        repeats=200,
        log_y=True,
        mean=True,
        lesson=_("To the left the noise is not averaged away; to the right the start is not forgotten."),
    ),
    Experiment(
        "gamma",
        _("Mean squared error against γ₀"),
        _SQUARED,
        "gamma0",
        [0.1, 0.2, 0.5, 1, 2, 5, 10],
        {"alpha": 1},
        repeats=200,
        log_x=True,
        log_y=True,
        mean=True,
        lesson=_("At α = 1 the best γ₀ is 1/c. Too small a step costs far more than too large a one."),
    ),
)
