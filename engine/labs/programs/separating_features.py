"""The student's part of lab 6.2: Bhattacharyya's distance, and its gradient by the projection."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import bhattacharyya
from labworks.engine.algorithms.bhattacharyya import Pair
from labworks.engine.arrays import Array
from labworks.engine.lab import Frame
from labworks.engine.labs.separating_features import Record, Search, SeparatingFeatures
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)

_Step = Frame[Search, Record]
_ROUNDING = 1e-10


def _with(state: Search, name: str, value: Array | float) -> Search:
    """The step sizes magnify rounding, so a result that differs by no more must leave the run as it is."""
    if np.allclose(value, getattr(state.best, name), _ROUNDING, _ROUNDING):
        return state
    return state._replace(best=state.best._replace(**{name: value}))  # type: ignore[arg-type]


def _unwhitened(lab: SeparatingFeatures, state: Search) -> tuple[Pair, Array, Array]:
    """The classes in the data's units, orthonormal rows t there, and the M for which the lab's projection is Mt.

    In the lab's own coordinates A and S are unit matrices, so a program that forgot them would pass.
    """
    columns, mixing = np.linalg.qr(lab.matrix(state).T)
    return lab.problem.pair.through(lab.problem.unwhitening), columns.T, mixing.T


def _call_distance(lab: SeparatingFeatures, frame: _Step) -> Call:
    pair, rows, _mixing = _unwhitened(lab, frame.state)
    delta, covariances = pair.through(rows)
    return Call((delta, *covariances), (frame.state.best.distance,))


def _take_distance(lab: SeparatingFeatures, frame: _Step, results: Sequence[Array]) -> Search:
    return _with(frame.state, "distance", float(results[0]))


def _call_gradient(lab: SeparatingFeatures, frame: _Step) -> Call | None:
    if frame.state.best.settled:  # at a summit the gradient is mostly rounding
        return None
    pair, rows, _mixing = _unwhitened(lab, frame.state)
    return Call((rows, pair.delta, *pair.covariances), (bhattacharyya.gradient(pair, rows),))


def _take_gradient(lab: SeparatingFeatures, frame: _Step, results: Sequence[Array]) -> Search:
    _pair, _rows, mixing = _unwhitened(lab, frame.state)
    return _with(frame.state, "slope", np.linalg.solve(mixing.T, results[0]) @ lab.problem.whitening.T)


def _distance_slip(remark: Message, of_means: float, of_covariances: float) -> Slip:
    def results(delta: Array, *covariances: Array) -> Sequence[Array]:
        return [np.array(bhattacharyya.terms(Pair(delta, np.array(covariances)))) @ [of_means, of_covariances]]

    return Slip(remark, results)


def _gradient_slip(remark: Message, of_means: float, of_covariances: float) -> Slip:
    def results(t: Array, delta: Array, *covariances: Array) -> Sequence[Array]:
        whole, second = (bhattacharyya.gradient(Pair(d, np.array(covariances)), t) for d in (delta, 0 * delta))
        return [of_means * (whole - second) + of_covariances * second]

    return Slip(remark, results)


_FORGOTTEN = _("The part that comes from the covariances is missing.")

DISTANCE = Function(
    "distance",
    ("delta", "cov1", "cov2"),
    ("b",),
    _(
        "Return Bhattacharyya's distance b between two normal laws, a number.\n"
        "\n"
        "delta, of shape (k,): the first mean less the second.\n"
        "cov1, cov2, of shape (k, k): the covariances A1 and A2. Also when k = 1.\n"
        "\n"
        "    A = (A1 + A2)/2\n"
        "    b = (1/8) delta^T A^-1 delta + (1/2) ln(det A / sqrt(det A1 * det A2))"
    ),
    _call_distance,
    _take_distance,
    [
        _distance_slip(_FORGOTTEN, 1, 0),
        _distance_slip(_("The part that comes from the means has the factor 1/8, not 1/4."), 2, 1),
        _distance_slip(_("The logarithm has the factor 1/2."), 1, 2),
    ],
)

GRADIENT = Function(
    "gradient",
    ("t", "delta", "cov1", "cov2"),
    ("grad",),
    _(
        "Return the gradient by T of the distance in the new features y = T x.\n"
        "\n"
        "t, of shape (k, N): the matrix T.  grad has the same shape.\n"
        "delta, of shape (N,), and cov1, cov2, of shape (N, N): as above, but in the old\n"
        "features. All the products are of matrices; v delta^T and v v^T are outer ones.\n"
        "\n"
        "    A = (A1 + A2)/2,   S = T A T^T,   v = S^-1 T delta\n"
        "    grad = (1/4) (v delta^T - v v^T T A) + S^-1 T A\n"
        "           - (1/2) (T A1 T^T)^-1 T A1 - (1/2) (T A2 T^T)^-1 T A2"
    ),
    _call_gradient,
    _take_gradient,
    [
        _gradient_slip(_FORGOTTEN, 1, 0),
        _gradient_slip(_("The first bracket has the factor 1/4, not 1/8: the square gives a 2."), 0.5, 1),
    ],
    tolerance=1e-5,
)

PROGRAM = Program(
    [DISTANCE, GRADIENT],
    [
        Trial(_("Two classes under noise"), {"iterations": 15}),
        Trial(_("One new feature"), {"components": 1, "dimension": 3, "noise": 0, "iterations": 4}),
        Trial(_("Three new features out of eight"), {"components": 3, "dimension": 8, "iterations": 15}),
        Trial(_("Equal means"), {"iterations": 10}, "variances"),
    ],
    {"restarts": False, "whiten": True},
)
