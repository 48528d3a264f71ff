"""The student's part of lab 5.3: sharing a row among the components, and the stepwise rule."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import mixture
from labworks.engine.algorithms.mixture import Estimate
from labworks.engine.algorithms.normal import Normals, posteriors
from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError
from labworks.engine.labs.normal_mixture import Moment, NormalMixture
from labworks.engine.programs.declaration import Ask, Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)


def _sharing(state: Estimate, x: Array) -> Call:
    return Call((x, state.priors, state.means, state.regular_covariances), (mixture.memberships(state, x),))


def _asking(lab_type: type[NormalMixture], ask: Ask) -> type[NormalMixture]:
    """The student's memberships go into the step, and so into the student's update."""

    class Asking(lab_type):  # type: ignore[valid-type,misc]
        def shares(self, state: Estimate, x: Array) -> Array:
            (shares,) = ask(MEMBERSHIPS, _sharing(state, x))
            if shares.min() < 0 or shares.max() > 1 + 1e-9:
                raise HaltError(_("r must lie between 0 and 1."))
            return shares

    return Asking


def _call_update(lab: NormalMixture, frame: Moment) -> Call | None:
    old, new, claim = frame.before, frame.state, frame.record
    return claim and Call(
        (old.priors, old.means, old.covariances, claim.x, claim.shares, claim.gamma),
        (new.priors, new.means, new.covariances),
    )


def _take_update(lab: NormalMixture, frame: Moment, results: Sequence[Array]) -> Estimate:
    priors, means, covariances = results
    if priors.min() < 0 or not priors.any():
        raise HaltError(_("priors must not be negative, nor all zero."))
    state = frame.state._replace(priors=priors, means=means, covariances=covariances)
    try:
        state.normals()
    except np.linalg.LinAlgError:
        raise HaltError(_("A covariance is no longer positive definite, so it has no density.")) from None
    return state


def _sharing_slip(remark: Message, weight: int = 1, volume: float = 0.5, distance: float = 0.5) -> Slip:
    """The arguments are the powers of p, 1/det A and exp(−dᵀA⁻¹d)."""

    def results(x: Array, priors: Array, means: Array, covariances: Array) -> Sequence[Array]:
        normals = Normals.from_factors(priors, means, np.linalg.cholesky(covariances))
        squares = 2 * (normals.log_heights - normals.scores(x[None])[:, 0])
        scores = np.log(priors**weight) - volume * np.linalg.slogdet(covariances)[1] - distance * squares
        return [posteriors(scores[:, None])[:, 0]]

    return Slip(remark, results)


def _update_slip(remark: Message, old_priors: bool = False, new_means: bool = False, bracket: bool = True) -> Slip:
    def results(priors: Array, means: Array, covariances: Array, x: Array, r: Array, gamma: Array) -> Sequence[Array]:
        moved = priors + gamma * (r - priors)
        w = (gamma * r / (priors if old_priors else moved))[:, None]
        d = (x - means) * (1 - w * new_means)
        spread = (w * (1 - w * bracket) * d)[:, :, None] * d[:, None, :]
        return moved, means + w * (x - means), (1 - w[..., None]) * covariances + spread

    return Slip(remark, results)


MEMBERSHIPS = Function(
    "memberships",
    ("x", "priors", "means", "covariances"),
    ("r",),
    _(
        "Share one row among the M components, and return r, of shape (M,).\n"
        "\n"
        "x: (N,).  priors: (M,).  means: (M, N).  covariances: (M, N, N), invertible.\n"
        "For component i, with its p, a and A, and with d = x - a:\n"
        "\n"
        "    q[i] = p * exp(-d^T A^-1 d / 2) / sqrt(det A),    r = q / sum(q)\n"
        "\n"
        "For a far row every q underflows to 0. So find ln q, and subtract the greatest\n"
        "before taking exp."
    ),
    lambda lab, frame: frame.record and _sharing(frame.before, frame.record.x),
    lambda lab, frame, results: frame.state,  # `_asking` has put them to use already
    [
        _sharing_slip(_("The weights p are left out."), weight=0),
        _sharing_slip(_("The factor 1/√det A is left out: it differs between components."), volume=0),
        _sharing_slip(_("Divide by the square root of det A."), volume=1),
        _sharing_slip(_("The exponent lacks its factor ½."), distance=1),
    ],
)

UPDATE = Function(
    "update",
    ("priors", "means", "covariances", "x", "r", "gamma"),
    ("priors", "means", "covariances"),
    _(
        "Make one step of the stepwise rule; return the new priors, means, covariances.\n"
        "\n"
        "The shapes are as above. r: the row's memberships (M,).  gamma: the step size.\n"
        "For each component, with its p, a, A and r, in this order:\n"
        "\n"
        "    d = x - a\n"
        "    p <- p + gamma * (r - p)\n"
        "    w = gamma * r / p\n"
        "    A <- (1 - w) * (A + w * d d^T)\n"
        "    a <- a + w * d\n"
        "\n"
        "d d^T is the N x N matrix np.outer(d, d)."
    ),
    _call_update,
    _take_update,
    [
        _update_slip(_("w is found from the old p. Update p first."), old_priors=True),
        _update_slip(_("The covariance uses d from the new mean. Find d once, from the old one."), new_means=True),
        _update_slip(_("The factor (1 − w) multiplies w·ddᵀ too."), bracket=False),
    ],
)

PROGRAM = Program(
    [MEMBERSHIPS, UPDATE],
    [
        Trial(_("Three overlapping components"), {"separation": 2.5, "n": 120}),
        Trial(_("Four features, long steps"), {"dimension": 4, "classes": 2, "delay": 10, "n": 40}),
        Trial(_("One feature"), {"dimension": 1, "separation": 3, "n": 40}),
        Trial(_("Rows far from every component"), {"centers": [[90, 0], [0, 90]], "n": 20}),
    ],
    {"rule": "stepwise"},
    _asking,
)
