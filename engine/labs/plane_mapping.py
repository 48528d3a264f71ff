"""Lab 6.4. Mapping onto the plane: images whose distances d are as near as can be to the rows' own δ."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from labworks.engine import catalogue
from labworks.engine.algorithms import mapping, scaling
from labworks.engine.algorithms.agreement import adjusted_rand, contingency
from labworks.engine.algorithms.distortion import Pairs
from labworks.engine.algorithms.mapping import Layout, Stress
from labworks.engine.algorithms.normal import Normals
from labworks.engine.algorithms.surface_points import surface_points
from labworks.engine.arrays import Array, blocks, least, pick_rows
from labworks.engine.declaration import Action, Exercise, Metric, Needs, Picture, Status
from labworks.engine.errors import InputError, unknown
from labworks.engine.kinds.clustering import group_names
from labworks.engine.kinds.reduction import Reduction
from labworks.engine.lab import Frame
from labworks.engine.labs import plane_mapping_setup as setup
from labworks.engine.notation import formula
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.samples.figures import Figure
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.scene import Axis, Curve, Marks, Plot, Points, Scene, Tone, View, chart
from labworks.engine.scene.geometry import strokes
from labworks.engine.tables.dataset import from_arrays
from labworks.engine.text import Words, translator

_ = translator(__name__)

METHODS = ("5.2", "5.3", "5.4", "5.5", "5.6", "5.7")
"""The labs of chapter V that group rows of any dimension."""

_SURFACE_POINTS = 60
_STEPS_TO_DRAW, _STEPS_TO_PREDICT = 15, 200
_PAIRS = 3000
_SUMS = {"sammon": "Σ((d − δ)²/δ)/Σδ", "absolute": "Σ(d − δ)²/Σδ²", "relative": "Σ((d − δ)/δ)²"}
_TERMS = {"sammon": "(d − δ)²/δ", "absolute": "(d − δ)²", "relative": "((d − δ)/δ)²"}
_STEPS = {
    "steepest": "Y ← Y − γ∇E",
    "majorisation": "Y ← Y − γ(2V)⁺∇E",
    "quasi-newton": "Y ← Y − γH∇E",
}


class Groups(NamedTuple):
    method: str
    labels: Array


class Map(NamedTuple):
    layout: Layout
    groups: Groups | None = None
    """What a method of chapter V found, once the student has asked."""


class PlaneMapping(Reduction[setup.Params, Map, float]):
    """A step's record is the longest move of an image."""

    Params = setup.Params
    presets = setup.PRESETS
    experiments = setup.EXPERIMENTS
    main_metrics = ("stress",)
    max_rows = 2000
    pace = 5
    model_labels = {"embedding": _("images")}  # noqa: RUF012

    @cached_property
    def _units(self) -> scaling.Scaling:
        return (scaling.standard if self.params.scale == "standard" else scaling.unchanged)(self.sample.x)

    @cached_property
    def scaled_rows(self) -> Array:
        return self._units.apply(self.sample.x)

    @cached_property
    def criterion(self) -> Stress:
        return Stress(self.scaled_rows, self.params.criterion)

    @property
    def length(self) -> int:
        return self.params.iterations

    @cached_property
    def _first(self) -> Layout:
        if self.params.init == "principal":
            return mapping.begin(self.criterion, self.criterion.principal_images())
        shape = len(self.criterion.points), 2
        return mapping.begin(self.criterion, self.sample.random("start", lambda random: random.normal(0, 0.3, shape)))

    def start(self) -> Map:
        return Map(self._first)

    def step(self, state: Map, t: int) -> tuple[Map, float]:
        layout = mapping.descend(self.criterion, state.layout, self.params.descent)
        longest = np.hypot(*(layout.images - state.layout.images).T).max() * self.criterion.unit
        return state._replace(layout=layout), longest

    def status(self, state: Map, t: int) -> Status:
        return Status.CONVERGED if state.layout.settled else Status.LIMIT if t >= self.length else Status.RUNNING

    def is_event(self, frame: Frame[Map, float]) -> bool:
        """A step that takes a hundredth off the stress."""
        return frame.state.layout.stress < 0.99 * frame.before.layout.stress

    def reduced(self, state: Map) -> Array:
        return state.layout.images[self.criterion.point_of] * self.criterion.unit

    def transform(self, state: Map, x: Array) -> Array:
        parts = (self.criterion.gaps_to(self._units.apply(x[rows])) for rows in blocks(len(x), self.sample.n))
        return np.vstack([self._placed(state, gaps, _STEPS_TO_PREDICT) for gaps in parts])

    def _placed(self, state: Map, gaps: Array, steps: int) -> Array:
        return self.criterion.place(gaps, state.layout.images, steps) * self.criterion.unit

    @Action(_("group"), _("Group the rows by a lab of chapter V, and see it on the map. Type M and the lab: 3 5.6."))
    def group(self, state: Map, count: int, method: str = "5.6") -> Map:
        """The method works on the rows themselves, not on their images."""
        if (lab := method.replace(",", ".")) not in METHODS:
            raise unknown(_("Lab {name} cannot group these rows.", name=method), lab, METHODS)
        recipe = Recipe(lab, seed=self.sample.seed, data=from_arrays(self.scaled_rows, None, Needs.ROWS))
        wanted = recipe.lab_type.Params.specs().get("classes")
        run = Run(recipe.with_settings({"classes": count} if wanted and not wanted.is_foreign(True) else {})).finish()
        if run.frame.status in (Status.DIVERGED, Status.NO_SOLUTION) or (labels := run.labels) is None:
            raise InputError(_("Lab {name} found no groups. {reason}", name=lab, reason=run.verdict))
        return state._replace(groups=Groups(lab, labels))

    def respond(self, action: str, before: Map, after: Map) -> Sequence[Words]:
        if after.groups is None:
            return ()
        method, labels = after.groups
        return [
            f"{method} {catalogue.find(method).title}",
            _(
                "It worked on the rows, not on the map. Its groups hold {sizes} rows.",
                sizes=np.bincount(labels[labels >= 0]),
            ),
        ]

    def labels(self, state: Map) -> Array | None:
        return state.groups.labels if state.groups else None

    @Metric(_("stress"))
    def stress(self, state: Map) -> float:
        return state.layout.stress

    @Metric(_("agreement"), higher_is_better=True)
    def agreement(self, state: Map) -> Array | None:
        if state.groups is None or not self.sample.classes:
            return None
        groups = state.groups.labels + 1
        return adjusted_rand(contingency(self.sample.y, groups, (len(self.sample.classes), groups.max() + 1)))

    @Metric(_("at the start"))
    def start_stress(self, state: Map) -> float:
        return self._first.stress

    @cached_property
    def _pairs(self) -> Pairs:
        """All the pairs of points; of a great many, a random few thousand."""
        ends = np.array(np.triu_indices(len(self.criterion.points), 1))
        if (count := ends.shape[1]) > _PAIRS:
            ends = ends[:, self.sample.random("pairs", lambda random: random.randint(count, size=_PAIRS))]
        return Pairs.among(self.criterion.points, ends)

    @Metric(_("near error"), share=True)
    def near_error(self, state: Map) -> float:
        return self._pairs.near_and_far_errors(state.layout.images)[0]

    @Metric(_("far error"), share=True)
    def far_error(self, state: Map) -> float:
        return self._pairs.near_and_far_errors(state.layout.images)[1]

    def model(self, state: Map) -> dict[str, Any]:
        return {"embedding": self.embedding(state)}

    def notes(self, state: Map) -> Sequence[Words]:
        notes = self.note_on_units(self.criterion.points.var(axis=0))
        if repeats := self.sample.n - len(self.criterion.points):
            notes.append(_("Rows that repeat another, and share its image: {count}.", count=repeats))
        return notes

    def introduce(self, state: Map) -> Sequence[Words]:
        start = (
            _("The images start on the first two principal components.")
            if self.params.init == "principal"
            else _("The images start at random.")
        )
        return [start, _("Each step moves them all, to bring their distances d nearer to the true δ.")]

    def explain(self, frame: Frame[Map, float], record: float) -> Sequence[Words]:
        old, new = frame.before.layout, frame.state.layout
        change = formula(
            "E = {sum}: {old:.6g} → {new:.6g}", sum=_SUMS[self.params.criterion], old=old.stress, new=new.stress
        )
        if not new.size:
            return [_("No step lowers the stress."), change]
        first, second, gap = self._worst_pair(new)
        return [
            _(
                "{step}   γ = {size}   the longest move is {move}",
                step=_STEPS[self.params.descent],
                size=new.size,
                move=record,
            ),
            change,
            _("One of the worst pairs has δ = {gap} and d = {length}.", gap=gap, length=np.linalg.norm(first - second)),
        ]

    def _worst_pair(self, layout: Layout) -> tuple[Array, Array, float]:
        """Its two images and its δ, in the data's units."""
        (images, gap), unit = self._pairs.worst(layout.images), self.criterion.unit
        return images[0] * unit, images[1] * unit, gap * unit

    def exercise(self, frame: Frame[Map, float], record: float) -> Exercise | None:
        """One pair's part in the step. Unless d is well away from δ and from 0, six digits would not settle it."""
        first, second, gap = self._worst_pair(frame.before.layout)
        length = float(np.linalg.norm(first - second))
        if min(length, abs(length - gap)) < 0.03 * np.abs([*first, *second, gap]).max():
            return None
        term, gradient = mapping.spring(first - second, gap, self.params.criterion)
        given: list[Words] = [
            _("Two rows are δ = {gap:.6g} apart. Their images are", gap=gap),
            formula("yᵢ = {first:.6g},  yⱼ = {second:.6g}", first=first, second=second),
            _("But for a common factor, the pair adds e = {term} to the stress.", term=_TERMS[self.params.criterion]),
        ]
        return Exercise(given, [("d", length), ("e", term), ("∂e/∂yᵢ", gradient)])

    def verdict(self, frame: Frame[Map, float]) -> Words:
        if frame.status is Status.LIMIT:
            return _("The iterations ran out while the stress was still falling.")
        if isinstance(self.sample.law, Figure):
            return _("The map has settled. Press v to see how well it keeps the distances.")
        return _("The map has settled. How many groups do you see? Type “:group 3 5.6”.")

    def _bayes_rule(self) -> Normals | None:
        """The law's own rule; for labelled rows of the student's, the one that lab 4.1 learns."""
        if law := self.sample.law:
            return law.normals if isinstance(law, Mixture) else None
        return self.learned_rule(self.sample.x)

    @cached_property
    def surface(self) -> Array:
        """Points on the Bayes surface (m, N), found between random pairs of rows."""
        if (rule := self._bayes_rule()) is None:
            return self.sample.x[:0]
        ends = self.sample.random(
            "surface", lambda random: random.randint(self.sample.n, size=(2, 4 * _SURFACE_POINTS))
        )
        return surface_points(lambda x: least(-rule.scores(x)), *pick_rows(self.sample.x, ends))[:_SURFACE_POINTS]

    @cached_property
    def _surface_gaps(self) -> Array:
        return self.criterion.gaps_to(self._units.apply(self.surface))

    def _map(self, state: Map, groups: Array, names: Sequence[Words], caption: Words = "") -> Plot:
        law = self.sample.law
        surface = self.derived("surface", state.layout, lambda: self._placed(state, self._surface_gaps, _STEPS_TO_DRAW))
        return chart(
            Curve(strokes(self.embedding(state)[law.wires(self.params.n)]), Tone.DIM)
            if isinstance(law, Figure)
            else None,
            Marks(surface, "cross", Tone.BRIGHT, _("Bayes surface") if law else _("learned surface"))
            if len(surface)
            else None,
            Points(self.reduced(state), groups, names),
            x=Axis("y₁"),
            y=Axis("y₂"),
            equal=True,
            caption=caption,
        )

    @Picture(_("Map"))
    def map(self, frame: Frame[Map, float], view: View) -> Scene:
        if frame.state.groups is None:
            return self._map(frame.state, self.sample.y, self.class_labels)
        method, labels = frame.state.groups
        return self._map(frame.state, labels, group_names(labels.max() + 1), _("groups by {name}", name=method))

    @Picture(_("True classes"))
    def truth(self, frame: Frame[Map, float], view: View) -> Scene | None:
        is_hidden = frame.state.groups and self.sample.classes
        return self._map(frame.state, self.sample.y, self.class_labels) if is_hidden else None

    @Picture(_("Distances on the map against the true ones"))
    def distances(self, frame: Frame[Map, float], view: View) -> Scene:
        xy = np.column_stack([self._pairs.gaps, self._pairs.lengths(frame.state.layout.images)]) * self.criterion.unit
        return chart(
            Points(xy, np.zeros(len(xy), int)),
            Curve(np.outer([0, xy[-1, 0]], [1, 1]), Tone.TRUTH, "d = δ"),
            x=Axis("δ"),
            y=Axis("d"),
        )


LAB = PlaneMapping
