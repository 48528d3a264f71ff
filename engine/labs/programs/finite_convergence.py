"""The student's part of lab 3.2: one step of the correction rule."""

from collections.abc import Sequence

from labworks.engine.algorithms.correction import Correction
from labworks.engine.arrays import Array
from labworks.engine.lab import Frame
from labworks.engine.labs.finite_convergence import FiniteConvergence, State
from labworks.engine.labs.programs.corrections import (
    StepSize,
    hangs_on_rounding,
    on_a_grid,
    packed,
    step_size_slips,
    unpacked,
)
from labworks.engine.programs.declaration import Call, Function, Program, Trial
from labworks.engine.text import translator

_ = translator(__name__)


def _call(lab: FiniteConvergence, frame: Frame[State, Correction]) -> Call | None:
    _x, z, y = lab.presented(frame.step)
    old, new = frame.before.rule, frame.state.rule
    if hangs_on_rounding(old.tau, z):
        return None
    return Call((*unpacked(old), z, int(lab.signs(y)), lab.params.beta), unpacked(new))


def _take(lab: FiniteConvergence, frame: Frame[State, Correction], results: Sequence[Array]) -> State:
    return frame.state._replace(rule=packed(*results))


def _update(size: StepSize, *arguments: Array) -> Sequence[Array]:
    u, gamma, kappa, x, sigma, beta = arguments
    step = sigma * size(sigma * (x @ u + gamma), kappa, x, beta)
    return u + step * x, gamma + step, kappa + 1


UPDATE = Function(
    "update",
    ("u", "gamma", "kappa", "x", "sigma", "beta"),
    ("u", "gamma", "kappa"),
    _(
        "Show one row to the rule, and return the new u, gamma and kappa.\n"
        "\n"
        "u, x: arrays of shape (N,).  gamma, beta: numbers.  sigma: +1 or -1.\n"
        "kappa: a whole number, 1 at the start.\n"
        "\n"
        "    phi = sigma * ((x, u) + gamma)\n"
        "\n"
        "If phi > 0, nothing changes. Otherwise, and also when phi is exactly 0:\n"
        "\n"
        "    a = 1/kappa - beta * phi / (|x|^2 + 1)\n"
        "    u <- u + a * sigma * x,   gamma <- gamma + a * sigma,   kappa <- kappa + 1"
    ),
    _call,
    _take,
    step_size_slips(_update),
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("A clear gap")),
        Trial(_("Overlapping classes, β = 1.5"), {"gap": -0.5, "beta": 1.5}),
        Trial(_("Five features, β = 0.3"), {"dimension": 5, "beta": 0.3}),
        Trial(_("Rows on the boundary"), {"scale": "none", "beta": 0}, rows=on_a_grid(2)),
    ],
    {"form": "affine"},
)
