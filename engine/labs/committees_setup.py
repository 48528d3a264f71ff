"""Lab 3.4's parameters, presets and experiments."""

from typing import Annotated, Literal, Self

from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.algorithms.committee import Kind
from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Positive
from labworks.engine.kinds.corrections import FIRST_PASS, Gap, Noise, PlanePlusNoise
from labworks.engine.kinds.mistake_driven import TrainingParameters
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples import territories
from labworks.engine.text import translator

_ = translator(__name__)


class CommitteeParameters(TrainingParameters):
    committee: Annotated[
        Kind,
        About(
            _("committee"),
            _("The first class needs most of the members' votes, or all of them."),
            choices={"majority": _("majority"), "unanimity": _("unanimity")},
        ),
    ] = "majority"
    order: Annotated[
        int, Field(ge=1, le=25), About(_("order"), _("The number of members. A majority needs an odd one."))
    ] = 7
    basis: Annotated[
        Literal["linear", "quadratic"],
        About(
            _("basis"),
            _("The members see the features alone, or their squares and products too."),
            choices={"linear": _("linear"), "quadratic": _("quadratic")},
        ),
    ] = "linear"
    positive: Positive = None
    n: Rows = 200
    shape: Annotated[
        territories.Shape,
        About(
            _("shape"),
            _("The shape of the first class."),
            Role.SAMPLE,
            choices={
                "wedge": _("wedge"),
                "triangle": _("triangle"),
                "zigzag": _("zigzag"),
                "xor": _("XOR"),
                "disc": _("disc"),
            },
        ),
    ] = "wedge"
    gap: Gap = 0.7
    noise: Noise = 0.0
    dimension: PlanePlusNoise = 2

    @model_validator(mode="after")
    def _cannot_tie(self) -> Self:
        if self.committee == "majority" and not self.order % 2:
            raise InputError(_("A majority needs an odd order, and {order} is even.", order=self.order), "order")
        return self

    def law(self, random: RandomState) -> territories.Territories:
        return territories.Territories(territories.figure(random, self.shape), 2, self.gap, self.noise, self.dimension)


PRESETS = (
    Preset(
        "default",
        _("A wedge, by majority"),
        _("No line parts these classes, but lines that vote can. Press v for the votes."),
    ),
    Preset(
        "unanimity",
        _("A triangle, by unanimity"),
        _("Every member has a veto, so the first class gets a convex polygon."),
        {"shape": "triangle", "committee": "unanimity"},
    ),
    Preset(
        "xor",
        _("XOR"),
        _("Each class is in two pieces. Two lines can fence off a strip, while the other members cancel out."),
        {"shape": "xor"},
    ),
    Preset(
        "concave",
        _("A zigzag, by unanimity"),
        _("Unanimity cuts out a convex set, and any convex set around this class takes in some of the other."),
        {"shape": "zigzag", "committee": "unanimity", "gap": 0.3, "passes": 10},
    ),
    Preset(
        "too-few",
        _("Too few members"),
        _("Three lines enclose a triangle by unanimity, but not by majority: beyond each side two still vote for it."),
        {"shape": "triangle", "order": 3, "passes": 20},
    ),
    Preset(
        "stuck",
        _("A committee that is not found"),
        _(
            "Three sides and two members that always vote against would do. But only the nearest members are "
            "corrected, so a useless one far away stays as it is, and most starts never settle."
        ),
        {"shape": "triangle", "order": 5, "passes": 30},
    ),
    Preset(
        "quadratic",
        _("The other way out"),
        _("One member on squares and products is lab 3.2 in five dimensions: sure to stop, and its line is a conic."),
        {"shape": "disc", "order": 1, "basis": "quadratic"},
    ),
)

_KINDS = ("majority", "unanimity")

EXPERIMENTS = (
    FIRST_PASS,
    Experiment(
        "order",
        _("Success against the order"),
        [
            Series("success", {"committee": "majority", "shape": "zigzag"}, _("majority")),
            Series("success", {"committee": "unanimity", "shape": "triangle"}, _("unanimity")),
        ],
        "order",
        [1, 3, 5, 7, 9, 11],
        {"gap": 0.4, "passes": 50},
        repeats=50,
        mean=True,
        lesson=_(
            "Three lines make the zigzag by majority, and the triangle by unanimity. Spare members help to find them."
        ),
    ),
    Experiment(
        "shapes",
        _("Success on each shape"),
        [
            *(Series("success", {"committee": kind}) for kind in _KINDS),
            Series("success", {"basis": "quadratic", "order": 1}, _("one conic")),
        ],
        "shape",
        ["wedge", "triangle", "zigzag", "xor", "disc"],
        {"passes": 40},
        repeats=30,
        mean=True,
        lesson=_("Only a majority can follow the zigzag, but it is the worst at enclosing a class."),
    ),
)
