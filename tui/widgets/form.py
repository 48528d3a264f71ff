"""The form of parameters, made from the lab's declaration."""

from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Select, Static

from labworks.engine.errors import InputError
from labworks.engine.parameters import Role, Spec
from labworks.engine.text import translator
from labworks.tui.keys import bindings
from labworks.tui.screens.base import Hint
from labworks.tui.screens.dialog import labelled, plain, text_field
from labworks.tui.widgets.panel import Panel

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)


class _Choice(Select[Any], inherit_bindings=False):
    """The arrows stay with the form."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["enter", "space"], "show_overlay")]


class Field(Vertical):
    """One parameter, with room beneath it for its help or for what is wrong with it."""

    def __init__(self, owner: LabScreen, spec: Spec) -> None:
        super().__init__()
        self._owner, self.spec = owner, spec
        self._note = Static(classes="note")
        self._shown: Any = self._value
        options = [(plain(label), value) for value, label in spec.options().items()]
        self.control: Input | _Choice = (
            _Choice(options, value=self._shown, allow_blank=False, compact=True)
            if options
            else text_field(spec.show(self._shown))
        )

    @property
    def _value(self) -> Any:
        return getattr(self._owner.bench.run.lab.params, self.spec.name)

    def compose(self) -> ComposeResult:
        self.control.disabled = self.spec.name in (self._owner.bench.locked or ())
        if self.control.disabled:
            yield labelled(
                self.spec.about.label, Static(plain(_("{value} (locked)", value=self.spec.show(self._value))))
            )
        else:
            yield labelled(self.spec.about.label, self.control)
        yield self._note

    def sync(self) -> None:
        bench = self._owner.bench
        self.display = self.spec.applies(bench.run.lab.params, bench.is_on_own_data)
        if self._value != self._shown and not self.control.disabled:
            self._shown = self._value
            self.control.value = self.spec.show(self._shown) if isinstance(self.control, Input) else self._shown
            self._explain()

    def _explain(self) -> None:
        about = self.spec.about
        limits = "" if self.spec.options() else f"({self.spec.allowed()})"
        live = _("It can change in the middle of a run.") if about.role is Role.LIVE else ""
        self.remove_class("refused")
        self._note.update(Content(" ".join(str(part) for part in (about.help, limits, live) if part)))

    def on_mount(self) -> None:
        self._explain()
        self.sync()

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.value == self.control.value:
            self._apply(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._apply(event.value)

    def on_input_blurred(self, event: Input.Blurred) -> None:
        event.stop()
        self._apply(event.value)

    def _apply(self, given: Any) -> None:
        try:
            value = self.spec.read(given) if isinstance(self.control, Input) else given
            if value != self._value:
                self._owner.transcript.next_turn()
                self._owner.bench.set({self.spec.name: value})
                self._owner.redraw()
        except InputError as error:
            self.add_class("refused")
            self._note.update(plain(str(error)))
        else:
            self._explain()


class Form(Panel):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["up"], "move(-1)"), *bindings(["down"], "move(1)")]

    def __init__(self, owner: LabScreen) -> None:
        super().__init__(owner, "form")

    def compose(self) -> ComposeResult:
        self.border_title = plain(_("Parameters"))
        for spec in self._owner.bench.recipe.lab_type.Params.specs().values():
            yield Field(self._owner, spec)

    def target(self) -> Widget | None:
        return next(
            (field.control for field in self.query(Field) if field.display and not field.control.disabled), None
        )

    def hints(self) -> list[Hint]:
        return [("↑↓", _("field")), ("enter", _("apply")), ("escape", _("return"))]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field in self.query(Field):
            field.set_class(field in event.widget.ancestors, "chosen")
            if field.has_class("chosen"):
                self.call_after_refresh(field.scroll_visible, animate=False)

    def sync(self) -> None:
        for field in self.query(Field):
            field.sync()

    def action_move(self, direction: int) -> None:
        (self.screen.focus_next if direction > 0 else self.screen.focus_previous)("Field Input, Field Select")
