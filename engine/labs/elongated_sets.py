"""Lab 5.5. Elongated parallel sets: hyperplanes in place of centres."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms import recurrent_centres, recurrent_planes, scaling
from labworks.engine.algorithms.agreement import best_matching
from labworks.engine.algorithms.recurrent_planes import Planes, Tilt
from labworks.engine.algorithms.scaling import Scaling
from labworks.engine.arrays import Array, least
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.equivalence import Freedom
from labworks.engine.kinds.centred import cells, centre_marks
from labworks.engine.kinds.clustering import Clustering, group_names, require_distinct_rows
from labworks.engine.kinds.seeding import spread_centres
from labworks.engine.lab import Frame
from labworks.engine.labs import elongated_sets_setup as setup
from labworks.engine.notation import formula
from labworks.engine.samples.sample import Sample
from labworks.engine.samples.strips import Strips
from labworks.engine.scene import Curve, Plane, Regions, Scene, Tone, View, geometry
from labworks.engine.text import Words, translator

_ = translator(__name__)

_MOST_BY_HAND = 6
_MOST_RIVAL_ROWS = 2000
"""By then the centres of 5.4 hardly move, and more rows would hold up the screen."""
_CLEAR_GAP = 4
"""In root mean square residuals. Slices of one even cloud come to √12 or a little more."""


class ElongatedSets(Clustering[setup.Params, Planes, Tilt]):
    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    lockstep = True
    main_metrics = ("risk",)
    model_labels: ClassVar = {"normals": _("normals u"), "offsets": _("offsets v")}
    model_freedom: ClassVar = dict.fromkeys(("normals", "offsets"), Freedom.ORDER | Freedom.SIGN)

    @classmethod
    def adopt(cls, params: setup.Params, sample: Sample) -> Sample:
        require_distinct_rows(sample.x, params.classes)
        return sample

    @cached_property
    def _units(self) -> Scaling:
        return (recurrent_planes.common_scaling if self.params.scale == "common" else scaling.unchanged)(self.sample.x)

    @cached_property
    def _z(self) -> Array:
        return self._units.apply(self.sample.x)

    @cached_property
    def length(self) -> int:
        return self.steps_in(self.params.passes)

    @property
    def footprint(self) -> int:
        return self.sample.n * (2 * self.sample.dimension + self.params.classes)

    def start(self) -> Planes:
        if self.params.init == "parallel":
            return recurrent_planes.parallel_start(self._z, self.params.classes)
        shape = (self.params.classes, self.sample.dimension + 1)
        return recurrent_planes.random_start(self.sample.random("start", lambda dice: dice.standard_normal(shape)))

    def step(self, state: Planes, t: int) -> tuple[Planes, Tilt]:
        z = self._z[..., t % self.sample.n, :]
        sizes = recurrent_planes.damped_sizes(state, z) if self.params.rate == "damped" else 1 / state.counts
        return recurrent_planes.step(state, z, sizes)

    def is_event(self, frame: Frame[Planes, Tilt]) -> bool:
        return self.regroups(frame)

    @cached_property
    def rival_centres(self) -> Array:
        """Where one pass of lab 5.4 over the same rows ends."""
        state = recurrent_centres.start(spread_centres(self.sample, self.params.classes))
        for row in range(min(self.sample.n, _MOST_RIVAL_ROWS)):
            state = recurrent_centres.step(state, self.sample.x[..., row, :])[0]
        return state.centres

    def _residuals(self, state: Planes, x: Array) -> Array:
        """The rows' signed distances (..., M, n), in the data's units."""
        return recurrent_planes.residuals(state, self._units.apply(x)) * self._units.spread[..., :1, None]

    def _in_blocks(self, x: Array) -> list[Array]:
        return self.row_blocks(x, self.params.classes)

    def predict(self, state: Planes, x: Array) -> Array:
        return np.concatenate([least(np.abs(self._residuals(state, part))) for part in self._in_blocks(x)], axis=-1)

    def model(self, state: Planes) -> dict[str, Any]:
        origin = np.zeros((1, self.sample.dimension))
        return {"normals": state.normals, "offsets": self._residuals(state, origin)[..., 0]}

    @Metric(_("risk"))
    def risk(self, state: Planes) -> Array:
        squares = (np.square(self._residuals(state, part)).min(axis=-2) for part in self._in_blocks(self.sample.x))
        return np.sum([part.sum(axis=-1) for part in squares], axis=0) / self.sample.n

    @Metric(_("parameter error"))
    def parameter_error(self, state: Planes) -> Array | None:
        """‖(u, v) − (u*, v*)‖ over all the hyperplanes, matched at best, with v taken at the true strip's middle."""
        law = self.sample.law
        if not isinstance(law, Strips):
            return None
        turns = np.maximum(2 - 2 * np.abs(state.normals @ law.normals.T), 0)
        return np.sqrt(best_matching(turns + np.square(self._residuals(state, law.middles)))[1])

    @Metric(_("agreement of 5.4"), higher_is_better=True)
    def centres_agreement(self, state: Planes) -> Array | None:
        if not self.sample.classes:
            return None
        groups = [kmeans.assign(self.rival_centres, part) for part in self._in_blocks(self.sample.x)]
        return self.agreement_of(np.concatenate(groups, axis=-1))

    @Metric(_("strips found"), share=True, higher_is_better=True, hidden=True)
    def found(self, state: Planes) -> Array | None:
        return self.has_found_classes(state)

    def introduce(self, state: Planes) -> Sequence[Words]:
        units = self._units
        scaled = _(
            "The steps work on scaled rows, (x − {centre})/{spread}.", centre=units.centre, spread=units.spread[0]
        )
        return [
            scaled if self.params.scale == "common" else _("The steps work on the rows as they are."),
            _("The lines (x, u) + v = 0 start parallel: u = {u}, v = {v}.", u=state.normals[0], v=state.offsets)
            if self.params.init == "parallel"
            else _("The lines (x, u) + v = 0 start at random: u = {u}, v = {v}.", u=state.normals, v=state.offsets),
        ]

    def explain(self, frame: Frame[Planes, Tilt], record: Tilt) -> Sequence[Words]:
        own, old, new = int(record.winner), frame.before, frame.state
        return [
            _("x = {x}   r = {r:.3g}: line {own} moves", x=record.x, r=record.residuals, own=own + 1),
            formula(
                "γ = {size}   u ← u − γr(x − ru), v ← v − γr;   (u, v) ← (u, v)/‖u‖",
                size=record.sizes[own],
            ),
            formula(
                "u: {u} → {new_u}   v: {v} → {new_v}",
                u=old.normals[own],
                new_u=new.normals[own],
                v=old.offsets[own],
                new_v=new.offsets[own],
            ),
        ]

    def exercise(self, frame: Frame[Planes, Tilt], record: Tilt) -> Exercise | None:
        if max(self.params.classes, self.sample.dimension) > _MOST_BY_HAND:
            return None
        own, old, new = int(record.winner), frame.before, frame.state
        given = [
            formula("u = {u:.6g}, v = {v:.6g}", u=old.normals, v=old.offsets),
            formula("x = {x:.6g}, γ = {sizes:.6g}", x=record.x, sizes=record.sizes),
        ]
        wanted = [(_("the line that moves"), own + 1), (_("its new u"), new.normals[own])]
        return Exercise(given, [*wanted, (_("its new v"), new.offsets[own])])

    def verdict(self, frame: Frame[Planes, Tilt]) -> Words:
        counts = frame.state.counts.astype(int) - 1
        return _("The rows have run out. The lines won {counts} of them.", counts=counts)

    def notes(self, state: Planes) -> Sequence[Words]:
        empty = np.flatnonzero(np.bincount(self.labels(state), minlength=self.params.classes) == 0)
        notes = [_("Group {group} is empty: no row is nearest to its line.", group=group + 1) for group in empty]
        if self.params.classes > 1 and not len(empty) and self._has_no_gaps(state):
            notes.append(_("The lines lie close for the rows' spread around them: these groups are no clear strips."))
        if not recurrent_planes.spanned_axes(scaling.standard(self._z).apply(self._z))[1].all():
            notes.append(_("All the rows lie in one hyperplane: a feature is constant, or follows from the others."))
        return notes

    def _has_no_gaps(self, state: Planes) -> bool:
        squares = np.sort(np.square(self._residuals(state, self._in_blocks(self.sample.x)[0])), axis=0)
        return bool(squares[1].sum() < _CLEAR_GAP**2 * squares[0].sum())

    def probe(self, state: Planes, x: Array) -> Sequence[Words]:
        r = self._residuals(state, x[None])[:, 0]
        return [_("Signed distances {r}: line {own} is nearest.", r=r, own=np.abs(r).argmin() + 1)]

    def regions(self, plane: Plane, state: Planes) -> Regions:
        return plane.regions(lambda x: -np.abs(self._residuals(state, x)))

    def _line(self, plane: Plane, state: Planes, own: int) -> Array:
        """Where a hyperplane meets the picture's plane, as a curve's points."""
        return geometry.boundaries(plane.regions(lambda x: self._residuals(state, x)[own] * [[1], [-1]], coarseness=10))

    def _lines(self, plane: Plane, state: Planes) -> Curve:
        lines = [self._line(plane, state, own) for own in range(self.params.classes)]
        return Curve(np.vstack(lines), Tone.BRIGHT, _("lines"))

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Planes, Tilt], view: View) -> Scene:
        plane, state, tilt = self.plane(view), frame.state, None if frame.status else frame.record
        former, residual, x = None, None, self.sample.x[(frame.step - 1) % self.sample.n]
        if tilt:
            own = int(tilt.winner)
            foot = x - self._residuals(frame.before, x[None])[own] * frame.before.normals[own]
            former = Curve(self._line(plane, frame.before, own), Tone.DIM, _("before"), dashed=True)
            residual = plane.path(np.array([x, foot]), Tone.ACCENT, "r")
        return plane.plot(
            self.regions(plane, state),
            former,
            residual,
            plane.rows(lambda x: self.predict(state, x), group_names(self.params.classes), frame.step),
            self._lines(plane, state),
            tilt and plane.ring(x, int(tilt.winner)),
        )

    @Picture(_("The centres of 5.4 on the same rows"))
    def rival(self, frame: Frame[Planes, Tilt], view: View) -> Scene:
        plane, centres = self.plane(view), self.rival_centres
        return plane.plot(
            plane.decisions(cells(plane, centres)),
            plane.rows(lambda x: kmeans.assign(centres, x)),
            replace(centre_marks(plane, centres), label=_("centres of 5.4")),
        )


LAB = ElongatedSets
