"""Lab 3.2's parameters, presets and experiments."""

from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.algorithms import hyperplane
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Positive
from labworks.engine.kinds.corrections import FIRST_PASS
from labworks.engine.kinds.mistake_driven import TrainingParameters
from labworks.engine.parameters import About, Dimension, Role
from labworks.engine.samples.slab import Slab
from labworks.engine.text import translator

_ = translator(__name__)


class HyperplaneParameters(TrainingParameters):
    form: Annotated[
        hyperplane.Form,
        About(
            _("form"),
            _("Learn u and γ freely, or only u, the foot of the perpendicular from the origin."),
            choices={"affine": _("affine"), "foot": _("foot")},
        ),
    ] = "affine"
    positive: Positive = None
    gap: Annotated[
        float,
        Field(ge=-3, le=10),
        About(_("gap"), _("The width of the empty strip between the classes. Below 0 they overlap."), Role.SAMPLE),
    ] = 0.3
    dimension: Dimension = 2
    origin: Annotated[
        Literal["second", "first"],
        About(
            _("origin in"),
            _("The class on whose side the origin lies."),
            Role.SAMPLE,
            choices={"second": _("second"), "first": _("first")},
            advanced=True,
        ),
    ] = "second"

    def law(self, random: RandomState) -> Slab:
        return Slab.random(random, self.dimension, self.gap, self.origin == "first")


PRESETS = (
    Preset(
        "default",
        _("A clear gap"),
        _("The line stands still while it is right and jumps when it is wrong. Press n to go from jump to jump."),
    ),
    Preset(
        "narrow",
        _("A narrow gap"),
        _("A line still exists, so the corrections must end. But the thinner the gap, the more of them it takes."),
        {"gap": 0.02, "n": 300},
    ),
    Preset(
        "overlap",
        _("Overlapping classes"),
        _("No line is right on every row, so the theorem promises nothing, and each correction spoils another."),
        {"gap": -0.5, "passes": 10},
    ),
    Preset(
        "foot",
        _("The foot of the perpendicular"),
        _("One vector u now gives both the direction of the line and its distance from the origin."),
        {"form": "foot"},
    ),
    Preset(
        "foot-trap",
        _("The foot on the wrong side"),
        _(
            "At the origin (x, u) − ‖u‖² is never positive, so this form always puts it in the second class. "
            "Here it lies among the first, and no u will do."
        ),
        {"form": "foot", "origin": "first", "passes": 10},
    ),
    Preset(
        "stop-rule",
        _("Stopping by a streak"),
        _("Every step draws a fresh row. A long enough streak of right answers vouches for rows not yet seen."),
        {"stop": "streak", "gap": 0.05},
    ),
)

EXPERIMENTS = (
    FIRST_PASS,
    Experiment(
        "beta",
        _("Corrections against β"),
        [Series("corrections")],
        "beta",
        [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2],
        {"gap": 0.1, "n": 300},
        lesson=_("Every β from 0 to 2 comes to an end. Steps that also undo the mistake get there a little sooner."),
    ),
    Experiment(
        "gap",
        _("Corrections against the gap"),
        [Series("corrections"), Series("novikoff_bound", theory=True)],
        "gap",
        [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2],
        {"n": 1000},
        log_x=True,
        log_y=True,
        lesson=_(
            "The thinner the gap, the more corrections. "
            "The dashed bound is for the simple rule of lab 3.1, for comparison: this lab's rule can exceed it."
        ),
    ),
    Experiment(
        "length",
        _("Exam error against n"),
        [Series("exam_error")],
        "n",
        [10, 20, 50, 100, 200, 500],
        {"gap": 0.02},
        log_x=True,
        lesson=_("The error falls about as 1/n, far sooner than the lengths of lab 2.1 guarantee."),
    ),
    Experiment(
        "promise",
        _("Exam error against the stop rule's ε"),
        [Series("exam_error"), Series("promised_error", theory=True)],
        "epsilon",
        [0.01, 0.02, 0.05, 0.1, 0.2],
        {"stop": "streak", "gap": 0.02},
        log_x=True,
        lesson=_("The stop rule must allow for the worst learner, so this one ends far below the promised ε."),
    ),
)
