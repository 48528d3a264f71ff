"""The student's part of lab 4.4: the basis at one row, and the step of stochastic approximation."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import posterior
from labworks.engine.algorithms.posterior import Weights
from labworks.engine.algorithms.series import degrees, legendre_products
from labworks.engine.arrays import Array
from labworks.engine.lab import Frame
from labworks.engine.labs.direct_approximation import DirectApproximation, Update
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: DirectApproximation, frame: Frame[Weights, Update]) -> Call:
    assert frame.record
    z = lab.units.apply(frame.record.x[None])[0]
    arguments = frame.before.tau, z, frame.record.y, frame.step, lab.first_gain
    return Call(arguments, (frame.record.psi, frame.state.tau))


def _take(lab: DirectApproximation, frame: Frame[Weights, Update], results: Sequence[Array]) -> Weights:
    """ψ is asked for only to tell a slip in the basis from one in the step."""
    return Weights(results[1])


def _slip(remark: Message, link: posterior.Link = "logistic", delay: int = 0, constant: float = 1) -> Slip:
    def results(tau: Array, z: Array, y: Array, t: Array, gamma0: Array) -> Sequence[Array]:
        absent = (degrees(len(z), 2) == 0).sum(axis=1)
        psi = legendre_products(z[None], 2)[:, 0] * constant**absent
        gain = float(gamma0) * posterior.slow_gain(int(t) + delay)
        return psi, posterior.step(Weights(tau), psi, y, gain, link)[0].tau

    return Slip(remark, results)


def _at_the_corners(random: RandomState) -> tuple[Array, Array]:
    """Every z is −1, 0 or 1, and the classes are not separable."""
    return random.randint(0, 3, (30, 2)), np.arange(30) % 2


UPDATE = Function(
    "update",
    ("tau", "z", "y", "t", "gamma0"),
    ("psi", "tau"),
    _(
        "Show one row to the rule. Return the basis psi at it, and the new tau.\n"
        "\n"
        "z: the row mapped onto [-1, 1], of shape (N,).  y: 1 for the first class, else 0.\n"
        "tau, psi: of shape ((N + 1)(N + 2)/2,).  t: the step, from 1.  gamma0: a number.\n"
        "\n"
        "    P0 = 1/sqrt(2),   P1 = sqrt(3/2) * z,   P2 = sqrt(5/8) * (3 z^2 - 1)\n"
        "\n"
        "Each entry of psi is a product of N factors, one P for every feature. All the\n"
        "factors are P0, except those named here. In order:\n"
        "  - none;\n"
        "  - for each i: P1 of z[i];\n"
        "  - for each i, and each j >= i: P2 of z[i] if j = i, else P1 of z[i] and of z[j].\n"
        "For N = 2 the degrees are thus 00, 10, 01, 20, 11, 02.\n"
        "\n"
        "    d = 1/(1 + exp(-(tau, psi))),   gamma = gamma0 * (1 + t/100)^(-0.6)\n"
        "    tau <- tau + gamma * (y - d) * psi"
    ),
    _call,
    _take,
    [
        _slip(_("P0 is 1/√2, and not 1. Every feature gives a factor, even with degree 0."), constant=2**0.5),
        _slip(_("d is the logistic of (tau, psi), and yours is (tau, psi) itself."), link="identity"),
        _slip(_("t starts at 1: use it as it is given."), delay=1),
        _slip(_("t starts at 1: use it as it is given."), delay=-1),
    ],
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("Two normal classes")),
        Trial(_("One feature, a large step"), {"dimension": 1, "gamma0": 20}),
        Trial(_("Three features"), {"dimension": 3}),
        Trial(_("Rows at the ends of the range"), rows=_at_the_corners),
    ],
    {"link": "logistic", "rate": "slow", "degree": 2},
)
