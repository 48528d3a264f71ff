"""Lab 3.3's parameters, presets and experiments."""

from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.corrections import FIRST_PASS, Gap, Noise, PlanePlusNoise
from labworks.engine.kinds.mistake_driven import TrainingParameters
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples import territories
from labworks.engine.text import translator

_ = translator(__name__)


class PairwiseParameters(TrainingParameters):
    rule: Annotated[
        Literal["pairs", "shared"],
        About(
            _("rule"),
            _("A hyperplane of its own for each pair, or one function for each class, whose differences part them."),
            choices={"pairs": _("by pairs"), "shared": _("shared")},
        ),
    ] = "pairs"
    n: Rows = 150
    classes: Annotated[int, Field(ge=2, le=6), About(_("classes M"), _("The number of classes."), Role.SAMPLE)] = 3
    layout: Annotated[
        territories.Layout,
        About(
            _("layout"),
            _("Cells around centres, or the blades of a pinwheel. A line parts each pair in both."),
            Role.SAMPLE,
            choices={"cells": _("cells"), "pinwheel": _("pinwheel")},
        ),
    ] = "cells"
    gap: Gap = 0.4
    noise: Noise = 0.0
    dimension: PlanePlusNoise = 2

    def law(self, random: RandomState) -> territories.Territories:
        depths = (territories.cells if self.layout == "cells" else territories.pinwheel)(random, self.classes)
        return territories.Territories(depths, self.classes, self.gap, self.noise, self.dimension)


PRESETS = (
    Preset(
        "default",
        _("Three classes"),
        _("Each pair of classes has its own line. A row can move only the lines of its own class."),
    ),
    Preset(
        "six",
        _("Six classes"),
        _("Fifteen lines are needed now, and many of them part classes that are nowhere near each other."),
        {"classes": 6, "n": 240},
    ),
    Preset(
        "shared",
        _("Shared parameters"),
        _("Six functions instead of fifteen lines. The greatest one wins, so the pairs never contradict."),
        {"classes": 6, "n": 240, "rule": "shared"},
    ),
    Preset(
        "pinwheel",
        _("A pinwheel"),
        _("In the empty middle each class beats one rival and loses to the other. The least penalty decides."),
        {"layout": "pinwheel", "gap": 0.2, "n": 300},
    ),
    Preset(
        "pinwheel-shared",
        _("A pinwheel, with shared parameters"),
        _(
            "With shared parameters the three lines must meet in one point, and no such lines part these classes. "
            "Separable in pairs is not enough for this rule."
        ),
        {"layout": "pinwheel", "gap": 0.2, "n": 300, "rule": "shared", "passes": 10},
    ),
    Preset(
        "overlap",
        _("Overlapping classes"),
        _("Where two classes overlap, their line never comes to rest, and no pass is clean."),
        {"noise": 0.5, "passes": 10},
    ),
)

_RULES = ("pairs", "shared")

EXPERIMENTS = (
    FIRST_PASS,
    Experiment(
        "classes",
        _("Corrections against M"),
        [Series("corrections", {"rule": rule}) for rule in _RULES],
        "classes",
        [2, 3, 4, 5, 6],
        repeats=50,
        lesson=_("The pairs number M(M − 1)/2, and under both rules the corrections grow with them."),
    ),
    Experiment(
        "length",
        _("Exam error against n"),
        [Series("exam_error", {"rule": rule}) for rule in _RULES],
        "n",
        [20, 50, 100, 200, 500],
        {"classes": 5, "gap": 0.2, "passes": 30},
        repeats=50,
        log_x=True,
        lesson=_("Both rules learn these cells about equally well: the length of the sample matters far more."),
    ),
)
