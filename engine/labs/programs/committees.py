"""The student's part of lab 3.4: one vote, and the corrections that turn it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.labs.committees import Committees, Moment, State
from labworks.engine.labs.programs import corrections
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: Committees, frame: Moment) -> Call:
    _x, z, y = lab.presented(frame.step)
    arguments = *corrections.unpacked(frame.before.rule), z, int(lab.signs(y)), lab.params.beta, lab.quorum
    return Call(arguments, corrections.unpacked(frame.state.rule))


def _take(lab: Committees, frame: Moment, results: Sequence[Array]) -> State:
    return frame.state._replace(rule=corrections.packed(*results))


def _update(size: corrections.StepSize, *arguments: Array, slip: str = "") -> Sequence[Array]:
    u, gamma, kappa, x, sigma, beta, quorum = arguments
    phi = sigma * (u @ x + gamma)
    distances = -phi if slip == "value" else -phi / np.linalg.norm(u, axis=1)
    wrong = [j for j in (-distances if slip == "farthest" else distances).argsort(kind="stable") if phi[j] <= 0]
    needed = quorum if sigma > 0 or slip == "quorum" else len(u) - quorum + 1
    short = needed - (phi > 0).sum()
    short = short if slip == "surplus" else max(short, 0)
    for j in wrong if short and slip == "all" else wrong[:short]:
        step = sigma * size(phi[j], kappa[j], x, beta)
        u[j], gamma[j], kappa[j] = u[j] + step * x, gamma[j] + step, kappa[j] + 1
    return u, gamma, kappa


def _slip(slip: str, remark: Message) -> Slip:
    return Slip(remark, partial(_update, corrections.step_size, slip=slip))


def _with_votes_to_spare() -> Call:
    """Two members are right where one is needed, so the two wrong ones are left alone."""
    members = np.array([[1.0], [2.0], [-1.0], [-2.0]]), np.zeros(4), np.ones(4, int)
    return Call((*members, np.ones(1), -1, 1.0, 4), members)


UPDATE = Function(
    "update",
    ("u", "gamma", "kappa", "x", "sigma", "beta", "quorum"),
    ("u", "gamma", "kappa"),
    _(
        "Show one row to a committee of K members; return the new u, gamma and kappa.\n"
        "\n"
        "u: shape (K, N).  gamma, kappa: (K,).  x: (N,).  sigma: +1 or -1.  beta: a number.\n"
        "quorum: the votes that sigma = +1 needs: (K + 1)/2 for a majority, K for\n"
        "unanimity. Member j is right if phi[j] > 0, where\n"
        "\n"
        "    phi[j] = sigma * ((x, u[j]) + gamma[j])\n"
        "\n"
        "A row with sigma = +1 needs quorum right members, and one with sigma = -1 needs\n"
        "K - quorum + 1. If there are too few, correct just as many wrong members as are\n"
        "lacking, the nearest first. The distance is |phi[j]| / |u[j]|, or |phi[j]| if\n"
        "u[j] = 0; ties go to the lowest j. To correct a member:\n"
        "\n"
        "    a = 1/kappa[j] - beta * phi[j] / (|x|^2 + 1)\n"
        "    u[j] += a * sigma * x,   gamma[j] += a * sigma,   kappa[j] += 1"
    ),
    _call,
    _take,
    [
        *corrections.step_size_slips(_update),
        _slip("all", _("Every wrong member is corrected. Correct only as many as the vote lacks.")),
        _slip("value", _("The members are ranked by |phi|. The distance is |phi| divided by the length of u.")),
        _slip("farthest", _("The farthest members are corrected, and not the nearest.")),
        _slip("quorum", _("A row with sigma = -1 needs K - quorum + 1 right members, and not quorum.")),
        _slip("surplus", _("More members are right than the vote needs, so none is to be corrected.")),
    ],
    edges=[_with_votes_to_spare()],
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("A wedge, by majority")),
        Trial(_("A triangle, by unanimity"), {"order": 4, "beta": 1.5}, "unanimity"),
        Trial(_("Three members in four features, β = 0.3"), {"shape": "disc", "order": 3, "dimension": 4, "beta": 0.3}),
        Trial(_("One member, starting at zero"), {"order": 1}),
    ],
)
