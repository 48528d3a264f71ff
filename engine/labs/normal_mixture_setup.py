"""The parameters, presets and experiments of lab 5.3."""

from typing import Annotated, Literal

from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.centred import CentreParameters
from labworks.engine.kinds.cycling import Passes
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples.gaussian import Shapes
from labworks.engine.text import translator

_ = translator(__name__)

_BATCH = ("rule", "batch")
_RECURRENT = ("rule", "stepwise", "book")
_ONE_RARE = {"priors": [0.1, 0.45, 0.45], "n": 2000}
_FROM_THE_SEED = {"classes": 3, "true_classes": 3, "means": None, "covariances": None, "centers": None}


class Params(CentreParameters):
    rule: Annotated[
        Literal["stepwise", "book", "batch"],
        About(
            _("rule"),
            _("Running weighted means; the gradient rule as the book prints it; or EM on all the rows at once."),
            choices={"stepwise": _("stepwise"), "book": _("as printed"), "batch": _("batch EM")},
        ),
    ] = "stepwise"
    decay: Annotated[
        float,
        Field(ge=0.1, le=2),
        About(
            _("decay α"),
            _("The step is γ = (t + t₀)^−α. With ½ < α ≤ 1, Σγ = ∞ and Σγ² < ∞, but convergence is not guaranteed."),
            Role.LIVE,
            only=_RECURRENT,
        ),
    ] = 0.7
    delay: Annotated[
        float,
        Field(ge=1, le=1e6),
        About(
            _("delay t₀"),
            _("The greater it is, the less the first rows can undo the start."),
            Role.LIVE,
            only=_RECURRENT,
        ),
    ] = 100
    passes: Passes = None
    tolerance: Annotated[
        float,
        Field(ge=0, le=1),
        About(_("tolerance"), _("Stop when the log-likelihood per row gains less."), only=_BATCH, advanced=True),
    ] = 1e-6
    max_steps: Annotated[
        int,
        Field(ge=1, le=100_000),
        About(_("step limit"), _("Give up after this many steps."), only=_BATCH, advanced=True),
    ] = 1000
    n: Rows = 1000
    shapes: Shapes = "different"


PRESETS = (
    Preset(
        "default",
        _("Three ellipses"),
        _("The ellipses start alike. Each row is shared among them, and each turns and stretches towards its share."),
    ),
    Preset(
        "book",
        _("The rule as printed"),
        _(
            "A weight's step is γr/p, which grows as the weight shrinks. One row of a rare component then throws "
            "the weights out of [0, 1], and they must be projected back. Press v to watch the weights."
        ),
        {**_ONE_RARE, "rule": "book"},
    ),
    Preset(
        "batch",
        _("Batch EM"),
        _("A step shares out all the rows and refits every ellipse. The likelihood never falls: it is the yardstick."),
        {"rule": "batch", "separation": 3.5},
    ),
    Preset(
        "crossed",
        _("Crossing classes"),
        _("The classes cross, so no centres can part them and the start is wrong. The covariances find the way."),
        {"means": [[0, 0], [0.5, 0]], "covariances": [[[9, 2.8], [2.8, 1]], [[9, -2.8], [-2.8, 1]]], "n": 2000},
    ),
    Preset(
        "stuck",
        _("A false maximum"),
        _(
            "Two ellipses share one class and the third covers the other two. No small move raises the "
            "likelihood, so batch EM from this start fails too."
        ),
        {"means": [[-8, 0], [3, 0], [9, 0]], "centers": [[-9, 0], [-7, 0], [6, 0]], "shapes": "round"},
    ),
    Preset(
        "collapse",
        _("A collapsing component"),
        _(
            "Six ellipses for twenty rows. One shrinks onto a row or two, where its density, and the likelihood, "
            "would grow without bound. A floor under the variances stops it."
        ),
        {"rule": "batch", "classes": 6, "true_classes": 2, "n": 20},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Error probability by step"),
        [Series("true_error", otherwise="log_likelihood"), Series("bayes_risk", theory=True)],
        repeats=40,
        log_x=True,
        lesson=_(
            "Without a single label the error comes close to the Bayes risk. Groups are paired with classes at best."
        ),
    ),
    Experiment(
        "rules",
        _("The three rules from the same starts"),
        [
            *(
                Series("true_error", {"rule": rule}, otherwise="log_likelihood")
                for rule in ("stepwise", "book", "batch")
            ),
            Series("bayes_risk", {"rule": "batch"}, theory=True),
        ],
        settings={"n": 2000},
        repeats=30,
        log_x=True,
        lesson=_("The printed rule spoils a good start. A step of batch EM reads all the rows; the others read one."),
    ),
    Experiment(
        "rare",
        _("Finding a rare component, against the delay"),
        [Series("found", {"rule": rule}) for rule in ("stepwise", "book")],
        "delay",
        [30, 100, 1000, 10_000],
        {**_FROM_THE_SEED, **_ONE_RARE, "n": 1000},
        repeats=30,
        log_x=True,
        mean=True,
        lesson=_(
            "The share of runs that end within 2% of the Bayes risk. "
            "The printed rule needs γ to be far below the least weight from the very first step."
        ),
    ),
    Experiment(
        "groups",
        _("Two, three and four components"),
        [Series("excess_error", {"classes": count}, otherwise="log_likelihood") for count in (2, 3, 4)],
        repeats=20,
        log_x=True,
        log_y=True,
        lesson=_("More components share the same rows, so each is learned more slowly."),
    ),
    Experiment(
        "decay",
        _("Excess error against the step's decay"),
        [Series("excess_error", otherwise="log_likelihood")],
        "decay",
        [0.3, 0.5, 0.7, 1, 1.5],
        repeats=30,
        log_y=True,
        lesson=_(
            "Steps that stay large shake the ellipses, until one of them takes all the rows. "
            "Steps that die out leave them near the start."
        ),
    ),
)
