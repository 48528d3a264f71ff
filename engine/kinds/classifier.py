"""Labs that learn with a teacher: their errors, their confusion matrix and their answers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from labworks.engine.algorithms.agreement import contingency
from labworks.engine.algorithms.normal import posteriors
from labworks.engine.arrays import Array, blocks, least
from labworks.engine.declaration import Metric, Needs, Picture
from labworks.engine.errors import InputError, listing, unknown
from labworks.engine.lab import Frame, Lab, P, R, S
from labworks.engine.notation import formula
from labworks.engine.parameters import About, Role
from labworks.engine.samples.gaussian import MAX_CLASSES, Mixture
from labworks.engine.samples.risk import Risk, risk_under
from labworks.engine.samples.sample import Sample, stream
from labworks.engine.scene import Curve, Plane, Regions, Scene, Sheet, Tone, View
from labworks.engine.text import Words, translator
from labworks.engine.typed import read_number

_ = translator(__name__)

Holdout = Annotated[
    float,
    Field(ge=0, le=0.9),
    About(_("held out"), _("The share of the rows that is kept back for the exam."), Role.DATA),
]
Positive = Annotated[
    str | None,
    About(_("first class"), _("The class with σ = +1. If there are several others, they count as one."), advanced=True),
]


class Row(NamedTuple):
    """The record of a step that takes in one row."""

    x: Array
    y: Array


class Classifier(Lab[P, S, R]):
    needs = Needs.CLASSES
    main_metrics: ClassVar[Sequence[str]] = ("exam_error", "train_error")
    two_classes: ClassVar[bool] = False
    """The method separates one class from another, and its parameters include `positive`."""
    exam_rows: ClassVar[int] = 2000

    def scores(self, state: S, x: Array) -> Array:
        """For rows (..., n, N), a score for each class (..., M, n). The greatest wins."""
        raise NotImplementedError

    def hyperplane(self, state: S) -> tuple[Array, Array] | None:
        """If the rule is "class 0 where (x, u) + γ ≥ 0", u and γ: its true error then has a closed form."""
        return None

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        if len(sample.classes) > MAX_CLASSES:
            raise InputError(
                _("There are {count} classes, and the limit is {most}.", count=len(sample.classes), most=MAX_CLASSES)
            )
        if len(sample.classes) < 2 or (not sample.law and not np.count_nonzero(sample.y != sample.y[0])):
            raise InputError(_("Rows of at least two classes are needed."))
        if not cls.two_classes:
            return sample
        positive = getattr(params, "positive", None)
        first = _first_class(sample.classes, positive)
        if len(sample.classes) == 2:
            return sample
        if positive is None:
            message = _(
                "This lab separates two classes, and there are {count}: {names}. "
                "Set positive to the one to be separated from the rest.",
                count=len(sample.classes),
                names=listing(sample.classes),
            )
            raise InputError(message, "positive")
        return _against_the_rest(sample, first)

    @property
    def discriminates(self) -> bool:
        """False for a density estimate on rows of a single class, which can make no errors."""
        return len(self.sample.classes) > 1

    @cached_property
    def first_class(self) -> int:
        """The class with σ = +1."""
        return _first_class(self.sample.classes, getattr(self.params, "positive", None))

    def row(self, index: int) -> Row:
        return Row(self.sample.x[..., index, :], self.sample.y[..., index])

    @cached_property
    def _class_signs(self) -> Array:
        """The extra place at the end is `UNKNOWN`'s."""
        return np.where(np.arange(len(self.sample.classes) + 1) == self.first_class, 1.0, -1.0)

    def signs(self, y: Array) -> Array:
        return self._class_signs[y]

    def two_scores(self, values: Array) -> Array:
        """Scores for a rule that answers by the sign of `values` (..., n)."""
        return values[..., None, :] * self.signs(np.arange(2))[:, None]

    def decide(self, state: S, x: Array) -> Array:
        return np.concatenate([least(-self.scores(state, x[..., rows, :])) for rows in self._blocks(x)], axis=-1)

    def mistakes(self, state: S, x: Array, y: Array) -> Array:
        """Which rows the rule gets wrong. A row on a boundary counts as wrong."""
        found = []
        for rows in self._blocks(x):
            scores = self.scores(state, x[..., rows, :])
            classes = np.broadcast_to(y[..., None, rows], scores[..., :1, :].shape)
            beaten = (scores < np.take_along_axis(scores, classes, axis=-2)).sum(axis=-2, dtype=np.int8)
            found.append(beaten < scores.shape[-2] - 1)
        return np.concatenate(found, axis=-1)

    def _blocks(self, x: Array) -> list[slice]:
        width = len(self.sample.classes) * self.sample.dimension
        return list(blocks(x.shape[-2], math.prod(self.sample.runs) * max(width // 4, 1)))

    def predict(self, state: S, x: Array) -> Array:
        return np.array(self.sample.classes).take(self.decide(state, x))

    def probe(self, state: S, x: Array) -> Sequence[Words]:
        """For scores that are logarithms of prior × density; other rules say their own numbers."""
        shares = posteriors(self.scores(state, x[None]))[:, 0]
        terms = (formula("P({name}|x) = {p:.3f}", name=self.sample.class_label(k), p=p) for k, p in enumerate(shares))
        return [self.answer(state, x), "   ".join(terms)]

    def answer(self, state: S, x: Array) -> Words:
        return _("The rule answers {name}.", name=self.sample.class_label(self.decide(state, x[None])[0]))

    @cached_property
    def exam(self) -> tuple[Array, Array] | None:
        """Rows that training never sees, with their classes: the held-out ones, or fresh ones from the law."""
        if held_out := self.sample.held_out:
            return held_out.x, held_out.y
        return self.sample.law.draw(stream(self.sample.seed, "exam"), self.exam_rows) if self.sample.law else None

    @property
    def risk(self) -> Risk | None:
        """None unless the law is normal and knows every class: the pen can add one."""
        law = self.sample.law
        return risk_under(law) if isinstance(law, Mixture) and len(law.priors) == len(self.sample.classes) else None

    @Metric(_("training error"), share=True)
    def train_error(self, state: S) -> Array | None:
        return self.mistakes(state, self.sample.x, self.sample.y).mean(axis=-1) if self.discriminates else None

    @Metric(_("exam error"), share=True)
    def exam_error(self, state: S) -> Array | None:
        return self.mistakes(state, *self.exam).mean(axis=-1) if self.discriminates and self.exam else None

    @Metric(_("true error"), share=True)
    def true_error(self, state: S) -> Array | None:
        if self.risk is None:
            return None
        if hyperplane := self.hyperplane(state):
            return self.risk.of_hyperplane(*hyperplane)
        return self.risk.of_answers(self.decide(state, self.risk.nodes))

    @Metric(_("its standard error"), share=True)
    def true_error_se(self, state: S) -> Array | None:
        if self.risk is None or not self.risk.is_sampled or self.hyperplane(state):
            return None
        return self.risk.standard_error(self.decide(state, self.risk.nodes))

    @Metric(_("Bayes risk"), share=True)
    def bayes_risk(self, state: S) -> float | None:
        return self.risk.bayes if self.risk else None

    @Metric(_("its standard error"), share=True)
    def bayes_risk_se(self, state: S) -> float | None:
        return self.risk.bayes_standard_error if self.risk else None

    @Metric(_("error above the Bayes risk"), share=True, hidden=True)
    def excess_error(self, state: S) -> Array | None:
        error, least_possible = self.true_error(state), self.bayes_risk(state)
        return None if error is None or least_possible is None else error - least_possible

    @Picture(_("Confusion matrix"))
    def confusion(self, frame: Frame[S, R], view: View) -> Scene | None:
        if not self.discriminates:
            return None
        x, y = self.exam or (self.sample.x, self.sample.y)
        names = [self.sample.class_label(index) for index in range(len(self.sample.classes))]
        answers = self.decide(frame.state, x)
        is_tied = self.mistakes(frame.state, x, answers)  # the best score is shared, which the errors count as wrong
        headings: list[Words] = [*names, *[_("no answer")] * bool(is_tied.any())]
        table = contingency(y, np.where(is_tied, len(names), answers), (len(names), len(headings)))
        return Sheet(
            [_("class ╲ answer"), *headings],
            [[name, *map(str, row)] for name, row in zip(names, table, strict=True)],
            _("{rows} exam rows", rows=len(y)) if self.exam else _("{rows} training rows", rows=len(y)),
            [(index, index + 1) for index in range(len(names))],
        )

    def regions(self, plane: Plane, state: S) -> Regions:
        return plane.regions(lambda x: self.scores(state, x))

    def bayes_surface(self, plane: Plane) -> Curve | None:
        """The best possible surface, if the law is known."""
        if not isinstance(law := self.sample.law, Mixture):
            return None
        return self.derived(
            "bayes",
            plane.view,
            lambda: plane.surface(plane.regions(law.normals.scores), Tone.TRUTH, _("Bayes"), dashed=True),
        )


def _first_class(classes: tuple[str, ...], positive: str | None) -> int:
    values = [read_number(name) for name in classes]
    if positive is None:
        return int(values == [-1, 1])
    if positive in classes:
        return classes.index(positive)
    for index, (name, value) in enumerate(zip(classes, values, strict=True)):
        if name.casefold() == positive.casefold() or (value is not None and value == read_number(positive)):
            return index
    raise unknown(_("There is no class “{name}”.", name=positive), positive, classes, "positive")


def _against_the_rest(sample: Sample, first: int) -> Sample:
    rest = " + ".join(name for index, name in enumerate(sample.classes) if index != first)
    held_out = sample.held_out and _against_the_rest(sample.held_out, first)
    law = None  # it draws the classes that are merged here
    return replace(
        sample, y=(sample.y != first).astype(int), classes=(sample.classes[first], rest), held_out=held_out, law=law
    )
