"""The student's part of lab 5.1: from the values to the equation, and from a root to a mixture."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import pearson
from labworks.engine.algorithms.pearson import Pair, Shape
from labworks.engine.algorithms.pearson_walk import Stage, Walk
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.pearson_moments import PearsonMoments
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)

Moment = Frame[Walk, Stage]


def _call_equation(lab: PearsonMoments, frame: Moment) -> Call | None:
    return Call((lab.values,), (frame.state.coefficients,)) if frame.record is Stage.EQUATION else None


def _take_equation(lab: PearsonMoments, frame: Moment, results: Sequence[Array]) -> Walk:
    if not results[0][0]:
        raise HaltError(_("The first coefficient is that of u⁹, and cannot be 0."))
    return frame.state._replace(coefficients=results[0])


def _call_mixture(lab: PearsonMoments, frame: Moment) -> Call | None:
    if frame.record is not Stage.TRIAL or (pair := frame.state.trials[-1]) is None:
        return None
    return Call((frame.state.last_tried, lab.shape.m3, lab.shape.k4, lab.shape.k5), pair)


def _take_mixture(lab: PearsonMoments, frame: Moment, results: Sequence[Array]) -> Walk:
    pair = Pair(*results)
    if pair.priors.min() < 0 or not pair.priors.any():
        raise HaltError(_("priors must not be negative, nor all zero."))
    return frame.state._replace(trials=(*frame.state.trials[:-1], pair))


def _equation_slip(remark: Message, shape: Callable[[Array], Shape]) -> Slip:
    return Slip(remark, lambda x: [pearson.polynomial(shape(x - x.mean()))])


def _without_cumulants(centred: Array) -> Shape:
    shape = pearson.shape_of(centred / centred.std())
    return shape._replace(m4=shape.m4 + 3, m5=shape.m5 + 10 * shape.m3)


def _mixture_slip(remark: Message, spoil: Callable[[Pair], Sequence[Array]]) -> Slip:
    def results(u: float, m3: float, k4: float, k5: float) -> Sequence[Array]:
        pair = pearson.pair_at(u, Shape(m3, k4 + 3, k5 + 10 * m3, 0))
        return spoil(pair) if pair else [np.empty(0)] * 3

    return Slip(remark, results)


def _far_from_zero(random: RandomState) -> tuple[Array, None]:
    return 1e5 + random.standard_normal((60, 1)) + 5.0 * (np.arange(60) < 20)[:, None], None


EQUATION = Function(
    "equation",
    ("x",),
    ("coefficients",),
    _(
        "Return the 10 coefficients of Pearson's equation, from u^9 down to u^0.\n"
        "\n"
        "x: the values, shape (n,). Every mean divides by n, the variance's too.\n"
        "\n"
        "    z = (x - mean) / deviation,    m3, m4, m5 = the means of z^3, z^4, z^5\n"
        "    k4 = m4 - 3,    k5 = m5 - 10 m3\n"
        "\n"
        "    24 u^9 + 84 k4 u^7 + 36 m3^2 u^6 + (90 k4^2 + 72 m3 k5) u^5\n"
        "      + (444 m3^2 k4 - 18 k5^2) u^4 + (288 m3^4 - 108 m3 k4 k5 + 27 k4^3) u^3\n"
        "      - (63 m3^2 k4^2 + 72 m3^3 k5) u^2 - 96 m3^4 k4 u - 24 m3^6"
    ),
    _call_equation,
    _take_equation,
    [
        _equation_slip(_("The values are not divided by their deviation."), pearson.shape_of),
        _equation_slip(_("The variance divides by n, not by n − 1."), lambda d: pearson.shape_of(d / d.std(ddof=1))),
        _equation_slip(_("m4 and m5 stand where k4 and k5 should."), _without_cumulants),
        Slip(
            _("The order is reversed: begin with u⁹."),
            lambda x: [pearson.polynomial(pearson.shape_of((x - x.mean()) / x.std()))[::-1]],
        ),
    ],
)

MIXTURE = Function(
    "mixture",
    ("u", "m3", "k4", "k5"),
    ("priors", "means", "variances"),
    _(
        "Return the priors, means and variances that a negative root u stands for.\n"
        "\n"
        "Each has the shape (2,), in the units of z, with the lower mean first.\n"
        "\n"
        "    s = (-8 m3 u^3 + 3 k5 u^2 + 6 m3 k4 u + 2 m3^3)\n"
        "        / (u * (2 u^3 + 3 k4 u + 4 m3^2))\n"
        "\n"
        "The means a1 < a2 are the roots of a^2 - s a + u = 0. Then\n"
        "\n"
        "    p1 = a2 / (a2 - a1),    p2 = 1 - p1\n"
        "    variance = 1 + a * (2 s - m3/u) / 3 - a^2,    for each mean a\n"
        "\n"
        "Return a negative variance as it is: the lab will refuse that root."
    ),
    _call_mixture,
    _take_mixture,
    [
        _mixture_slip(_("The lower mean must come first."), lambda pair: [part[::-1] for part in pair]),
        _mixture_slip(
            _("The weights are swapped: the farther mean has the smaller one."),
            lambda pair: pair._replace(priors=pair.priors[::-1]),
        ),
        _mixture_slip(
            _("A negative variance must be returned as it is."),
            lambda pair: pair._replace(variances=np.abs(pair.variances)),
        ),
    ],
)

PROGRAM = Program(
    [EQUATION, MIXTURE],
    [
        Trial(_("Two unlike humps")),
        Trial(_("Weldon's crabs, 1894"), preset="crabs"),
        Trial(_("A very narrow class"), preset="spike"),
        Trial(_("Values far from zero"), rows=_far_from_zero),
    ],
    {"method": "general"},
)
