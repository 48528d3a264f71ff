"""Lab 2.1's parameters, presets and experiments."""

from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.promises import ALLOWED_SERIES, Epsilon, Eta, Pool
from labworks.engine.parameters import About, Dimension, Parameters, Role, Rows
from labworks.engine.samples.known_errors import Contest
from labworks.engine.text import translator

_ = translator(__name__)

MOST_WATCHED = 1000


class LengthParameters(Parameters):
    epsilon: Epsilon = 0.05
    eta: Eta = 0.05
    rules: Annotated[
        int, Field(ge=1, le=10**100), About(_("rules K"), _("How many rules there are to choose from."), Role.SAMPLE)
    ] = 1000
    dimension: Dimension = 2
    features: Annotated[
        Literal["real", "binary"],
        About(
            _("features"),
            _("On features that are 0 or 1, there are only finitely many linear rules."),
            Role.SAMPLE,
            choices={"real": _("real"), "binary": _("binary")},
        ),
    ] = "real"
    n: Rows = 2120
    pool: Pool = None

    def law(self, random: RandomState) -> Contest:
        watched = min(self.rules, MOST_WATCHED)
        return Contest.random(random, watched, self.dimension, self.features == "binary", self.pool)


_BOUNDS = [Series("deviation"), Series("finite_epsilon", theory=True)]

PRESETS = (
    Preset(
        "default",
        _("A thousand rules"),
        _("A thousand lines sit one exam. Watch the one whose error frequency strays farthest from its probability."),
    ),
    Preset(
        "linear",
        _("All the lines of the plane"),
        _("The bound for all lines asks 29,646 rows for ε = 0.1. These thousand get there with a few hundred."),
        {"epsilon": 0.1, "n": 29_646},
    ),
    Preset(
        "one-rule",
        _("A single rule"),
        _("A thousand times fewer rules save only two thirds of the rows: K enters under a logarithm."),
        {"rules": 1, "n": 738},
    ),
    Preset(
        "binary",
        _("Binary features"),
        _("Lines can split a cube's corners in only so many ways, so the far smaller finite bound covers them all."),
        {"features": "binary", "dimension": 5, "n": 3400},
    ),
    Preset(
        "short",
        _("Too short a sample"),
        _("On 30 rows some rule is sure to be lucky. It is chosen for its luck, and is much worse than it looks."),
        {"n": 30, "dimension": 20},
    ),
    Preset(
        "recycled",
        _("The same rows again"),
        _("Fifty rows go round and round. Repeats are not independent: the bound falls, but not the deviation."),
        {"pool": 50},
    ),
)
EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Greatest deviation by step"),
        [*_BOUNDS, Series("linear_epsilon")],
        repeats=50,
        log_x=True,
        log_y=True,
        lesson=_("All fall about as 1/√n. A bound twice too high asks for four times too many rows."),
    ),
    Experiment(
        "promise",
        _("Share of broken promises against η"),
        [Series("broken", {"rules": 1}), Series("broken", {"rules": 100}), ALLOWED_SERIES],
        "eta",
        [0.05, 0.2, 0.4, 0.6, 0.9],
        {"n": 200},
        repeats=300,
        mean=True,
        lesson=_("The promise is kept with room to spare, the more so for many rules: similar rules stray together."),
    ),
    Experiment(
        "rules",
        _("Greatest deviation against K"),
        _BOUNDS,
        "rules",
        [1, 3, 10, 30, 100, 300, 1000],
        {"n": 300},
        log_x=True,
        lesson=_("Ten times the rules add only a little, to the bound and to the deviation."),
    ),
    Experiment(
        "choice",
        _("The chosen rule against n"),
        [Series("train_error"), Series("true_error"), Series("best_error", theory=True)],
        "n",
        [10, 20, 50, 100, 200, 500, 1000],
        {"dimension": 20},
        repeats=50,
        log_x=True,
        lesson=_("On a short sample the chosen rule looks better than the best, and is worse."),
    ),
)
