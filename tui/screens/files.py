"""Picking a file."""

import os
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from labworks.engine.errors import InputError, file_errors
from labworks.engine.files import typed_path
from labworks.engine.text import Words, translator
from labworks.tui.keys import bindings
from labworks.tui.screens.dialog import Dialog, plain, text_field

_ = translator(__name__)

_MOST_LISTED = 500
_is_folder = os.path.isdir
"""Unlike `Path.is_dir`, it does not raise for an entry that may not be looked at."""


def _present_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted, or was on a stick that has been pulled out
        return Path.home()


class FilePicker(Dialog[Path]):
    """The arrows choose from the list; what is typed narrows it, or is a whole path."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["up"], "move(-1)"), *bindings(["down"], "move(1)")]

    def __init__(self, title: Words, suffixes: tuple[str, ...], folder: Path | None = None) -> None:
        super().__init__(title)
        self._suffixes = suffixes
        self._folder = folder if folder and _is_folder(folder) else _present_folder()
        self._paths: list[Path] = []
        self._where, self._choices = Static(classes="muted"), OptionList(id="files")
        self._name_field = text_field(placeholder=_("type a name or a path, or choose with ↑ ↓"))

    def fields(self) -> ComposeResult:
        self._choices.can_focus = False
        yield from (self._name_field, self._where, self._choices)

    def on_mount(self) -> None:
        self._list_files()

    def on_input_changed(self) -> None:
        self._list_files()

    def _list_files(self) -> None:
        text = self._name_field.value.strip()
        typed = self._folder / typed_path(text)
        folder, part = (typed, "") if not text or text.endswith(("/", "\\")) else (typed.parent, typed.name.casefold())
        try:
            with file_errors(folder):
                found = [(not _is_folder(path), path) for path in folder.iterdir() if part in path.name.casefold()]
            self._where.update(plain(str(folder)))
        except InputError as error:
            found = []
            self._where.update(plain(str(error)))
        found = [
            (is_file, path)
            for is_file, path in found
            if path == typed
            or (not path.name.startswith(".") and (not is_file or path.suffix.lower() in self._suffixes))
        ]
        found.sort(key=lambda item: (item[1] != typed, not item[0], item[1].name.casefold()))
        listed = [*found[:_MOST_LISTED], *([] if part else [(False, folder / "..")])]
        self._paths = [path for _is_file, path in listed]
        self._choices.set_options(Option(plain(path.name + ("" if is_file else "/"))) for is_file, path in listed)
        self._choices.highlighted = 0 if listed else None

    def action_move(self, direction: int) -> None:
        (self._choices.action_cursor_down if direction > 0 else self._choices.action_cursor_up)()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._choices.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        path = self._paths[event.option_index] if event.option_index < len(self._paths) else self._folder
        if _is_folder(path):
            self._folder, self._name_field.value = path.resolve(), ""
            self._list_files()
        elif self.is_active:
            self.dismiss(path)
