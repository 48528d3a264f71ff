"""The student's part of lab 5.5: turning the nearest hyperplane towards a row."""

from collections.abc import Callable, Sequence

import numpy as np

from labworks.engine.algorithms.recurrent_planes import Planes, Tilt
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.elongated_sets import ElongatedSets
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: ElongatedSets, frame: Frame[Planes, Tilt]) -> Call:
    assert frame.record
    tilt, old, new = frame.record, frame.before, frame.state
    return Call((old.normals, old.offsets, tilt.sizes, tilt.x), (tilt.winner, new.normals, new.offsets))


def _take(lab: ElongatedSets, frame: Frame[Planes, Tilt], results: Sequence[Array]) -> Planes:
    nearest, u, v = results
    if not 0 <= nearest < len(v):
        raise HaltError(_("nearest must be from 0 to {last}, and is {nearest}.", last=len(v) - 1, nearest=nearest))
    return Planes(u, v, frame.before.counts + (np.arange(len(v)) == nearest))


def _slip(
    remark: Message, size: Callable[[Array], Array] = np.abs, turn: int = 1, divides: tuple[int, int] = (1, 1)
) -> Slip:
    def results(u: Array, v: Array, gamma: Array, x: Array) -> Sequence[Array | np.intp]:
        nearest = size(u @ x + v).argmin()
        r = u[nearest] @ x + v[nearest]
        u[nearest] -= gamma[nearest] * r * (x - turn * r * u[nearest])
        v[nearest] -= gamma[nearest] * r
        lengths = np.linalg.norm(u, axis=1)
        return nearest, u / lengths[:, None] ** divides[0], v / lengths ** divides[1]

    return Slip(remark, results)


UPDATE = Function(
    "update",
    ("u", "v", "gamma", "x"),
    ("nearest", "u", "v"),
    _(
        "Show one row to M hyperplanes. Return the nearest one's index, and the new u, v.\n"
        "\n"
        "u: shape (M, N), a unit normal in each row.  v: shape (M,), the offsets.\n"
        "gamma: shape (M,), each hyperplane's step size.  x: shape (N,).\n"
        "\n"
        "    r[i] = (x, u[i]) + v[i]\n"
        "\n"
        "nearest is the i with the least |r[i]|, from 0; in a tie, the lowest.\n"
        "Only that hyperplane changes:\n"
        "\n"
        "    u[i] <- u[i] - gamma[i] * r[i] * (x - r[i] * u[i])\n"
        "    v[i] <- v[i] - gamma[i] * r[i]\n"
        "\n"
        "Then both u[i] and v[i] are divided by the length of the new u[i].\n"
        "Return the whole of u and v."
    ),
    _call,
    _take,
    [
        _slip(_("r has a sign. The nearest hyperplane has the least |r|."), size=np.positive),
        _slip(_("The term − r·u is missing from the step of u."), turn=0),
        _slip(_("u is no longer a unit vector: divide u and v by its length."), divides=(0, 0)),
        _slip(_("v must be divided too, by the length that u had before its own division."), divides=(1, 0)),
    ],
)

PROGRAM = Program(
    [UPDATE],
    [
        Trial(_("Two parallel strips"), {"n": 30}),
        Trial(_("A random start and long steps"), {"n": 30}, "naive"),
        Trial(_("Three strips, five features"), {"n": 30, "classes": 3, "dimension": 5}),
        Trial(_("A single hyperplane"), {"n": 30, "classes": 1}),
    ],
)
