"""`labworks run`"""

import math
from argparse import Namespace
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from labworks.cli import output
from labworks.cli.options import check_outputs, work_from
from labworks.engine import results
from labworks.engine.arrays import Array
from labworks.engine.errors import InputError
from labworks.engine.files import FEATURE_TABLE, REPORT, SAVED_RUN, write_table
from labworks.engine.handover import reduced_sample
from labworks.engine.run import Run
from labworks.engine.tables.export import sample_csv
from labworks.engine.text import Words, translator

_ = translator(__name__)


def main(options: Namespace) -> None:
    if options.steps is not None and options.steps < 0:
        raise InputError(_("--steps must be 0 or more."))
    if options.save and options.save.suffix.lower() != ".json":
        raise InputError(_("--save: end the name with .json, by which a saved run is recognised."))
    check_outputs(options, (options.report, REPORT), (options.save, SAVED_RUN), (options.reduced, FEATURE_TABLE))
    work, saved_step = work_from(options)
    run = work.run
    new_rows, table_notes = _new_rows(options.predict, run, options) if options.predict else (None, [])
    target = next(step for step in (options.steps, saved_step, math.inf) if step is not None)
    with output.progress_line() as progress:
        while run.seek(target, perf_counter() + 0.1).steps < target and not run.frame.status:
            progress(run.steps / min(target, run.total))
    output.tell(run.recipe.driver.printed if run.recipe.driver else ())
    if run.timeline.halt:
        raise InputError(
            _(
                "{file}, step {step}: {problem}",
                file=options.code,
                step=run.steps + 1,
                problem=run.timeline.halt.message,
            )
        )
    answers, notes = _predict(run, new_rows) if new_rows is not None else ({}, [])
    notes = [*results.interventions(run), *table_notes, *notes]
    if options.reduced:
        if (reduced := reduced_sample(run)) is None:
            raise InputError(_("--reduced: this run has made no new features."))
        write_table(options.reduced, sample_csv(reduced))
    if options.save:
        from labworks.assignments.saved import save

        save(work, options.save)
    if options.report:
        output.write_report(work, options.report)
    if options.json:
        output.print_json(_as_json(run, notes) | answers)
    else:
        _print(run, answers, not options.no_braille)
    summary = [run.recipe.data.summary()] if run.recipe.data and options.json else []
    output.tell([*summary, *run.notes, *notes])


def _new_rows(path: Path, run: Run, options: Namespace) -> tuple[Array, list[Words]]:
    from labworks.engine.tables.matching import match_features
    from labworks.engine.tables.table import read_table

    table = read_table(path, options.decimal, options.encoding)
    return match_features(table, run.rows, run.recipe.data.label if run.recipe.data else ""), [
        _("{file}: {note}", file=path, note=note) for note in table.notes
    ]


def _predict(run: Run, rows: Array) -> tuple[dict[str, list[Any]], list[Words]]:
    """An answer for each row; None for a row with a missing value, and for all rows if there is no rule."""
    whole = np.flatnonzero(~np.isnan(rows).any(axis=1))
    found: dict[str, Array | None] = {"predictions": None}
    if run.model and len(whole):
        found |= {"predictions": run.predict(rows[whole]), **run.details(rows[whole])}
    answers = {}
    for name, values in found.items():
        by_row = {} if values is None else dict(zip(whole.tolist(), values.tolist(), strict=True))
        answers[name] = [by_row.get(row) for row in range(len(rows))]
    skipped = len(rows) - len(whole)
    return answers, [_("Rows with a missing value got no prediction: {count}.", count=skipped)] if skipped else []


def _as_json(run: Run, notes: list[Words]) -> dict[str, Any]:
    recipe, labels = run.recipe, run.labels
    trouble = [run.verdict] if run.verdict and run.status not in ("converged", "finished") else []
    return {
        "lab": recipe.entry.id,
        "preset": recipe.preset,
        "seed": recipe.seed,
        "params": run.params,
        "steps": run.steps,
        "status": run.status if run.frame.status else "limit",
        "metrics": run.metrics,
        "model": run.model,
        "features": run.features,
        "classes": run.classes,
        **({} if labels is None else {"labels": [None if label < 0 else label for label in labels.tolist()]}),
        "notes": [*run.notes, *map(str, [*notes, *trouble])],  # last: measuring may add a note
    }


def _print(run: Run, answers: dict[str, list[Any]], braille: bool) -> None:
    terminal, recipe = output.console(), run.recipe
    terminal.print(f"{recipe.entry.id} {recipe.entry.title}", style="bold")
    terminal.print(" · ".join(f"{label} {value}" for label, value in results.parameters(run)), style="dim")
    if recipe.data:
        terminal.print(str(recipe.data.summary()))
    output.print_scene(lambda view: run.scene(view=view), braille)
    terminal.print(str(run.verdict or run.explain()), end="\n\n")
    output.print_pairs([pair for section in results.sections(run) for pair in section])
    if run.sample.held_out and "confusion" in run.lab.pictures:
        terminal.print()
        output.print_scene(lambda view: run.scene("confusion", view), braille)
    if answers:
        terminal.print("", str(_("Predictions, row by row:")), sep="\n", style="bold")
        print(*("—" if answer is None else answer for answer in answers["predictions"]), sep="\n")
