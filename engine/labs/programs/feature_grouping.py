"""The student's part of lab 6.3: the two steps of grouping."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import feature_groups
from labworks.engine.arrays import Array, one_hot
from labworks.engine.errors import HaltError
from labworks.engine.lab import Frame
from labworks.engine.labs.feature_grouping import FeatureGrouping, Phase, State
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import translator

_ = translator(__name__)

_Step = Frame[State, Array]


def _unit_vectors(lab: FeatureGrouping) -> Array:
    mean, columns, deviations, _correlations = lab.features
    return ((lab.sample.x - mean)[:, columns] / deviations).T / np.sqrt(lab.sample.n)


def _call_assign(lab: FeatureGrouping, frame: _Step) -> Call | None:
    if frame.before.phase is Phase.MOVE:
        return None
    f, old = _unit_vectors(lab), frame.before.grouping
    return Call((f, old.weights @ f), feature_groups.nearest(lab.features.correlations, old))


def _take_assign(lab: FeatureGrouping, frame: _Step, results: Sequence[Array]) -> State:
    (groups, signs), count = results, len(frame.before.grouping.weights)
    if groups.min() < 0 or groups.max() >= count:
        raise HaltError(_("groups must hold numbers from 0 to {last}.", last=count - 1))
    if (np.abs(signs) != 1).any():
        raise HaltError(_("signs must hold only 1 and −1."))
    return lab.assigned(frame.before, groups, signs)[0]


def _call_move(lab: FeatureGrouping, frame: _Step) -> Call | None:
    if frame.before.phase is not Phase.MOVE:
        return None
    groups, signs, weights = frame.state.grouping
    return Call((_unit_vectors(lab), groups, signs, len(weights)), (weights,))


def _take_move(lab: FeatureGrouping, frame: _Step, results: Sequence[Array]) -> State:
    return frame.state._replace(grouping=frame.state.grouping._replace(weights=results[0]))


def _without_modulus(f: Array, centres: Array) -> Sequence[Array]:
    table = centres @ f.T
    return table.argmax(axis=0), np.where(table.max(axis=0) < 0, -1, 1)


def _with_sign_zero(f: Array, centres: Array) -> Sequence[Array]:
    table = centres @ f.T
    groups = np.abs(table).argmax(axis=0)
    return groups, np.sign(table[groups, np.arange(len(f))])


def _with_an_unrelated_feature() -> Call:
    """The third has r = 0 with both centres."""
    f = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]) / 2
    return Call((f, f[:2]), (np.array([0, 1, 0]), np.ones(3, int)))


def _mean(f: Array, groups: Array, signs: Array, k: Array) -> Sequence[Array]:
    members = one_hot(groups, int(k))
    return [members * signs / members.sum(axis=1, keepdims=True)]


def _without_signs(f: Array, groups: Array, signs: Array, k: Array) -> Sequence[Array]:
    members = one_hot(groups, int(k))
    return [members / np.linalg.norm(members @ f, axis=1, keepdims=True)]


ASSIGN = Function(
    "assign",
    ("f", "centres"),
    ("groups", "signs"),
    _(
        "Find for each feature the centre that it is most like.\n"
        "\n"
        "f, of shape (N, n): the features, each a centred row of length 1.\n"
        "centres, of shape (k, n): rows of length 1 too.\n"
        "\n"
        "    r[i, j] = (centres[i], f[j]), their correlation\n"
        "\n"
        "groups, of shape (N,): for each j, the i with the greatest |r[i, j]|, counted\n"
        "from 0. A tie goes to the lowest i.\n"
        "signs, of shape (N,): -1 where that r[i, j] is negative, and otherwise 1."
    ),
    _call_assign,
    _take_assign,
    [
        Slip(_("Compare |r|, not r: a feature and its opposite belong together."), _without_modulus),
        Slip(_("Where r = 0 the sign is 1, but np.sign gives 0."), _with_sign_zero),
    ],
    edges=[_with_an_unrelated_feature()],
)

MOVE = Function(
    "move",
    ("f", "groups", "signs", "k"),
    ("weights",),
    _(
        "Return the weights, of shape (k, N), for which weights @ f are the new centres.\n"
        "\n"
        "f, groups, signs: as above.  k: the number of groups. None of them is empty.\n"
        "\n"
        "    s[i] = the sum of signs[j] * f[j] over the features j of group i\n"
        "    weights[i, j] = signs[j] / |s[i]| for those features, and 0 for the others\n"
        "\n"
        "|s[i]| is the vector's length, so each centre gets the length 1."
    ),
    _call_move,
    _take_move,
    [
        Slip(_("This is the members' mean. Divide their sum by its length instead."), _mean),
        Slip(_("The signs are left out, so opposite features cancel."), _without_signs),
    ],
)

PROGRAM = Program(
    [ASSIGN, MOVE],
    [
        Trial(_("Twelve features, three factors"), {"n": 40}),
        Trial(_("Weak ties, few rows"), {"components": 4}, "weak"),
        Trial(_("A single group"), {"components": 1, "true_groups": 1, "dimension": 5, "n": 20}),
        Trial(_("Fewer rows than features"), {"components": 2, "n": 8}),
    ],
)
