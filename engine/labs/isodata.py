"""Lab 5.6. ISODATA: assign and average until nothing changes; then drop, merge or split, and go on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from labworks.engine.algorithms import isodata
from labworks.engine.algorithms.assignment import Rows
from labworks.engine.algorithms.isodata import Event, Isodata, Move, Thresholds
from labworks.engine.algorithms.principal_axes import covariance
from labworks.engine.arrays import Array, blocks
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.kinds.centred import Centred, centre_marks
from labworks.engine.kinds.clustering import group_names
from labworks.engine.lab import Frame
from labworks.engine.labs.isodata_setup import EXPERIMENTS, PRESETS, Params
from labworks.engine.notation import formula
from labworks.engine.samples.gaussian import MAX_CLASSES
from labworks.engine.samples.sample import UNKNOWN
from labworks.engine.scene import Marks, Plane, Scene, Tone, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_LEAP_NUMBERS = 200_000
_MOST_BY_HAND = 5
_MOST_RINGED = 40


class IsodataLab(Centred[Params, Isodata, Event]):
    Params = Params
    pace = 1
    presets = PRESETS
    experiments = EXPERIMENTS

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.sample.x)

    @cached_property
    def _thresholds(self) -> Thresholds | None:
        params = self.params
        return (
            Thresholds(params.drop_below, params.merge_below, params.split_above, MAX_CLASSES) if params.adapt else None
        )

    @property
    def length(self) -> int:
        return self.params.max_steps

    @property
    def horizon(self) -> int:
        return min(self.length, 100 if self.params.adapt else 30)

    def start(self) -> Isodata:
        return isodata.start(self.first_centres())

    def step(self, state: Isodata, t: int) -> tuple[Isodata, Event]:
        return isodata.step(state, self.rows, self._thresholds)

    def leap(self, state: Isodata, t: int, limit: int) -> tuple[Isodata, int]:
        """On few rows a step costs less than its checkpoint, so go on to just before the groups settle."""
        most = min((limit - t) // 2, _LEAP_NUMBERS // (self.sample.x.size * len(state.centres)))
        later = isodata.iterate(state, self.rows, most)
        return later, t + 2 * (later.iterations - state.iterations)

    def status(self, state: Isodata, t: int) -> Status:
        if state.last is Move.STOP or (state.settled and not self.params.adapt):
            return Status.CONVERGED
        return Status.LIMIT if state.last is Move.CYCLE or t >= self.length else Status.RUNNING

    def is_event(self, frame: Frame[Isodata, Event]) -> bool:
        return frame.state.settled or frame.state.last not in (Move.ASSIGN, Move.AVERAGE)

    def centres(self, state: Isodata) -> Array:
        return state.centres

    def labels(self, state: Isodata) -> Array:
        return super().labels(state) if state.labels is None or state.last is Move.AVERAGE else state.labels

    @Metric(_("risk of the present groups"), hidden=True)
    def assigned_risk(self, state: Isodata) -> Array | float:
        """The mean squared distance from each row to its assigned centre; `risk` while `state.labels` is None."""
        x, labels = self.sample.x, state.labels
        if labels is None:
            return self.risk(state)
        offsets = (x[rows] - state.centres[labels[rows]] for rows in blocks(len(x), self.sample.dimension))
        return sum(float(np.square(block).sum()) for block in offsets) / len(x)

    @Metric(_("groups"))
    def groups(self, state: Isodata) -> int:
        return len(state.centres)

    @Metric(_("iterations"))
    def iterations(self, state: Isodata) -> int:
        return state.iterations

    def introduce(self, state: Isodata) -> Sequence[Words]:
        return [_("The centres start at {centres}. No row has a group yet.", centres=state.centres)]

    def explain(self, frame: Frame[Isodata, Event], record: Event) -> Sequence[Words]:
        params, new = self.params, frame.state
        first, *others = [group + 1 for group in record.groups] or [0]
        match record.move:
            case Move.ASSIGN:
                sizes = np.bincount(self.labels(new), minlength=len(new.centres))
                return [
                    _("Assign: each row x goes to the group i with the least ‖x − τᵢ‖."),
                    _("Rows that changed group: {count}.   Sizes: {sizes}", count=record.amount, sizes=sizes),
                ]
            case Move.AVERAGE:
                return self._explain_move(frame.before, new)
            case Move.REVIVE:
                return [
                    _(
                        "Group {i} is empty, so its centre moves to the row that is farthest from all the centres.",
                        i=first,
                    )
                ]
            case Move.DROP:
                return [
                    _(
                        "Drop group {i}: it holds {share:%} of the rows, under {least:%}.",
                        i=first,
                        share=record.amount,
                        least=params.drop_below,
                    )
                ]
            case Move.MERGE:
                return [
                    _(
                        "Merge groups {i} and {j}: ‖τ{i:sub} − τ{j:sub}‖ = {gap} < {least}.",
                        i=first,
                        j=others[0],
                        gap=record.amount,
                        least=params.merge_below,
                    ),
                    _("Their centre is the mean of all their rows, {centre}.", centre=new.centres[first - 1]),
                ]
            case Move.SPLIT:
                return [
                    _(
                        "Split group {i}: its greatest variance is λ = {variance} > {most}.",
                        i=first,
                        variance=record.amount,
                        most=params.split_above,
                    ),
                    _("Along that axis e, τ ∓ √λ·e = {centres}.", centres=new.centres[list(record.groups)]),
                ]
            case Move.STOP:
                return [
                    _("Nothing to drop, merge or split: the greatest variance is {variance}.", variance=record.amount)
                ]
            case Move.CYCLE:
                return [_("It has settled on these centres before.")]

    def _explain_move(self, old: Isodata, new: Isodata) -> Sequence[Words]:
        own, rows = self._farthest(old, new)
        return [
            _(
                "Move: each centre goes to its rows' mean.   Risk: {old} → {new}",
                old=self.risk(old),
                new=self.risk(new),
            ),
            _(
                "The farthest: τ{i:sub} = Σx/n{i:sub} = {total}/{count} = {new}",
                i=own + 1,
                total=rows.sum(axis=0),
                count=len(rows),
                new=new.centres[own],
            ),
            _(
                "It moved by {distance}, from {old}.",
                distance=np.linalg.norm(new.centres[own] - old.centres[own]),
                old=old.centres[own],
            ),
        ]

    def _farthest(self, old: Isodata, new: Isodata) -> tuple[int, Array]:
        """The centre that has moved the most, and its rows."""
        own = int(np.linalg.norm(new.centres - old.centres, axis=1).argmax())
        return own, self.sample.x[old.labels == own]

    def exercise(self, frame: Frame[Isodata, Event], record: Event) -> Exercise | None:
        x, old, new, labels = self.sample.x, frame.before.centres, frame.state.centres, self.labels(frame.before)
        if self.sample.dimension > _MOST_BY_HAND:
            return None
        match record.move, record.groups:
            case Move.ASSIGN, () if len(old) <= _MOST_BY_HAND:
                groups = self.labels(frame.state)
                row = 0 if frame.before.labels is None else (groups != frame.before.labels).argmax()
                return Exercise(
                    [formula("τ = {centres:.6g}", centres=old), formula("x = {x:.6g}", x=x[row])],
                    [(_("its group"), groups[row] + 1), ("‖x − τ‖²", np.sum((x[row] - old[groups[row]]) ** 2))],
                )
            case Move.AVERAGE, ():
                own, rows = self._farthest(frame.before, frame.state)
                given = _(
                    "Of {n} rows, the group at τ = {centre:.7g} has {count}, with Σx = {total:.7g}.",
                    n=len(x),
                    centre=old[own],
                    count=len(rows),
                    total=rows.sum(axis=0),
                )
                gain = len(rows) / len(x) * np.sum((new[own] - old[own]) ** 2)
                return Exercise(
                    [given], [(_("its new centre"), new[own]), (_("the fall in risk from this move"), gain)]
                )
            case Move.MERGE, (first, second):
                sizes = np.bincount(labels)[[first, second]]
                given = _(
                    "Merge the groups at {centres:.6g}, of sizes {sizes}.", centres=old[[first, second]], sizes=sizes
                )
                return Exercise([given], [(_("their centre"), new[first])])
            case Move.SPLIT, (first, second) if self.sample.dimension <= 2:
                matrix = covariance(x[labels == first] - old[first])
                given = _(
                    "Split the group at {centre:.6g}, with the covariance {matrix:.6g}.",
                    centre=old[first],
                    matrix=matrix,
                )
                return Exercise([given], [(_("the new centres"), new[[first, second]], Freedom.ORDER)])
        return None

    def verdict(self, frame: Frame[Isodata, Event]) -> Words:
        if frame.state.last is Move.CYCLE:
            return _(
                "A cycle: the thresholds undo each other's work. Raise the one for splitting, or lower the others."
            )
        if frame.status is Status.LIMIT:
            return _("The step limit came before the groups had settled.")
        if self.params.adapt and len(frame.state.centres) == MAX_CLASSES:
            return _(
                "Splitting stopped at {most} groups. Its threshold is too small for the data's units.", most=MAX_CLASSES
            )
        return _("Settled: no row changes its group, so no centre moves and the risk stays as it is.")

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Isodata, Event], view: View) -> Scene:
        plane, state, old = self.plane(view), frame.state, frame.before
        labels = np.full(self.sample.n, UNKNOWN) if state.labels is None else state.labels
        return plane.plot(
            plane.former(self.regions(plane, old)) if old.trail is not state.trail else None,
            plane.decisions(self.regions(plane, state)),
            plane.rows(labels, group_names(len(state.centres))),
            [plane.path(trail, Tone.BRIGHT) for trail in state.trail.swapaxes(0, 1)],
            frame.record and self._changes(plane, frame, frame.record),
            centre_marks(plane, state.centres),
        )

    def _changes(self, plane: Plane, frame: Frame[Isodata, Event], event: Event) -> Marks | None:
        """The rows that this step took into another group, or where the centres that it replaced had been."""
        old, new = frame.before, frame.state
        if event.move is Move.ASSIGN and old.labels is not None and event.amount:
            rows = self.sample.x[new.labels != old.labels][:_MOST_RINGED]
            return Marks(plane.scatter.place(rows), "ring", label=_("changed group"))
        if event.move in (Move.DROP, Move.MERGE, Move.SPLIT, Move.REVIVE):
            replaced = old.centres[[group for group in event.groups if group < len(old.centres)]]
            return Marks(plane.projection.project(replaced), "cross", label=_("was here"))
        return None


LAB = IsodataLab
