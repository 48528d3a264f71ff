"""The first screen: the labs by chapter."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from labworks.assignments.bundled import bundled
from labworks.assignments.recent import recent_runs
from labworks.engine.catalogue import CHAPTERS, ENTRIES, Entry
from labworks.engine.text import printable, translator
from labworks.tui.keys import bindings
from labworks.tui.screens.base import Hint, Page, hint_line

_ = translator(__name__)

_ONE_LINE_FROM = 120
_LAST_RUN, _LAST_ASSIGNMENT = "last run", "last assignment"
_FIRST_LAB = "3.2"
"""Where a newcomer starts."""
_HINTS: list[Hint] = [
    ("enter", _("open")),
    ("f2", _("русский")),
    ("f3", _("theme")),
    ("ctrl+o", _("open a file")),
    ("ctrl+q", _("quit")),
    ("?", _("help")),
]


class CatalogueScreen(Page):
    """Typing searches, so the list keeps the focus throughout."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["ctrl+o"], "pick_file"), *bindings(["f1"], "help")]

    def __init__(self) -> None:
        super().__init__()
        self._search = ""

    def compose(self) -> ComposeResult:
        yield Static(classes="bar", id="title")
        yield Static(id="search")
        yield OptionList(id="labs")
        yield Static(classes="bar", id="keys")

    def on_resize(self) -> None:
        self.restyle()

    def on_screen_resume(self) -> None:
        self.restyle()

    def restyle(self) -> None:
        title = Content.assemble((" labworks ", "bold $primary"), str(_("a practicum in pattern recognition")))
        prompt = (self._search + "▏", "bold") if self._search else (str(_("type to search")), "$secondary")
        self.query_one("#title", Static).update(title)
        self.query_one("#search", Static).update(Content.assemble((" > ", "$primary"), prompt))
        self.query_one("#keys", Static).update(hint_line(_HINTS, self.app.size.width))
        labs = self.query_one(OptionList)
        chosen = labs.highlighted_option and labs.highlighted_option.id
        options = list(self._options())
        ids = [option.id for option in options]
        labs.set_options(options)
        wanted = (chosen,) if self._search else (chosen, _LAST_RUN, _FIRST_LAB)
        labs.highlighted = next((ids.index(id) for id in (*wanted, *ids) if id and id in ids), None)

    def _options(self) -> Iterable[Option]:
        if not self._search and (recent := recent_runs()[:1]):
            when = datetime.fromtimestamp(recent[0].saved_at).strftime("%Y-%m-%d %H:%M")
            words = _(
                "Continue the last run: {lab} {title}, {when}",
                lab=recent[0].entry.id,
                title=recent[0].entry.title,
                when=when,
            )
            yield Option(Content.assemble(("  ↻  ", "bold"), str(words)), _LAST_RUN)
        if not self._search and (assignment := self.workbench.preferences.assignment):
            words = _("Continue the assignment: {name}", name=printable(Path(assignment).stem))
            yield Option(Content.assemble(("  ↻  ", "bold"), str(words)), _LAST_ASSIGNMENT)
        width = max(len(str(entry.title)) for entry in ENTRIES.values()) + 2
        for chapter in CHAPTERS:
            if entries := [entry for entry in chapter.entries if entry.matches(self._search)]:
                yield Option(Content.styled(str(chapter.title), "bold $accent"), disabled=True)
                yield from (Option(self._line(entry, width), entry.id) for entry in entries)
        if assignments := {name: entry for name, entry in bundled().items() if entry.matches(self._search)}:
            yield Option(Content.styled(str(_("The course's assignments")), "bold $accent"), disabled=True)
            for name, entry in assignments.items():
                yield Option(Content(f" {entry.id} " + str(_("Tasks: {title}", title=entry.title))), name)
        if not any(entry.matches(self._search) for entry in ENTRIES.values()):
            yield Option(Content(str(_("No lab matches. Press Esc to see them all."))), disabled=True)

    def _line(self, entry: Entry, width: int) -> Content:
        title = f"{entry.title!s:{width}}" if self.app.size.width >= _ONE_LINE_FROM else f"{entry.title}\n     "
        return Content.assemble((f" {entry.id} {title}", "bold"), (str(entry.teaches), "dim not bold"))

    def on_key(self, event: events.Key) -> None:
        if event.character == "?":
            self.action_help()
        elif event.key in ("backspace", "escape") or event.is_printable:
            typed = self._search + event.character if event.is_printable and event.character else self._search[:-1]
            self._search = "" if event.key == "escape" else typed.lstrip()[:60]
            self.query_one(OptionList).highlighted = None
            self.restyle()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active:
            return
        if event.option_id in ENTRIES:
            self.workbench.open_lab(event.option_id)
        elif event.option_id == _LAST_ASSIGNMENT:
            self.workbench.open_file(self.workbench.preferences.assignment)
        elif event.option_id and event.option_id != _LAST_RUN:
            self.workbench.open_file(event.option_id)
        elif recent := recent_runs():
            self.workbench.open_file(recent[0].path)

    def action_pick_file(self) -> None:
        from labworks.tui.screens.files import FilePicker

        picker = FilePicker(_("Open an assignment or a saved run"), (".yaml", ".yml", ".json"))
        self.app.push_screen(picker, lambda path: self.workbench.open_file(path) if path else None)

    def action_help(self) -> None:
        from labworks.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen())

    def palette_commands(self) -> Iterable[SystemCommand]:
        for entry in ENTRIES.values():
            yield SystemCommand(
                f"{entry.id} {entry.title}", str(entry.teaches), partial(self.workbench.open_lab, entry.id)
            )
        for (key, words), action in zip(
            _HINTS[1:], ("app.language", "app.theme", "pick_file", "app.quit", "help"), strict=True
        ):
            yield SystemCommand(str(words), key, partial(self.run_action, action))
