"""The report's contents. The template escapes every text that it is given."""

from copy import copy
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from labworks.assignments import saved
from labworks.assignments.report import commands, svg
from labworks.assignments.work import Work
from labworks.engine import results
from labworks.engine.files import unused_path, write_atomically
from labworks.engine.history import History
from labworks.engine.run import Run
from labworks.engine.scene import Gallery, Plot, Sheet, View
from labworks.engine.scene.legend import legend
from labworks.engine.text import language, translator

_ = translator(__name__)

_WIDTH, _HEIGHT = 680, 420
_EVENTS_SHOWN = 3


def write_report(work: Work, path: Path) -> Path | None:
    """Write the page. If options alone cannot repeat the work, save the run beside it and say where."""
    recipes = [work.run.recipe, *(outcome.plan.base for outcome in work.experiments)]
    companion = unused_path(path.parent, path.stem, saved.SUFFIX)
    is_needed = any(map(commands.needs_saved_run, recipes))
    if is_needed:  # first, so that no page names a file that a full disk has refused
        saved.save(work, companion)
    write_atomically(path, render(work, companion.name))
    return companion if is_needed else None


def render(work: Work, saved_as: str) -> str:
    run, history = work.run, History(work.run)
    history.fill()
    view = View(svg.aspect_of(_WIDTH, _HEIGHT))
    pictures = [(picture.title, run.scene(name, view)) for name, picture in run.lab.pictures.items()]
    return render_page(
        "report",
        work=work,
        run=run,
        entry=run.recipe.entry,
        sections=results.sections(run),
        parameters=results.parameters(run),
        interventions=results.interventions(run),
        pictures=[(title, scene) for title, scene in pictures if scene],
        history=history.plot() if run.steps else None,
        steps=[(moment, moment.scene(view=view) if work.kept_steps else None) for moment in _moments(work)],
        command=commands.run_command(run, saved_as),
        experiments=[(outcome, commands.experiment_command(outcome, saved_as)) for outcome in work.experiments],
        words={
            "report": _("Lab report"),
            "setting": _("Setting"),
            "results": _("Results"),
            "steps": _("Steps worked through"),
            "step": _("Step"),
            "experiment": _("Experiment"),
            "conclusions": _("Conclusions"),
            "repeat": _("To repeat"),
            "history": _("The main metric by step"),
            "credit": _("After V. N. Likhovidov, A Practical Course in Pattern Recognition (Vladivostok, 1983)."),
        },
    )


def render_page(name: str, **contents: Any) -> str:
    return _environment().get_template(f"{name}.html.jinja").render(language=language(), **contents)


def _moments(work: Work) -> list[Run]:
    """The run at each step that the student kept; or else at its first few events."""
    if work.kept_steps:
        return list(
            {
                moment.steps: moment for moment in (copy(work.run).seek(step) for step in sorted(work.kept_steps))
            }.values()
        )
    moments: list[Run] = []
    moment = copy(work.run).seek(0)
    while len(moments) < _EVENTS_SHOWN and not moment.frame.status and moment.next_event().steps <= work.run.steps:
        moments.append(copy(moment))
    return moments


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    tools: dict[str, Any] = {
        "svg": svg.svg,
        "legend": legend,
        "colour": svg.colour,
        "full_width": _WIDTH,
        "full_height": _HEIGHT,
    }
    environment.globals.update(tools)
    environment.filters["zip"] = zip
    for kind in (Plot, Sheet, Gallery):
        environment.tests[kind.__name__] = lambda scene, kind=kind: isinstance(scene, kind)
    return environment
