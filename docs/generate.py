"""Make the parts of the manual that come from the program: `uv run python docs/generate.py`."""

import asyncio
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from labworks.assignments.work import Work
from labworks.engine.catalogue import CHAPTERS, Entry
from labworks.engine.declaration import Needs
from labworks.engine.parameters import Role, Spec
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.tui.app import Workbench
from labworks.tui.commands import GROUPS
from labworks.tui.keys import key_sign
from labworks.tui.preferences import Preferences

DOCS = Path(__file__).parent
GENERATED = "<!-- Made by docs/generate.py. Do not edit. -->"
ROLES = {Role.METHOD: "", Role.LIVE: "live", Role.SAMPLE: "sample", Role.DATA: "own data"}
OWN_DATA = {Needs.ROWS: "rows", Needs.CLASSES: "rows with classes", Needs.TARGET: "rows with a numeric target"}
PICTURES = {
    "bayes": (Recipe("4.1", "three", seed=3), 150, "en", "dark"),
    "perceptron": (Recipe("3.1"), 30, "en", "dark"),
    "mir-2": (Recipe("3.2"), 3, "ru", "mir-2"),
}


def table(header: list[str], rows: list[list[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines)


def written(value: object) -> str:
    return "auto" if value is None else f"`{json.dumps(value, ensure_ascii=False)}`".replace('"', "")


def bounds(spec: Spec) -> str:
    signs = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
    return ", ".join(f"{signs[name]} {limit:.10g}" for name, limit in spec.limits.items())


def code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def lab_sections(entry: Entry) -> Iterator[str]:
    lab, run = entry.load(), Run(Recipe(entry.id)).finish()
    yield f"### {entry.id} {entry.title}"
    data = "It reads no table."
    if lab.needs in OWN_DATA:
        data = f"Own data: {OWN_DATA[lab.needs]}, up to {lab.max_rows:,} × {lab.max_features}."
    yield f"{entry.teaches} {data}"
    rows = [
        [
            f"`{name}`",
            written(getattr(run.lab.params, name)),
            code(spec.about.choices) or bounds(spec),
            ROLES[spec.about.role],
            spec.about.help,
        ]
        for name, spec in lab.Params.specs().items()
        if name != "draw"
    ]
    yield table(["parameter", "default", "values", "use", "meaning"], rows)
    facts = {
        "Presets": code(preset.name for preset in lab.presets),
        "Experiments": code(experiment.name for experiment in lab.experiments),
        "Metrics": code(name for name, metric in lab.metrics.items() if not metric.hidden),
        "Metrics for experiments and tasks only": code(name for name, metric in lab.metrics.items() if metric.hidden),
        "Model": code(run.model),
        "Actions": code(action.word for action in lab.actions.values()),
        "Program": code(function.name for function in entry.load_program().functions) if entry.has_program else "",
    }
    yield "\n".join(f"- {title}: {names}" for title, names in facts.items() if names)


def labs_page() -> str:
    introduction = (
        "A *live* parameter may change in the middle of a run. A *sample* one shapes the model sample, and "
        "an *own data* one applies only to a table. Every lab also has `draw`, the number of the repeat (default 0)."
    )
    parts = [GENERATED, "# The labs", introduction]
    for chapter in CHAPTERS:
        parts += [f"## {chapter.title}", *(section for entry in chapter.entries for section in lab_sections(entry))]
    return "\n\n".join(parts) + "\n"


def keys_page() -> str:
    introduction = "In a lab, press the key; or press `:` and type the word, in either language."
    parts = [GENERATED, "# Keys and words", introduction]
    for group in GROUPS:
        rows = [
            [code(map(key_sign, command.keys)), *command.word.spellings(), command.help] for command in group.commands
        ]
        parts += [f"## {group.title}", table(["key", "word", "in Russian", "what it does"], rows)]
    return "\n\n".join(parts) + "\n"


PAGES = {"labs.md": labs_page, "keys.md": keys_page}


async def picture(recipe: Recipe, step: int, language: str, theme: str) -> str:
    app = Workbench(Preferences(language, theme), lambda app: app.open_work(Work(Run(recipe)), step))
    async with app.run_test(size=(124, 36)) as pilot:
        await pilot.pause(1.5)
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.DOTALL)


if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_STATE_HOME=home, COLORTERM="truecolor")
        for name, setting in PICTURES.items():
            (DOCS / "pictures" / f"{name}.svg").write_text(asyncio.run(picture(*setting)), "utf-8")
