"""Lab 2.2's parameters, presets and experiments."""

from typing import Annotated, Literal

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.promises import ALLOWED_SERIES, Epsilon, Eta, Pool
from labworks.engine.parameters import About, Parameters, Rows
from labworks.engine.samples.decision import unit_vectors
from labworks.engine.samples.known_errors import HalvedDisc
from labworks.engine.text import translator

_ = translator(__name__)


class StopParameters(Parameters):
    epsilon: Epsilon = 0.05
    eta: Eta = 0.05
    schedule: Annotated[
        Literal["growing", "fixed"],
        About(
            _("streak needed"),
            _("Ask more of each new rule, or always what would be enough for a single one."),
            choices={"growing": _("growing"), "fixed": _("fixed")},
        ),
    ] = "growing"
    q: Annotated[
        float,
        Field(ge=1.01, le=20),
        About(_("power q"), _("The k-th rule gets a part of η that falls as 1/k^q."), only=("schedule", "growing")),
    ] = 2.0
    learner: Annotated[
        Literal["correcting", "stubborn"],
        About(
            _("learner"),
            _("The rule of chapter III, or the worst case: every line that it offers errs just more than ε."),
            choices={"correcting": _("correcting"), "stubborn": _("stubborn")},
        ),
    ] = "correcting"
    k: Annotated[
        int, Field(ge=1, le=10**15), About(_("rule number k"), _("The calculator also gives m(k) for this k."))
    ] = 1000
    n: Rows = 2000
    pool: Pool = None

    def law(self, random: RandomState) -> HalvedDisc:
        return HalvedDisc(unit_vectors(np.array(random.uniform(0, 2 * np.pi))), self.pool)


_STUBBORN = {"learner": "stubborn"}
PRESETS = (
    Preset(
        "default",
        _("A learner that improves"),
        _("Each column is one rule's streak. A mistake starts a new column; the first to reach m(k) ends the run."),
    ),
    Preset(
        "strict",
        _("A strict promise"),
        _("A tenth of the error takes ten times the streak. A tenth of the chance η would cost far less."),
        {"epsilon": 0.005, "n": 20_000},
    ),
    Preset(
        "stubborn",
        _("The worst learner"),
        _("Every line errs just more than ε, so any stop breaks the promise. But luck seldom catches up with m(k)."),
        _STUBBORN,
    ),
    Preset(
        "naive",
        _("The same streak for every rule"),
        _("One bad rule seldom survives 59 draws, but one among dozens will. This is why m(k) must grow."),
        {**_STUBBORN, "schedule": "fixed"},
    ),
    Preset(
        "recycled",
        _("The same rows again"),
        _("Five rows go round and round. Once they are learned the streak is free, and vouches for nothing."),
        {"pool": 5, "epsilon": 0.02},
    ),
)
EXPERIMENTS = (
    Experiment(
        "convergence",
        _("True error by step"),
        [Series("true_error"), Series("promised_error", theory=True)],
        log_x=True,
        lesson=_("A learner that improves ends well below ε."),
    ),
    Experiment(
        "promise",
        _("Share of broken promises against η"),
        [Series("broken", {"learner": "correcting"}), Series("broken", _STUBBORN), ALLOWED_SERIES],
        "eta",
        [0.05, 0.1, 0.2, 0.3, 0.5],
        {"epsilon": 0.1, "n": 400},
        repeats=1000,
        mean=True,
        lesson=_(
            "The worst learner uses up most of η, so the rule cannot be much improved. An ordinary one uses little."
        ),
    ),
    Experiment(
        "schedule",
        _("Share of broken promises by step"),
        [Series("broken", {"schedule": "growing"}), Series("broken", {"schedule": "fixed"}), ALLOWED_SERIES],
        settings=_STUBBORN,
        repeats=500,
        mean=True,
        lesson=_("With a fixed streak the chances of all the rules add up, until a false stop is almost sure."),
    ),
    Experiment(
        "pool",
        _("Share of broken promises against the distinct rows"),
        [Series("broken"), ALLOWED_SERIES],
        "pool",
        [2, 5, 10, 20, 50, 100],
        repeats=300,
        log_x=True,
        mean=True,
        lesson=_("Rows that the rule has already been fitted to are no test of it."),
    ),
    Experiment(
        "cost",
        _("Draws until the stop against ε"),
        [Series("draws")],
        "epsilon",
        [0.01, 0.02, 0.05, 0.1, 0.2],
        {"n": 6000},
        log_x=True,
        log_y=True,
        lesson=_("The cost grows about as 1/ε. The lengths of lab 2.1 grow as 1/ε²."),
    ),
)
