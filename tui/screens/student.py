"""Asking whose variant to open."""

from textual.app import ComposeResult
from textual.widgets import Input, Static

from labworks.assignments.variant import Paper, checked_id
from labworks.engine.text import translator
from labworks.tui.screens.dialog import Dialog, labelled, plain, text_field

_ = translator(__name__)


class StudentDialog(Dialog[str]):
    accept_label = _("Open my variant")

    def __init__(self, paper: Paper, usual: str) -> None:
        super().__init__(str(paper.assignment.title))
        self._usual = usual

    def fields(self) -> ComposeResult:
        yield Static(plain(_("Who are you? Type your id as your instructor's list has it: it decides your variant.")))
        yield labelled(_("student"), text_field(self._usual))

    def result(self) -> str:
        return checked_id(self.query_one(Input).value)
