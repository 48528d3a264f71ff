"""An assignment being done: which task is in hand, what it asks, and what an answer to it is."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from labworks.assignments import goals
from labworks.assignments.answer_sheet import AnswerSheet, ConflictError
from labworks.assignments.handed_in import HandedExperiment, experiment_of, text_of
from labworks.assignments.judging import is_blank, judge
from labworks.assignments.numeric import Question
from labworks.assignments.questions import exercise_of, exercises_up_to, question
from labworks.assignments.schema import Choice, Code, Goal, Measure, NextStep, Task
from labworks.assignments.variant import Variant
from labworks.assignments.work import Work
from labworks.engine.errors import InputError, listing
from labworks.engine.experiments.outcome import Outcome
from labworks.engine.files import work_folder
from labworks.engine.programs.process import read_source
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.text import Words, translator
from labworks.tui.bench.programming import ProgramFile

_ = translator(__name__)


class Coursework:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.sheet = AnswerSheet(variant)
        self.task: Task = (self.sheet.unanswered() or self.tasks)[0]
        self._works: dict[int, Work] = {}
        self._questions: dict[str, Question] = {}
        self._event_counts: dict[str, int] = {}
        self._program_paths: dict[str, Path] = {}

    @cached_property
    def tasks(self) -> list[Task]:
        return [task for _part, task in self.variant.assignment.tasks()]

    @property
    def number(self) -> int:
        return self.tasks.index(self.task) + 1

    @property
    def part(self) -> int:
        return self.variant.part_of(self.task)

    @property
    def locked(self) -> frozenset[str]:
        return frozenset({"draw", *self.variant.assignment.labs[self.part].lock})

    @property
    def answer(self) -> Any:
        return self.sheet.answers.get(self.task.id)

    def work(self) -> Work:
        """The work on the present part, as the student left it."""
        if self.part not in self._works:
            self._works[self.part] = Work(Run(self.variant.recipe(self.part)), self.variant.student)
        return self._works[self.part]

    def program_file(self) -> ProgramFile:
        """The student's file for the present lab. If it is missing, it is restored from the saved answer."""
        recipe = self.variant.recipe(self.part)
        tasks = (task for task in self.tasks if task.kind == "code" and self.variant.recipe_of(task).lab == recipe.lab)
        saved = next(filter(None, (text_of(self.sheet.answers.get(task.id)) for task in tasks)), "")
        return ProgramFile(recipe.entry, self._own_program_path(recipe.lab), saved)

    def _own_program_path(self, lab: str) -> Path:
        """What it holds becomes the answer, so no other student or assignment on this account may share it."""
        return work_folder() / f"{self.sheet.name}_{lab}.py"

    # What is asked

    def question(self, task: Measure | NextStep) -> Question:
        if task.id not in self._questions:
            self._questions[task.id] = question(self.variant, task)
        return self._questions[task.id]

    def particulars(self) -> list[Words]:
        """What the workbench adds to the instructor's words."""
        match task := self.task:
            case Measure():
                step = [] if task.step is None else [_("At step {step}.", step=task.step)]
                return [*step, self.question(task).request()]
            case NextStep():
                return [*self._fallback(task), *self.question(task).given, self.question(task).request()]
            case Goal():
                names = listing(spec.about.label for spec in goals.tunable(self.variant, task).values())
                return [goals.statement(self.variant, task), _("You may change: {names}.", names=names)]
            case Code():
                return [_("Write it in the Program tab. Each time you save it, it becomes your answer.")]
        return []

    def _fallback(self, task: NextStep) -> list[Words]:
        """The instructor's words may name an event that this variant's run does not reach."""
        if not task.event:
            return []
        if task.id not in self._event_counts:
            self._event_counts[task.id] = len(exercises_up_to(self.variant, task))
        count = self._event_counts[task.id]
        note = _("Your run has fewer such events, so work out its last one, number {count}.", count=count)
        return [note] if count < task.event else []

    def setting(self) -> tuple[Recipe, int]:
        """The run that the task is about, and the step to start looking from."""
        step = exercise_of(self.variant, self.task)[0] - 1 if isinstance(self.task, NextStep) else 0
        return self.variant.recipe_of(self.task), step

    def is_misled_by(self, run: Run) -> bool:
        """Whether reading the answer off this run would be a mistake."""
        if not isinstance(self.task, Measure):
            return False
        recipe = run.recipe
        return (
            bool(recipe.interventions or recipe.driver)
            or recipe.parameters().model_dump() != self.setting()[0].parameters().model_dump()
        )

    # What is answered

    def _put(self, task: Task, answer: Any) -> None:
        try:
            self.sheet.put(task, answer)
        except ConflictError:
            raise
        except InputError as error:
            message = _("Your answers could not be saved; try “:submit” with another folder. {why}", why=error.message)
            raise InputError(message) from None

    def save_again(self) -> None:
        """Write any answers that the disk has refused so far."""
        self._put(self.task, self.answer)

    def describe_stale_submission(self) -> Words:
        """Say so if the file to hand in lacks the latest answers."""
        if path := self.sheet.find_stale_submission():
            return _("The file to hand in lacks your latest changes. Submit again: {path}", path=path)
        return ""

    def write(self, text: str, latest: Outcome | None = None) -> None:
        """Take typed text as the answer. An experiment's conclusion goes with the `latest` one, if it has none yet."""
        if self.task.kind != "experiment":
            self._put(self.task, text)
        elif attached := experiment_of(self.answer) or (HandedExperiment.of(latest.plan) if latest and text else None):
            self._put(self.task, {"conclusion": text, "experiment": attached.model_dump()})
        else:
            self._put(self.task, text)

    def attach(self, outcome: Outcome | None) -> None:
        if outcome is None:
            raise InputError(_("Run an experiment first."))
        experiment = HandedExperiment.of(outcome.plan).model_dump()
        self._put(self.task, {"conclusion": text_of(self.answer), "experiment": experiment})

    def hand_in_parameters(self, task: Goal, run: Run) -> None:
        issued, present = self.variant.recipe_of(task).parameters(), run.timeline.lab_at(run.lab.length).params
        names = (name for name in goals.tunable(self.variant, task) if getattr(present, name) != getattr(issued, name))
        self._put(task, {name: getattr(present, name) for name in names})

    def hand_in_program(self, source: str, path: Path) -> None:
        for task in self.variant.assignment.labs[self.part].tasks:
            if isinstance(task, Code):
                self._program_paths[task.id] = path
                self._put(task, source)

    def standing(self) -> Words:
        """What is known of an answer that is not typed in."""
        task, answer = self.task, self.answer
        if isinstance(task, Goal) and isinstance(answer, dict):
            specs = goals.tunable(self.variant, task)
            changes = (
                f"{specs[name].about.label} = {specs[name].show(value)}"
                for name, value in answer.items()
                if name in specs
            )
            return _("Handed in: {changes}.", changes=listing(changes) or _("no change"))
        if isinstance(task, Code) and answer:
            return _("Handed in: a program; lines: {count}.", count=len(str(answer).splitlines()))
        if task.kind == "experiment":
            if attached := experiment_of(answer):
                return _("Attached: {title}.", title=attached.design(self.variant.recipe_of(task)).title)
            return _("No experiment is attached. Run one in the Experiment tab, and press Ctrl+R here.")
        return ""

    def feedback(self, task: Task, answer: Any) -> list[Words]:
        """In practice, whether the answer is right. Otherwise only what the student could see for themselves."""
        practice = self.variant.assignment.practice
        if is_blank(answer) or not isinstance(task, Measure | NextStep | Goal | Choice):
            return [_("Hint: {hint}", hint=task.hint)] if practice and task.hint else []
        if isinstance(task, Measure | NextStep):
            self.question(task).read(answer)
        if not (practice or isinstance(task, Goal)):
            return [_("Saved.")]
        share, remark = judge(self.variant, task, answer)
        return [remark, _("Hint: {hint}", hint=task.hint)] if practice and task.hint and not share else [remark]

    def report_on_submitting(self, path: object) -> list[Words]:
        answers = {number: (task, self.sheet.answers.get(task.id)) for number, task in enumerate(self.tasks, 1)}
        left = listing(number for number, (_task, answer) in answers.items() if is_blank(answer))
        flaws = {number: self._flaw(task, answer) for number, (task, answer) in answers.items() if not is_blank(answer)}
        return [
            _("Hand in this file: {path}", path=path),
            _("Still unanswered: {tasks}.", tasks=left) if left else _("Every task is answered."),
            *(_("Task {task}. {flaw}", task=number, flaw=flaw) for number, flaw in flaws.items() if flaw),
        ]

    def _flaw(self, task: Task, answer: Any) -> Words | None:
        """What would cost points, though the student may well know the answer."""
        if task.kind == "experiment" and isinstance(answer, str):
            return _("No experiment is attached.")
        if isinstance(task, Code):
            path = self._program_paths.get(task.id) or self._own_program_path(self.variant.recipe_of(task).lab)
            with suppress(InputError):
                if read_source(path) != answer:
                    return _("{path} differs from your answer. To hand it in, open the Program tab.", path=path)
        if isinstance(task, Measure | NextStep):
            try:
                self.question(task).read(answer)
            except InputError as error:
                return error.message
        return None
