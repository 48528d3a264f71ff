"""Lab 5.7. Heuristic grouping: project, look at the histogram, and cut at a valley, by hand or unaided."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from labworks.engine.algorithms import scaling, valleys
from labworks.engine.algorithms.division import Divider, Division, Review
from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.algorithms.valleys import Cut
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Exercise, Metric, Picture, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError
from labworks.engine.kinds.clustering import Clustering, group_names
from labworks.engine.lab import Frame
from labworks.engine.labs.heuristic_grouping_pictures import histogram_plot, tree_plot
from labworks.engine.labs.heuristic_grouping_setup import EXPERIMENTS, PRESETS, Params
from labworks.engine.samples.gaussian import MAX_CLASSES
from labworks.engine.scene import Curve, Gallery, Plane, Plot, Regions, Scene, Tone, View, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

_WIDTH_FACTOR = 1.5
_MOST_BINS_BY_HAND = 30


class HeuristicGrouping(Clustering[Params, Division, Review]):
    """A step is the machine's decision on the group under review. The student's actions decide in its place."""

    Params = Params
    presets = PRESETS
    experiments = EXPERIMENTS
    main_metrics = ("groups",)
    first_tool = "point"
    pace = 1
    length = 2 * MAX_CLASSES - 1
    horizon = 20
    model_labels: ClassVar = {
        "sizes": _("sizes"),
        "cuts": _("cuts"),
        "group": _("group index"),
        "normal": _("normal"),
        "offset": _("offset"),
    }
    model_freedom: ClassVar = {"sizes": Freedom.ORDER}

    @cached_property
    def _units(self) -> Scaling:
        units = scaling.standard(self.sample.x)
        return units if self.params.scale == "standard" else units._replace(spread=np.ones_like(units.spread))

    @cached_property
    def divider(self) -> Divider:
        params, units = self.params, self._units
        spread = units.spread if params.scale == "standard" else None
        return Divider(units.apply(self.sample.x), params.bin_width, params.threshold, params.directions, spread)

    def start(self) -> Division:
        return self.divider.start()

    def step(self, state: Division, t: int) -> tuple[Division, Review]:
        cuts = self.divider.favours(state.review) and self.groups(state) < MAX_CLASSES
        return (self.accept(state) if cuts else self.refuse(state)), state.review

    def status(self, state: Division, t: int) -> Status:
        return (
            Status.RUNNING if state.waiting else Status.CONVERGED if self.groups(state) < MAX_CLASSES else Status.LIMIT
        )

    def is_event(self, frame: Frame[Division, Review]) -> bool:
        return len(frame.state.cuts) > len(frame.before.cuts)

    # The dialogue

    @Action(_("accept"), _("Cut the group at the marked place."), key="1")
    def accept(self, state: Division) -> Division:
        if (valley := _open_review(state).valley) is None:
            raise InputError(_("No cut is marked. Place one with the pen, or type “cut” and a number."))
        if self.groups(state) >= MAX_CLASSES:
            raise InputError(_("There can be at most {most} groups.", most=MAX_CLASSES))
        return self.divider.cut(state, valley.place)

    @Action(_("refuse"), _("Leave the group whole, and go on to the next."), key="2")
    def refuse(self, state: Division) -> Division:
        _open_review(state)
        return self.divider.keep(state)

    @Action(_("rejoin"), _("Take the last cut back."), key="3")
    def rejoin(self, state: Division) -> Division:
        if not state.cuts:
            raise InputError(_("There is no cut to take back."))
        return self.divider.take_back(state)

    @Action(_("turn"), _("Project the group on its next eigenvector."), key="4")
    def turn(self, state: Division) -> Division:
        return self.divider.turned(state)

    @Action(_("narrower"), _("Make this histogram's bins narrower."), key="5")
    def narrower(self, state: Division) -> Division:
        return self.width(state, state.review.bins.width / _WIDTH_FACTOR)

    @Action(_("wider"), _("Make this histogram's bins wider."), key="6")
    def wider(self, state: Division) -> Division:
        return self.width(state, state.review.bins.width * _WIDTH_FACTOR)

    @Action(_("width"), _("Give this histogram's bins the width that you type."))
    def width(self, state: Division, width: float) -> Division:
        if width <= 0:
            raise InputError(_("The width must be positive."))
        return self.divider.rebinned(state, width)

    @Action(_("cut"), _("Mark a cut at the projection that you type."))
    def cut(self, state: Division, place: float) -> Division:
        values = state.review.direction.project(self.divider.rows(state))
        if not values.min() <= place < values.max():
            low, high = values.min(), values.max()
            raise InputError(_("A cut needs rows on both sides. They lie from {low} to {high}.", low=low, high=high))
        return self.divider.placed(state, place)

    @Action(
        _("point"),
        _("Mark a cut at a share of the histogram's width, from 0 to 1."),
        pen=True,
        picture="histogram",
        drag=True,
    )
    def point(self, state: Division, share: float, height: float = 0) -> Division:
        edges = state.review.bins.edges
        return self.cut(state, float(edges[0] + share * (edges[-1] - edges[0])))

    @Action(_("review"), _("Look again at the group whose number you type."))
    def review(self, state: Division, group: int) -> Division:
        if not 1 <= group <= self.groups(state):
            raise InputError(_("The groups are numbered from 1 to {count}.", count=self.groups(state)))
        return self.divider.reopen(state, group - 1)

    # What it gives

    def labels(self, state: Division) -> Array:
        return state.labels

    def predict(self, state: Division, x: Array) -> Array:
        return valleys.assign(state.cuts, self._units.apply(x))

    def model(self, state: Division) -> dict[str, Any]:
        return {"sizes": state.sizes, "cuts": [self._in_data_units(cut) for cut in state.cuts]}

    def _in_data_units(self, cut: Cut) -> dict[str, Any]:
        """The rows of `group` with (x, normal) + offset > 0 make the next group."""
        centre, unit = cut.direction[:2]
        normal, offset = self._units.hyperplane(unit, -centre @ unit - cut.place)
        length = np.hypot.reduce(normal, initial=0)
        return {"group": cut.group, "normal": normal / length, "offset": offset / length}

    @Metric(_("groups"))
    def groups(self, state: Division) -> int:
        return len(state.cuts) + 1

    @Metric(_("classes found"), share=True, higher_is_better=True, hidden=True)
    def found(self, state: Division) -> Array | None:
        found = self.has_found_classes(state)
        return None if found is None else found * (self.groups(state) == len(self.sample.classes))

    # What it says

    def introduce(self, state: Division) -> Sequence[Words]:
        return self._offer(state)

    def explain(self, frame: Frame[Division, Review], record: Review) -> Sequence[Words]:
        return [*_change(frame.before, frame.state), *self._offer(frame.state)]

    def respond(self, action: str, before: Division, after: Division) -> Sequence[Words]:
        change = _change(before, after) if action in ("accept", "refuse", "rejoin") else []
        return [*change, *(self._offer(after) or [self._summary(after)])]

    def _offer(self, state: Division) -> list[Words]:
        if not state.waiting:
            return []
        group, direction, bins, valley, is_placed = state.review
        projection = _(
            "Group {group}, n = {n}: e{rank:sub} = {unit}, λ = {variance}, bins {width} wide.",
            group=group + 1,
            n=bins.counts.sum(),
            rank=(direction.rank + 1) % (self.sample.dimension + 1),
            unit=direction.unit,
            variance=direction.variance,
            width=bins.width,
        )
        if valley is None:
            return [projection, _("The histogram has no valley. Leave the group whole (2)?")]
        if is_placed:
            advice = _("Accept your cut (1)?")
        elif self.divider.favours(state.review):
            advice = _("That reaches {least}. Cut (1)?", least=self.params.threshold)
        else:
            advice = _("Under {least}. Leave it (2)?", least=self.params.threshold)
        depth = _(
            "Depth at {place}: ({peak} − {floor})/√{total} = {depth}. {advice}",
            **valley._asdict(),
            total=valley.peak + valley.floor,
            depth=valley.depth,
            advice=advice,
        )
        return [projection, depth]

    def _summary(self, state: Division) -> Words:
        if self.groups(state) >= MAX_CLASSES:
            return _("Cutting stopped at {most} groups. Raise the least depth.", most=MAX_CLASSES)
        return _("No group is left to cut. The sizes are {sizes}.", sizes=state.sizes)

    def verdict(self, frame: Frame[Division, Review]) -> Words:
        return self._summary(frame.state)

    def exercise(self, frame: Frame[Division, Review], record: Review) -> Exercise | None:
        if record.valley is None or record.is_placed or len(record.bins.counts) > _MOST_BINS_BY_HAND:
            return None
        counts = _("The histogram's counts: {counts}", counts=" ".join(map(str, record.bins.counts)))
        wanted = [("P", record.valley.peak), ("v", record.valley.floor)]
        return Exercise([counts], [*wanted, (_("the depth of the deepest valley"), record.valley.depth)])

    def notes(self, state: Division) -> Sequence[Words]:
        notes: list[Words] = []
        if len(state.review.bins.counts) >= valleys.MOST_BINS:
            notes.append(_("A histogram has at most {most} bins, so they were widened.", most=valleys.MOST_BINS))
        if any(cut.direction.rank == self.sample.dimension for cut in state.cuts):
            notes.append(_("Z-scores hid a valley, which was cut along the leading axis e₀ of the unscaled rows."))
        return notes

    def probe(self, state: Division, x: Array) -> Sequence[Words]:
        margins = [cut.margins(self._units.apply(x[None]))[0] for cut in state.cuts]
        answer = _("It falls in group {group}.", group=self.predict(state, x[None])[0] + 1)
        return [answer, _("Its projections less the cuts: {margins}", margins=margins)] if margins else [answer]

    # Pictures

    def regions(self, plane: Plane, state: Division) -> Regions:
        return plane.regions(lambda x: valleys.insideness(state.cuts, self._units.apply(x)))

    def _axis(self, plane: Plane, review: Review) -> Curve:
        ends = review.direction.centre + np.outer(review.bins.edges[[0, -1]], review.direction.unit)
        return plane.path(self._units.undo(ends), Tone.TRUTH, _("axis"))

    def _offered_cut(self, plane: Plane, state: Division) -> Curve | None:
        """The marked cut, as far as it runs through its group's region."""
        group, direction, _bins, valley, _is_placed = state.review
        if valley is None or not self.divider.favours(state.review):
            return None
        cut = Cut(group, direction, valley.place)
        xy = geometry.boundaries(plane.regions(lambda x: cut.margins(self._units.apply(x)) * [[1], [-1]]))
        xy[self.predict(state, plane.projection.lift(xy)) != group] = np.nan
        return Curve(xy, Tone.ACCENT)

    def _scatter(self, state: Division, view: View) -> Plot:
        plane = self.plane(view)
        return plane.plot(
            plane.decisions(self.regions(plane, state)),
            plane.rows(state.labels, group_names(self.groups(state))),
            self._axis(plane, state.review) if state.waiting else None,
            self._offered_cut(plane, state) if state.waiting else None,
        )

    @Picture(_("Histogram and rows"))
    def histogram(self, frame: Frame[Division, Review], view: View) -> Scene:
        state = frame.state
        bars = histogram_plot(state.review, bool(state.waiting) and self.divider.favours(state.review))
        return Gallery([bars, self._scatter(state, view.cell(2, 1))], columns=2)

    @Picture(_("Tree of groups"))
    def tree(self, frame: Frame[Division, Review], view: View) -> Scene:
        return tree_plot(frame.state)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Division, Review], view: View) -> Scene:
        return self._scatter(frame.state, view)


def _open_review(state: Division) -> Review:
    if not state.waiting:
        raise InputError(_("Every group is decided. To go back to one, type “review” and its number."))
    return state.review


def _change(before: Division, after: Division) -> list[Words]:
    """What became of the group under review, or of the last cut."""
    if len(after.cuts) < len(before.cuts):
        return [_("Group {gone} is back in group {group}.", gone=len(before.cuts) + 1, group=before.cuts[-1].group + 1)]
    if len(after.cuts) == len(before.cuts):
        return [_("Group {group} stays whole.", group=before.review.group + 1)]
    cut, sizes = after.cuts[-1], after.sizes
    message = _(
        "Cut at {place}: group {group} keeps n = {kept}, and the new group {new} gets n = {given}.",
        place=cut.place,
        group=cut.group + 1,
        kept=sizes[cut.group],
        new=len(sizes),
        given=sizes[-1],
    )
    return [message]


LAB = HeuristicGrouping
