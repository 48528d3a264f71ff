"""Lab 6.3. Grouping features: those that go together are replaced by their sum."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from labworks.engine.algorithms import feature_groups
from labworks.engine.algorithms.agreement import adjusted_rand, contingency
from labworks.engine.algorithms.feature_groups import UNPLACED, Features, Grouping
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError, listing
from labworks.engine.kinds.reduction import LinearReduction
from labworks.engine.lab import Frame
from labworks.engine.labs import feature_grouping_pictures as pictures
from labworks.engine.labs import feature_grouping_setup as setup
from labworks.engine.notation import formula
from labworks.engine.samples.factors import Copies
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Gallery, Plot, Scene, Sheet, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_ROUNDS = 100
_LONGEST_SUM = 6
_MOST_BY_HAND = 4


class Phase(Enum):
    JOIN = auto()
    """The first assignment, shown a feature at a time."""
    MOVE = auto()
    ASSIGN = auto()
    SETTLED = auto()


class State(NamedTuple):
    grouping: Grouping
    phase: Phase
    """What the next step does."""


class FeatureGrouping(LinearReduction[setup.Params, State, Array]):
    """A step's record lists the features that changed group or sign."""

    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    usual_components = 3
    main_metrics = ("loss",)
    pace = 2
    model_labels = {"groups": _("groups"), "weights": _("weights"), "embedding": _("new features")}  # noqa: RUF012
    model_freedom = {"weights": Freedom.ORDER | Freedom.SIGN}  # noqa: RUF012

    @classmethod
    def adopt(cls, params: setup.Params, sample: Sample) -> Sample:
        sample = super().adopt(params, sample)
        if (params.components or 0) > (varying := np.count_nonzero(np.ptp(sample.x, axis=0))):
            message = _(
                "components = {count} is more than the number of features that vary, which is {varying}.",
                count=params.components,
                varying=varying,
            )
            raise InputError(message, "components")
        return sample

    @cached_property
    def features(self) -> Features:
        return feature_groups.features_of(self.sample.x)

    @property
    def origin(self) -> Array:
        return self.features.mean

    def matrix(self, state: State) -> Array:
        matrix = np.zeros((len(state.grouping.weights), self.sample.dimension))
        matrix[:, self.features.columns] = state.grouping.weights / self.features.deviations
        return matrix

    @property
    def length(self) -> int:
        return self.sample.dimension + 2 * _MOST_ROUNDS

    def start(self) -> State:
        correlations = self.features.correlations
        return _joining(feature_groups.start(correlations, min(self.count, len(correlations))))

    def step(self, state: State, t: int) -> tuple[State, Array]:
        if state.phase is Phase.MOVE:
            return State(feature_groups.move(self.features.correlations, state.grouping), Phase.ASSIGN), np.arange(0)
        return self.assigned(state, *feature_groups.nearest(self.features.correlations, state.grouping))

    def assigned(self, state: State, groups: Array, signs: Array) -> tuple[State, Array]:
        """The step in which the next newcomer, or else every feature, takes its place among these."""
        old = state.grouping
        if state.phase is Phase.JOIN:
            newcomer = np.flatnonzero(old.groups == UNPLACED)[:1]
            return _joining(feature_groups.assign(old, newcomer, groups, signs)), newcomer
        new = feature_groups.assign(old, np.arange(len(groups)), groups, signs)
        changed = np.flatnonzero((new.groups != old.groups) | (new.signs != old.signs))
        return State(new, Phase.MOVE if len(changed) else Phase.SETTLED), changed

    def status(self, state: State, t: int) -> Status:
        return (
            Status.CONVERGED if state.phase is Phase.SETTLED else Status.LIMIT if t >= self.length else Status.RUNNING
        )

    def is_event(self, frame: Frame[State, Array]) -> bool:
        return frame.state.phase is not Phase.JOIN

    @Metric(_("loss"))
    def loss(self, state: State) -> float:
        return feature_groups.loss(self.features.correlations, state.grouping)

    @Metric(_("agreement"), higher_is_better=True)
    def agreement(self, state: State) -> Array | None:
        """Of the groups of features with the true ones."""
        if not isinstance(law := self.sample.law, Copies):
            return None
        size = self.sample.dimension
        return adjusted_rand(
            contingency(law.groups[self.features.columns], state.grouping.groups + 1, (size, size + 1))
        )

    @Metric(_("training error"), share=True)
    def train_error(self, state: State) -> float | None:
        return self.learned_error(state)

    def _name(self, feature: int) -> str:
        return self.sample.features[self.features.columns[feature]]

    def _members(self, state: State) -> list[Array]:
        return [np.flatnonzero(state.grouping.groups == group) for group in range(len(state.grouping.weights))]

    def _sum(self, state: State, members: Array) -> str:
        terms = [f"{'+−'[int(state.grouping.signs[feature] < 0)]} {self._name(feature)}" for feature in members]
        return " ".join(terms[:_LONGEST_SUM] + ["…"] * (len(terms) > _LONGEST_SUM)).removeprefix("+ ")

    def model(self, state: State) -> dict[str, Any]:
        groups = [[self._name(feature) for feature in members] for members in self._members(state)]
        return {"groups": groups, "weights": self.matrix(state), "embedding": self.embedding(state)}

    def notes(self, state: State) -> Sequence[Words]:
        constant = np.delete(self.sample.features, self.features.columns)
        return [_("Constant features are in no group: {names}.", names=listing(constant))] if len(constant) else []

    def introduce(self, state: State) -> Sequence[Words]:
        founders = listing(self._name(members[0]) for members in self._members(state))
        return [
            _("The features least like each other start the groups: {names}.", names=founders),
            _("Each of the others joins the centre with which its |r| is greatest."),
        ]

    def explain(self, frame: Frame[State, Array], record: Array) -> Sequence[Words]:
        before, state = frame.before, frame.state
        loss = _("Loss, the mean of 1 − |r|: {old} → {new}", old=self.loss(before), new=self.loss(state))
        if before.phase is Phase.MOVE:
            return [
                _("Each centre becomes its members' normalised sum, with their signs:"),
                f"y₁ ∝ {self._sum(state, self._members(state)[0])}",
                loss,
            ]
        if before.phase is Phase.ASSIGN:
            moved = _("Changed group or sign: {names}.", names=listing(map(self._name, record)))
            return [
                _("Every feature is compared with the new centres."),
                moved if len(record) else _("None moves."),
                loss,
            ]
        feature = record[0]
        group = state.grouping.groups[feature] + 1
        return [
            self._likeness(before, feature),
            _("|r| is greatest for group {group}, and r < 0: it joins with a minus.", group=group)
            if state.grouping.signs[feature] < 0
            else _("|r| is greatest for group {group}: it joins with a plus.", group=group),
            loss,
        ]

    def _likeness(self, state: State, feature: int) -> Words:
        table = feature_groups.to_centres(self.features.correlations, state.grouping)
        return _("{name} and the centres: r = {r}", name=self._name(feature), r=table[:, feature].round(4))

    def exercise(self, frame: Frame[State, Array], record: Array) -> Exercise | None:
        if frame.before.phase is Phase.MOVE:
            return self._centre_by_hand(frame.state)
        if frame.before.phase is not Phase.JOIN or self.count > _LONGEST_SUM:
            return None
        feature, new = record[0], frame.state.grouping
        wanted = [(_("its group"), new.groups[feature] + 1), (_("its sign (±1)"), new.signs[feature])]
        return Exercise([self._likeness(frame.before, feature)], wanted)

    def _centre_by_hand(self, state: State) -> Exercise | None:
        small = (found for found in enumerate(self._members(state)) if 2 <= len(found[1]) <= _MOST_BY_HAND)
        group, members = next(small, (None, None))
        if members is None:
            return None
        correlations, weights, first = self.features.correlations, state.grouping.weights[group], members[0]
        given: list[Words] = [
            _("The features are unit vectors, and the centre is c = s/‖s‖."),
            f"s = {self._sum(state, members)}",
        ]
        given += [
            formula(
                "r({one}, {other}) = {r:.5f}", one=self._name(one), other=self._name(other), r=correlations[one, other]
            )
            for one, other in combinations(members, 2)
        ]
        wanted = [("‖s‖", 1 / abs(weights[first])), (f"r({self._name(first)}, c)", weights @ correlations[first])]
        return Exercise(given, wanted)

    def verdict(self, frame: Frame[State, Array]) -> Words:
        if frame.status is Status.LIMIT:
            return _("The rounds ran out while features were still moving.")
        return _("The groups have settled. Their sizes are {sizes}.", sizes=np.bincount(frame.state.grouping.groups))

    @Picture(_("Correlations and new features"))
    def overview(self, frame: Frame[State, Array], view: View) -> Scene:
        matrix = self.matrix(frame.state)
        return Gallery([self.correlations(frame, view), self.seen_through(matrix, self.telling(matrix, view))], 2)

    @Picture(_("Correlation matrix"))
    def correlations(self, frame: Frame[State, Array], view: View) -> Plot:
        names = [self._name(feature) for feature in range(len(self.features.columns))]
        return pictures.blocks(self.features.correlations, names, frame.state.grouping, is_sorted=frame.step > 0)

    @Picture(_("Groups"))
    def sums(self, frame: Frame[State, Array], view: View) -> Scene:
        table = np.abs(feature_groups.to_centres(self.features.correlations, frame.state.grouping))
        rows = [
            [
                f"{group + 1}: {self._sum(frame.state, members)}",
                str(len(members)),
                f"{table[group, members].mean():.3f}",
            ]
            for group, members in enumerate(self._members(frame.state))
        ]
        return Sheet([_("group"), _("features"), _("mean |r|")], rows)


def _joining(grouping: Grouping) -> State:
    return State(grouping, Phase.JOIN if UNPLACED in grouping.groups else Phase.MOVE)


LAB = FeatureGrouping
