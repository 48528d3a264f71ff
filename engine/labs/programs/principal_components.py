"""The student's part of lab 6.1: the leading eigenvectors of the covariance."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.algorithms.spectrum import Basis
from labworks.engine.arrays import Array
from labworks.engine.equivalence import Freedom
from labworks.engine.lab import Frame
from labworks.engine.labs.principal_components import PrincipalComponents
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: PrincipalComponents, frame: Frame[Basis, int]) -> Call:
    return Call((lab.sample.x / lab.spectrum.spread, frame.state.size), (frame.state.variances, frame.state.axes))


def _take(lab: PrincipalComponents, frame: Frame[Basis, int], results: Sequence[Array]) -> Basis:
    variances, axes = results
    return Basis(np.maximum(variances, 0), axes)


def _slip(remark: Message, spectrum: Callable[[Array], Sequence[Array]]) -> Slip:
    return Slip(remark, lambda x, k: [part[:k] for part in spectrum(x)])


def _ascending(x: Array) -> Sequence[Array]:
    return [part[::-1] for part in principal_axes(covariance(x))]


def _rows_for_columns(x: Array) -> Sequence[Array]:
    values, vectors = np.linalg.eigh(covariance(x))
    return values[::-1], vectors[::-1]


def _far_away(random: RandomState) -> tuple[Array, None]:
    return random.standard_normal((40, 3)) @ random.uniform(-2, 2, (3, 3)) + 1e7, None


def _few_rows(random: RandomState) -> tuple[Array, None]:
    return random.standard_normal((5, 8)), None


COMPONENTS = Function(
    "principal_components",
    ("x", "k"),
    ("variances", "axes"),
    _(
        "Return the variances and the axes of the first k principal components.\n"
        "\n"
        "x: the rows, of shape (n, N). They are not centred.  k: a whole number, 1 to N.\n"
        "\n"
        "    a = the mean row\n"
        "    A = (1/n) * sum over the rows of (x - a)(x - a)^T\n"
        "\n"
        "variances, of shape (k,): the k largest eigenvalues of A, the largest first.\n"
        "axes, of shape (k, N): their eigenvectors of length 1, one in each row.\n"
        "Either sign of an eigenvector is right. You may use np.linalg.eigh."
    ),
    _call,
    _take,
    [
        _slip(_("These are the smallest eigenvalues: eigh lists them in ascending order."), _ascending),
        _slip(_("eigh puts the eigenvectors in columns, and they are wanted in rows."), _rows_for_columns),
        _slip(_("The rows are not centred: subtract the mean first."), lambda x: principal_axes(x.T @ x / len(x))),
    ],
    {"axes": Freedom.SIGN},
)

PROGRAM = Program(
    [COMPONENTS],
    [
        Trial(_("Five features"), {"dimension": 5, "classes": 3, "components": 5, "n": 60}),
        Trial(_("A cloud in the plane")),
        Trial(_("Far from the origin"), rows=_far_away),
        Trial(_("Fewer rows than features"), {"components": 3}, rows=_few_rows),
    ],
)
