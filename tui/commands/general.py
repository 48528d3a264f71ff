"""The workbench itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from labworks.engine.text import translator
from labworks.tui.commands.table import Group
from labworks.tui.preferences import THEMES
from labworks.tui.typed import pick

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("The workbench"))

_LANGUAGES = {"en": "english", "ru": "русский"}
_THEMES = dict(zip(THEMES, (_("dark"), _("light"), _("SM-4"), _("Mir-2")), strict=True))


@group.command(_("dialogue"), _("Type commands. Tab completes, ↑ recalls, Esc returns to the keys."), ":", "enter")
def dialogue(screen: LabScreen) -> None:
    screen.command_line.open()


@group.command(_("earlier"), _("Scroll the console up."), "pageup")
def earlier(screen: LabScreen) -> None:
    screen.printout.turn_back(1)


@group.command(_("later"), _("Scroll the console down."), "pagedown")
def later(screen: LabScreen) -> None:
    screen.printout.turn_back(-1)


@group.command(_("language"), _("English or Russian."), "f2", offers=lambda screen: _LANGUAGES.values())
def language(screen: LabScreen, text: str = "") -> None:
    screen.workbench.action_language(pick(text, _LANGUAGES) if text else None)


@group.command(_("theme"), _("Dark, light, SM-4 or Mir-2."), "f3", offers=lambda screen: _THEMES.values())
def theme(screen: LabScreen, text: str = "") -> None:
    screen.workbench.action_theme(pick(text, _THEMES) if text else None)


@group.command(_("braille"), _("Draw lines with braille dots, or with half blocks if your font has none."), "f4")
def braille(screen: LabScreen) -> None:
    preferences = screen.workbench.preferences
    preferences.remember(braille=not preferences.braille)
    screen.restyle()


@group.command(_("help"), _("This list."), "?", "f1")
def show_help(screen: LabScreen) -> None:
    from labworks.tui.screens.help import HelpScreen

    screen.app.push_screen(HelpScreen([screen.own_commands] if screen.own_commands.commands else []))


@group.command(_("catalogue"), _("Back to the list of labs. The run is kept."), "q")
def catalogue(screen: LabScreen) -> None:
    screen.keep_work().result()  # before the catalogue looks for the last run
    for _above_catalogue in screen.app.screen_stack[1:]:
        screen.app.pop_screen()


@group.command(_("quit"), _("Leave labworks. The run is kept."), "ctrl+q")
def leave(screen: LabScreen) -> None:
    screen.app.exit()
