"""What chapter III's labs have in common in their parameters, experiments, words and pictures."""

from typing import Annotated

import numpy as np
from pydantic import Field

from labworks.engine.algorithms.correction import Correction
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.notation import formula
from labworks.engine.parameters import About, Role
from labworks.engine.samples.territories import WIDEST_GAP
from labworks.engine.scene import Regions, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_BY_HAND = 6
"""Features: a longer vector is printed cut short."""

PlanePlusNoise = Annotated[
    int,
    Field(ge=2, le=100),
    About(_("dimension N"), _("The first two features part the classes, and the others are noise."), Role.SAMPLE),
]
Gap = Annotated[
    float,
    Field(ge=0, le=WIDEST_GAP),
    About(_("gap"), _("The width of the empty strips between the classes."), Role.SAMPLE),
]
Noise = Annotated[
    float,
    Field(ge=0, le=10),
    About(_("noise"), _("The deviation of a random shift of each row, which makes the classes overlap."), Role.SAMPLE),
]

BOTH_ERRORS = (Series("train_error"), Series("exam_error"))
FIRST_PASS = Experiment(
    "convergence",
    _("Errors by step"),
    BOTH_ERRORS,
    log_x=True,
    lesson=_("Most of the learning is done within the first pass, and the exam error keeps close to the training one."),
)


def row_as_seen(z: Array, scale: str) -> Words:
    return _("x = {x} in z-scores", x=z) if scale == "standard" else formula("x = {x}", x=z)


def step_size_formula(kappa: Array, beta: float, record: Correction) -> str:
    return formula(
        "a = 1/κ − βφ/‖∇φ‖² = 1/{kappa} + {beta}·{miss}/{norm} = {size}",
        kappa=kappa,
        beta=beta,
        miss=-record.phi,
        norm=record.norm,
        size=record.size,
    )


def move_formula(old: Array, new: Array) -> str:
    """How a correction moved a hyperplane τ = (u, γ). With many features there is room only for where it went."""
    form = "u: {u} → {new_u}   γ: {gamma} → {new_gamma}" if len(old) <= 3 else "u → {new_u}   γ → {new_gamma}"
    return formula(form, u=old[:-1], new_u=new[:-1], gamma=old[-1], new_gamma=new[-1])


def hyperplane_exercise(old: Array, new: Array, kappa: Array, *given: Words) -> Exercise | None:
    """Ask for the hyperplane τ = (u, γ) after a step."""
    if len(old) - 1 > _MOST_BY_HAND:
        return None
    start = formula("u = {u}, γ = {gamma}, κ = {kappa}", u=old[:-1], gamma=old[-1], kappa=kappa)
    return Exercise([start, *given], [("u", new[:-1]), ("γ", new[-1])])


def row_to_work_on(z: Array, sign: Array, beta: float) -> str:
    return formula("x = {x}, σ = {sign:+.0f}, β = {beta}", x=z, sign=sign, beta=beta)


def zero_lines(grid: Regions, chosen: Array) -> Array:
    """Where each of the `chosen` functions on a grid changes sign, as one curve's points."""
    signed = (Regions(np.stack([values, -values]), grid.window) for values in grid.scores[chosen])
    return geometry.strokes(*map(geometry.boundaries, signed))
