"""Lab 5.2. Local optimisation: move one row at a time while the criterion improves."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from labworks.engine.algorithms import exchange
from labworks.engine.algorithms.distances import Distances
from labworks.engine.algorithms.exchange import UNPLACED, Partition, Visit
from labworks.engine.arrays import Array, blocks, one_hot
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.kinds.clustering import Clustering, group_names
from labworks.engine.lab import Frame
from labworks.engine.labs import local_optimisation_setup as setup
from labworks.engine.notation import formula
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Axis, Curve, Gallery, Marks, Plane, Plot, Regions, Scene, Tone, View, chart
from labworks.engine.text import Words, translator

_ = translator(__name__)

_SURVEYED_ROWS = 200
_SURVEYED_COUNTS = 5
_MOST_SHADED = 2000
"""Rows × features. Beyond it the regions are not drawn, since every place on them is compared with every row."""

_IN_OWN_UNITS = ("euclidean", "squared", "chebyshev", "manhattan", "potential")
_DEFINITIONS = {
    "weighted": _("J sums each group's pair distances, divided by its size. Less is better."),
    "within": _("J is the mean over groups of the mean pair distance. Less is better."),
    "between": _("J is the mean over pairs of groups of their mean distance. More is better."),
    "ratio": _("J is the mean distance within groups over that between them. Less is better."),
}


class Survey(NamedTuple):
    """The method's results for several M."""

    counts: Array
    criteria: Array
    silhouettes: Array


