"""The parameters, presets and experiments of lab 4.3."""

from typing import Annotated, Any

from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.densities import Density, DensityParameters
from labworks.engine.parameters import About, Rows, Scale
from labworks.engine.text import translator

_ = translator(__name__)

MAX_COEFFICIENTS = 10_000


class SeriesParameters(DensityParameters):
    terms: Annotated[
        int,
        Field(ge=1, le=200),
        About(_("terms"), _("Hermite functions for each feature. With N features there are termsᴺ products of them.")),
    ] = 6
    scale: Scale = "none"
    density: Density = "mixture"
    n: Rows = 500

    def fit_defaults(self, feature_count: int) -> dict[str, Any]:
        max_terms = compute_max_terms(feature_count)
        return {"terms": max_terms} if max_terms < self.terms else {}


def compute_max_terms(feature_count: int) -> int:
    """The most terms for which termsᴺ stays within `MAX_COEFFICIENTS`."""
    return int((MAX_COEFFICIENTS + 0.5) ** (1 / feature_count))


PRESETS = (
    Preset(
        "default",
        _("A mixture of two normal laws"),
        _("Six running means hold all that is kept of the rows. The curve settles on the best that six terms can do."),
    ),
    Preset(
        "laplace",
        _("Laplace's density"),
        _("Smooth functions cannot make a sharp peak. What error is left comes from the cut-off, not the rows."),
        {"density": "laplace", "n": 2000},
    ),
    Preset(
        "many-terms",
        _("Forty terms, sixty rows"),
        _("Every term brings its own noise. The estimate ripples, follows single rows and dips below zero."),
        {"terms": 40, "n": 60},
    ),
    Preset(
        "far",
        _("Far from the origin"),
        _("Six Hermite functions die out beyond |x| ≈ 4, and cannot reach these rows. Set the scaling to z-scores."),
        {"means": [[3], [6]]},
    ),
    Preset(
        "plane",
        _("Products on a plane"),
        _("Two features need 36 products ψᵢ(x₁)ψⱼ(x₂). The second colour marks where the estimate is negative."),
        {"dimension": 2, "scale": "standard"},
    ),
    Preset(
        "classes",
        _("Two classes"),
        _("Each class has its own series, and the higher curve wins. Only in the empty tails do ripples decide."),
        {"density": "classes"},
    ),
)

_EXPECTED = Series("expected_error", theory=True)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Distance to the limits by step"),
        [Series("coefficient_error", otherwise="coefficient_norm")],
        log_x=True,
        log_y=True,
        lesson=_("The coefficients are running means, so their distance to the limits falls as 1/√t."),
    ),
    Experiment(
        "length",
        _("Squared error against n"),
        [Series("squared_error"), _EXPECTED],
        "n",
        [10, 30, 100, 300, 1000, 3000, 10_000],
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("The error falls as 1/n until it meets the part of the density that the terms cannot express."),
    ),
    Experiment(
        "terms",
        _("Squared error against the number of terms"),
        [Series("squared_error", {"n": n}) for n in (50, 2000)],
        "terms",
        [1, 2, 4, 6, 10, 15, 25, 40, 80],
        log_x=True,
        log_y=True,
        repeats=50,
        lesson=_("Too few terms miss the shape, and too many add noise. A longer sample can afford more of them."),
    ),
)
