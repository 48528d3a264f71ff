"""Tables, saved runs and reports."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from labworks.assignments import recent, saved
from labworks.assignments.work import Work
from labworks.engine import catalogue
from labworks.engine.declaration import Needs
from labworks.engine.errors import AmbiguityError, InputError, file_errors
from labworks.engine.files import typed_path, unused_path, work_folder, write_table
from labworks.engine.handover import hand_over, reduced_sample, takers
from labworks.engine.run import Run
from labworks.engine.tables.columns import ColumnOptions, build_dataset
from labworks.engine.tables.dataset import Dataset
from labworks.engine.tables.export import sample_csv
from labworks.engine.tables.table import Table, read_table
from labworks.engine.text import Words, translator
from labworks.tui.commands.table import Group
from labworks.tui.screens.data import DataDialog
from labworks.tui.screens.dialog import Menu
from labworks.tui.screens.files import FilePicker
from labworks.tui.screens.report import ReportDialog
from labworks.tui.typed import whole

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)

group = Group(_("Files"))

_TABLES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods")
"""Workbooks are listed too: choosing one says how to save it, which an empty list would not."""
_ONE_WRITER = Lock()
"""Or two files that are written at once could take the same unused name."""


@group.command(_("data"), _("Open a table of your own."), "d")
def data(screen: LabScreen, text: str = "") -> None:
    screen.bench.require_freedom()
    needs = screen.bench.recipe.lab_type.needs
    if needs is Needs.NOTHING:
        raise InputError(_("This lab makes its own data and reads no table."))

    _with_file(screen, text, _("Open a table"), _TABLES, lambda path: _load_table(screen, path, needs, {}))


def _load_table(
    screen: LabScreen, path: Path, needs: Needs, answers: dict[str, Any], columns: ColumnOptions | None = None
) -> None:
    """Read a table, let the student choose its `columns`, and ask whatever the file leaves in doubt."""

    def load() -> Table | Dataset | AmbiguityError:
        try:
            table = read_table(path, answers.get("decimal"), answers.get("encoding"))
            missing = answers["missing"].split(",") if "missing" in answers else None
            return build_dataset(table, needs, columns._replace(missing=missing)) if columns else table
        except AmbiguityError as error:
            return error

    def proceed(loaded: Table | Dataset | AmbiguityError) -> None:
        if isinstance(loaded, Dataset):
            _use(screen, loaded)
        elif isinstance(loaded, Table):
            screen.ask(DataDialog(loaded, needs), partial(_load_table, screen, path, needs, answers))
        else:
            menu, values = Menu(loaded.question, [(label, "") for label in loaded.choices.values()]), [*loaded.choices]
            screen.ask(
                menu,
                lambda index: _load_table(screen, path, needs, {**answers, str(loaded.field): values[index]}, columns),
            )

    screen.tell(_("Reading {path}…", path=path))
    screen.in_background(load, proceed)


def _use(screen: LabScreen, dataset: Dataset) -> None:
    _asking_for_first_class(screen, dataset, lambda settings: screen.bench.use(dataset, settings))
    screen.show_tab("run")


def _asking_for_first_class(screen: LabScreen, dataset: Dataset, start: Callable[[dict[str, str]], None]) -> None:
    """Start on a dataset. If the lab takes two classes and there are more, ask which one to separate."""
    try:
        start({})
    except InputError as error:
        if error.field != "positive":
            raise
        menu = Menu(_("Which class is to be separated from the rest?"), [(name, "") for name in dataset.classes])
        screen.ask(menu, lambda index: start({"positive": dataset.classes[index]}))


@group.command(_("try"), _("Try another lab on this sample, or on the new features that this lab has made."), "o")
def try_another(screen: LabScreen, text: str = "") -> None:
    run = screen.bench.run
    if text:
        recipe = hand_over(run, catalogue.find(text))
        assert recipe.data
        _asking_for_first_class(
            screen,
            recipe.data,
            lambda settings: screen.workbench.open_work(Work(Run(recipe.with_settings(settings))), 0),
        )
    elif labs := takers(run):
        title = _("Hand the new features to") if reduced_sample(run) else _("Try on this sample")
        menu = Menu(title, [(f"{lab.id} {lab.title}", "") for lab in labs])
        screen.ask(menu, lambda index: try_another(screen, labs[index].id))
    else:
        raise InputError(_("No other lab works on these rows."))


@group.command(_("model"), _("Go back to the model sample."))
def model(screen: LabScreen) -> None:
    screen.bench.use(None)


@group.command(_("export"), _("Write as CSV the experiment on screen, or the new features, or the sample."), "ctrl+e")
def export(screen: LabScreen, text: str = "") -> None:
    run = screen.bench.run
    if screen.tab == "experiment" and (outcome := screen.experiments.outcome):
        kind, table = outcome.plan.experiment.name, outcome.to_csv
    elif reduced := reduced_sample(run):
        kind, table = "features", partial(sample_csv, reduced)
    else:
        kind, table = "sample", partial(sample_csv, run.rows)
    _write(screen, text, f"-{kind}", ".csv", lambda path: write_table(path, table()))


@group.command(_("save"), _("Save the run, with its data and your notes."), "ctrl+s")
def save(screen: LabScreen, text: str = "") -> None:
    write = partial(saved.save, screen.bench.work.snapshot(), step=screen.bench.step_to_save)
    caution = _("This is the run, not your answers. To hand those in, type “:submit”.") if screen.coursework else None
    _write(screen, text, "", saved.SUFFIX, write, caution)


@group.command(_("open"), _("Open a saved run."), "ctrl+o")
def open_saved(screen: LabScreen, text: str = "") -> None:
    _with_file(
        screen,
        text,
        _("Open a saved run"),
        (".json",),
        lambda path: screen.replace_with(*saved.load(path)),
        work_folder(),
    )


@group.command(_("resume"), _("Go on with your last run of this lab; with 2, the one before it, and so on."))
def resume(screen: LabScreen, text: str = "1") -> None:
    paths = [run.path for run in recent.recent_runs(screen.bench.recipe.entry.id) if run.path != screen.autosave.path]
    if not paths:
        raise InputError(_("There is no earlier run of this lab."))
    if not 1 <= (number := whole(text)) <= len(paths):
        raise InputError(_("Type a number from 1 to {count}.", count=len(paths)))
    screen.replace_with(*saved.load(paths[number - 1]))


@group.command(_("keep"), _("Put this step into the report, or take it out."), "k")
def keep(screen: LabScreen) -> None:
    work, step = screen.bench.work, screen.bench.run.steps
    work.kept_steps = sorted(set(work.kept_steps) ^ {step})
    screen.tell(_("Steps in the report: {steps}", steps=", ".join(map(str, work.kept_steps)) or "—"))


@group.command(_("conclude"), _("Add what you type to the conclusions of the report."))
def conclude(screen: LabScreen, text: str) -> None:
    work = screen.bench.work
    work.conclusions = f"{work.conclusions}\n{text}".strip()
    screen.transcript.say(_("Added to the conclusions."))


@group.command(_("report"), _("Write the lab report."), "w")
def report(screen: LabScreen, text: str = "") -> None:
    work, preferences = screen.bench.work, screen.workbench.preferences
    work.author = work.author or preferences.author

    def write(name: str) -> None:
        preferences.remember(author=work.author)
        caution = _("The experiment that was still running is not in it.") if screen.experiments.is_busy else None
        _write(screen, name, "-report", ".html", partial(_write_report, work.snapshot()), caution)

    if text:
        write(text)
    else:
        screen.ask(ReportDialog(work, _destination(screen, "", "-report", ".html"), screen.wake), write)


def _write_report(work: Work, path: Path) -> Path | None:
    """From a replay, since the run on screen and its caches belong to the screen's thread."""
    from labworks.assignments.report.page import write_report

    return write_report(replace(work, run=Run(work.run.recipe).seek(work.run.steps)), path)


