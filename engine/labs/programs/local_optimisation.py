"""The student's part of lab 5.2: trying one row in every group."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import exchange
from labworks.engine.algorithms.exchange import UNPLACED, Partition, Visit
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.local_optimisation import LocalOptimisation
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)

_TIE = 1e-9
_JOINING = _("With x, group i gives (pairs[i] + sums[i])/(sizes[i] + 1): each new pair once, and one row more.")
"""For two slips that give the same numbers while every group has one row."""


def _call(lab: LocalOptimisation, frame: Frame[Partition, Visit]) -> Call | None:
    """A run's tie is not asked about, since rounding would decide it."""
    assert frame.record
    old, (row, source, target, values) = frame.before, frame.record
    if np.count_nonzero(values - values.min() <= _TIE * values.max()) > 1:
        return None
    return Call((old.pairs.diagonal(), old.sizes.astype(int), old.sums[row], source), (values, target))


def _take(lab: LocalOptimisation, frame: Frame[Partition, Visit], results: Sequence[Array]) -> Partition:
    assert frame.record
    old, (row, source, *_rest), group = frame.before, frame.record, int(results[1])
    if not 0 <= group < len(old.sizes):
        raise HaltError(_("group must be from 0 to {last}, and is {group}.", last=len(old.sizes) - 1, group=group))
    if source not in (UNPLACED, group) and old.sizes[source] == 1:
        raise HaltError(_("A row that is alone in its group must stay: no group may empty."))
    return exchange.put(old, row, group, lab.distances)


def _slip(
    remark: Message, leaves: bool = True, grows: int = 1, pick: Callable[[Array], np.intp] = np.argmin, times: int = 1
) -> Slip:
    def results(pairs: Array, sizes: Array, sums: Array, own: Array) -> Sequence[Array | np.intp]:
        left = leaves * (np.arange(len(sizes)) == own)
        pairs, sizes = pairs - left * sums, sizes - left
        terms = pairs / np.maximum(sizes, 1)
        values = terms.sum() - terms + (pairs + times * sums) / (sizes + grows)
        return values, pick(values)

    return Slip(remark, results)


def _with_a_far_row(random: RandomState) -> tuple[Array, None]:
    """The far row founds a group, and stays alone in it."""
    return np.vstack([[40, 40], random.standard_normal((7, 2))]), None


CHOOSE = Function(
    "choose",
    ("pairs", "sizes", "sums", "own"),
    ("values", "group"),
    _(
        "Try a row x in each of the M groups. Return the values of J and the best group.\n"
        "\n"
        "pairs, sizes, sums: arrays of shape (M,). For group i,\n"
        "    pairs[i] is the sum of distances over its unordered pairs of rows;\n"
        "    sizes[i] is the number of its rows;\n"
        "    sums[i] is the sum of the distances from x to its rows.\n"
        "own: the group that x is in, from 0; or -1 if it has none yet.\n"
        "If x has a group, it is already counted in pairs[own] and sizes[own].\n"
        "\n"
        "    J = sum over the groups of pairs[i] / sizes[i], with 0 for an empty group\n"
        "\n"
        "values[i] is J of the whole partition with x in group i and in no other.\n"
        "group is the i with the least value. In a tie x stays where it is if it can,\n"
        "or else takes the lowest i. A row that is alone in its group stays there."
    ),
    _call,
    _take,
    [
        _slip(_("x is counted twice: take it out of its own group before trying it anywhere."), leaves=False),
        _slip(_JOINING, grows=0),
        _slip(_JOINING, times=2),
        _slip(_("In a tie x stays in its own group, if that is among the best.")),
        _slip(_("The best group has the least J, not the greatest."), pick=np.argmax),
    ],
    edges=[  # x lies midway between two rows: first in no group, and then in the second one's
        Call((np.zeros(2), np.array([1, 1]), np.full(2, 2.0), UNPLACED), (np.ones(2), 0)),
        Call((np.array([0.0, 2.0]), np.array([1, 2]), np.full(2, 2.0), 1), (np.ones(2), 1)),
    ],
)

PROGRAM = Program(
    [CHOOSE],
    [
        Trial(_("Three groups"), {"n": 12}),
        Trial(_("Overlapping classes, many moves"), {"n": 70, "classes": 6, "separation": 0, "init": "first"}),
        Trial(_("Two groups, five features"), {"n": 10, "classes": 2, "dimension": 5, "distance": "manhattan"}),
        Trial(_("A row alone in its group"), {"shuffle": False}, rows=_with_a_far_row),
    ],
    {"criterion": "weighted"},
)
