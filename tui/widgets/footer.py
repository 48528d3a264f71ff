"""The keys that matter now."""

from typing import TYPE_CHECKING

from labworks.engine.declaration import Needs
from labworks.engine.scene.legend import shape_of
from labworks.engine.text import translator
from labworks.tui.screens.base import Hint

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

_HELP: Hint = ("?", _("help"))
_BACK: Hint = ("escape", _("return"))


def hints(screen: LabScreen) -> list[Hint]:
    if screen.tab == "theory":
        return [("↑↓", _("scroll")), ("enter", _("next hint")), _BACK, _HELP]
    if screen.tab == "experiment":
        return _experiment_hints(screen)
    if screen.panel and screen.focused is not screen.plot:
        return screen.panel.hints()
    return _pen_hints(screen) if screen.pen.on else _run_hints(screen)


def _own_keys(screen: LabScreen) -> list[Hint]:
    return [(command.keys[0], command.word) for command in screen.own_commands.commands if command.keys]


def _run_hints(screen: LabScreen) -> list[Hint]:
    """The most wanted first, since a narrow screen drops the others."""
    lab_type, is_free = screen.bench.recipe.lab_type, screen.coursework is None
    pen: list[Hint] = [("l", _("pen"))] if screen.pen.tools() else []
    leads_with_pen = lab_type.first_tool in lab_type.actions
    offered: list[tuple[Hint, bool]] = [
        (("space", _("pause") if screen.bench.player.busy else _("run")), True),
        (("←→", _("step")), True),
        (("j", _("tasks")), not is_free),
        *((hint, leads_with_pen) for hint in pen),
        *((hint, True) for hint in _own_keys(screen)),
        (("p", _("parameters")), True),
        (("x", _("presets")), is_free),
        ((":", _("dialogue")), True),
        (("n", _("next event")), True),
        (("↑↓", _("speed")), True),
        (("s", _("new sample")), is_free),
        (("v", _("view")), True),
        *((hint, not leads_with_pen) for hint in pen),
        (("d", _("data")), is_free and lab_type.needs is not Needs.NOTHING),
        (("w", _("report")), True),
    ]
    return [*(hint for hint, applies in offered if applies), _HELP]


def _experiment_hints(screen: LabScreen) -> list[Hint]:
    if screen.experiments.is_busy:
        return [("escape", _("cancel")), _HELP]
    if screen.experiments.has_class("listing"):
        return [("↑↓", _("choose")), ("enter", _("start")), _BACK, _HELP]
    return [
        ("←→↑↓", _("point")),
        ("enter", _("worst run")),
        ("v", _("table")),
        ("e", _("list")),
        ("ctrl+e", "CSV"),
        ("w", _("report")),
        _HELP,
    ]


def _pen_hints(screen: LabScreen) -> list[Hint]:
    pen, classes, tools = screen.pen, screen.bench.run.classes, screen.pen.tools()
    hints: list[Hint] = [("enter", tools[pen.tool]), *[("tab", _("tool"))] * (len(tools) > 1)]
    if pen.tool in ("add", "spray") and pen.label:
        shape = shape_of(classes.index(pen.label)) if pen.label in classes else ""
        hints.append(("1-9", _("class {shape} {name}", shape=shape, name=pen.label[:12])))
    else:
        hints += _own_keys(screen)
    return [*hints, ("u", _("undo")), *[("delete", _("empty plane"))] * ("add" in tools), _BACK]