def _with_file(
    screen: LabScreen,
    text: str,
    title: Words,
    suffixes: tuple[str, ...],
    then: Callable[[Path], None],
    folder: Path | None = None,
) -> None:
    if text:
        then(typed_path(text))
    else:
        screen.ask(FilePicker(title, suffixes, folder), then)


def _destination(screen: LabScreen, text: str, kind: str, suffix: str) -> Path:
    """The file that was named, or a usual one; but never one that exists, so that nothing is written over."""
    stem, path = f"lab-{screen.bench.recipe.entry.id}{kind}", typed_path(text)
    with file_errors(path):
        if not text.strip() or path.is_dir():
            return unused_path(path.absolute() if text.strip() else work_folder(), stem, suffix)
        ending = next((end for end in (suffix, Path(f"_{suffix}").suffix) if path.name.lower().endswith(end)), "")
        return unused_path(path.absolute().parent, path.name[: len(path.name) - len(ending)], ending or suffix)


def _write(
    screen: LabScreen,
    text: str,
    kind: str,
    suffix: str,
    write: Callable[[Path], Path | None],
    caution: Words | None = None,
) -> None:
    """Write a file in the background. If `write` makes a second one beside it, it returns that."""

    def work() -> list[Words]:
        with _ONE_WRITER:
            path = _destination(screen, text, kind, suffix)
            return [_("Written: {path}", path=written) for written in (path, write(path)) if written]

    screen.tell(_("Writing…"))
    screen.in_background(work, lambda lines: screen.tell(*lines, *filter(None, [caution])))
