"""Regression by a collective: member i says whether y lies in intervals 1…i, and a corrector turns the votes into y."""

from typing import Literal, NamedTuple

import numpy as np

from labworks.engine.algorithms import moments, partition, parzen, regression
from labworks.engine.algorithms.normal import Normals
from labworks.engine.algorithms.partition import Partition
from labworks.engine.arrays import Array, least

Classifier = Literal["fisher", "quadratic", "parzen"]
Corrector = Literal["bayes", "smoothed", "linear"]
Answer = Literal["mean", "max"]


class Method(NamedTuple):
    intervals: int
    classifier: Classifier
    width: float
    corrector: Corrector
    answer: Answer

    @property
    def steps(self) -> int:
        """One for each cut, one for each member, and one for the corrector."""
        return 2 * self.intervals - 1


class Bumps(NamedTuple):
    """Parzen's rule, with the same widths for every class."""

    classes: tuple[Array, ...]
    widths: Array

    def scores(self, x: Array) -> Array:
        return np.array([parzen.log_density(rows, x, self.widths) + np.log(len(rows) or 1) for rows in self.classes])


class Bayes(NamedTuple):
    """The naive Bayes corrector, which takes the members to be independent within an interval."""

    shares: Array
    means: Array
    yes: Array
    """P(member i says yes | interval k), as (members, intervals)."""
    answer: Answer = "mean"

    def posteriors(self, votes: Array) -> Array:
        """P(interval | votes) for votes (members, k), as (intervals, k)."""
        joint = np.repeat(self.shares[:, None], votes.shape[1], axis=1)
        for yes, said in zip(self.yes[..., None], votes, strict=True):
            joint *= np.where(said, yes, 1 - yes)
        return joint / joint.sum(axis=0)

    def values(self, votes: Array) -> Array:
        posteriors = self.posteriors(votes)
        return self.means @ posteriors if self.answer == "mean" else self.means[least(-posteriors)]


class Linear(NamedTuple):
    weights: Array
    constant: Array

    def values(self, votes: Array) -> Array:
        return self.weights @ votes + self.constant


class Collective(NamedTuple):
    steps: int
    partition: Partition
    members: tuple[Normals | Bumps, ...]
    corrector: Bayes | Linear
    """Until the last step, the closed form for the members trained so far."""

    def votes(self, x: Array) -> Array:
        """Each member's yes or no for rows (k, N), as (members, k)."""
        return np.array([says_yes(member, x) for member in self.members], bool).reshape(-1, len(x))

    def predict(self, x: Array) -> Array:
        return self.corrector.values(self.votes(x))


def train(x: Array, labels: Array, count: int, method: Method) -> Normals | Bumps:
    if method.classifier == "parzen":
        return Bumps(tuple(x[labels == index] for index in range(count)), regression.widths(x, method.width))
    estimates = moments.absorb(moments.start((), count, x.shape[1]), x, labels)
    return moments.rule(estimates, x, labels, "pooled" if method.classifier == "fisher" else "full")


def says_yes(member: Normals | Bumps, x: Array) -> Array:
    yes, no = member.scores(x)
    return yes >= no


def is_regularised(member: Normals | Bumps) -> bool:
    return isinstance(member, Normals) and bool(member.floored.any())


def start(y: Array) -> Collective:
    whole = partition.whole(y)
    return Collective(0, whole, (), closed_form(whole, 0))


def step(state: Collective, x: Array, y: Array, method: Method) -> Collective:
    """Add a cut, or a member, or fit the corrector. Targets with too few distinct values leave some steps idle."""
    steps, cut, members, corrector = state
    if steps < method.intervals - 1:
        cut = partition.refined(cut, y)
    elif len(members) < len(cut.edges):
        members = (*members, _member(x, y, cut.edges[len(members)], method))
        corrector = closed_form(cut, len(members))
    elif members and method.corrector == "smoothed":
        corrector = smoothed(cut, out_of_fold(x, y, cut, method), y, method.answer)
    elif members and method.corrector == "linear":
        corrector = Linear(*regression.linear_fit(out_of_fold(x, y, cut, method).T.astype(float), y))
    return Collective(steps + 1, cut, members, corrector)


def stages(x: Array, y: Array, method: Method) -> list[Collective]:
    """The collective at the start and after every step."""
    states = [start(y)]
    while states[-1].steps < method.steps:
        states.append(step(states[-1], x, y, method))
    return states


def closed_form(cut: Partition, members: int) -> Bayes:
    """P(yesᵢ | k) is 0 for i < k, 1 for i = k, and Pᵢ = αᵢ/(1 − Σ_{j<i} αⱼ) for i > k.

    The intervals that the first `members` members cannot tell apart count as one.
    """
    starts = np.arange(members + 1)
    counts = np.add.reduceat(cut.counts, starts)
    means = np.append(cut.means[:members], np.average(cut.means[members:], weights=cut.counts[members:]))
    chances = counts / counts[::-1].cumsum()[::-1]
    yes = np.eye(members + 1) + np.tri(members + 1, k=-1) * chances[:, None]
    return Bayes(counts / counts.sum(), means, yes[:-1])


def smoothed(cut: Partition, votes: Array, y: Array, answer: Answer) -> Bayes:
    """P(yesᵢ | k) = (m + 1)/(nₖ + 2), where member i said yes to m of the nₖ rows of interval k."""
    intervals = cut.interval_of(y)
    said = np.array([np.bincount(intervals, row) for row in votes])
    return Bayes(cut.counts / len(y), cut.means, (said + 1) / (cut.counts + 2), answer)


def out_of_fold(x: Array, y: Array, cut: Partition, method: Method) -> Array:
    """The votes (members, n) on each row by members that were trained without it."""
    votes = np.zeros((len(cut.edges), len(x)), bool)
    for seen, rest in regression.folds(len(x)):
        votes[:, rest] = [says_yes(_member(x[seen], y[seen], edge, method), x[rest]) for edge in cut.edges]
    return votes


def single_classifier(x: Array, y: Array, new: Array, cut: Partition, method: Method) -> Array:
    """The collective's rival: one classifier with a class for each interval, answering with its mean."""
    return cut.means[least(-train(x, cut.interval_of(y), len(cut.means), method).scores(new))]


def _member(x: Array, y: Array, edge: float, method: Method) -> Normals | Bumps:
    return train(x, (y > edge).astype(int), 2, method)
