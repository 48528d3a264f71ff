"""One open lab: its run, and every change that the student can make to it and take back."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, NamedTuple

from labworks.assignments.work import Work
from labworks.engine.actions import perform
from labworks.engine.declaration import Retune
from labworks.engine.errors import InputError
from labworks.engine.history import History
from labworks.engine.lab import AnyFrame
from labworks.engine.parameters import Role
from labworks.engine.programs.driving import with_program
from labworks.engine.programs.process import StudentProcess
from labworks.engine.recipe import Change, Recipe
from labworks.engine.run import Run
from labworks.engine.samples.edits import Clear, Edit
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import translator
from labworks.tui.bench.player import Player
from labworks.tui.bench.transcript import Transcript
from labworks.tui.bench.viewer import Viewer

_ = translator(__name__)

_SCOUTING = 0.03


class _Moment(NamedTuple):
    recipe: Recipe
    step: float


class Bench:
    """A change that is refused raises `InputError` and leaves the run as it was."""

    def __init__(self, work: Work, step: int | None = None, locked: frozenset[str] | None = None) -> None:
        self.work = work
        self.locked = locked
        """In an assignment: the parameters that may not change. The sample may not either."""
        self._program: tuple[StudentProcess, str] | None = None
        self._haunted: Recipe | None = None
        self.transcript = Transcript()
        self.player = Player(work.run.lab.pace)
        self.viewer = Viewer()
        self.pinned: History | None = None
        self._pinned_step = 0
        self.joined = False
        """While set, changes join the one before in a single undo: a stroke of the pen."""
        self._undone: list[_Moment] = []
        self._redone: list[_Moment] = []
        self._told: AnyFrame | None = None
        self._adopt(self._make(work.run.recipe) if work.run.recipe.driver else work.run, step or 0)
        self.introduce()
        self.advance()

    @property
    def run(self) -> Run:
        return self.work.run

    @property
    def recipe(self) -> Recipe:
        return self.run.recipe

    def introduce(self) -> None:
        data = self.recipe.data
        lines = [data.summary(), *self.run.sample.notes] if data else [self.recipe.chosen_preset.lesson]
        self.transcript.say(*lines, voice="note")

    def advance(self) -> bool:
        """Give the player its slice of time, and explain the step reached. Says whether anything has moved."""
        run = self.run
        self.player.advance(run)
        if self._program:
            self._follow_with_reference()
        if (pin_moves := self.pin_lags) and self.pinned:
            self.pinned.run.seek(self._pinned_step, perf_counter() + _SCOUTING)
        if run.frame is self._told:
            return pin_moves
        self._told = run.frame
        self.transcript.tell_step(run.steps, run.explanation())
        if verdict := run.verdict:
            self.transcript.say(verdict)
            self.transcript.say(*(note for note in run.cautions() if note not in run.sample.notes), voice="note")
        return True

    def show_silently(self, step: int) -> None:
        """Go to a step without explaining it."""
        self.player.stop()
        self._told = self.run.seek(step).frame

    def _follow_with_reference(self) -> None:
        if self.pinned is None or self._haunted is not self.recipe:
            self._haunted, self.pinned = self.recipe, History(Run(replace(self.recipe, driver=None)))
        self._pinned_step = self.run.steps

    @property
    def pin_lags(self) -> bool:
        """Whether the pinned run, which is a replay, is still on its way to its step."""
        if self.pinned is None:
            return False
        return self.pinned.run.steps != min(self._pinned_step, self.pinned.run.total)

    # Changes

    def drive(self, program: tuple[StudentProcess, str] | None) -> None:
        """Let a student's program, given with its file's name, make the steps; or None, the lab's own rule."""
        if program or self._program:
            self._program, self.pinned = program, None
            try:
                self._adopt(self._make(self.recipe), self._moment().step)
            except InputError:
                self.drive(None)
                raise

    def set(self, settings: Mapping[str, Any]) -> None:
        """Set parameters: from this step on if the run is under way and they allow it, otherwise from the start."""
        run = self.run
        for name in self.locked or ():
            if name in settings and settings[name] != getattr(run.lab.params, name):
                raise InputError(
                    _("The assignment has locked {name}.", name=run.lab.params.spec(name).about.label), name
                )
        roles = {run.lab.params.spec(name).about.role for name in settings}
        if run.steps and not run.frame.status and roles == {Role.LIVE}:
            before = self._moment()
            run.change(**settings)
            self._remember(before)
            self.transcript.say(_("The change holds from step {step} on.", step=run.steps + 1))
            return
        recipe = self.recipe.with_settings(settings)
        recipe = replace(
            recipe, interventions=tuple(item for item in recipe.interventions if item.name not in settings)
        )
        changed = {name for name, value in settings.items() if getattr(run.lab.params, name) != value}
        reshapes = Role.SAMPLE in roles or bool(changed & {"classes", "draw"})
        self._rebuild(_on_new_sample(recipe) if reshapes else recipe, self._moment().step)

    def choose_preset(self, name: str) -> None:
        self.require_freedom()
        self._rebuild(_on_new_sample(replace(self.recipe, preset=name, settings={}, interventions=())), 0)
        self.player.speed = self.run.lab.pace
        self.viewer.window = None
        self.transcript.say(self.recipe.chosen_preset.lesson, voice="note")

    def reseed(self, seed: int) -> None:
        self.require_freedom()
        self._rebuild(_on_new_sample(replace(self.recipe, seed=seed)), math.inf if self._has_ended else 0)
        self.viewer.window = None

    def use(self, data: Dataset | None, settings: Mapping[str, Any] | None = None) -> None:
        """Switch to a table, or back to the model sample. Settings that name its classes or places go."""
        self.require_freedom()
        specs = self.run.lab.params.specs()
        kept = {
            name: value
            for name, value in self.recipe.settings.items()
            if not (specs[name].about.advanced or specs[name].is_foreign(data is not None))
        }
        preset = (
            "default"
            if any(specs[name].about.advanced for name in self.recipe.chosen_preset.settings)
            else self.recipe.preset
        )
        self._rebuild(Recipe(self.recipe.lab, preset, self.recipe.seed, {**kept, **(settings or {})}, data), 0)
        self.viewer.window = None
        self.introduce()

    def edit(self, edit: Edit) -> None:
        self.require_freedom()
        edits = (edit,) if isinstance(edit, Clear) else (*self.recipe.edits, edit)
        self._rebuild(replace(self.recipe, edits=edits), self._moment().step)

    def act(self, name: str, arguments: Sequence[float | str]) -> None:
        run, before = self.run, self._moment()
        result = perform(run.lab, run.frame.state, name, arguments)
        if isinstance(result, Retune):
            self.set(result.settings)
            return
        state = run.frame.state
        run.act(name, *arguments)
        self._remember(before)
        self._scout()
        if response := run.lab.respond(name, state, run.frame.state):
            self._told = run.frame
            self.transcript.say(*response)

    def open(self, recipe: Recipe, step: float) -> None:
        """Put another run of this lab on the bench."""
        self._replace(self._make(recipe), step)

    def require_freedom(self) -> None:
        if self.locked is not None:
            raise InputError(_("The assignment fixes the sample. Open the lab from the catalogue to change it."))

    def _make(self, recipe: Recipe) -> Run:
        return Run(with_program(recipe, *self._program) if self._program else replace(recipe, driver=None))

    def _replace(self, run: Run, step: float) -> None:
        before = self._moment()
        self._adopt(run, step)
        self._remember(before)

    def undo(self) -> None:
        self._restore(self._undone, self._redone)

    def redo(self) -> None:
        self._restore(self._redone, self._undone)

    def pin(self) -> None:
        if self._program:
            raise InputError(_("Your program is being compared with the reference. Type “:reference” to stop that."))
        self.pinned = None if self.pinned else History(Run(self.recipe))
        self._pinned_step = self.run.steps

    @property
    def is_on_own_data(self) -> bool:
        return self.recipe.is_on_own_data

    @property
    def step_to_save(self) -> int:
        return int(min(self.player.destination(self.run), self.run.total))

    @property
    def _has_ended(self) -> bool:
        return bool(self.run.frame.status and self.run.steps)

    def _moment(self) -> _Moment:
        return _Moment(self.recipe, math.inf if self._has_ended else self.player.destination(self.run))

    def _remember(self, before: _Moment) -> None:
        if not self.joined:
            self._undone.append(before)
        self._redone.clear()

    def _restore(self, source: list[_Moment], other: list[_Moment]) -> None:
        if not source:
            raise InputError(
                _("There is nothing to undo.") if source is self._undone else _("There is nothing to redo.")
            )
        run = self._make(source[-1].recipe)
        other.append(self._moment())
        self._adopt(run, source.pop().step)

    def _rebuild(self, recipe: Recipe, step: float) -> None:
        """Run a changed recipe. The lab's own actions belong to the old run's course, so they go."""
        changes = tuple(item for item in recipe.interventions if isinstance(item, Change))
        old, playing = self.recipe, self.player.playing
        run = self._make(replace(recipe, interventions=changes))
        if (
            run.refusal and not self.run.refusal and recipe.edits == old.edits
        ):  # only an edit may leave a drawing unfinished
            raise run.refusal
        self._replace(run, step)
        if playing:
            self.run.seek(step, perf_counter() + _SCOUTING)
            self.player.play()
        acted = any(not isinstance(item, Change) for item in old.interventions)
        if acted or (old.edits and not recipe.edits):
            self.transcript.say(
                _("What you did by hand belonged to the old run. Undo (u) brings it back."), voice="note"
            )

    def _adopt(self, run: Run, step: float) -> None:
        if (run.features, run.recipe.data) != (self.run.features, self.recipe.data):
            self.viewer.axes = self.viewer.window = None
        self.work.run = run
        self.history = History(run)
        self._scout()
        self.player.go_to(step)

    def _scout(self) -> None:
        """Find a short run's true length, for the header."""
        if not (self.joined or self._program):
            self.run.timeline.frame(math.inf, perf_counter() + _SCOUTING)


def _on_new_sample(recipe: Recipe) -> Recipe:
    """Edits of a model sample go with it. A table, or a drawing on the empty plane, stays."""
    return recipe if recipe.is_on_own_data else replace(recipe, edits=())
