"""What the programs of labs 3.2–3.4 share: hyperplanes as u, gamma and kappa, and the slips in the step a."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import hyperplane
from labworks.engine.algorithms.correction import Solver
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.programs.declaration import Slip
from labworks.engine.text import translator

_ = translator(__name__)

StepSize = Callable[[Array, Array, Array, Array], Array]
"""a, from φ, κ, x and β."""


def unpacked(rule: Solver) -> tuple[Array, Array, Array]:
    return *hyperplane.coefficients(rule.tau), rule.kappa


def packed(u: Array, gamma: Array, kappa: Array) -> Solver:
    if (kappa < 1).any():
        raise HaltError(_("kappa must stay at 1 or more."))
    return Solver(np.concatenate([u, gamma[..., None]], axis=-1), kappa)


def hangs_on_rounding(tau: Array, x: Array) -> bool:
    """Whether a right program could find another sign of some φ by adding in another order. Quarters add exactly."""
    terms = tau * np.append(x, 1)
    is_near_zero = np.abs(terms.sum(axis=-1)) <= 1e-12 * np.abs(terms).sum(axis=-1)
    return bool((is_near_zero & (4 * terms % 1).any(axis=-1)).any())


def step_size(phi: Array, kappa: Array, x: Array, beta: Array, one: int = 1, delay: int = 0, sign: int = 1) -> Array:
    """Right by default; each of the last three arguments makes a slip."""
    return 1 / (kappa + delay) - sign * beta * phi / (x @ x + one)


def step_size_slips(update: Callable[..., Sequence[Array]]) -> list[Slip]:
    """`update` takes a `StepSize`, and then the arguments of the student's function."""
    slips = (
        (_("The gradient has an entry for gamma too: its squared length is |x|² + 1."), partial(step_size, one=0)),
        (_("kappa is raised too early: the step uses the old one."), partial(step_size, delay=1)),
        (
            _("The term with beta has the wrong sign: phi is negative here, and must make a larger."),
            partial(step_size, sign=-1),
        ),
    )
    return [Slip(remark, partial(update, size)) for remark, size in slips]


def on_a_grid(classes: int) -> Callable[[RandomState], tuple[Array, Array]]:
    """Small whole numbers in diagonal bands, so that rows fall exactly on the lines."""

    def rows(random: RandomState) -> tuple[Array, Array]:
        x = random.randint(-2, 3, (30, 2))
        return x, np.digitize(x[:, 1] - x[:, 0], 2 * np.arange(classes - 1))

    return rows
