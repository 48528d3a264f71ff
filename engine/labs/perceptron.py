"""Lab 3.1. Rosenblatt's perceptron: a machine that learns to read two letters, the student's own among them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from labworks.engine.algorithms.correction import Correction
from labworks.engine.arrays import Array
from labworks.engine.declaration import Exercise, Picture
from labworks.engine.kinds.corrections import row_as_seen, step_size_formula
from labworks.engine.lab import Frame
from labworks.engine.labs import perceptron_pictures as pictures
from labworks.engine.labs.perceptron_machine import State, desk_of
from labworks.engine.labs.perceptron_pupil import Pupil
from labworks.engine.labs.perceptron_setup import EXPERIMENTS, PRESETS, PerceptronParameters
from labworks.engine.notation import formula
from labworks.engine.samples.letters import ALPHABET
from labworks.engine.scene import Gallery, Scene, View
from labworks.engine.text import Words, translator

_ = translator(__name__)

Moment = Frame[State, Correction]

_WORKED_BY_HAND = 4
_MOST_PLOTTED = 100


class Perceptron(Pupil):
    Params = PerceptronParameters
    presets = PRESETS
    experiments = EXPERIMENTS
    max_features = 64**2
    pace = 5
    model_labels: ClassVar[Mapping[str, Words]] = {"weights": _("weights τ")}

    # What it says

    def _in_full(self, z: Array) -> Array:
        return np.append(z, 1.0) if self.params.threshold else z

    def introduce(self, state: State) -> Sequence[Words]:
        first, second = (self._names[index] for index in self._inks)
        answer = _("(τ,x) > 0 means {first}, and < 0 means {second}. At first τ = 0.", first=first, second=second)
        return [_("xᵢ counts how often probe i crosses the figure."), answer] if self.side else [answer]

    def explain(self, frame: Moment, record: Correction) -> Sequence[Words]:
        _x, z, y = self.presented(frame.step)
        sign = self.signs(y)
        test = _(
            "Shown {name}, σ = {sign:+.0f}. (τ,x) = {response}: the answer is {answer}",
            name=self._names[y],
            sign=sign,
            response=sign * record.phi,
            answer=self._reading(sign * record.phi),
        )
        counts = row_as_seen(self._in_full(z), self.params.scale)
        if record.phi > 0:
            return [_("{test}, right.", test=test), counts, self.progress(frame)]
        mistake = _("{test}, a mistake.", test=test)
        if not record.made:
            return [mistake, _("x = 0, so no weights could change the answer, and the row is skipped.")]
        change = formula(
            "τ ← τ {sign} {size}x   (τ,x): {old} → {new}",
            sign="+" if sign > 0 else "−",
            size="a" * (self.params.rule == "theorem"),
            old=sign * record.phi,
            new=sign * (record.phi + record.size * record.norm),
        )
        if self.params.rule == "theorem":
            return [mistake, step_size_formula(frame.before.rule.weights.kappa, self.params.beta, record), change]
        return [mistake, formula("{counts}, ‖x‖² = {norm}", counts=counts, norm=record.norm), change]

    def exercise(self, frame: Moment, record: Correction) -> Exercise:
        _x, z, y = self.presented(frame.step)
        before, sign, first = frame.before.rule.weights, self.signs(y), slice(_WORKED_BY_HAND)
        z = self._in_full(z)
        given: list[Words] = [
            _("The first entries: τ = {tau}, x = {x}", tau=before.tau[first], x=z[first]),
            formula("σ = {sign:+.0f}, (τ,x) = {response}", sign=sign, response=sign * record.phi),
        ]
        if self.params.rule == "theorem":
            values = {"norm": record.norm, "kappa": before.kappa, "beta": self.params.beta}
            given.append(formula("‖x‖² = {norm}, κ = {kappa}, β = {beta}", **values))
        return Exercise(given, [("τ", before.tau[first] + record.size * sign * z[first])])

    def probe(self, state: State, x: Array) -> Sequence[Words]:
        return [self.answer(state, x), formula("(τ,x) = {response}", response=self.responses(state, x[None])[0])]

    def notes(self, state: State) -> Sequence[Words]:
        if self.sample.law:
            return ()
        reading = (
            _(
                "Each row is read as a picture of {side} × {side}. The switch “retina” turns that off.",
                side=self.side,
            )
            if self.side
            else _("The rows are not read as pictures, so there are no probes: each feature has its own weight.")
        )
        return [*super().notes(state), reading]

    def cause_of_failure(self) -> Words:
        if not self.side:
            return super().cause_of_failure()
        if self.sample.law and len({ALPHABET[letter] for letter in self.params.pair}) == 1:
            return _("These two letters are written in the same way.")
        return _("These probes part the figures poorly, or not at all. Take more probes, or more passes.")

    # Pictures

    def _on_retina(self, frame: Moment) -> tuple[Array, Words]:
        """The figure that is being looked at, and what is said of it."""
        if desk_of(frame.state).drawn_at == frame.step:
            answer = self._reading(self._drawn_response(frame.state))
            return self._drawing(frame.state), _("your drawing: I read {name}", name=answer)
        x, _z, y = self.presented(max(frame.step, 1))
        figure = self.figures(x[None])[0]
        if frame.record is None:
            return figure, _("the first figure: {name}", name=self._names[y])
        answer = self._reading(self.signs(y) * frame.record.phi)
        mark = "✓" if frame.record.phi > 0 else "✗"
        return figure, _("shown {name}, I read {answer} {mark}", name=self._names[y], answer=answer, mark=mark)

    def _probe_weights(self, state: State) -> Array:
        return self.model(state)["weights"]

    @Picture(_("The retina"))
    def reading(self, frame: Moment, view: View) -> Scene | None:
        if not self.side:
            return None
        (figure, title), weights, desk = self._on_retina(frame), self._probe_weights(frame.state), desk_of(frame.state)
        anchor = desk.anchor if desk.drawn_at == frame.step else None
        seen = pictures.under_probes(figure, self.probes, weights, self._inks, title, anchor)
        if not weights.any():
            return Gallery([seen, pictures.all_probes(figure, self.probes, weights, self._inks)], 2)
        return Gallery([seen, pictures.weight_map(weights, self.probes, self.side, self._inks, self._names)], 2)

    @Picture(_("Feature space"))
    def space(self, frame: Moment, view: View) -> Scene | None:
        if self.side or self.sample.dimension > _MOST_PLOTTED:
            return None
        plane = self.plane(view)
        if not frame.step:
            return plane.plot(plane.rows())
        return plane.plot(plane.decisions(self.regions(plane, frame.state)), plane.rows(), self.ring(plane, frame))

    @Picture(_("The weights"))
    def weights(self, frame: Moment, view: View) -> Scene:
        return pictures.weight_bars(self._probe_weights(frame.state), self._inks, self._names, _("weights τ"))

    @Picture(_("Mistakes in each pass"))
    def by_pass(self, frame: Moment, view: View) -> Scene:
        return pictures.mistakes_by_pass(np.array(desk_of(frame.state).tally(-(-frame.step // self.sample.n))))

    @Picture(_("All the probes"))
    def web(self, frame: Moment, view: View) -> Scene | None:
        if not self.side:
            return None
        return pictures.all_probes(self._on_retina(frame)[0], self.probes, self._probe_weights(frame.state), self._inks)


LAB = Perceptron
