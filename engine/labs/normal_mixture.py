"""Lab 5.3. Recurrent separation of a normal mixture: the components share each row, and move towards their shares."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from labworks.engine.algorithms import mixture, scaling
from labworks.engine.algorithms.agreement import best_matching
from labworks.engine.algorithms.mixture import Claim, Estimate
from labworks.engine.algorithms.normal import FLOOR, Normals, posteriors
from labworks.engine.arrays import Array, least, one_hot
from labworks.engine.declaration import Exercise, Metric, Picture, Status
from labworks.engine.errors import listing
from labworks.engine.kinds.centred import Seeded, centre_marks
from labworks.engine.kinds.clustering import group_names
from labworks.engine.kinds.seeding import better_start, seeding_rows, seeds
from labworks.engine.lab import Frame
from labworks.engine.labs import normal_mixture_pictures as pictures
from labworks.engine.labs.normal_mixture_setup import EXPERIMENTS, PRESETS, Params
from labworks.engine.notation import formula
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.risk import Risk, risk_under
from labworks.engine.scene import Plane, Points, Regions, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

_YARDSTICK_STEPS = 200
_YARDSTICK_NUMBERS = 100_000
"""Rows × features × components. Beyond it batch EM would hold up the screen, and is run only as `rule=batch`."""
_MOST_BRIGHT_ROWS = 150
_MOST_FEATURES_BY_HAND = 4
_SMALL_EXCESS = 0.02

Moment = Frame[Estimate, Claim | None]


class NormalMixture(Seeded[Params, Estimate, Claim | None]):
    Params = Params
    presets = PRESETS
    experiments = EXPERIMENTS
    lockstep = True
    main_metrics = ("log_likelihood",)
    max_features = 50

    @cached_property
    def _rows(self) -> Array:
        return np.ascontiguousarray(self.sample.x.mT).mT

    @property
    def _is_batch(self) -> bool:
        return self.params.rule == "batch"

    @cached_property
    def length(self) -> int:
        return self.params.max_steps if self._is_batch else self.steps_in(self.params.passes)

    @property
    def horizon(self) -> int:
        return min(self.length, 100) if self._is_batch else self.length

    @property
    def footprint(self) -> int:
        return 2 * self.sample.x.size + 4 * self.params.classes * self.sample.dimension**2

    def start(self) -> Estimate:
        sample, count = self.sample, self.params.classes
        rows = seeding_rows(sample, count, self.is_mixed)
        if self.params.init != "spread":
            return mixture.start(self.first_centres(), rows, scaling.standard(rows))
        return better_start(
            sample,
            lambda scale: mixture.start(seeds(sample, rows, count, scale), rows, scale(rows)),
            lambda state: -mixture.log_likelihood(mixture.em_step(state, rows), rows),
            scaling.local,
        )

    def step(self, state: Estimate, t: int) -> tuple[Estimate, Claim | None]:
        if self._is_batch:
            return mixture.em_step(state, self._rows), None
        rule = mixture.book if self.params.rule == "book" else mixture.stepwise
        x = self.sample.x[..., t % self.sample.n, :]
        return rule(state, x, self.shares(state, x), (t + 1 + self.params.delay) ** -self.params.decay)

    def shares(self, state: Estimate, x: Array) -> Array:
        return mixture.memberships(state, x)

    def status(self, state: Estimate, t: int) -> Status | Array:
        if not self._is_batch:
            return super().status(state, t)
        unsettled = Status.LIMIT if t >= self.length else Status.RUNNING
        return np.where(np.abs(state.gain) < self.params.tolerance, Status.CONVERGED, unsettled)

    def is_event(self, frame: Moment) -> bool:
        """A row that is really shared, or one that throws the weights out of bounds."""
        if (claim := frame.record) is None:
            return True
        return claim.priors.min() < 0 if self.params.rule == "book" else claim.shares.max() < 0.9

    def _normals(self, state: Estimate) -> Normals:
        return self.derived("normals", state, state.normals)

    def model(self, state: Estimate) -> dict[str, Any]:
        covariances = np.where(state.collapsed[..., None, None], state.regular_covariances, state.covariances)
        return {"priors": state.priors, "means": state.means, "covariances": covariances}

    def predict(self, state: Estimate, x: Array) -> Array:
        scores = self._normals(state).scores
        return np.concatenate([least(-scores(part)) for part in self.row_blocks(x, self.params.classes)], axis=-1)

    def labels(self, state: Estimate) -> Array:
        return self.predict(state, self._rows)

    def details(self, state: Estimate, x: Array) -> dict[str, Array]:
        return {"memberships": posteriors(self._normals(state).scores(x)).T}

    @Metric(_("log-likelihood"), higher_is_better=True)
    def log_likelihood(self, state: Estimate) -> Array:
        return mixture.log_likelihood(state, self._rows)

    @cached_property
    def _yardstick(self) -> Estimate | None:
        """What batch EM makes of the same start."""
        if self._is_batch or self.sample.n * self.sample.dimension * self.params.classes > _YARDSTICK_NUMBERS:
            return None
        return mixture.em(self.start(), self._rows, self.params.tolerance, _YARDSTICK_STEPS)

    @Metric(_("batch EM"), higher_is_better=True)
    def batch_log_likelihood(self, state: Estimate) -> Array | None:
        best = self._yardstick
        return best and self.derived("yardstick", None, lambda: self.log_likelihood(best))

    @Metric(_("projections"))
    def projections(self, state: Estimate) -> Array | None:
        return state.projections if self.params.rule == "book" else None

    @property
    def _risk(self) -> Risk | None:
        """Integrals over the law, if it is known."""
        return risk_under(law) if isinstance(law := self.sample.law, Mixture) else None

    def _accuracy(self, state: Estimate, risk: Risk) -> Array:
        """The probability of a right answer, with the groups and the classes paired at best."""
        size, answers = max(len(risk.law.priors), self.params.classes), self.predict(state, risk.nodes)
        masses = self.derived("masses", None, lambda: risk.weights * risk.posteriors)
        table = np.zeros((*self.sample.runs, size, size))
        for run in np.ndindex(self.sample.runs):
            table[run][: len(masses)] = masses @ one_hot(answers[run], size).T
        return -best_matching(-table)[1]

    @Metric(_("error above the Bayes risk"), share=True, hidden=True)
    def excess_error(self, state: Estimate) -> Array | None:
        if (risk := self._risk) is None:
            return None
        return np.maximum(risk.weights @ risk.posteriors.max(axis=0) - self._accuracy(state, risk), 0)

    @Metric(_("components found"), share=True, higher_is_better=True, hidden=True)
    def found(self, state: Estimate) -> Array | None:
        excess = self.excess_error(state)
        return None if excess is None else 1.0 * (excess < _SMALL_EXCESS)

    @Metric(_("true error"), share=True)
    def true_error(self, state: Estimate) -> Array | None:
        excess = self.excess_error(state)
        return self._risk.bayes + excess if self._risk and excess is not None else None

    @Metric(_("Bayes risk"), share=True)
    def bayes_risk(self, state: Estimate) -> float | None:
        return self._risk.bayes if self._risk else None

    def notes(self, state: Estimate) -> Sequence[Words]:
        labels = self.labels(state)
        sizes = np.bincount(labels, minlength=self.params.classes)
        notes: list[Words] = [
            _(
                "Group {group} is empty: it is the likeliest for no row. Its weight is {p}.",
                group=group + 1,
                p=state.priors[group],
            )
            for group in np.flatnonzero(sizes == 0)
        ]
        if collapsed := np.flatnonzero(state.collapsed & (sizes > 0)).tolist():
            notes.append(
                _(
                    "Collapsed to a singular covariance: {groups}. "
                    "It is regularised by adding {floor} of each variance.",
                    groups="; ".join(str(self._described(group, labels)) for group in collapsed),
                    floor=FLOOR,
                )
            )
        notes += self._flat_features(state, sizes)
        if state.projections:
            notes.append(
                _("The weights left their bounds and were projected back. Times: {count}.", count=state.projections)
            )
        return notes

    def _described(self, group: int, labels: Array) -> Words:
        classes = self.sample.y[(labels == group) & (self.sample.y >= 0)]
        if not len(classes):
            return _("group {group}", group=group + 1)
        name = self.sample.class_label(int(np.bincount(classes).argmax()))
        return _("group {group} (mostly class {name})", group=group + 1, name=name)

    def _flat_features(self, state: Estimate, sizes: Array) -> list[Words]:
        """A group of many rows that collapses along one feature has found a repeated value, such as a year."""
        is_flat = state.covariances.diagonal(axis1=1, axis2=2) < FLOOR * state.units
        features = np.flatnonzero(is_flat[sizes > self.sample.dimension + 1].any(axis=0))
        if not len(features):
            return []
        names = listing(self.sample.features[feature] for feature in features)
        return [_("Constant within a group: {names}. A feature of few values is better left out.", names=names)]

    def probe(self, state: Estimate, x: Array) -> Sequence[Words]:
        shares = self.details(state, x[None])["memberships"][0]
        return [_("The likeliest group is {group}:  r = {shares:.3f}", group=shares.argmax() + 1, shares=shares)]

    def introduce(self, state: Estimate) -> Sequence[Words]:
        return [
            _("The means start at {means}.", means=state.means),
            _("The weights are equal, and all have the covariance pooled within the groups."),
        ]

    def explain(self, frame: Moment, record: Claim | None) -> Sequence[Words]:
        old, new = frame.before, frame.state
        if record is None:
            return [
                _("E: share every row, rᵢ = pᵢNᵢ(x)/p(x).   M: pᵢ = Σrᵢ/n = {p:.3f}", p=new.priors),
                _("aᵢ and Aᵢ become the mean and the covariance of the rows, weighted by rᵢ."),
                _("Log-likelihood per row: {old:.6f} → {new:.6f}", old=new.likelihood, new=self.log_likelihood(new)),
            ]
        own, is_book = int(record.shares.argmax()), self.params.rule == "book"
        moved = formula(
            "w = {w_is} = {w:.3g}   a{i:sub} ← a{i:sub} + w·d = {a}   tr A{i:sub}: {old:.3g} → {new:.3g}",
            w_is="γr" if is_book else "γr/p",
            w=record.gamma * record.shares[own] / (1 if is_book else new.priors[own]),
            i=own + 1,
            a=new.means[own],
            old=np.trace(old.covariances[own]),
            new=np.trace(new.covariances[own]),
        )
        weights: Words = formula(
            "γ = {gamma:.3g}   p ← p + {change} = {p:.3f}",
            gamma=record.gamma,
            change="γ(N − Nₘ)/p(x)" if is_book else "γ(r − p)",
            p=record.priors,
        )
        if new.projections > old.projections:
            weights = _("p ← {raw:.3g}: out of bounds, back to {p:.3f}", raw=record.priors, p=new.priors)
        return [formula("x = {x}   rᵢ = pᵢNᵢ(x)/p(x) = {r:.3f}", x=record.x, r=record.shares), weights, moved]

    def exercise(self, frame: Moment, record: Claim | None) -> Exercise | None:
        if record is None or self.sample.dimension > _MOST_FEATURES_BY_HAND:
            return None
        own, old, new = int(record.shares.argmax()), frame.before, frame.state
        given: list[Words] = [
            _("The rule is “{rule}”. For one component:", rule=self.params.spec("rule").show(self.params.rule)),
            formula("x = {x:.6g}, γ = {gamma:.6g}, r = {r:.6g}", x=record.x, gamma=record.gamma, r=record.shares[own]),
            formula("p = {p:.6g}, a = {a:.6g}", p=old.priors[own], a=old.means[own]),
            _("the diagonal of A is {v:.6g}", v=old.covariances[own].diagonal()),
        ]
        return Exercise(given, [("a", new.means[own]), (_("the diagonal of A"), new.covariances[own].diagonal())])

    def verdict(self, frame: Moment) -> Words:
        if frame.status is Status.CONVERGED:
            return _("Settled: the log-likelihood gains less than {tolerance}.", tolerance=self.params.tolerance)
        if frame.status is Status.LIMIT:
            return _("The step limit came before the likelihood had settled.")
        return _("The rows have run out. The weights are {p:.3f}.", p=frame.state.priors)

    def regions(self, plane: Plane, state: Estimate) -> Regions:
        return plane.regions(self._normals(state).scores)

    @Picture(_("Feature space"))
    def space(self, frame: Moment, view: View) -> Scene:
        plane, state, claim = self.plane(view), frame.state, None if frame.status else frame.record
        return plane.plot(
            plane.decisions(self.regions(plane, state), _("learned")),
            self._groups(plane, state),
            pictures.bayes_surface(plane),
            plane.ellipses(state.means, state.covariances),
            claim and pictures.memberships(plane, claim, state),
            centre_marks(plane, state.means),
            claim and plane.ring(claim.x, int(self.predict(state, claim.x[None])[0])),
        )

    def _groups(self, plane: Plane, state: Estimate) -> Points:
        """Many rows are drawn faint, or they would bury the ellipses."""
        labels, names = self.predict(state, plane.drawn), group_names(self.params.classes)
        return Points(plane.scatter.xy, labels, names, faint=self.sample.n > _MOST_BRIGHT_ROWS)

    @Picture(_("The weights by step"))
    def weights(self, frame: Moment, view: View) -> Scene:
        return pictures.weights([*frame.past, frame.state])

    @Picture(_("Beside batch EM"))
    def yardstick(self, frame: Moment, view: View) -> Scene | None:
        if (best := self._yardstick) is None:
            return None
        plane = self.plane(view)
        return plane.plot(
            self._groups(plane, frame.state),
            plane.ellipses(frame.state.means, frame.state.covariances),
            pictures.outlines(plane, best, _("batch EM")),
            centre_marks(plane, frame.state.means),
        )


LAB = NormalMixture
