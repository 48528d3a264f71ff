"""The drill: the student predicts the next update, and the machine then shows the working."""

from copy import copy
from time import perf_counter

from labworks.assignments.numeric import Question
from labworks.engine.declaration import Exercise
from labworks.engine.errors import InputError
from labworks.engine.text import translator
from labworks.tui.bench.bench import Bench
from labworks.tui.bench.guide import Conversation

_ = translator(__name__)

_SEARCH_SECONDS = 0.4


def _search(bench: Bench, events_only: bool) -> tuple[int, Exercise] | None:
    return copy(bench.run).next_exercise(events_only, perf_counter() + _SEARCH_SECONDS)


def drill(bench: Bench) -> Conversation:
    if not bench.run.lab.has_exercises() or bench.recipe.driver:
        raise InputError(_("This run has no step that can be worked by hand."))
    if bench.run.frame.status:
        bench.run.seek(0)
    right = asked = 0
    while found := _search(bench, events_only=True) or (not asked and _search(bench, events_only=False)):
        step, exercise = found
        question = Question.by_hand(exercise)
        bench.show_silently(step - 1)
        bench.transcript.say(_("Predict step {step}.", step=step), *question.given)
        while True:
            answer = yield _("{request} Enter alone shows the working.", request=question.request())
            try:
                is_right = bool(answer) and question.is_answered_by(answer)
                break
            except InputError as error:
                bench.transcript.say(error.message, voice="error")
        right, asked = right + is_right, asked + 1
        bench.show_silently(step)
        bench.transcript.say(*bench.run.explanation(), voice="working")
        bench.transcript.say(
            _("Right.") if is_right else _("The answer is {solution}.", solution=question.solution()), voice="note"
        )
        yield _("Right so far: {right} of {asked}. Enter goes on; Esc ends the drill.", right=right, asked=asked)
    bench.transcript.say(_("There are no more steps to predict."))
