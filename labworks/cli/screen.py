"""`labworks` and `labworks open`"""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from labworks.assignments import bundled
from labworks.engine.errors import InputError
from labworks.engine.text import translator

if TYPE_CHECKING:
    from labworks.tui.app import Workbench

_ = translator(__name__)

Opening = Callable[["Workbench"], None]


def main(options: Namespace) -> int:
    if not options.lab:
        return show(options, None)
    is_assignment = options.lab.lower().endswith((".yaml", ".yml")) or bundled.path_of(options.lab)
    return show(options, _assignment(options) if is_assignment else _lab(options))


def _lab(options: Namespace) -> Opening:
    from labworks.cli.options import work_from
    from labworks.engine.programs.process import read_source
    from labworks.engine.programs.starter import program_of

    if options.student:
        raise InputError(_("--student goes with an assignment's file."))
    code, options.code = options.code, None  # the screen loads it, and again whenever it is saved
    work, step = work_from(options)
    if code:
        program_of(work.run.recipe.entry)
        read_source(code)
    return lambda app: app.open_work(work, step, code)


def _assignment(options: Namespace) -> Opening:
    from labworks.assignments.authoring.loading import load
    from labworks.assignments.variant import checked_id

    if any(option is not None for option in (options.preset, options.seed, options.data, options.code)) or options.set:
        raise InputError(_("An assignment decides the run itself, so it takes no run options."))
    paper, student = load(options.lab), options.student and checked_id(options.student)
    return lambda app: app.open_assignment(paper, student)


def show(options: Namespace, opening: Opening | None) -> int:
    if not sys.stdin.isatty():
        raise InputError(_("The workbench needs a terminal. Without one, use “labworks run”."))
    from labworks.tui.app import Workbench
    from labworks.tui.preferences import Preferences

    preferences = Preferences.load()
    preferences.language = options.chosen_language or preferences.language
    preferences.theme = getattr(options, "theme", preferences.theme)
    preferences.braille &= not getattr(options, "no_braille", False)
    app = Workbench(preferences, opening)
    app.run()
    for line in app.last_words:
        print(line, file=sys.stderr)
    return app.return_code or 0
