"""A lab whose steps are made by the student's program."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from labworks.engine.declaration import Status
from labworks.engine.errors import HaltError, InputError
from labworks.engine.lab import AnyFrame, AnyLab, Frame
from labworks.engine.parameters import Parameters
from labworks.engine.programs import comparison
from labworks.engine.programs.declaration import Ask, Program
from labworks.engine.programs.process import StudentProcess
from labworks.engine.programs.starter import program_of
from labworks.engine.recipe import Driver, Recipe
from labworks.engine.samples.sample import Sample
from labworks.engine.text import Words, translator

_ = translator(__name__)


def with_program(recipe: Recipe, student: StudentProcess, file: str) -> Recipe:
    """The same recipe, driven by the student's code. Parameters that nobody has set follow the program's variant."""
    program, lab_type = program_of(recipe.entry), recipe.entry.load()
    params = recipe.parameters()
    needed = {name: value for name, value in program.settings.items() if getattr(params, name) != value}
    driven = _driven(program.override(lab_type, student.ask) if program.override else lab_type, program, student.ask)
    return replace(recipe, settings={**needed, **recipe.settings}, driver=Driver(driven, file, student.printed))


def _driven(lab_type: type[AnyLab], program: Program, ask: Ask) -> type[AnyLab]:
    stepping = [(function, function.take) for function in program.functions if function.take]

    class Driven(lab_type):  # type: ignore[valid-type,misc]
        lockstep = False

        @classmethod
        def adopt(cls, params: Parameters, sample: Sample) -> Sample:
            for name, value in program.settings.items():
                if getattr(params, name) != value:
                    shown = params.spec(name).show(value)
                    raise InputError(_("Your program is for {name} = {value} only.", name=name, value=shown), name)
            return super().adopt(params, sample)

        def leap(self, state: Any, t: int, limit: int) -> tuple[Any, int]:
            return (state, t) if stepping else super().leap(state, t, limit)

        def step(self, state: Any, t: int) -> tuple[Any, Any]:
            reference = self._by_reference(state, t)
            frame = reference
            for function, take in stepping:
                if call := function.call(self, reference):
                    frame = frame._replace(state=take(self, frame, ask(function, call)))
            return frame.state, frame.record

        def explain(self, frame: AnyFrame, record: Any) -> Sequence[Words]:
            reference = self._by_reference(frame.before, frame.step - 1)
            for function, _take in stepping:
                try:
                    call = function.call(self, reference)
                    difference = call and comparison.describe(function, call, ask(function, call))
                except HaltError as error:
                    return [error.message]
                if difference:
                    return [_("Here your {name} differs from the reference.", name=function.name), *difference]
            return super().explain(reference, record)

        def _by_reference(self, state: Any, t: int) -> AnyFrame:
            after, record = super().step(state, t)
            return Frame(t + 1, after, state, record, Status.RUNNING)

    return Driven
