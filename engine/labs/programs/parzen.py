"""The student's part of lab 4.2: the estimate itself, with Gauss's kernel."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import parzen
from labworks.engine.algorithms.normal import log_of
from labworks.engine.arrays import Array, blocks
from labworks.engine.errors import HaltError
from labworks.engine.kinds.classifier import Row
from labworks.engine.lab import Frame
from labworks.engine.labs.parzen import Parzen, Seen
from labworks.engine.labs.programs.densities import Evaluator
from labworks.engine.programs.declaration import Ask, Call, Function, Program, Slip, Trial
from labworks.engine.samples.densities import lattice
from labworks.engine.text import Message, Words, translator

_ = translator(__name__)


def _density(x: Array, rows: Array, h: Array) -> Array:
    return np.exp(parzen.log_density(rows, x, h))


def _call(lab: Parzen, frame: Frame[Seen, Row]) -> Call:
    """At the new row, on the slope of its bump, and at the sample's first row."""
    x, y = lab.row(frame.step - 1)
    rows, h = lab.bumps(frame.state)[int(y)]
    points = np.array([x, x + h / 2, lab.sample.x[0]])
    return Call((points, rows, h), [_density(points, rows, h)])


def _take(lab: Parzen, frame: Frame[Seen, Row], results: Sequence[Array]) -> Seen:
    """The state only counts the rows: the student's densities come in through `_override`."""
    if results[0].min() < 0:
        raise HaltError(_("A density cannot be negative."))
    return frame.state


def _override(lab_type: type[Parzen], ask: Ask) -> type[Parzen]:
    evaluate = Evaluator(ask, DENSITY)

    def density(x: Array, rows: Array, h: Array) -> Array:
        if not len(rows):
            return np.zeros(len(x))
        parts = (x[part] for part in blocks(len(x), rows.size // 64))
        return np.concatenate([evaluate((part, rows, h), (len(part),)) for part in parts])

    class WithOwnDensity(lab_type):  # type: ignore[valid-type,misc]
        def log_densities(self, state: Seen, x: Array) -> Array:
            return log_of(np.array([density(x, *bumps) for bumps in self.bumps(state)]))

        def lattice_densities(self, state: Seen, axes: Array) -> Array:
            return np.exp(self.log_densities(state, lattice(axes)[0]))

        def notes(self, state: Seen) -> Sequence[Words]:
            return [*super().notes(state), *evaluate.notes]

    return WithOwnDensity


def _off_by(remark: Message, factor: Callable[[Array, Array], Array | float]) -> Slip:
    return Slip(remark, lambda x, rows, h: [factor(rows, h) * _density(x, rows, h)])


def _repeated_rows(random: RandomState) -> tuple[Array, None]:
    return random.randint(0, 3, (20, 2)) * np.array([1.0, 100.0]), None


DENSITY = Function(
    "density",
    ("x", "rows", "h"),
    ("p",),
    _(
        "Return the Parzen estimate at each of k points, as an array of shape (k,).\n"
        "\n"
        "x: the points, of shape (k, N).  rows: one class's n >= 1 rows, of shape (n, N).\n"
        "h: a width for each feature, of shape (N,).\n"
        "\n"
        "    K(y) = exp(-y^2/2) / sqrt(2 pi)\n"
        "    p[m] = (1/n) * sum over i of product over j of K(y[m, i, j]) / h[j]\n"
        "    y[m, i, j] = (x[m, j] - rows[i, j]) / h[j]\n"
        "\n"
        "The plot asks for thousands of points at once, so prefer arrays to loops."
    ),
    _call,
    _take,
    [
        _off_by(_("The bumps are not divided by h, so their area is not 1."), lambda rows, h: h.prod()),
        _off_by(_("The bumps are summed, and must be averaged: divide by n."), lambda rows, h: len(rows)),
        _off_by(_("The kernel lacks its factor 1/√(2π)."), lambda rows, h: (2 * np.pi) ** (len(h) / 2)),
        _off_by(_("Every feature brings its own factor 1/√(2π)."), lambda rows, h: (2 * np.pi) ** ((len(h) - 1) / 2)),
        Slip(
            _("The exponent is −y²/2, and yours is −y²."),
            lambda x, rows, h: [_density(x, rows, h / 2**0.5) / 2 ** (len(h) / 2)],
        ),
    ],
)

PROGRAM = Program(
    [DENSITY],
    [
        Trial(_("Two classes on a line")),
        Trial(_("Three classes on a plane"), preset="plane"),
        Trial(_("Four features, narrow bumps"), {"dimension": 4, "h": 0.1}),
        Trial(_("Repeated rows, unequal units"), rows=_repeated_rows),
    ],
    {"kernel": "gauss"},
    _override,
)
