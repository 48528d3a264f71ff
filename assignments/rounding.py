"""Finding answers that depend on rounding, and so differ between systems and BLAS libraries."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from labworks.assignments import goals
from labworks.assignments.questions import question
from labworks.assignments.schema import Goal, Measure, NextStep
from labworks.assignments.variant import Variant
from labworks.engine.errors import InputError

_TRIAL_COUNT = 3
_STRICTNESS = 100
"""A change of the last bits that moves an answer by a hundredth of its tolerance may move it further elsewhere."""


def is_answer_unstable(variant: Variant, task: Measure | NextStep) -> bool:
    """Whether changing the last bits of the rows changes the expected answer."""
    expected = question(variant, task)
    try:
        answers = (question(other, task).key for other in _perturb_variant(variant))
        return not all(expected.is_answered_by(answer, _STRICTNESS) for answer in answers)
    except InputError:  # the perturbed run gives no answer, or one of another size
        return True


def is_goal_unstable(variant: Variant, task: Goal, answer: Any, is_reached: bool) -> bool:
    """Whether changing the last bits of the rows changes whether the settings in `answer` reach the goal."""
    return any(goals.attempt(other, task, answer).reached != is_reached for other in _perturb_variant(variant))


def _perturb_variant(variant: Variant) -> Iterator[Variant]:
    return (replace(variant, perturbation=trial + 1) for trial in range(_TRIAL_COUNT))
