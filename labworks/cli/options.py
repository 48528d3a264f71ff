"""From the run options to the work that they describe."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from labworks.assignments.work import Work
from labworks.engine import catalogue
from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.files import FileKind, check_output_path
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import translator

_ = translator(__name__)


def work_from(options: Namespace) -> tuple[Work, int | None]:
    """The work at step 0, and the step that it was saved at if it comes unchanged from a file."""
    if not is_saved_run(options):
        return Work(Run(recipe_from(options))), None
    from labworks.assignments import saved

    work, step = saved.load(Path(options.lab))
    recipe = _amended(work.run.recipe, options)
    return (work, step) if recipe is work.run.recipe else (replace(work, run=Run(recipe)), None)


def recipe_from(options: Namespace) -> Recipe:
    if is_saved_run(options):
        return work_from(options)[0].run.recipe
    return _amended(Recipe(catalogue.find(options.lab).id), options)


def check_outputs(options: Namespace, *outputs: tuple[Path | None, FileKind]) -> None:
    """No output may replace an input, another output or a file of another kind. A saved run may be saved again."""
    used = [path.resolve() for path in (options.data, options.code, getattr(options, "predict", None)) if path]
    for path, kind in outputs:
        if path is None:
            continue
        if path.resolve() in used:
            raise InputError(_("{file} is already used by this command. Write to another file.", file=path))
        check_output_path(path, kind)
        used.append(path.resolve())


def is_saved_run(options: Namespace) -> bool:
    return options.lab.lower().endswith(".json")


def _amended(recipe: Recipe, options: Namespace) -> Recipe:
    changes: dict[str, Any] = {
        name: value for name in ("preset", "seed") if (value := getattr(options, name)) is not None
    }
    if options.set:
        changes["settings"] = {**recipe.settings, **dict(_setting(recipe, text) for text in options.set)}
    if options.data:
        changes.update(data=_dataset(recipe, options), edits=())
    elif options.label or options.features:
        raise InputError(_("--label and --features choose columns of a table. Name the table with --data."))
    recipe = replace(recipe, **changes) if changes else recipe
    return _with_code(recipe, options.code) if options.code else recipe


def _with_code(recipe: Recipe, path: Path) -> Recipe:
    from labworks.assignments.sandbox import launch_for_checking
    from labworks.engine.programs.driving import with_program
    from labworks.engine.programs.process import StudentProcess, read_source

    return with_program(recipe, StudentProcess(read_source(path), launch_for_checking), path.name)


def _setting(recipe: Recipe, text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(_("--set {text}: write KEY=VALUE, such as --set n=100.", text=text))
    spec = recipe.lab_type.Params.spec(name.strip())
    return spec.name, spec.read(value)


def _dataset(recipe: Recipe, options: Namespace) -> Dataset:
    from labworks.engine.tables.columns import ColumnOptions, build_dataset, split_names
    from labworks.engine.tables.table import read_table

    needs = recipe.lab_type.needs
    if needs is Needs.NOTHING:
        raise InputError(_("Lab {lab} makes its own data and reads no table.", lab=recipe.entry.id))
    table = read_table(options.data, options.decimal, options.encoding)
    features = options.features and split_names(table, options.features)
    missing = None if options.missing is None else options.missing.split(",")
    return build_dataset(table, needs, ColumnOptions(options.label, features, missing))
