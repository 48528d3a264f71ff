"""Lab S.2. Regression by a collective of classifiers, after Tkachev."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from labworks.engine.algorithms import collective, regression
from labworks.engine.algorithms.collective import Bayes, Collective, Linear, Method
from labworks.engine.algorithms.collective_exam import EXAM_ROWS, Exam
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Needs, Picture
from labworks.engine.errors import InputError
from labworks.engine.lab import Frame, Lab
from labworks.engine.labs import collective_regression_pictures as pictures
from labworks.engine.labs import collective_regression_setup as setup
from labworks.engine.notation import formula, number
from labworks.engine.samples.dependence import Dependence
from labworks.engine.samples.sample import Sample, stream
from labworks.engine.scene import Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_PARZEN_ROWS = 5000
_GREATEST_TARGET = 1e100
_ROWS_BY_HAND = 12
_RIVALS = ("single_rmse", "least_squares_rmse", "kernel_rmse", "neighbours_rmse")


class Added(NamedTuple):
    """What a step added: a cut, the member with this index, or else the corrector."""

    cut: bool
    member: int | None


class CollectiveRegression(Lab[setup.Params, Collective, Added]):
    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    needs = Needs.TARGET
    main_metrics = ("rmse",)
    max_rows = 20_000
    max_features = 30
    pace = 1
    model_labels: ClassVar[dict[str, Words]] = {
        "edges": _("cuts"),
        "shares": _("shares"),
        "yes": _("P(yes | interval)"),
        "weights": _("weights"),
        "constant": _("constant"),
    }

    @classmethod
    def adopt(cls, params: setup.Params, sample: Sample) -> Sample:
        if not np.abs(sample.y).max() < _GREATEST_TARGET:
            raise InputError(_("The targets are too large to be squared. Divide them by a power of ten."))
        if (distinct := len(np.unique(sample.y))) < params.intervals:
            message = _(
                "Distinct targets: {distinct}. That is too few for {count} intervals.",
                distinct=distinct,
                count=params.intervals,
            )
            raise InputError(message, "intervals")
        if params.classifier == "parzen" and sample.n > _MOST_PARZEN_ROWS:
            message = _("Parzen's rule takes at most {most} rows here. Choose another.", most=_MOST_PARZEN_ROWS)
            raise InputError(message, "classifier")
        return sample

    @cached_property
    def method(self) -> Method:
        return Method(*(getattr(self.params, name) for name in Method._fields))

    @property
    def length(self) -> int:
        return self.method.steps

    def start(self) -> Collective:
        return collective.start(self.sample.y)

    def step(self, state: Collective, t: int) -> tuple[Collective, Added]:
        after = collective.step(state, self.sample.x, self.sample.y, self.method)
        member = len(state.members) if len(after.members) > len(state.members) else None
        return after, Added(after.partition is not state.partition, member)

    def predict(self, state: Collective, x: Array) -> Array:
        return state.predict(x)

    def model(self, state: Collective) -> dict[str, Any]:
        cut, corrector = state.partition, state.corrector
        fitted = corrector._asdict() if isinstance(corrector, Linear) else {"yes": corrector.yes}
        return {"edges": cut.edges, "means": cut.means, "shares": cut.counts / self.sample.n, **fitted}

    # Metrics

    @cached_property
    def exam(self) -> Exam:
        x, y, law = self.sample.x, self.sample.y, self.sample.law
        fresh = law.draw(stream(self.sample.seed, "exam"), EXAM_ROWS) if law else None
        return Exam(x, y, self.method, fresh)

    @Metric(_("exam RMSE"))
    def rmse(self, state: Collective) -> float:
        return regression.rmse(self.exam.answers(state), self.exam.targets)

    @Metric(_("training RMSE"))
    def train_rmse(self, state: Collective) -> float:
        return regression.rmse(state.predict(self.sample.x), self.sample.y)

    @Metric(_("partition error"))
    def partition_error(self, state: Collective) -> Array:
        return state.partition.error

    @Metric(_("one classifier"))
    def single_rmse(self, state: Collective) -> float:
        return self.exam.single_classifier(state)

    @Metric(_("least squares"))
    def least_squares_rmse(self, state: Collective) -> float:
        return self.exam.least_squares

    @Metric(_("smoothing"))
    def kernel_rmse(self, state: Collective) -> float:
        return self.exam.kernel_smoothing

    @Metric(_("k-NN"))
    def neighbours_rmse(self, state: Collective) -> float:
        return self.exam.nearest_neighbours

    @Metric(_("change of the answers"), hidden=True)
    def drift(self, state: Collective) -> float:
        """How far the answers move when the collective is trained again on a slightly disturbed sample."""
        x, y, part = self.sample.x, self.sample.y, self.params.disturb
        noise = self.sample.random("disturbance", lambda random: random.standard_normal((len(x), x.shape[1] + 1)))
        noise *= self.params.disturbance * np.append(
            x.std(axis=0) * (part != "targets"), y.std() * (part != "features")
        )
        other = collective.stages(x + noise[:, :-1], y + noise[:, -1], self.method)[state.steps]
        new = np.vstack([paper.new for paper in self.exam.papers])
        return regression.rmse(other.predict(new), state.predict(new))

    # Words

    def introduce(self, state: Collective) -> Sequence[Words]:
        cut = state.partition
        return [
            _("First cut the targets into intervals, then train a classifier for each cut."),
            _("One interval answers {mean} everywhere: Q = Σ(y − c)² = {error}.", mean=cut.means[0], error=cut.error),
        ]

    def explain(self, frame: Frame[Collective, Added], record: Added) -> Sequence[Words]:
        cut = frame.state.partition
        if record.cut:
            return [
                _("The best {count} intervals are cut at {edges}.", count=len(cut.means), edges=cut.edges),
                _("Their means are c = {means}.", means=cut.means),
                formula("Q = Σ(y − c)²: {old} → {new}", old=frame.before.partition.error, new=cut.error),
            ]
        if record.member is None:
            return self._explain_corrector(frame.state.corrector)
        index, x, y = record.member, self.sample.x, self.sample.y
        below = y <= cut.edges[index]
        wrong = np.count_nonzero(collective.says_yes(frame.state.members[index], x) != below)
        return [
            _("Member {number} learns to answer “is y ≤ {edge}?”", number=index + 1, edge=cut.edges[index]),
            _(
                "Rows with yes: {yes}, with no: {no}. Its mistakes: {wrong}.",
                yes=below.sum(),
                no=(~below).sum(),
                wrong=wrong,
            ),
            _(
                "Where it is the first to say yes, the answer is c{number:sub} = {c}.",
                number=index + 1,
                c=cut.means[index],
            ),
        ]

    def _explain_corrector(self, corrector: Bayes | Linear) -> Sequence[Words]:
        if isinstance(corrector, Linear):
            return [
                _("Least squares of y on the votes v (yes = 1) that rows got when left out:"),
                formula("y ≈ {constant} + (w, v),   w = {weights}", **corrector._asdict()),
            ]
        if self.params.corrector == "bayes":
            return [
                _("The intervals' shares are α = {shares}.", shares=corrector.shares),
                formula("Pᵢ = αᵢ/(αᵢ + αᵢ₊₁ + …) = {chances}", chances=_chances(corrector)),
                _("Bayes' formula then puts all the weight on the first interval with a yes."),
            ]
        return [
            _("P(yes | k) = (m + 1)/(nₖ + 2), from the m votes for rows that were left out."),
            _("Member 1: {chances}", chances=corrector.yes[0]),
            _("P(k | x) ∝ αₖ Π P(vote | k), and the answer is Σ P(k | x) cₖ.")
            if corrector.answer == "mean"
            else _("P(k | x) ∝ αₖ Π P(vote | k), and the answer is the likeliest cₖ."),
        ]

    def exercise(self, frame: Frame[Collective, Added], record: Added) -> Exercise | None:
        cut, corrector = frame.state.partition, frame.state.corrector
        if record.cut and self.sample.n <= _ROWS_BY_HAND:
            targets = _(
                "Cut these targets into {count} intervals: {y}.", count=len(cut.means), y=_all(np.sort(self.sample.y))
            )
            return Exercise([targets], [(_("cuts"), cut.edges), ("Q", cut.error)])
        if record.cut or record.member is not None or isinstance(corrector, Linear):
            return None
        counts = _("Rows in each interval: {counts}.", counts=_all(cut.counts))
        if self.params.corrector == "bayes":
            return Exercise([counts], [("Pᵢ", _chances(corrector))])
        said = _(
            "Of them, member 1 said yes to: {counts}.", counts=_all((corrector.yes[0] * (cut.counts + 2) - 1).round())
        )
        return Exercise([counts, said], [(_("P(yes | interval)"), corrector.yes[0])])

    def verdict(self, frame: Frame[Collective, Added]) -> Words:
        errors = {name: getattr(self, name)(frame.state) for name in _RIVALS}
        best = min(errors, key=errors.__getitem__)
        return _(
            "The collective's exam RMSE is {own}. Its best rival: {rival}, {error}.",
            own=self.rmse(frame.state),
            rival=self.metrics[best].label,
            error=errors[best],
        )

    def notes(self, state: Collective) -> Sequence[Words]:
        notes: list[Words] = []
        if not self.sample.law:
            rows = len(self.exam.targets)
            notes.append(
                _("The model uses all the rows. Exam errors are cross-validated; rows examined: {rows}.", rows=rows)
            )
        if singular := [index + 1 for index, member in enumerate(state.members) if collective.is_regularised(member)]:
            notes.append(_("A singular covariance is regularised in these members: {members}.", members=_all(singular)))
        return notes

    def probe(self, state: Collective, x: Array) -> Sequence[Words]:
        votes = state.votes(x[None, : self.sample.dimension])  # on the graph the pen also points at a target
        said = ", ".join(str(_("yes") if vote else _("no")) for vote in votes[:, 0])
        answer = state.corrector.values(votes)[0]
        lines: list[Words] = [_("Votes: {votes}. The answer is {y}.", votes=said or "—", y=answer)]
        if isinstance(state.corrector, Bayes):
            lines.append(formula("P(k | x) = {p}", p=_all(state.corrector.posteriors(votes)[:, 0].round(3))))
        return lines

    # Pictures

    @Picture(_("Answers against targets"))
    def fit(self, frame: Frame[Collective, Added], view: View) -> Scene | None:
        if self.sample.dimension <= 2:  # the feature space then shows the whole dependence
            return None
        return pictures.fit(frame.state.partition, self.exam.answers(frame.state), self.exam.targets)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Collective, Added], view: View) -> Scene:
        draw = pictures.graph if self.sample.dimension == 1 else pictures.contours
        return draw(self.plane(view), self.sample, frame.state, frame.record.member if frame.record else None)

    @Picture(_("Votes"))
    def votes(self, frame: Frame[Collective, Added], view: View) -> Scene | None:
        return pictures.ballots(frame.state, self.sample) if frame.state.members else None

    @Picture(_("The answer and the true curve"))
    def staircase(self, frame: Frame[Collective, Added], view: View) -> Scene | None:
        if self.sample.dimension > 1 or not isinstance(law := self.sample.law, Dependence):
            return None
        return pictures.staircase(self.plane(view).window, self.sample, law, frame.state)

    @Picture(_("Cuts"))
    def cuts(self, frame: Frame[Collective, Added], view: View) -> Scene:
        return pictures.sorted_targets(frame.state.partition, self.sample.y)

    @Picture(_("Corrector"))
    def corrector(self, frame: Frame[Collective, Added], view: View) -> Scene | None:
        return pictures.corrector_table(frame.state.corrector) if frame.state.steps == self.length else None

    @Picture(_("Rivals"))
    def rivals(self, frame: Frame[Collective, Added], view: View) -> Scene:
        errors = [getattr(self, name)(frame.state) for name in ("rmse", *_RIVALS)]
        return pictures.rivals_table(errors, is_fresh=self.sample.law is not None)


def _chances(closed_form: Bayes) -> Array:
    """Pᵢ for each member."""
    return np.append(closed_form.shares[0], closed_form.yes[1:, 0])


def _all(values: Sequence[float] | Array) -> str:
    return ", ".join(number(value, 10) for value in values)


LAB = CollectiveRegression
