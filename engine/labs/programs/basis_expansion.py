"""The student's part of lab 4.3: Hermite's functions, and the running mean of them."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms.series import hermite
from labworks.engine.arrays import Array
from labworks.engine.kinds.classifier import Row
from labworks.engine.lab import Frame
from labworks.engine.labs.basis_expansion import BasisExpansion, Expansion
from labworks.engine.labs.programs.densities import Evaluator
from labworks.engine.programs.declaration import Ask, Call, Function, Program, Slip, Trial
from labworks.engine.text import Words, translator

_ = translator(__name__)


def _call_hermite(lab: BasisExpansion, frame: Frame[Expansion, Row]) -> Call:
    """At the row's features, and at zero."""
    z = np.append(lab.units.apply(lab.row(frame.step - 1).x[None]), 0)
    return Call((z, lab.params.terms), [hermite(z, lab.params.terms)])


def _take_hermite(lab: BasisExpansion, frame: Frame[Expansion, Row], results: Sequence[Array]) -> Expansion:
    """The step has used the student's functions already, through `_override`."""
    return frame.state


def _call_update(lab: BasisExpansion, frame: Frame[Expansion, Row]) -> Call:
    x, y = lab.row(frame.step - 1)
    arguments = frame.before.coefficients[y], lab.basis(x[None])[:, 0], frame.state.counts[y]
    return Call(arguments, [frame.state.coefficients[y]])


def _take_update(lab: BasisExpansion, frame: Frame[Expansion, Row], results: Sequence[Array]) -> Expansion:
    coefficients = frame.state.coefficients.copy()
    coefficients[lab.row(frame.step - 1).y] = results[0]
    return frame.state._replace(coefficients=coefficients)


def _override(lab_type: type[BasisExpansion], ask: Ask) -> type[BasisExpansion]:
    evaluate = Evaluator(ask, HERMITE)

    class WithOwnFunctions(lab_type):  # type: ignore[valid-type,misc]
        def factors(self, z: Array) -> Array:
            terms = self.params.terms
            return np.moveaxis(evaluate((z.ravel(), terms), (terms, z.size)).reshape(terms, *z.shape), 0, -2)

        def notes(self, state: Expansion) -> Sequence[Words]:
            return [*super().notes(state), *evaluate.notes]

    return WithOwnFunctions


def _one_ahead(x: Array, terms: Array) -> Sequence[Array]:
    values = [np.zeros_like(x), hermite(x, 1)[0]]
    for j in range(1, terms):
        values.append((2 / (j + 1)) ** 0.5 * x * values[-1] - (j / (j + 1)) ** 0.5 * values[-2])
    return [np.array(values[1:])]


HERMITE = Function(
    "hermite",
    ("x", "terms"),
    ("psi",),
    _(
        "Return the first Hermite functions at k points, as an array of shape (terms, k).\n"
        "\n"
        "x: an array of shape (k,).  terms: a whole number, 1 or more.\n"
        "\n"
        "    psi[0] = pi^(-1/4) * exp(-x^2/2)\n"
        "    psi[j + 1] = sqrt(2/(j + 1)) * x * psi[j] - sqrt(j/(j + 1)) * psi[j - 1]\n"
        "\n"
        "For j = 0 the second term is absent. Keep to this recurrence: the formula with\n"
        "polynomials and factorials overflows when terms is large."
    ),
    _call_hermite,
    _take_hermite,
    [
        Slip(_("j is one too large: psi[1] is made with j = 0."), _one_ahead),
        Slip(_("psi[0] lacks its factor π^(−1/4)."), lambda x, terms: [hermite(x, int(terms)) * np.pi**0.25]),
        Slip(
            _("The exponent is −x²/2, and yours is −x²."),
            lambda x, terms: [hermite(x, int(terms)) * np.exp(-x * x / 2)],
        ),
    ],
)

UPDATE = Function(
    "update",
    ("c", "psi", "t"),
    ("c",),
    _(
        "Take one row into the coefficients, and return the new c.\n"
        "\n"
        "c: the coefficients, zeros at the start.  psi: the basis functions at the row.\n"
        "Both have shape (K,).  t: the row's number in its class, 1 for the first.\n"
        "\n"
        "    c <- c + (psi - c)/t"
    ),
    _call_update,
    _take_update,
    [
        Slip(_("t counts this row already: do not raise it."), lambda c, psi, t: [c + (psi - c) / (t + 1)]),
        Slip(_("c must move by a share of psi − c, and not of psi."), lambda c, psi, t: [c + psi / t]),
    ],
)

PROGRAM = Program(
    [HERMITE, UPDATE],
    [
        Trial(_("A mixture of two normal laws"), {"n": 20}),
        Trial(_("Two classes on a plane"), {"density": "classes", "dimension": 2, "terms": 4, "n": 20}),
        Trial(_("A single term"), {"terms": 1, "n": 20}),
        Trial(_("Two hundred terms"), {"terms": 200, "density": "laplace", "n": 20}),
    ],
    override=_override,
)
