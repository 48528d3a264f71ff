"""`labworks experiment`"""

from argparse import Namespace
from math import inf

from labworks.assignments.work import Work
from labworks.cli import output
from labworks.cli.options import check_outputs, is_saved_run, recipe_from, work_from
from labworks.engine.experiments.plan import chosen, plan
from labworks.engine.experiments.runner import conduct
from labworks.engine.files import EXPERIMENT_TABLE, REPORT, write_table
from labworks.engine.run import Run
from labworks.engine.typed import read_values


def main(options: Namespace) -> None:
    check_outputs(options, (options.report, REPORT), (options.csv, EXPERIMENT_TABLE))
    work, step = work_from(options) if is_saved_run(options) else (None, None)
    recipe = work.run.recipe if work else recipe_from(options)
    design = chosen(recipe, options.name, options.sweep, options.metric, read_values(options.values or ""))
    with output.progress_line() as progress:
        outcome = conduct(plan(recipe, design, options.repeats), progress)
    if options.csv:
        write_table(options.csv, outcome.to_csv())
    if options.report:
        work = work or Work(Run(recipe))
        work.run.seek(inf if step is None else step)
        work.experiments.append(outcome)
        output.write_report(work, options.report)
    if options.json:
        output.print_json(outcome.to_dict())
        output.tell(outcome.plan.notes)
    else:
        terminal = output.console()
        terminal.print(f"{recipe.entry.id} {recipe.entry.title}: {outcome.plan.title}", style="bold")
        output.print_scene(lambda view: outcome.plot(), not options.no_braille)
        output.print_scene(lambda view: outcome.sheet(), not options.no_braille)
        terminal.print(*map(str, filter(None, [*outcome.remarks(), outcome.plan.lesson])), sep="\n")
    if recipe.data:
        output.tell([recipe.data.summary(), *recipe.data.sample.notes])
