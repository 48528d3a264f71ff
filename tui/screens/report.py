"""The student's name and conclusions, and where the report goes."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input, Static, TextArea

from labworks.assignments.work import Work
from labworks.engine.text import translator
from labworks.tui.screens.dialog import Dialog, labelled, plain, text_area, text_field

_ = translator(__name__)


class ReportDialog(Dialog[str]):
    """Gives the file's name. What is typed goes into the work at once, so closing the dialog loses none of it."""

    accept_label = _("Write the report")

    def __init__(self, work: Work, path: Path, changed: Callable[[], None]) -> None:
        super().__init__(_("Lab report"))
        self._work, self._path, self._changed = work, path, changed

    def fields(self) -> ComposeResult:
        work = self._work
        yield labelled(_("your name"), text_field(work.author, "author"))
        yield labelled(_("conclusions"), text_area(work.conclusions, _("What did you find, and why?")))
        yield labelled(_("file"), text_field(str(self._path), "path"))
        counts = _(
            "Steps kept with k: {steps}. Experiments: {experiments}.",
            steps=len(work.kept_steps),
            experiments=len(work.experiments),
        )
        yield Static(plain(counts), classes="muted")

    def on_input_changed(self) -> None:
        self._work.author = self.query_one("#author", Input).value
        self._changed()

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self._work.conclusions = event.text_area.text
        self._changed()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input.id == "author":
            event.prevent_default()
            self.focus_next()

    def result(self) -> str:
        return self.query_one("#path", Input).value
