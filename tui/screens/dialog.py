"""Small screens that lie over a page."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Static, TextArea
from textual.widgets.option_list import Option

from labworks.engine.errors import InputError
from labworks.engine.text import Words, printable, translator
from labworks.tui.keys import bindings

_ = translator(__name__)

Result = TypeVar("Result")


def plain(words: Words, lines: bool = False) -> Content:
    """Text that is never read as markup, nor obeyed by the terminal. It keeps its `lines` only if asked."""
    text = str(words).expandtabs(4)
    return Content("\n".join(map(printable, text.splitlines())) if lines else printable(text))


class _TextArea(TextArea):
    def render_lines(self, crop: Region) -> list[Strip]:
        """Until the next layout Textual may draw a removed widget, and a text area then raises an error."""
        return super().render_lines(crop) if self.is_attached else [Strip.blank(crop.width)] * crop.height


def text_area(text: str, placeholder: Words = "") -> TextArea:
    area = _TextArea(text, placeholder=str(placeholder), compact=True)
    area.cursor_blink = False
    area.move_cursor(area.document.end)
    return area


def text_field(value: str = "", id: str | None = None, placeholder: Words = "") -> Input:
    field = Input(value, str(placeholder), id=id, compact=True)
    field.cursor_blink = False  # a paused screen should not wake up
    return field


def labelled(label: Words, field: Widget) -> Horizontal:
    return Horizontal(Label(plain(label)), field, classes="labelled")


class Dialog(ModalScreen[Result | None]):
    """A titled box that Esc closes. A form gives `fields` and `result`, and is told of bad input in place."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["escape"], "close"), *bindings(["ctrl+s"], "accept")]
    accept_label: Words = ""

    def __init__(self, title: Words) -> None:
        super().__init__()
        self._heading = title

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def result(self) -> Result | None:
        return None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = plain(self._heading)
            box.border_subtitle = plain(
                _("tab next field · ctrl+s accept · esc close") if self.accept_label else _("esc close")
            )
            yield from self.fields()
            if self.accept_label:
                yield Static(id="problem")
                yield Button(plain(self.accept_label), compact=True)

    def on_button_pressed(self) -> None:
        self.action_accept()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            if self.accept_label and self.is_active:
                self.dismiss(self.result())
        except InputError as error:
            self.tell(str(error))

    def tell(self, words: Words) -> None:
        self.query_one("#problem", Static).update(plain(words))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss(None)


class Menu(Dialog[int]):
    """Choose one of several titled and described things."""

    def __init__(self, title: Words, items: Sequence[tuple[Words, Words]], current: int = 0) -> None:
        super().__init__(title)
        self._items, self._current = items, current

    def fields(self) -> ComposeResult:
        prompts = (
            Content.assemble((str(title), "bold"), (f"\n{about}" if str(about) else "", "not bold"))
            for title, about in self._items
        )
        menu = OptionList(
            *(
                part
                for prompt in prompts
                for part in ([Option(prompt), None] if "\n" in prompt.plain else [Option(prompt)])
            )
        )
        menu.highlighted = self._current
        yield menu

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(event.option_index)
