"""An assignment's tasks, the drill, and the student's own program."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import SuspendNotSupported

from labworks.engine.errors import InputError
from labworks.engine.files import typed_path
from labworks.engine.programs.starter import program_of
from labworks.engine.text import Words, translator
from labworks.tui.bench.drill import drill as drilling
from labworks.tui.bench.programming import Checked, ProgramFile
from labworks.tui.commands.table import Group
from labworks.tui.typed import pick

if TYPE_CHECKING:
    from labworks.assignments.schema import Task
    from labworks.tui.bench.coursework import Coursework
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("Tasks and your program"))


def _coursework(screen: LabScreen) -> Coursework:
    if screen.coursework is None:
        raise InputError(_("No assignment is open."))
    return screen.coursework


@group.command(
    _("tasks"), _("The assignment's tasks, or the one whose number you type. Without one open, this lab's own."), "j"
)
def tasks(screen: LabScreen, text: str = "") -> None:
    if screen.coursework is None:
        screen.workbench.open_file(f"lab-{screen.bench.recipe.entry.id}")
    elif text:
        numbered: dict[int, Words] = {number: task.id for number, task in enumerate(screen.coursework.tasks, 1)}
        turn_to(screen, screen.coursework.tasks[pick(text, numbered) - 1])
    else:
        screen.show_panel("tasks")


def turn_to(screen: LabScreen, task: Task) -> None:
    coursework = _coursework(screen)
    before, coursework.task = coursework.task, task
    if coursework.part == coursework.variant.part_of(before):
        screen.show_panel("tasks", anew=True)
        return
    try:
        work = coursework.work()
    except InputError:
        coursework.task = before
        raise
    screen.replace_with(work, work.run.steps, coursework)


@group.command(
    _("answer"), _("Answer the task in hand: numbers, an option's number, or text. For a goal, type nothing more.")
)
def answer(screen: LabScreen, text: str = "") -> None:
    coursework = _coursework(screen)
    task = coursework.task
    if task.kind == "goal":
        coursework.hand_in_parameters(task, screen.bench.run)
    elif task.kind == "code":
        program(screen)
        return
    elif task.kind == "choice" and text:
        options: dict[int, Words] = {number: str(option) for number, option in enumerate(task.options, 1)}
        coursework.write(str(options[pick(text, options)]))
    elif text:
        coursework.write(text, screen.experiments.outcome)
    screen.show_panel("tasks", anew=True)
    give_feedback(screen)


def give_feedback(screen: LabScreen) -> None:
    coursework = _coursework(screen)
    task, given = coursework.task, coursework.answer
    screen.in_background(
        lambda: coursework.feedback(task, given), lambda lines: screen.tell(*lines) if coursework.task is task else None
    )


@group.command(
    _("prepare"), _("Set up the run that the task in hand is about; or attach the last experiment to it."), "ctrl+r"
)
def prepare(screen: LabScreen) -> None:
    coursework = _coursework(screen)
    if coursework.task.kind == "experiment":
        coursework.attach(screen.experiments.outcome or next(reversed(screen.bench.work.experiments), None))
        return
    recipe, step = coursework.setting()
    if screen.bench.recipe.driver:
        reference(screen)
    screen.bench.open(recipe, step)


@group.command(_("submit"), _("Write the file to hand in, perhaps into a folder that you name."))
def submit(screen: LabScreen, text: str = "") -> None:
    coursework = _coursework(screen)
    try:
        path = coursework.sheet.submit(typed_path(text) if text else None)
    except InputError as error:
        raise InputError(
            _("Nothing was written; try “:submit” with another folder. {why}", why=error.message)
        ) from None
    screen.tell(*coursework.report_on_submitting(path))


@group.command(_("drill"), _("Predict the next update, and then see the working."), "z")
def drill(screen: LabScreen) -> None:
    screen.show_panel(None)
    screen.command_line.converse(drilling(screen.bench))


@group.command(_("program"), _("Write the heart of the method yourself, in the usual file or one that you name."), "b")
def program(screen: LabScreen, text: str = "") -> None:
    entry = screen.bench.recipe.entry
    program_of(entry)
    if text:
        screen.follow_program(ProgramFile(entry, typed_path(text)))
    elif screen.program is None or not screen.program.path.exists():
        screen.follow_program(screen.coursework.program_file() if screen.coursework else ProgramFile(entry))
    screen.show_panel("program")


def reload_if_saved(screen: LabScreen) -> None:
    if (file := screen.program) and file.has_changed():
        file.checks += 1
        number = file.checks
        screen.in_background(
            file.check, lambda checked: _take(screen, file, checked) if number == file.checks else None
        )


def _take(screen: LabScreen, file: ProgramFile, checked: Checked) -> None:
    if screen.program is not file:
        checked.student.close()
        return
    file.close()
    file.checked = checked
    if screen.coursework and not file.is_untouched(checked):
        screen.coursework.hand_in_program(checked.student.source, file.path)
    if screen.panel and screen.panel.kind == "program":
        screen.panel.tell(())
    else:
        screen.transcript.say(*checked.lines[-3:])
    screen.bench.drive((checked.student, file.path.name) if checked.can_drive else None)


@group.command(_("edit"), _("Open your program in your editor."))
def edit(screen: LabScreen) -> None:
    program(screen)
    assert screen.program
    try:
        with screen.app.suspend():
            problem = screen.program.edit()
    except SuspendNotSupported:
        problem = _("This terminal cannot be lent to an editor. Open {path} yourself.", path=screen.program.path)
    if problem:
        raise InputError(problem)
    reload_if_saved(screen)


@group.command(_("reference"), _("Stop using your program, and go back to the lab's own rule."))
def reference(screen: LabScreen) -> None:
    screen.follow_program(None)
    screen.bench.drive(None)
    if screen.panel and screen.panel.kind == "program":
        screen.show_panel(None)
