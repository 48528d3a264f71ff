"""An `experiment` task's answer: what to run again, and the student's conclusion. It holds no results."""

from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment
from labworks.engine.experiments.plan import MAX_VALUES, Plan, named, plan, sweep
from labworks.engine.recipe import Recipe
from labworks.engine.text import translator

_ = translator(__name__)


class HandedExperiment(BaseModel):
    name: str
    """One of the lab's experiments, or `sweep`."""
    x: str
    metric: str
    values: list[Any] = Field(max_length=MAX_VALUES)
    repeats: int
    set: dict[str, Any]

    @classmethod
    def of(cls, done: Plan) -> Self:
        name, x, metric = done.experiment.name, done.experiment.x, done.series[0].metric
        return cls(
            name=name, x=x, metric=metric, values=list(done.values), repeats=done.repeats, set=dict(done.base.settings)
        )

    def design(self, variant: Recipe) -> Experiment:
        recipe = variant.with_settings(self.set)
        return sweep(recipe, self.x, self.metric, self.values) if self.name == "sweep" else named(recipe, self.name)

    def plan_for(self, variant: Recipe) -> Plan:
        return plan(variant.with_settings(self.set), self.design(variant), self.repeats)


def text_of(answer: Any) -> str:
    """The words of a `text` or `experiment` answer."""
    return str(answer.get("conclusion", "") if isinstance(answer, dict) else "" if answer is None else answer)


def experiment_of(answer: Any) -> HandedExperiment | None:
    if not (isinstance(answer, dict) and answer.get("experiment")):
        return None
    try:
        return HandedExperiment.model_validate(answer["experiment"])
    except ValidationError:
        raise InputError(_("The experiment in this answer is damaged.")) from None
