"""Marking written answers: task by task, across the class."""

import asyncio
from threading import Event
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from labworks.assignments.grading.class_grades import ClassGrades, Script
from labworks.assignments.grading.marks import read_points
from labworks.assignments.handed_in import experiment_of, text_of
from labworks.assignments.schema import Task, Written
from labworks.engine.errors import InputError
from labworks.engine.experiments.outcome import Outcome
from labworks.engine.experiments.runner import conduct
from labworks.engine.notation import formula
from labworks.engine.text import Words, translator
from labworks.tui.keys import bindings
from labworks.tui.screens.base import Page, hint_line
from labworks.tui.screens.dialog import labelled, plain, text_field
from labworks.tui.widgets.scene_view import SceneView

_ = translator(__name__)

_LONGEST_NAME = 32
_LONGEST_SHOWN = 50_000


class MarkingScreen(Page):
    """A mark is on disk as soon as it is entered. A program is shown here as text, and never run."""

    AUTO_FOCUS = "#points"
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["pagedown"], "turn(1)"),
        *bindings(["pageup"], "turn(-1)"),
        *bindings(["down"], "scroll(1)"),
        *bindings(["up"], "scroll(-1)"),
        *bindings(["escape"], "finish"),
    ]

    def __init__(self, grades: ClassGrades) -> None:
        super().__init__()
        self._grades, self._queue = grades, grades.to_mark
        self._place = next(
            (index for index, (task, script) in enumerate(self._queue) if grades.needs_mark(script, task)), 0
        )
        self._points, self._comment = text_field(id="points"), text_field(id="comment")
        self._plot, self._problem = SceneView(), Static(id="problem")
        self._outcome: Outcome | None = None
        self._abandoned = Event()

    @property
    def _in_hand(self) -> tuple[Task, Script]:
        return self._queue[self._place]

    def compose(self) -> ComposeResult:
        yield Static(classes="bar", id="title")
        with Horizontal(id="marked"):
            with VerticalScroll(can_focus=False):
                yield Static(id="ask")
                yield from (Static(id=name, classes="particulars") for name in ("rubric", "setting"))
                yield Static(id="answer")
            yield self._plot
        yield self._problem
        yield from (labelled(_("points"), self._points), labelled(_("comment"), self._comment))
        yield Static(classes="bar", id="keys")

    def on_mount(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        self._abandoned.set()
        self._keep()

    def on_lines_resized(self) -> None:
        self.restyle()

    def restyle(self) -> None:
        (task, script), grades = self._in_hand, self._grades
        done = sum(not grades.needs_mark(other, of) for of, other in self._queue)
        title = _(
            " {task} · {student} · points: up to {most} · marked {done} of {total}",
            task=task.id,
            student=script.student[:_LONGEST_NAME],
            most=task.points,
            done=done,
            total=len(self._queue),
        )
        rubric = task.rubric or "" if isinstance(task, Written) else script.judgements[task.id].remark
        texts: dict[str, Words] = {
            "title": title,
            "ask": str(task.ask),
            "rubric": str(rubric),
            "setting": self._setting(),
            "answer": text_of(script.answers.get(task.id))[:_LONGEST_SHOWN],
        }
        for name, words in texts.items():
            self.query_one(f"#{name}", Static).update(plain(words, lines=True))
        hints = [
            ("enter", _("save and go on")),
            ("tab", _("comment")),
            ("pgup/pgdn", _("other answers")),
            ("↑↓", _("scroll")),
            ("escape", _("done")),
        ]
        self.query_one("#keys", Static).update(hint_line(hints, self.app.size.width))
        self._plot.draw(self._outcome.plot() if self._outcome else None, self.look)

    def _setting(self) -> Words:
        """What the answer is about: the experiment that was handed in, or else the student's variant."""
        task, script = self._in_hand
        recipe = self._outcome.plan.base if self._outcome else script.variant.recipe_of(task)
        values = ", ".join(
            formula("{name} = {value}", name=name, value=value) for name, value in recipe.settings.items()
        )
        if self._outcome:
            return f"{self._outcome.plan.title}. {self._outcome.remarks()[0]} {values}"
        return values

    def _show(self) -> None:
        task, script = self._in_hand
        mark = self._grades.mark_of(script, task)
        points = mark.worth(task.points)
        self._points.value, self._comment.value = "" if points is None else f"{points:g}", mark.comment
        self._abandoned.set()
        self._abandoned, self._outcome, self._plot.display = Event(), None, task.kind == "experiment"
        if mark.is_for_another(script.answers.get(task.id)):
            self._say(_("The answer has changed since it was marked. Enter confirms the mark."))
        elif mark.is_rescaled(task.points):
            self._say(
                _(
                    "The mark was {points} out of {most}. Enter confirms the same share.",
                    points=mark.points,
                    most=mark.out_of,
                )
            )
        else:
            self._say("")
        if task.kind == "experiment":
            self.run_worker(self._replay(task, script, self._abandoned))
        self.query_one(VerticalScroll).scroll_home(animate=False)
        self._points.focus().select_all()
        self.restyle()

    async def _replay(self, task: Task, script: Script, abandoned: Event) -> None:
        def progress(_share: float) -> None:
            if abandoned.is_set():
                raise InputError("")

        def replay() -> Outcome:
            if (experiment := experiment_of(script.answers.get(task.id))) is None:
                raise InputError(_("No experiment is attached."))
            return conduct(experiment.plan_for(script.variant.recipe_of(task)), progress)

        self._plot.loading = True
        try:
            outcome, problem = await asyncio.to_thread(replay), None
        except InputError as error:
            outcome, problem = None, error.message
        if not abandoned.is_set():
            self._outcome, self._plot.loading, self._plot.display = outcome, False, outcome is not None
            if problem:
                self._say(_("There is no plot. {problem}", problem=problem))
            self.restyle()

    def _say(self, words: Words) -> None:
        self._problem.update(plain(words))

    def _keep(self, confirming: bool = False) -> bool:
        """Store what the fields hold; or say why that cannot be done."""
        task, script = self._in_hand
        mark = self._grades.mark_of(script, task)
        try:
            entered = read_points(self._points.value, task.points), self._comment.value.strip()
            if confirming or entered != (mark.worth(task.points), mark.comment):
                self._grades.set_mark(script, task, *entered)
                self._grades.save_marks()
        except InputError as error:
            self._say(error.message)
            return False
        return True

    def on_input_submitted(self) -> None:
        self.action_turn(1, confirming=True)

    def action_turn(self, turns: int, confirming: bool = False) -> None:
        """It stops at the ends, or a quick hand would go round and type over the first mark."""
        if not self._keep(confirming):
            return
        place = self._place + turns
        self._place = min(max(place, 0), len(self._queue) - 1)
        self._show()
        if place > self._place:
            self._say(_("This is the last answer. Esc writes the gradebooks."))

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=3 * lines, animate=False)

    def action_finish(self) -> None:
        if self._keep():
            self.app.exit()
