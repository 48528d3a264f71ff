"""`labworks list`"""

from argparse import Namespace
from typing import Any

from labworks.cli import output
from labworks.engine.catalogue import CHAPTERS, ENTRIES, Entry
from labworks.engine.parameters import Spec
from labworks.engine.text import translator

_ = translator(__name__)

_TYPE_NAMES = {int: "integer", float: "number", bool: "boolean", str: "string", list: "array"}


def main(options: Namespace) -> None:
    if options.json:
        output.print_json([_describe(entry) for entry in ENTRIES.values()])
        return
    terminal = output.console()
    for chapter in CHAPTERS:
        terminal.print(str(chapter.title), style="underline")
        for entry in chapter.entries:
            lab = entry.load()
            terminal.print(f"{entry.id} {entry.title}", style="bold")
            terminal.print(f"    {entry.teaches}")
            output.print_pairs(
                [
                    (_("    presets"), ", ".join(preset.name for preset in lab.presets)),
                    (_("    parameters"), ", ".join(lab.Params.specs())),
                    (_("    experiments"), ", ".join(experiment.name for experiment in lab.experiments)),
                ]
            )
        terminal.print()


def _describe(entry: Entry) -> dict[str, Any]:
    lab = entry.load()
    defaults = lab.Params.read(lab.presets[0].settings)
    return {
        "id": entry.id,
        "title": str(entry.title),
        "presets": [preset.name for preset in lab.presets],
        "experiments": [experiment.name for experiment in lab.experiments],
        "metrics": list(lab.metrics),
        "parameters": {name: _parameter(spec, getattr(defaults, name)) for name, spec in lab.Params.specs().items()},
    }


def _parameter(spec: Spec, default: Any) -> dict[str, Any]:
    choices = {"choices": list(spec.about.choices)} if spec.about.choices else {}
    about = {"role": spec.about.role.value, "help": str(spec.about.help)}
    return {"type": _TYPE_NAMES[spec.kind], "default": default, **spec.limits, **choices, **about}
