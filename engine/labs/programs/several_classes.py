"""The student's part of lab 3.3: correcting the pairs, and the penalties that settle their disputes."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from labworks.engine.algorithms import pairwise
from labworks.engine.algorithms.correction import Solver
from labworks.engine.arrays import Array
from labworks.engine.labs.programs import corrections
from labworks.engine.labs.several_classes import Moment, SeveralClasses, State
from labworks.engine.programs.declaration import Ask, Call, Function, Program, Slip, Trial
from labworks.engine.text import translator

_ = translator(__name__)

_ROWS_TRIED = 7
"""More than there are classes, so that a transposed result has the wrong shape."""


def _tables(rule: Solver, count: int) -> tuple[Array, Array, Array]:
    """u, γ and κ for every ordered pair (M, M, ...), from those for the pairs k < i."""
    numbers, signs = pairwise.pair_numbers(count), np.sign(np.arange(count) - np.arange(count)[:, None])
    tau, kappa = signs[..., None] * rule.tau[numbers] + 0.0, np.where(signs, rule.kappa[numbers], 1)
    return corrections.unpacked(Solver(tau, kappa))


def _update_call(lab: SeveralClasses, frame: Moment) -> Call | None:
    _x, z, y = lab.presented(frame.step)
    if corrections.hangs_on_rounding(frame.before.rule.tau, z):
        return None
    return Call((*_tables(frame.before.rule, lab.count), z, y, lab.params.beta), _tables(frame.state.rule, lab.count))


def _take(lab: SeveralClasses, frame: Moment, results: Sequence[Array]) -> State:
    return frame.state._replace(rule=corrections.packed(*(table[*pairwise.pairs(lab.count).T] for table in results)))


def _penalties_at(lab: SeveralClasses, state: State, x: Array) -> Call:
    return Call((*_tables(state.rule, lab.count)[:2], lab.scaled(x)), (SeveralClasses.penalties(lab, state, x).T,))


def _penalties_call(lab: SeveralClasses, frame: Moment) -> Call:
    return _penalties_at(lab, frame.state, lab.sample.x[:_ROWS_TRIED])


def _override(lab_type: type[SeveralClasses], ask: Ask) -> type[SeveralClasses]:
    class Asking(lab_type):  # type: ignore[valid-type,misc]
        def penalties(self, state: State, x: Array) -> Array:
            return ask(PENALTIES, _penalties_at(self, state, x))[0].T

    return Asking


def _update(size: corrections.StepSize, *arguments: Array, mirrors: bool = True, most: int = 99) -> Sequence[Array]:
    u, gamma, kappa, x, k, beta = arguments
    phi = u[k] @ x + gamma[k]
    for i in [i for i in phi.argsort(kind="stable") if i != k and phi[i] <= 0][:most]:
        step = size(phi[i], kappa[k, i], x, beta)
        u[k, i], gamma[k, i], kappa[k, i] = u[k, i] + step * x, gamma[k, i] + step, kappa[k, i] + 1
        if mirrors:
            u[i, k], gamma[i, k], kappa[i, k] = -u[k, i], -gamma[k, i], kappa[k, i]
    return u, gamma, kappa


def _phi(u: Array, gamma: Array, x: Array) -> Array:
    return np.einsum("kij,nj->nki", u, x) + gamma


UPDATE = Function(
    "update",
    ("u", "gamma", "kappa", "x", "k", "beta"),
    ("u", "gamma", "kappa"),
    _(
        "Show one row x, of class k, to the pairs, and return the new u, gamma and kappa.\n"
        "\n"
        "u: shape (M, M, N).  gamma, kappa: (M, M).  x: (N,).  k: 0 ... M-1.\n"
        "beta: a number. Class k's function against class i is\n"
        "\n"
        "    phi = (x, u[k, i]) + gamma[k, i]\n"
        "\n"
        "For every i other than k whose phi is negative or exactly 0:\n"
        "\n"
        "    a = 1/kappa[k, i] - beta * phi / (|x|^2 + 1)\n"
        "    u[k, i] += a * x,   gamma[k, i] += a,   kappa[k, i] += 1\n"
        "\n"
        "Each pair is stored twice, so keep u[i, k] = -u[k, i], gamma[i, k] = -gamma[k, i]\n"
        "and kappa[i, k] = kappa[k, i]. The diagonal never changes."
    ),
    _update_call,
    _take,
    [
        *corrections.step_size_slips(_update),
        Slip(
            _("The entries [i, k] are left as they were: they must mirror [k, i]."),
            partial(_update, corrections.step_size, mirrors=False),
        ),
        Slip(
            _("Only the worst pair is corrected. Correct every pair that the row loses."),
            partial(_update, corrections.step_size, most=1),
        ),
    ],
)

PENALTIES = Function(
    "penalties",
    ("u", "gamma", "x"),
    ("q",),
    _(
        "Return each class's penalty at each row, shape (n, M). The least one wins.\n"
        "\n"
        "u, gamma: as in update.  x: shape (n, N). The picture asks about thousands of\n"
        "rows at once, so loop over the classes and not over the rows.\n"
        "\n"
        "    q[r, k] = the sum over i of max(0, -((x[r], u[k, i]) + gamma[k, i]))"
    ),
    _penalties_call,
    slips=[
        Slip(
            _("A class is charged for the contests that it wins: check the sign, and the order of k and i."),
            lambda *arguments: [np.maximum(_phi(*arguments), 0).sum(axis=2)],
        ),
        Slip(
            _("Contests that are won must add nothing: max(0, …) goes inside the sum."),
            lambda *arguments: [np.maximum(-_phi(*arguments).sum(axis=2), 0)],
        ),
    ],
)

PROGRAM = Program(
    [UPDATE, PENALTIES],
    [
        Trial(_("Three classes")),
        Trial(_("Five overlapping classes, β = 1.5"), {"classes": 5, "noise": 0.5, "beta": 1.5}),
        Trial(_("Two classes in four features, β = 0.3"), {"classes": 2, "dimension": 4, "beta": 0.3}),
        Trial(_("Rows on the boundary"), {"scale": "none", "beta": 0}, rows=corrections.on_a_grid(3)),
    ],
    {"rule": "pairs"},
    _override,
)
