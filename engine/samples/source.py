"""From a law or a table to the rows that a run is shown: edited, ordered, and with the exam rows set aside."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labworks.engine.arrays import Array, perturb_last_bits
from labworks.engine.errors import InputError
from labworks.engine.parameters import Parameters
from labworks.engine.samples.edits import Edit
from labworks.engine.samples.sample import Law, Sample, feature_names, stream
from labworks.engine.text import translator

_ = translator(__name__)

MAX_NUMBERS = 25_000_000
_NO_FAIR_EXAM = _(
    "There is no exam: these features were fitted to the labels of all the rows. Set holdout in the lab that made them."
)


@dataclass(frozen=True, eq=False)
class Source:
    params: Parameters
    seed: int
    own: Sample | None = None
    edits: Sequence[Edit] = ()
    perturbation: int = 0

    @cached_property
    def law(self) -> Law | None:
        return None if self.own else self.params.law(stream(self.seed, "law"))

    @cached_property
    def _model_ids(self) -> Array:
        """One array for all the draws."""
        return np.arange(getattr(self.params, "n", 0))

    def sample(self, draw: int) -> Sample:
        sample = original = self.own.changed(seed=self.seed, draws=draw) if self.own else self._model_sample(draw)
        if self.perturbation:
            sample = sample.changed(x=perturb_last_bits(sample.x, self.perturbation))
        for edit in self.edits:
            sample = edit.apply(sample)
        if self.own is None and not self.edits:
            return sample
        shuffle, holdout = vars(self.params).get("shuffle", False), vars(self.params).get("holdout", 0)
        if shuffle or holdout:
            order = self._random_order(sample, kept=original.n if sample.law else 0)
            exam = _exam_rows(sample, order, holdout) if holdout and not sample.law else order[:0]
            if holdout and sample.unseen_rows is not None and not len(exam):
                sample = sample.changed(notes=(*sample.notes, _NO_FAIR_EXAM))
            training = order[~np.isin(order, exam)] if len(exam) else order
            taken = sample.take(training if shuffle else np.sort(training))
            sample = taken.changed(held_out=sample.take(exam)) if len(exam) else taken
        return sample

    def _model_sample(self, draw: int) -> Sample:
        if self.law is None:
            return Sample(np.empty((0, 0)), np.empty(0, int), np.arange(0), (), (), 0, self.seed, draw)
        count = len(self._model_ids)
        if count * getattr(self.params, "dimension", 1) > MAX_NUMBERS:
            raise InputError(_("n × dimension may be at most {limit}.", limit=MAX_NUMBERS), "n")
        x, y = self.law.draw(stream(self.seed, "rows", draw), count)
        names = feature_names(x.shape[1])
        return Sample(x, y, self._model_ids, names, self.law.classes, count, self.seed, draw, self.law)

    def _random_order(self, sample: Sample, kept: int) -> Array:
        """Order rows by a random key each, so that an edit leaves the others' order alone.

        The first `kept` places are a model sample's, which is random already and stays as it is.
        """
        count = sample.ids.max(initial=-1) + 1 if self.edits else sample.n
        keys = sample.random("order", lambda random: random.random_sample(count))
        if kept:
            keys[:kept] = (np.arange(kept) / kept)[:count]
        return (keys[sample.ids] if self.edits else keys).argsort()


def _exam_rows(sample: Sample, order: Array, share: float) -> Array:
    """The same share of every class, but never a class's last row. Features fitted to the labels fix the exam."""
    if sample.unseen_rows is not None:
        return order[np.isin(sample.ids[order], sample.unseen_rows)]
    groups = [order[sample.y[order] == index] for index in range(len(sample.classes))] or [order]
    return np.concatenate([rows[: min(round(share * len(rows)), len(rows) - 1)] for rows in groups])
