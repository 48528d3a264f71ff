"""The student's part of lab 5.4: one row pulls its nearest centre."""

from collections.abc import Callable, Sequence

import numpy as np

from labworks.engine.algorithms.recurrent_centres import Centres, Pull
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.class_centres import ClassCentres
from labworks.engine.labs.programs.ties import rounding_decides, rows_with_a_tie
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: ClassCentres, frame: Frame[Centres, Pull]) -> Call | None:
    old, new, pull = frame.before, frame.state, frame.record
    if pull is None or rounding_decides(old.centres, pull.x[None]):
        return None
    return Call((old.centres, old.counts.astype(int), pull.x), (new.centres, new.counts.astype(int)))


def _take(lab: ClassCentres, frame: Frame[Centres, Pull], results: Sequence[Array]) -> Centres:
    centres, counts = results
    if counts.min() < 1:
        raise HaltError(_("counts must stay at 1 or more."))
    return Centres(centres, counts.astype(float))


def _slip(
    remark: Message,
    choose: Callable[[Array], int | np.integer] = lambda d: np.square(d).sum(axis=1).argmin(),
    divisor: Callable[[Array, int], int] = lambda counts, own: counts[own],
) -> Slip:
    def results(centres: Array, counts: Array, x: Array) -> Sequence[Array]:
        own = int(choose(x - centres))
        counts[own] += 1
        centres[own] += (x - centres[own]) / divisor(counts, own)
        return centres, counts

    return Slip(remark, results)


UPDATE = Function(
    "update",
    ("centres", "counts", "x"),
    ("centres", "counts"),
    _(
        "Show one row to the centres, and return the new centres and counts.\n"
        "\n"
        "centres: shape (M, N).  x: shape (N,).\n"
        "counts: M whole numbers, kappa for each centre, all 1 at the start.\n"
        "\n"
        "Find the centre i that is nearest to x by Euclidean distance; of equally near\n"
        "ones, that with the lowest index. It alone changes, in this order:\n"
        "\n"
        "    counts[i] <- counts[i] + 1\n"
        "    centres[i] <- centres[i] + (x - centres[i]) / counts[i]"
    ),
    _call,
    _take,
    [
        _slip(_("The count is raised too late: divide by the new one."), divisor=lambda counts, own: counts[own] - 1),
        _slip(_("Divide by the centre's own count, not by the sum of all."), divisor=lambda counts, own: counts.sum()),
        _slip(_("The farthest centre has moved, not the nearest."), lambda d: np.square(d).sum(axis=1).argmax()),
        _slip(
            _("Of equally near centres, the one with the lowest index wins."),
            lambda d: len(d) - 1 - np.square(d[::-1]).sum(axis=1).argmin(),
        ),
        _slip(_("The distance is Euclidean: add up squares, not sizes."), lambda d: np.abs(d).sum(axis=1).argmin()),
    ],
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("Three round groups")),
        Trial(_("Six centres, five features"), {"classes": 6, "dimension": 5, "separation": 2, "init": "first"}),
        Trial(_("One feature"), {"classes": 2, "dimension": 1, "n": 40}),
        Trial(
            _("A row midway between centres"),
            {"classes": 2, "init": "first", "shuffle": False, "passes": 1},
            rows=rows_with_a_tie,
        ),
    ],
    {"rate": "own"},
)
