"""The application: its screens, its language and its look."""

import signal
from asyncio import get_running_loop
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import SystemCommand
from textual.binding import BindingType
from textual.screen import Screen

from labworks.engine.errors import InputError
from labworks.engine.text import LANGUAGES, language, set_language, translator
from labworks.tui.keys import bindings
from labworks.tui.preferences import THEMES, Preferences
from labworks.tui.screens.base import Page
from labworks.tui.screens.catalogue import CatalogueScreen
from labworks.tui.themes import themes
from labworks.tui.typeahead import OrderlyApp

if TYPE_CHECKING:
    from labworks.assignments.grading.class_grades import ClassGrades
    from labworks.assignments.variant import Paper
    from labworks.assignments.work import Work

_ = translator(__name__)

_LAB_SCREEN = "labworks.tui.screens.lab"


class Workbench(OrderlyApp):
    TITLE = "labworks"
    CSS_PATH = "workbench.tcss"
    ALLOW_SELECT = False
    """Textual copies a selection with Ctrl+C, which quits here, and fails if one starts on a widget that is going."""
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["ctrl+q", "ctrl+c"], "quit", priority=True),
        *bindings(["ctrl+p"], "command_palette", priority=True),
        *bindings(["f2"], "language"),
        *bindings(["f3"], "theme"),
    ]

    def __init__(
        self, preferences: Preferences | None = None, opening: Callable[[Workbench], None] | None = None
    ) -> None:
        super().__init__()
        self.preferences = preferences or Preferences()
        self._opening = opening
        self.last_words: list[str] = []
        self.animation_level = "none"
        set_language(self.preferences.language or language())
        for theme in themes():
            self.register_theme(theme)
        self.theme = self.preferences.theme

    def get_default_screen(self) -> Screen[None]:
        return CatalogueScreen()

    def on_mount(self) -> None:
        with suppress(AttributeError, NotImplementedError, RuntimeError):  # Windows has no such signals
            for ending in (signal.SIGTERM, signal.SIGHUP):
                get_running_loop().add_signal_handler(ending, self.exit)
        if self._opening:
            self._opening(self)
        else:  # NumPy and the rest load behind the painted catalogue
            self.call_after_refresh(self.run_worker, lambda: import_module(_LAB_SCREEN), thread=True)

    def open_work(self, work: Work, step: int | None = None, code: Path | None = None) -> None:
        self.push_screen(import_module(_LAB_SCREEN).LabScreen(work, step, code=code))

    def open_assignment(self, paper: Paper, student: str | None = None) -> None:
        lab_screen = import_module(_LAB_SCREEN).LabScreen
        from labworks.assignments.variant import Variant
        from labworks.tui.bench.coursework import Coursework
        from labworks.tui.screens.student import StudentDialog

        if student is None:
            dialog = StudentDialog(paper, self.preferences.student)
            self.push_screen(dialog, lambda given: self.open_assignment(paper, given) if given else None)
            return
        try:
            coursework = Coursework(Variant(paper, student))
            self.push_screen(lab_screen(coursework.work(), None, coursework))
        except InputError as error:
            self.warn(error)
        else:
            self.preferences.remember(student=student, assignment=str(paper.path.absolute()))

    def open_marking(self, grades: ClassGrades) -> None:
        from labworks.tui.screens.marking import MarkingScreen

        self.push_screen(MarkingScreen(grades))

    def open_lab(self, lab: str) -> None:
        import_module(_LAB_SCREEN)  # waits for the import in the background, rather than race it
        from labworks.assignments.work import Work
        from labworks.engine.recipe import Recipe
        from labworks.engine.run import Run

        self.open_work(Work(Run(Recipe(lab))))

    def open_file(self, path: Path | str) -> None:
        """A saved run, an assignment, or a bundled assignment by its id."""
        import_module(_LAB_SCREEN)
        from labworks.assignments import saved
        from labworks.assignments.authoring.loading import load

        try:
            if str(path).lower().endswith(".json"):
                self.open_work(*saved.load(Path(path)))
            else:
                self.open_assignment(load(path))
        except InputError as error:
            self.warn(error)

    def warn(self, error: InputError) -> None:
        """Show an error over whatever is on screen; or, when quitting, on the terminal afterwards."""
        if self.is_running and self.return_code is None:
            self.notify(str(error), severity="error", markup=False, timeout=15)
        else:
            self.last_words.append(str(error))

    def action_language(self, code: str | None = None) -> None:
        code = code or LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)]
        set_language(code)
        self.preferences.remember(language=code)
        self.restyle()

    def action_theme(self, name: str | None = None) -> None:
        self.theme = name or THEMES[(THEMES.index(self.preferences.theme) + 1) % len(THEMES)]
        self.preferences.remember(theme=self.theme)
        self.call_after_refresh(self.restyle)

    def restyle(self) -> None:
        """Have every screen say and draw everything anew."""
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.restyle()

    def action_command_palette(self) -> None:
        from labworks.tui.screens.palette import Palette

        if isinstance(self.screen, Page):
            self.push_screen(Palette(placeholder=str(_("Search for a command…"))))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return screen.palette_commands() if isinstance(screen, Page) else ()
