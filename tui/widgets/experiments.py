"""The Experiment tab: the lab's experiments, the progress of one, and its plot."""

from functools import partial
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from labworks.engine.errors import InputError
from labworks.engine.experiments.outcome import Outcome
from labworks.engine.experiments.plan import Plan, get_title
from labworks.engine.experiments.runner import conduct
from labworks.engine.recipe import Recipe
from labworks.engine.text import translator
from labworks.tui.keys import bindings
from labworks.tui.widgets.scene_view import SceneView

if TYPE_CHECKING:
    from labworks.tui.screens.lab import LabScreen

_ = translator(__name__)


class _CancelledError(Exception):
    pass


class _Result(SceneView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["enter"], "screen.command('worst')")]


class ExperimentTab(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(["left"], "ring(0, -1)"),
        *bindings(["right"], "ring(0, 1)"),
        *bindings(["up"], "ring(-1, 0)"),
        *bindings(["down"], "ring(1, 0)"),
    ]

    def __init__(self, owner: LabScreen) -> None:
        super().__init__(id="experiment", classes="listing")
        self._owner = owner
        self.repeats: int | None = None
        self.outcome: Outcome | None = None
        self._list, self._result = OptionList(), _Result()
        self._ringed = (0, 0)
        self._as_table = False
        self._cancellation: Event | None = None
        """Set it to cancel the experiment that is running."""
        self._share = 0.0

    @property
    def is_busy(self) -> bool:
        return self._cancellation is not None

    @property
    def target(self) -> OptionList | SceneView:
        """The part that takes the keys."""
        return self._list if self.has_class("listing") else self._result

    def compose(self) -> ComposeResult:
        yield from (self._list, self._result)

    def restyle(self) -> None:
        experiments, done = self._owner.bench.recipe.lab_type.experiments, self._owner.bench.work.experiments
        highlighted = self._list.highlighted or 0
        self._list.set_options(
            [
                *(
                    Option(Content(str(get_title(experiment, self._owner.bench.run))), f"experiment {experiment.name}")
                    for experiment in experiments
                ),
                Option(Content.styled(str(_("Your own experiment…")), "italic"), "sweep"),
                *([None, Option(Content(str(_("In the report:"))), disabled=True)] if done else []),
                *(Option(Content(f"✓ {outcome.plan.title}"), str(index)) for index, outcome in enumerate(done)),
            ]
        )
        self._list.highlighted = min(highlighted, len(experiments))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        choice = event.option_id or ""
        if choice.isdecimal():
            self._owner.attempt(lambda: self._present(self._owner.bench.work.experiments[int(choice)]))
        else:
            self._owner.attempt(lambda: self._owner.execute(choice))

    def show_list(self, listing: bool = True) -> None:
        self.set_class(listing, "listing")
        self._owner.settle_focus()

    def start(self, plan: Plan) -> None:
        self.cancel()
        cancelled = self._cancellation = Event()
        self._share, self.outcome = 0.0, None

        def progress(share: float) -> None:
            if cancelled.is_set():
                raise _CancelledError
            self._share = share

        def work() -> Outcome | InputError | None:
            try:
                return conduct(plan, progress)
            except InputError as error:
                return error
            except _CancelledError:
                return None

        self._owner.in_background(work, partial(self._finished, cancelled))
        self._owner.transcript.say(plan.title)
        self.show_list(False)

    def cancel(self) -> None:
        if self._cancellation:
            self._cancellation.set()
            self._cancellation = None
            self._owner.transcript.say(_("The experiment was cancelled."))
            self.set_class(True, "listing")

    def on_unmount(self) -> None:
        if self._cancellation:
            self._cancellation.set()

    def _finished(self, cancelled: Event, outcome: Outcome | InputError | None) -> None:
        if outcome is None or cancelled.is_set():
            return
        self._cancellation, work = None, self._owner.bench.work
        if isinstance(outcome, InputError):
            self.show_list()
            raise outcome
        others = [done for done in work.experiments if not done.plan.repeats_same_runs(outcome.plan)]
        work.experiments = [*others, outcome]
        self.restyle()
        self._present(outcome)

    def _present(self, outcome: Outcome) -> None:
        self.cancel()
        self.outcome, self._ringed = outcome, (0, len(outcome.plan.values) - 1)
        self._owner.transcript.say(
            _("{title}. {remarks}", title=outcome.plan.title, remarks=" ".join(map(str, outcome.remarks())))
        )
        self._owner.transcript.say(*filter(None, [outcome.plan.lesson]), voice="note")
        self.show_list(False)

    def toggle_table(self) -> None:
        self._as_table = not self._as_table

    def forget(self) -> None:
        work = self._owner.bench.work
        work.experiments.remove(self._shown())
        self.outcome = None
        self.restyle()
        self.show_list()

    def _shown(self) -> Outcome:
        if self.outcome is None:
            raise InputError(_("Run an experiment first."))
        return self.outcome

    def repeat(self, number: int | None) -> tuple[Recipe, float]:
        """A repeat at the ringed point, by default the worst, and the step at which it was measured."""
        outcome, (series, place) = self._shown(), self._ringed
        draw = int(outcome.summaries[series].worst[place]) if number is None else number
        return outcome.plan.repeat(draw, series, place)

    def action_ring(self, curves: int, places: int) -> None:
        if outcome := self.outcome:
            plan = outcome.plan
            measured = sum(not series.theory for series in plan.series)
            series, place = self._ringed = (
                (self._ringed[0] + curves) % measured,
                (self._ringed[1] + places) % len(plan.values),
            )
            words = _(
                "{x} = {value}, {series}: {result}. The worst is repeat {worst}.",
                x=plan.x_label,
                value=outcome.x_text(place),
                series=plan.label_of(plan.series[series]),
                result=outcome.cell(series, place),
                worst=outcome.summaries[series].worst[place],
            )
            self._owner.attempt(lambda: self._owner.transcript.say(words))

    def repaint_scene(self) -> None:
        result = self._result
        if self.is_busy:
            width = max(result.size.width - 12, 1)
            done = round(self._share * width)
            bar = Text.assemble(
                "  ", ("█" * done, result.colour("primary")), ("░" * (width - done), result.colour("secondary"))
            )
            result.show(
                [*([] for _line in range(result.size.height // 2)), *result.wrapped(bar + f" {self._share:4.0%}")]
            )
        elif outcome := self.outcome:
            result.draw(outcome.sheet() if self._as_table else outcome.plot(self._ringed), self._owner.look)
        else:
            result.show([])
