"""The student's part of lab 4.1: one row into a class's mean and covariance."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import moments
from labworks.engine.algorithms.moments import Moments
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.kinds.classifier import Row
from labworks.engine.lab import Frame
from labworks.engine.labs.maximum_likelihood import MaximumLikelihood
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import translator

_ = translator(__name__)

_LARGEST = 1e100


def _call(lab: MaximumLikelihood, frame: Frame[Moments, Row]) -> Call:
    x, y = lab.row(frame.step - 1)
    old, new = ((state.means[y], moments.covariances(state)[y]) for state in (frame.before, frame.state))
    return Call((*old, frame.state.counts[y], x), new)


def _take(lab: MaximumLikelihood, frame: Frame[Moments, Row], results: Sequence[Array]) -> Moments:
    (mean, covariance), y = results, lab.row(frame.step - 1).y
    if max(np.abs(mean).max(), np.abs(covariance).max()) > _LARGEST:
        raise HaltError(_("a or A has grown too large to work with."))
    if covariance.diagonal().min() < -1e-12 * np.abs(mean).max() ** 2:
        raise HaltError(_("A has a negative variance on its diagonal."))
    counts, means, scatters = (part.copy() for part in frame.state)
    means[y], scatters[y] = mean, counts[y] * covariance
    np.fill_diagonal(scatters[y], np.abs(scatters[y].diagonal()))  # rounding may leave a zero just below itself
    return Moments(counts, means, scatters)


def _counted_twice(a: Array, matrix: Array, n: Array, x: Array) -> Sequence[Array]:
    return a + (x - a) / (n + 1), n / (n + 1) * (matrix + np.outer(x - a, x - a) / (n + 1))


def _around_the_new_mean(a: Array, matrix: Array, n: Array, x: Array) -> Sequence[Array]:
    a = a + (x - a) / n
    return a, (n - 1) / n * (matrix + np.outer(x - a, x - a) / n)


def _without_outer_product(a: Array, matrix: Array, n: Array, x: Array) -> Sequence[Array]:
    return a + (x - a) / n, (n - 1) / n * (matrix + (x - a) ** 2 / n)


def _with_inner_product(a: Array, matrix: Array, n: Array, x: Array) -> Sequence[Array]:
    return a + (x - a) / n, (n - 1) / n * (matrix + (x - a) @ (x - a) / n)


def _with_a_constant_feature(random: RandomState) -> tuple[Array, Array]:
    return np.column_stack([random.normal(10, 2, 30).round(2), np.full(30, 3.0)]), np.arange(30) % 2


_OUTER = _("ddᵀ is a matrix, np.outer(d, d). For a vector, d * d and d @ d.T are something else.")

UPDATE = Function(
    "update",
    ("a", "A", "n", "x"),
    ("a", "A"),
    _(
        "Take one row into its class's estimates, and return the new a and A.\n"
        "\n"
        "a, x: arrays of shape (N,).  A: an array of shape (N, N).\n"
        "n: the class's number of rows, x included.\n"
        "a and A are the mean and the covariance of the n - 1 earlier rows, and zeros if\n"
        "there are none. A covariance is divided by the number of rows.\n"
        "\n"
        "    d = x - a\n"
        "    a <- a + d/n,   A <- (n - 1)/n * (A + d d^T/n)\n"
        "\n"
        "d d^T is the N by N matrix of the products d[i] * d[j]."
    ),
    _call,
    _take,
    [
        Slip(_("n counts x already: do not raise it."), _counted_twice),
        Slip(_("d is measured from the old mean, and yours is from the new one."), _around_the_new_mean),
        Slip(_OUTER, _without_outer_product),
        Slip(_OUTER, _with_inner_product),
    ],
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("Two normal classes")),
        Trial(_("Three classes, five features"), {"classes": 3, "dimension": 5}),
        Trial(_("One feature"), {"dimension": 1}),
        Trial(_("A constant feature"), rows=_with_a_constant_feature),
    ],
)
