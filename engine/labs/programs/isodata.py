"""The student's part of lab 5.6: the two steps that take turns."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms.isodata import Event, Isodata, Move
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.isodata import IsodataLab
from labworks.engine.labs.programs.ties import rounding_decides, rows_with_a_tie
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import translator

_ = translator(__name__)

Moment = Frame[Isodata, Event]


def _call_assign(lab: IsodataLab, frame: Moment) -> Call | None:
    x, state = lab.sample.x, frame.state
    if state.last is not Move.ASSIGN or rounding_decides(state.centres, x):
        return None
    return Call((x, state.centres), (state.labels,))


def _take_labels(lab: IsodataLab, frame: Moment, results: Sequence[Array]) -> Isodata:
    labels, count = results[0], len(frame.state.centres)
    if labels.min() < 0 or labels.max() >= count:
        raise HaltError(_("labels must be from 0 to {last}.", last=count - 1))
    return frame.state._replace(groups=lab.rows.grouped(labels, count, frame.before.groups))


def _call_move(lab: IsodataLab, frame: Moment) -> Call | None:
    if frame.state.last is not Move.AVERAGE:
        return None
    return Call((lab.sample.x, frame.before.labels, frame.before.centres), (frame.state.centres,))


def _take_centres(lab: IsodataLab, frame: Moment, results: Sequence[Array]) -> Isodata:
    return frame.state._replace(trail=np.concatenate([frame.state.trail[:-1], results[0][None]]))


ASSIGN = Function(
    "assign",
    ("x", "centres"),
    ("labels",),
    _(
        "Return the index of each row's nearest centre: n whole numbers, from 0 to M - 1.\n"
        "\n"
        "x: the rows, shape (n, N).  centres: shape (M, N).\n"
        "\n"
        "The distance is Euclidean. Of equally near centres, take the lowest index."
    ),
    _call_assign,
    _take_labels,
    [
        Slip(
            _("These are the farthest centres, not the nearest."),
            lambda x, centres: [kmeans.squared_distances(centres, x).argmax(axis=0)],
        ),
        Slip(
            _("Of equally near centres, the one with the lowest index wins."),
            lambda x, centres: [len(centres) - 1 - kmeans.assign(centres[::-1], x)],
        ),
        Slip(
            _("The distance is Euclidean: add up squares, not sizes."),
            lambda x, centres: [np.abs(x[:, None] - centres).sum(axis=2).argmin(axis=1)],
        ),
    ],
)

MOVE = Function(
    "move",
    ("x", "labels", "centres"),
    ("centres",),
    _(
        "Return the new centres, shape (M, N).\n"
        "\n"
        "x: the rows, shape (n, N).  labels: each row's group, from 0 to M - 1.\n"
        "centres: where they are now, shape (M, N).\n"
        "\n"
        "Centre i goes to the mean of the rows whose label is i. If there are no such\n"
        "rows, it stays where it is."
    ),
    _call_move,
    _take_centres,
    [
        Slip(
            _("A centre without rows must stay where it is."),
            lambda x, labels, centres: [kmeans.move(0 * centres, x, labels)],
        ),
        Slip(
            _("Each sum is divided by the number of all the rows, not of the group's own."),
            lambda x, labels, centres: [np.eye(len(centres))[labels].T @ x / len(x)],
        ),
        Slip(
            _("The mean is taken over the features too. Take it along axis 0."),
            lambda x, labels, centres: [kmeans.move(centres, x, labels).mean(axis=1, keepdims=True) + 0 * centres],
        ),
    ],
)

PROGRAM = Program(
    [ASSIGN, MOVE],
    [
        Trial(_("Three groups"), {"init": "first", "n": 100}),
        Trial(_("Five features, with splits"), {"dimension": 5, "n": 150}, "split"),
        Trial(_("A centre without rows"), {"centers": [[-2, 0], [2, 1], [60, 60]], "adapt": True, "n": 60}),
        Trial(
            _("A row midway between centres"), {"classes": 2, "init": "first", "shuffle": False}, rows=rows_with_a_tie
        ),
    ],
)
