"""A commented assignment to start from, and the JSON Schema that editors check it by."""

import json
import textwrap
from collections.abc import Sequence

from labworks.assignments.schema import FORMAT, Assignment
from labworks.engine.catalogue import Entry
from labworks.engine.errors import listing
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.text import Words, translator

_ = translator(__name__)

SCHEMA_FILE = "assignment.schema.json"


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Assignment.model_json_schema()}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def starter(name: str, entries: Sequence[Entry]) -> str:
    lines = [
        f"# yaml-language-server: $schema={SCHEMA_FILE}",
        f"format: {FORMAT}",
        *_comment(_("With a student's id, this decides their variant. Do not change it once the assignment is out.")),
        f"id: {name}",
        *_comment(_("Any text may be given in both languages, under the keys en and ru.")),
        f"title: {_quoted('; '.join(str(entry.title) for entry in entries))}",
        *_comment(_("In practice the student gets feedback and hints at once.")),
        "practice: false",
        "labs:",
    ]
    for number, entry in enumerate(entries, 1):
        lines += [f"  {line}" for line in _part(entry, f"-{number}" * (len(entries) > 1))]
    return "\n".join(lines) + "\n"


def _part(entry: Entry, suffix: str) -> list[str]:
    run = Run(Recipe(entry.id)).finish()
    lab, shown = run.lab, run.metrics
    other = Run(Recipe(entry.id, seed=1)).finish().metrics
    varying = (name for name in (*lab.main_metrics, *shown) if name in shown and shown[name] != other.get(name))
    metric = next(varying, next(iter(shown)))
    label, bound = lab.metrics[metric].label, "at_least" if lab.metrics[metric].higher_is_better else "at_most"
    rows, experiment, rubric = run.params.get("n"), lab.experiments[0].title, _quoted(_("What earns each point."))

    def task(name: str, kind: str, ask: Words, more: str = "") -> str:
        return f"    - {{id: {name}{suffix}, kind: {kind}, {more}ask: {_quoted(ask)}, points: 2}}"

    lines = [
        f"- lab: {entry.id}",
        *_comment(_("Presets: {names}.", names=listing(preset.name for preset in lab.presets)), 2),
        "  preset: default",
        *_comment(_("Parameters: {names}.", names=listing(run.params)), 2),
        *_comment(_("A value may be drawn for each student, by “uniform: [low, high]” or “choose: [a, b]”."), 2),
        f"  set: {{n: {{uniform: [{rows}, {rows + rows // 5 + 1}]}}}}" if rows else "  set: {}",
        *_comment(_("The student may change the other parameters."), 2),
        f"  lock: [{'n' if rows else ''}]",
        *(["  # data: {file: table.csv, label: class}"] if rows else []),
        "  tasks:",
        *_comment(_("Metrics: {names}.", names=listing(shown)), 4),
        task("result", "measure", _("Run to the end. What is the {metric}?", metric=label), f"metric: {metric}, "),
        *([task("by-hand", "next-step", _("Work out this step by hand."), "step: 1, ")] * lab.has_exercises()),
        task("plot", "experiment", _("Run the experiment “{title}” and explain the plot.", title=experiment)),
        task("proof", "text", _("Prove the theorem on the theory page."), f"rubric: {rubric}, "),
        *([task("program", "code", _("Write the program."))] * entry.has_program),
        *_comment(_("Two more kinds, to be filled in:"), 4),
    ]
    goal = task("tune", "goal", _("Tune the method."), f"metric: {metric}, {bound}: {shown[metric]:.2g}, ")
    choice = task("why", "choice", _("Which is true?"), "options: [A, B], answer: A, ")
    return [*lines, *(line.replace("- {", "# - {", 1) for line in (goal, choice))]


def _comment(words: Words, indent: int = 0) -> list[str]:
    return [f"{' ' * indent}# {line}" for line in textwrap.wrap(str(words), 100)]


def _quoted(words: Words) -> str:
    return json.dumps(str(words), ensure_ascii=False)
