"""Lab 3.1's dialogue: the student draws a letter, the machine names it, and the student teaches it."""

from collections.abc import Sequence

import numpy as np

from labworks.engine.algorithms import perceptron, retina
from labworks.engine.arrays import Array
from labworks.engine.declaration import Action
from labworks.engine.errors import InputError, unknown
from labworks.engine.kinds.mistake_driven import Training
from labworks.engine.labs.perceptron_machine import Machine, State, desk_of, with_desk
from labworks.engine.labs.perceptron_pictures import Inks
from labworks.engine.samples.letters import ALPHABET
from labworks.engine.text import Words, translator

_ = translator(__name__)

_RUBBER = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
"""The places of four pens, which together clear a square."""


class Pupil(Machine):
    editable = False
    first_tool = "draw"

    @property
    def _inks(self) -> Inks:
        return self.first_class, 1 - self.first_class

    @property
    def _names(self) -> list[str]:
        return [self.sample.class_label(index) for index in range(2)]

    def _reading(self, response: float | Array) -> Words:
        """The machine's answer to this (τ, x)."""
        return self._names[self._inks[bool(response < 0)]] if response else "?"

    def _drawing(self, state: State) -> Array:
        if not self.side:
            raise InputError(_("These rows are not pictures, so there is no retina to draw on."))
        drawing = desk_of(state).drawing
        return np.zeros(self.side**2, bool) if drawing is None else drawing.copy()

    def _drawn_features(self, state: State) -> Array:
        return self.features(retina.crossings(self._drawing(state)[None], self.probes))[0]

    def _drawn_response(self, state: State) -> float:
        z = self._drawn_features(state)[None]
        return float(perceptron.responses(state.rule.weights.tau, z, self.params.threshold)[0])

    def _lay(self, state: State, drawing: Array, anchor: Array | None = None) -> State:
        """Put a drawing on the retina."""
        return with_desk(state, drawing=drawing, drawn_at=desk_of(state).step, anchor=anchor)

    def _stroked(self, state: State, start: Array, end: Array) -> Array:
        """The drawing with one more stroke, less any part of it that is off the retina."""
        drawing = self._drawing(state)
        places = retina.stroke(*np.clip([start, end], -self.side, 2 * self.side))
        drawing[retina.inked(places[((places >= 0) & (places <= self.side)).all(axis=1)], self.side)] = True
        return drawing

    @Action(_("draw"), _("Put ink on the retina at x y, or drag the pen."), pen=True, picture="reading", drag=True)
    def draw(self, state: State, x: float, y: float) -> State:
        place = np.array([x, y])
        return self._lay(state, self._stroked(state, place, place))

    @Action(_("line"), _("Draw a straight stroke: give one end x y, and then the other."), pen=True, picture="reading")
    def line(self, state: State, x: float, y: float) -> State:
        place, anchor = np.array([x, y]), desk_of(state).anchor
        if anchor is None:
            return self._lay(state, self._drawing(state), anchor=place)
        return self._lay(state, self._stroked(state, anchor, place))

    @Action(_("rub"), _("Rub out the ink around x y."), pen=True, picture="reading", drag=True)
    def rub(self, state: State, x: float, y: float) -> State:
        drawing = self._drawing(state)
        drawing[retina.inked(np.array([x, y]) + _RUBBER, self.side)] = False
        return self._lay(state, drawing)

    @Action(_("first"), _("Tell the machine that your drawing is the first letter."), key="1")
    def first(self, state: State) -> State:
        return self._taught(state, 0)

    @Action(_("second"), _("Tell the machine that your drawing is the second letter."), key="2")
    def second(self, state: State) -> State:
        return self._taught(state, 1)

    @Action(_("wipe"), _("Wipe your drawing off the retina."), key="3")
    def wipe(self, state: State) -> State:
        return self._lay(state, np.zeros_like(self._drawing(state)))

    @Action(_("ask"), _("Put your drawing back on the retina, and have the machine name it."))
    def ask(self, state: State) -> State:
        return self._lay(state, self._drawing(state))

    @Action(_("teach"), _("Type the right answer for your drawing."))
    def teach(self, state: State, name: str) -> State:
        name = name.removesuffix(".0") if name not in self.sample.classes else name  # a typed 7 arrives as 7.0
        for index, known in enumerate(self.sample.classes):
            looks_alike = name.upper() in ALPHABET and ALPHABET[name.upper()] == ALPHABET.get(known)
            if name == known or (looks_alike and name not in self.sample.classes):
                return self._taught(state, index)
        raise unknown(_("The machine knows no “{name}”.", name=name), name, self.sample.classes)

    def _taught(self, state: State, index: int) -> State:
        """A correction spoils the clean pass or the streak, so a run that had ended can go on."""
        if not self._drawing(state).any():
            raise InputError(_("Draw a letter first: press l to take up the pen."))
        rule, wrong, record = self.learn(state.rule, self._drawn_features(state), np.array(index))
        if wrong and not record.made:
            raise InputError(_("Your drawing meets no probe, so the machine cannot see it. Draw it larger."))
        if wrong:
            state = Training(rule, state.corrections + 1, np.array(desk_of(state).step))
        return self.ask(state)

    def respond(self, action: str, before: State, after: State) -> Sequence[Words]:
        if desk_of(after).anchor is not None:
            return [_("Now point at the line's other end.")]
        if not self._drawing(after).any():
            return [_("The retina is blank. Drag the pen; or press Tab for straight lines, and Enter at each end.")]
        old, new = self._drawn_response(before), self._drawn_response(after)
        if after.corrections > before.corrections:
            cost = _("Training error: {old:%} → {new:%}.", old=self.train_error(before), new=self.train_error(after))
            return [
                _("Corrected. (τ,x): {old} → {new}, and now I read {name}.", old=old, new=new, name=self._reading(new)),
                _("{cost} Space goes on with the sample.", cost=cost) if desk_of(after).step < self.length else cost,
            ]
        if action in ("first", "second", "teach"):
            return [_("I read {name} too, so the weights stay as they are.", name=self._reading(new))]
        return [
            _("I read {name}: (τ,x) = {response}.", name=self._reading(new), response=new)
            if new
            else _("I cannot tell: (τ,x) = 0."),
            _("Teach me: press 1 if it is {first}, 2 if it is {second}.", first=self._names[0], second=self._names[1]),
        ]
