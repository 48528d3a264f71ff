"""The student's part of lab 6.4: Sammon's stress and its gradient."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms.mapping import distances
from labworks.engine.arrays import Array
from labworks.engine.lab import Frame
from labworks.engine.labs.plane_mapping import Map, PlaneMapping
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)

_Step = Frame[Map, float]


def _call_stress(lab: PlaneMapping, frame: _Step) -> Call:
    return Call((lab.scaled_rows, lab.reduced(frame.state)), (frame.state.layout.stress,))


def _take_stress(lab: PlaneMapping, frame: _Step, results: Sequence[Array]) -> Map:
    return frame.state._replace(layout=frame.state.layout._replace(stress=float(results[0])))


def _call_gradient(lab: PlaneMapping, frame: _Step) -> Call | None:
    """The lab moves equal rows as one point, whose gradient is the sum of theirs."""
    layout, criterion = frame.state.layout, lab.criterion
    if layout.settled:  # at a minimum the gradient is mostly rounding
        return None
    by_row = (layout.gradient / criterion.counts[:, None])[criterion.point_of] / criterion.unit
    return Call((lab.scaled_rows, lab.reduced(frame.state)), (by_row,))


def _take_gradient(lab: PlaneMapping, frame: _Step, results: Sequence[Array]) -> Map:
    gradient = np.zeros_like(frame.state.layout.gradient)
    np.add.at(gradient, lab.criterion.point_of, results[0] * lab.criterion.unit)
    return frame.state._replace(layout=frame.state.layout._replace(gradient=gradient))


def _terms(x: Array, y: Array, power: int) -> tuple[Array, Array, Array]:
    """The weights 1/(δᵖ Σδ), d − δ and d, for ordered pairs."""
    gaps, lengths = distances(x, x), distances(y, y)
    return np.where(gaps > 0, 2 / gaps**power / gaps.sum(), 0), lengths - gaps, np.where(gaps > 0, lengths, 1)


def _stress_slip(remark: Message, factor: float = 1, power: int = 1) -> Slip:
    def results(x: Array, y: Array) -> Sequence[Array]:
        weights, misses, _lengths = _terms(x, y, power)
        return [factor * (weights * misses**2).sum() / 2]

    return Slip(remark, results)


def _gradient_slip(remark: Message, factor: float = 1, power: int = 1) -> Slip:
    def results(x: Array, y: Array) -> Sequence[Array]:
        weights, misses, lengths = _terms(x, y, power)
        pulls = 2 * factor * weights * misses / lengths
        return [pulls.sum(axis=1, keepdims=True) * y - pulls @ y]

    return Slip(remark, results)


def _with_repeats(random: RandomState) -> tuple[Array, None]:
    return random.standard_normal((12, 4))[np.arange(15) % 12], None


_UNWEIGHTED = _("Each pair's term must be divided by its delta.")

STRESS = Function(
    "stress",
    ("x", "y"),
    ("e",),
    _(
        "Return Sammon's stress e of a map, a number.\n"
        "\n"
        "x, of shape (n, N): the rows.  y, of shape (n, 2): their images.\n"
        "For a pair i < j, delta = |x[i] - x[j]| and d = |y[i] - y[j]| are distances.\n"
        "\n"
        "    c = the sum of delta over the pairs\n"
        "    e = (1/c) * the sum of (d - delta)^2 / delta over the pairs\n"
        "\n"
        "Rows may be equal. Leave out a pair with delta = 0; no other pair has d = 0."
    ),
    _call_stress,
    _take_stress,
    [
        _stress_slip(_("The sum takes each pair twice, and c takes it once."), factor=2),
        _stress_slip(_("c takes each pair twice, and the sum takes it once."), factor=0.5),
        _stress_slip(_UNWEIGHTED, power=0),
    ],
)

GRADIENT = Function(
    "gradient",
    ("x", "y"),
    ("grad",),
    _(
        "Return the gradient of the stress by the images, of shape (n, 2).\n"
        "\n"
        "x, y, delta, d and c are as above; c takes each pair once.\n"
        "\n"
        "    grad[i] = (2/c) * the sum of (d - delta)/(d * delta) * (y[i] - y[j])\n"
        "\n"
        "The sum is over all j with delta > 0, both below and above i."
    ),
    _call_gradient,
    _take_gradient,
    [
        _gradient_slip(_("It is half of the gradient: the 2 is missing, or c takes each pair twice."), factor=0.5),
        _gradient_slip(_UNWEIGHTED, power=0),
    ],
    tolerance=1e-5,
)

PROGRAM = Program(
    [STRESS, GRADIENT],
    [
        Trial(_("A mixture in five dimensions"), {"n": 20, "iterations": 8}),
        Trial(_("A random start"), {"n": 15, "init": "random", "iterations": 8}),
        Trial(_("A helix"), {"n": 20, "iterations": 5}, "helix"),
        Trial(_("Equal rows"), {"iterations": 5}, rows=_with_repeats),
    ],
    {"criterion": "sammon"},
)
