"""The student's part of lab 3.1: counting a figure's crossings, and learning from them."""

from collections.abc import Callable, Sequence

import numpy as np

from labworks.engine.algorithms import retina
from labworks.engine.algorithms.correction import Correction, Solver
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.perceptron_machine import Machine, State
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _call(lab: Machine, frame: Frame[State, Correction]) -> Call:
    if not lab.side:
        raise HaltError(_("Your program reads pictures, and these rows are not pictures."))
    x, counts, y = lab.presented(frame.step)
    ink = lab.figures(x[None])[0][retina.receptors(retina.tracks(lab.probes, lab.side), lab.side)]
    arguments = frame.before.rule.weights.tau, ink.astype(int), int(lab.signs(y))
    return Call(arguments, (counts, frame.state.rule.weights.tau))


def _take(lab: Machine, frame: Frame[State, Correction], results: Sequence[Array]) -> State:
    old, tau = frame.before.rule.weights, results[1]
    weights = Solver(tau, old.kappa + (tau != old.tau).any())
    return frame.state._replace(rule=frame.state.rule._replace(weights=weights))


def _miscount(remark: Message, counted: Callable[[Array], Array]) -> Slip:
    def results(tau: Array, ink: Array, sigma: Array) -> Sequence[Array]:
        x = counted(ink).sum(axis=1)
        return x, tau + sigma * x * (sigma * (tau @ x) <= 0)

    return Slip(remark, results)


SHOW = Function(
    "show",
    ("tau", "ink", "sigma"),
    ("x", "tau"),
    _(
        "Show one figure to the perceptron, and return its features and the new weights.\n"
        "\n"
        "tau: the weights, of shape (K,), one for each probe.  sigma: +1 or -1.\n"
        "ink: shape (K, L). Row i is what probe i meets from end to end: 1 for ink,\n"
        "0 for paper.\n"
        "\n"
        "x[i] is the number of crossings of probe i: the unbroken runs of ones in its row.\n"
        "A run at either end counts too, so 1 1 0 0 1 0 1 gives 3.\n"
        "\n"
        "If sigma * (tau, x) > 0, the weights stay. Otherwise, and also at exactly 0:\n"
        "\n"
        "    tau <- tau + sigma * x"
    ),
    _call,
    _take,
    [
        _miscount(_("x counts the inked places. A stroke is one crossing, however thick it is."), lambda ink: ink),
        _miscount(_("A probe that starts in the ink loses its first crossing."), lambda ink: np.diff(ink) > 0),
        _miscount(_("A probe that ends in the ink loses its last crossing."), lambda ink: np.diff(ink) < 0),
        _miscount(
            _("Both edges of a stroke are counted. Count only where the ink begins."),
            lambda ink: np.diff(ink, prepend=0) != 0,
        ),
    ],
)

PROGRAM = Program(
    [SHOW],
    [
        Trial(_("А and Б"), {"n": 40}),
        Trial(_("Five probes"), {"n": 40, "probes": 5}),
        Trial(_("Letters that look alike"), {"n": 40, "letters": "OQ"}),
        Trial(_("A speckled retina"), {"n": 40, "probes": 16, "noise": 0.3}),
    ],
    {"rule": "simple", "threshold": False, "scale": "none"},
)