class LocalOptimisation(Clustering[setup.Params, Partition, Visit]):
    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    main_metrics = ("criterion",)
    max_rows = 10_000
    model_labels: ClassVar = {"sizes": _("sizes")}
    model_freedom: ClassVar = dict.fromkeys(("sizes", "means"), Freedom.ORDER)

    @classmethod
    def adopt(cls, params: setup.Params, sample: Sample) -> Sample:
        return _founders_first(params, super().adopt(params, sample), params.classes)

    @cached_property
    def distances(self) -> Distances:
        return Distances(self.params.distance, self.sample.x)

    @property
    def length(self) -> int:
        return self.sample.n * (self.params.max_sweeps + 1) - self.params.classes

    @property
    def horizon(self) -> int:
        return min(self.length, 4 * self.sample.n)

    def _place(self, t: int) -> tuple[int, int]:
        """The sweep and the row of the step after the first t. Sweep 0 places the rows."""
        return divmod(t + self.params.classes, self.sample.n)

    def start(self) -> Partition:
        return exchange.found(self.distances, self.params.classes)

    def step(self, state: Partition, t: int) -> tuple[Partition, Visit]:
        return exchange.visit(state, self._place(t)[1], self.distances, self.params.criterion)

    def leap(self, state: Partition, t: int, limit: int) -> tuple[Partition, int]:
        state, passed = exchange.skip(state, self._place(t)[1], limit - t, self.params.criterion)
        return state, t + passed

    def status(self, state: Partition, t: int) -> Status:
        return Status.CONVERGED if state.is_settled else Status.LIMIT if t >= self.length else Status.RUNNING

    def is_event(self, frame: Frame[Partition, Visit]) -> bool:
        """A move, or the last row of a sweep."""
        return frame.state.moves > frame.before.moves or self._place(frame.step)[1] == 0

    def labels(self, state: Partition) -> Array:
        return state.labels

    def _values_at(self, state: Partition, x: Array) -> Array:
        """The criterion (k, M) if each of the new rows joined each group."""
        members = one_hot(state.labels, self.params.classes).T.astype(float)
        sums = np.vstack([self.distances.from_new(x[rows]) @ members for rows in blocks(len(x), self.sample.n)])
        return exchange.joining(self.params.criterion, state.sizes, state.table, sums)

    def _costs_at(self, state: Partition, x: Array) -> Array:
        return exchange.costs(self.params.criterion, self._values_at(state, x))

    def predict(self, state: Partition, x: Array) -> Array:
        return self._costs_at(state, x).argmin(axis=1)

    def model(self, state: Partition) -> dict[str, Any]:
        means = [self.sample.x[state.labels == group].mean(axis=0) for group in range(self.params.classes)]
        return {"sizes": state.sizes.astype(int), "means": np.array(means)}

    @Metric(_("criterion"))
    def criterion(self, state: Partition) -> float:
        return max(float(exchange.value(self.params.criterion, state.sizes, state.table)), 0.0)

    @Metric(_("silhouette"), higher_is_better=True)
    def silhouette(self, state: Partition) -> float | None:
        return exchange.silhouette(state) if self.params.classes > 1 else None

    @Metric(_("moves"))
    def moves(self, state: Partition) -> int:
        return state.moves

    @Metric(_("smallest group"), higher_is_better=True, hidden=True)
    def smallest(self, state: Partition) -> int:
        return int(state.sizes.min())

    @cached_property
    def survey(self) -> Survey:
        """The method for the values of M around the chosen one, on evenly spaced rows if there are many."""
        params, sample = self.params, self.sample
        sample = sample.take(np.arange(0, sample.n, -(-sample.n // _SURVEYED_ROWS)))
        first, distinct = max(params.classes - _SURVEYED_COUNTS + 2, 2), len(set(map(tuple, sample.x.tolist())))
        counts = np.arange(first, min(first + _SURVEYED_COUNTS, distinct + 1))
        ends = []
        for count in counts.tolist():
            distances = Distances(params.distance, _founders_first(params, sample, count).x)
            ends.append(exchange.settle(distances, count, params.criterion, params.max_sweeps))
        criteria, silhouettes = [self.criterion(end) for end in ends], [exchange.silhouette(end) for end in ends]
        return Survey(counts, np.array(criteria), np.array(silhouettes))

    def introduce(self, state: Partition) -> Sequence[Words]:
        return [
            _("The first rows start the groups, one each: {rows}.", rows=self.sample.x[: self.params.classes]),
            _DEFINITIONS[self.params.criterion],
        ]

    def explain(self, frame: Frame[Partition, Visit], record: Visit) -> Sequence[Words]:
        row, source, target, values = record
        sweep, old, x = self._place(frame.step - 1)[0], frame.before, self.sample.x[row]
        if source == UNPLACED:
            head = _("Row {row}, x = {x}, has no group yet.", row=row + 1, x=x)
            outcome = _("It joins group {group}.", group=target + 1)
        else:
            head = _(
                "Sweep {sweep}. Row {row}, x = {x}, is in group {group}.",
                sweep=sweep,
                row=row + 1,
                x=x,
                group=source + 1,
            )
            if old.sizes[source] == 1:
                return [head, _("It is alone there, and no group may empty: it stays.")]
            outcome = _("It stays.") if source == target else _("It moves to group {group}.", group=target + 1)
        return [
            head,
            _("Σd to each group: {sums}   sizes: {sizes}", sums=old.sums[row], sizes=old.sizes.astype(int)),
            _("J with x in each: {values}. {outcome}", values=values, outcome=outcome),
        ]

    def exercise(self, frame: Frame[Partition, Visit], record: Visit) -> Exercise | None:
        old, source = frame.before, record.source
        if self.params.classes > 6 or (source != UNPLACED and old.sizes[source] == 1):
            return None
        sums, sizes = old.sums[record.row], old.sizes.astype(int)
        given = [
            _DEFINITIONS[self.params.criterion],
            _("Σd over the pairs within each group (diagonal) and between groups: {pairs:.6g}", pairs=old.pairs)
            if self.params.criterion in ("between", "ratio")
            else _("Σd over the pairs within each group: {pairs:.6g}", pairs=old.pairs.diagonal()),
            _("Σd from x to each group: {sums:.6g}   sizes: {sizes}", sums=sums, sizes=sizes),
            _("x has no group yet.")
            if source == UNPLACED
            else _("x is in group {group}, and is counted in its pairs and its size.", group=source + 1),
        ]
        group = _("its group after the step")
        return Exercise(given, [(group, record.target + 1), ("J", record.values[record.target])])

    def verdict(self, frame: Frame[Partition, Visit]) -> Words:
        if frame.status is Status.LIMIT:
            return _("The sweep limit came before the groups had settled.")
        return _("No move of one row improves J. The sizes are {sizes}.", sizes=frame.state.sizes.astype(int))

    def notes(self, state: Partition) -> Sequence[Words]:
        notes: list[Words] = []
        x, lone = self.sample.x, np.flatnonzero(state.sizes == 1) + 1
        if len(lone) and state.labels[-1] != UNPLACED:
            notes.append(_("Groups that hold a single row: {groups}.", groups=", ".join(map(str, lone))))
        if self.params.distance in ("matusita", "divergence") and ((x.min(axis=0) < 0) & (x.max(axis=0) > 0)).any():
            notes.append(_("This distance is meant for positive features, and here a feature changes its sign."))
        if self.params.distance in _IN_OWN_UNITS:
            notes += self.units_notes
        return notes

    def probe(self, state: Partition, x: Array) -> Sequence[Words]:
        outcome = _("It joins group {group}.", group=self.predict(state, x[None])[0] + 1)
        return [_("J with x in each: {values}. {outcome}", values=self._values_at(state, x[None])[0], outcome=outcome)]

    def regions(self, plane: Plane, state: Partition) -> Regions | None:
        """Which group a new row would join."""
        if self.sample.x.size > _MOST_SHADED:
            return None
        return plane.regions(lambda x: -self._costs_at(state, x).T, coarseness=2)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Partition, Visit], view: View) -> Scene:
        plane, state = self.plane(view), frame.state
        cells, visit = self.regions(plane, state), None if frame.status else frame.record
        lone = np.flatnonzero(np.isin(state.labels, np.flatnonzero(state.sizes == 1)))  # or the crowd would hide them
        return plane.plot(
            cells and plane.decisions(cells),
            plane.rows(state.labels, group_names(self.params.classes), int(state.sizes.sum())),
            Marks(plane.scatter.place(self.sample.x[lone]), "centre", state.labels[lone].tolist(), _("alone"))
            if len(lone)
            else None,
            visit and plane.ring(self.sample.x[visit.row]),
        )

    @Picture(_("Choosing M"))
    def choice(self, frame: Frame[Partition, Visit], view: View) -> Scene | None:
        counts, criteria, silhouettes = self.survey
        if not len(counts):
            return None
        best = int(exchange.costs(self.params.criterion, criteria).argmin())
        name = _("M, on a part of the rows") if self.sample.n > _SURVEYED_ROWS else "M"
        curves = ((_("criterion"), criteria, best), (_("silhouette"), silhouettes, int(silhouettes.argmax())))
        return Gallery([_against(Axis(name, whole=True), counts, *curve) for curve in curves], columns=2)


def _founders_first(params: setup.Params, sample: Sample, count: int) -> Sample:
    """Rows that the student wants unshuffled keep their order."""
    if params.init == "first" or not params.shuffle:
        return sample
    return sample.take(exchange.typical_first(params.distance, sample.x, count))


def _against(axis: Axis, counts: Array, label: Words, values: Array, best: int) -> Plot:
    xy = np.column_stack([counts, values])
    ring = Marks(xy[[best]], "ring", Tone.ACCENT, formula("M = {count}", count=counts[best]))
    return chart(Curve(xy, 0), Marks(xy, "class", 0), ring, x=axis, y=Axis(label))


LAB = LocalOptimisation
