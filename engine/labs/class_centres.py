"""Lab 5.4. The recurrent search for class centres."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms import recurrent_centres
from labworks.engine.algorithms.agreement import best_matching
from labworks.engine.algorithms.recurrent_centres import Centres, Pull
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Metric, Picture
from labworks.engine.kinds.centred import Centred, centre_marks
from labworks.engine.kinds.clustering import group_names
from labworks.engine.lab import Frame
from labworks.engine.labs.class_centres_setup import EXPERIMENTS, PRESETS, Params
from labworks.engine.notation import formula
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.risk import risk_under
from labworks.engine.samples.sample import UNKNOWN
from labworks.engine.scene import Layer, Marks, Plane, Scene, Tone, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_SETTLING_STEPS = 100
_MOST_BY_HAND = 5


class Optimum(NamedTuple):
    centres: Array
    """τ*, where the population's risk is least."""
    noise: float
    """Σ tr(C_i)/p_i over the regions: t‖τ_t − τ*‖² on average, were the regions known from the start."""


@lru_cache(maxsize=4)
def optimum(law: Mixture) -> Optimum:
    nodes, weights = np.asfortranarray(risk_under(law).nodes), risk_under(law).weights
    centres = kmeans.settle(law.means.astype(float), nodes, _SETTLING_STEPS, weights)
    labels = kmeans.assign(centres, nodes)
    shares = np.bincount(labels, weights)[labels]
    return Optimum(centres, (weights / shares**2) @ kmeans.squared_distances(centres, nodes).min(axis=0))


class ClassCentres(Centred[Params, Centres, Pull]):
    Params = Params
    lockstep = True
    presets = PRESETS
    experiments = EXPERIMENTS

    @cached_property
    def _rows(self) -> Array:
        return np.asfortranarray(self.sample.x)

    @cached_property
    def _used(self) -> int:
        """Rows that became centres are not shown again in the first pass."""
        return self.params.classes if self.params.init == "first" else 0

    @cached_property
    def length(self) -> int:
        return self.steps_in(self.params.passes) - self._used

    def start(self) -> Centres:
        return recurrent_centres.start(self.first_centres())

    def step(self, state: Centres, t: int) -> tuple[Centres, Pull]:
        size = 1 / (t + 1) if self.params.rate == "common" else None
        return recurrent_centres.step(state, self._rows[..., (t + self._used) % self.sample.n, :], size)

    def centres(self, state: Centres) -> Array:
        return state.centres

    def is_event(self, frame: Frame[Centres, Pull]) -> bool:
        return self.regroups(frame)

    @property
    def _law(self) -> Mixture | None:
        """The law, if its classes can be paired with the centres."""
        law = self.sample.law
        return law if isinstance(law, Mixture) and len(law.priors) == self.params.classes else None

    @Metric(_("distance to τ*"))
    def centre_error(self, state: Centres) -> Array | None:
        return _distance(state.centres, optimum(self._law).centres) if self._law else None

    @Metric(_("distance to true means"), hidden=True)
    def mean_error(self, state: Centres) -> Array | None:
        return _distance(state.centres, self._law.means) if self._law else None

    @Metric(_("τ* to true means"))
    def optimum_shift(self, state: Centres) -> Array | None:
        return _distance(optimum(self._law).centres, self._law.means) if self._law else None

    @Metric(_("running means of known regions"), hidden=True)
    def ideal_error(self, state: Centres) -> Array | None:
        return np.sqrt(optimum(self._law).noise / state.counts.sum(axis=-1)) if self._law else None

    def introduce(self, state: Centres) -> Sequence[Words]:
        return [
            _("The centres start at {centres}, each with κ = 1.", centres=state.centres),
            _("Each step shows one row, without its class, and the nearest centre moves towards it."),
        ]

    def explain(self, frame: Frame[Centres, Pull], record: Pull) -> Sequence[Words]:
        own = int(record.winner)
        count = frame.state.counts[own].astype(int)
        return [
            _(
                "x = {x}   distances {distances}: τ{own:sub} is nearest",
                x=record.x,
                distances=record.distances**0.5,
                own=own + 1,
            ),
            formula(
                "κ{own:sub} = {count}   τ{own:sub} ← τ{own:sub} + (x − τ{own:sub})/{divisor}",
                own=own + 1,
                count=count,
                divisor=count if self.params.rate == "own" else frame.step,
            ),
            formula(
                "τ{own:sub}: {old} → {new}", own=own + 1, old=frame.before.centres[own], new=frame.state.centres[own]
            ),
        ]

    def exercise(self, frame: Frame[Centres, Pull], record: Pull) -> Exercise | None:
        if max(frame.before.centres.shape) > _MOST_BY_HAND:
            return None
        old, size = frame.before, "1/κ" if self.params.rate == "own" else f"1/{frame.step}"
        return Exercise(
            [
                formula("τ = {centres:.6g}", centres=old.centres),
                formula("κ = {counts}, x = {x:.6g}", counts=old.counts.astype(int), x=record.x),
                _("The step size is {size}.", size=size),
            ],
            [(_("the centre that moves"), record.winner + 1), (_("its new place"), frame.state.centres[record.winner])],
        )

    def verdict(self, frame: Frame[Centres, Pull]) -> Words:
        return _("The rows have run out. The centres won {counts} of them.", counts=frame.state.counts.astype(int) - 1)

    @Picture(_("Feature space"))
    def space(self, frame: Frame[Centres, Pull], view: View) -> Scene:
        plane, centres = self.plane(view), frame.state.centres
        pull = None if frame.status else frame.record
        return plane.plot(
            pull and plane.former(self.regions(plane, frame.before)),
            plane.decisions(self.regions(plane, frame.state)),
            plane.rows(lambda x: kmeans.assign(centres, x), group_names(len(centres)), frame.step + self._used),
            pull and plane.path(np.array([frame.before.centres[pull.winner], pull.x]), Tone.ACCENT),
            self._journeys(plane, frame),
            pull and plane.ring(pull.x, int(pull.winner)),
        )

    @Picture(_("The centres' trails"))
    def trails(self, frame: Frame[Centres, Pull], view: View) -> Scene:
        plane = self.plane(view)
        return plane.plot(plane.rows(np.full(self.sample.n, UNKNOWN), seen=0), self._journeys(plane, frame))

    def _journeys(self, plane: Plane, frame: Frame[Centres, Pull]) -> list[Layer]:
        """Where the centres have been, where they should go, and where they are."""
        trails = np.stack([state.centres for state in (*frame.past, frame.state)], axis=1)
        layers: list[Layer] = [plane.path(trail, index) for index, trail in enumerate(trails)]
        if law := self._law:
            layers.append(Marks(plane.projection.project(optimum(law).centres), "cross", Tone.TRUTH, "τ*"))
        return [*layers, centre_marks(plane, frame.state.centres)]


def _distance(centres: Array, goals: Array) -> Array:
    """‖τ − goal‖ over all the centres, paired with the goals at best."""
    return np.sqrt(best_matching(kmeans.squared_distances(centres, goals))[1])


LAB = ClassCentres
