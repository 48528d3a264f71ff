"""What one answer earns. Only the answer is taken from the student; all else is computed anew."""

from typing import Any, NamedTuple

from labworks.assignments import goals, rounding, sandbox
from labworks.assignments.questions import question
from labworks.assignments.schema import Choice, Code, Goal, Measure, NextStep, Task, Written
from labworks.assignments.variant import Variant, stable_share
from labworks.engine.errors import InputError
from labworks.engine.programs.checking import Failure, examine
from labworks.engine.programs.process import MAX_SOURCE, TOTAL_TIMEOUT, LaunchError, StudentProcess
from labworks.engine.text import Words, translator

_ = translator(__name__)

RIGHT, WRONG, UNANSWERED = _("Right."), _("Wrong."), _("No answer.")
DEPENDS_ON_ROUNDING = _("This result depends on rounding and differs between computers, so no machine can check it.")


class Judgement(NamedTuple):
    share: float | None
    """Of the task's points; None while it waits for the instructor."""
    remark: Words


def is_blank(answer: Any) -> bool:
    return answer is None or (isinstance(answer, str) and not answer.strip())


def judge(variant: Variant, task: Task, answer: Any) -> Judgement:
    if is_blank(answer):
        return Judgement(0, UNANSWERED)
    if isinstance(task, Written):
        return Judgement(None, _("It waits for the instructor's mark."))
    if isinstance(task, Code):
        seed = 1000 + int(stable_share(variant.assignment.id, task.id) * 10**9)
        return _judge_code(variant.recipe_of(task).lab, str(answer), seed)
    try:
        asked = question(variant, task) if isinstance(task, Measure | NextStep) else None
    except InputError as error:  # the assignment's fault, not the student's
        return Judgement(None, _("It cannot be graded automatically. {problem}", problem=error.message))
    try:
        if isinstance(task, Goal):
            return _judge_goal(variant, task, answer)
        right = asked.is_answered_by(answer) if asked else isinstance(task, Choice) and _is_chosen(task, answer)
    except InputError as error:
        return Judgement(0, error.message)
    if not right and isinstance(task, Measure | NextStep) and rounding.is_answer_unstable(variant, task):
        return Judgement(None, DEPENDS_ON_ROUNDING)
    return Judgement(float(right), RIGHT if right else WRONG)


def _judge_goal(variant: Variant, task: Goal, answer: Any) -> Judgement:
    reached, remark = goals.attempt(variant, task, answer)
    if not reached and rounding.is_goal_unstable(variant, task, answer, reached):
        return Judgement(None, DEPENDS_ON_ROUNDING)
    return Judgement(float(reached), _("{verdict} {remark}", verdict=RIGHT if reached else WRONG, remark=remark))


def _is_chosen(task: Choice, answer: Any) -> bool:
    if (index := task.index_of(str(answer))) is None:
        raise InputError(_("This is not one of the options."))
    return index == task.right


def _judge_code(lab: str, source: str, seed: int) -> Judgement:
    if len(source) > MAX_SOURCE:
        return Judgement(0, _("The program is longer than the limit, {most} characters.", most=MAX_SOURCE))
    if problem := sandbox.find_sandbox_problem():
        return Judgement(None, _("Code is graded only in a sandbox. {problem}", problem=problem))
    student = StudentProcess(source, sandbox.launch_confined, TOTAL_TIMEOUT)
    try:
        outcomes = list(examine(lab, student, seed))
    except LaunchError as error:
        return Judgement(None, error.message)
    finally:
        student.close()
    failures = [failure for failure in outcomes if failure]
    passed = len(outcomes) - len(failures)
    remark = _("Groups of cases passed: {passed} of {total}.", passed=passed, total=len(outcomes))
    return Judgement(passed / len(outcomes), _with_cause(remark, failures[0]) if failures else remark)


def _with_cause(remark: Words, failure: Failure) -> Words:
    if not failure.was_called:
        return _("{verdict} {remark}", verdict=remark, remark=failure.fault)
    return _(
        "{remark} {place}: {fault}",
        remark=remark,
        place=failure.place,
        fault=failure.fault or failure.slip or _("the results differ."),
    )


def right_answer(variant: Variant, task: Task) -> Any:
    """As a submission would hold it; None for a task that has none."""
    match task:
        case Measure() | NextStep():
            return question(variant, task).key
        case Goal():
            return goals.solution(variant, task)
        case Choice() if task.right is not None:
            return str(task.options[task.right])
    return None
