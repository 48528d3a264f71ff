"""An experiment made definite for one recipe: which curves apply, at which x, and how often each is repeated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from labworks.engine.binding import bind
from labworks.engine.errors import InputError, listing, unknown
from labworks.engine.experiments.design import STEP, Experiment, Series
from labworks.engine.parameters import Spec
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.text import Message, Words, translator

_ = translator(__name__)

MAX_REPEATS = 100_000
MAX_VALUES = 50
_STEPS_MEASURED = 20
_SWEPT_VALUES = 7


@dataclass(frozen=True, eq=False)
class Plan:
    base: Recipe
    experiment: Experiment
    series: Sequence[Series]
    values: Sequence[Any]
    repeats: int
    notes: Sequence[Words] = ()
    """Which of the values were left out, and why."""

    def recipe(self, series: Series, index: int) -> Recipe:
        """The recipe of one curve at one x."""
        swept = {} if self.experiment.x == STEP else {self.experiment.x: self.values[index]}
        return self.base.with_settings({**series.settings, **swept})

    def repeat(self, draw: int, series: int, place: int) -> tuple[Recipe, float]:
        """One repeat's recipe, and the step at which it is measured."""
        recipe = self.recipe(self.series[series], place).with_settings({"draw": draw})
        return recipe, np.inf if self.x_spec else self.values[place]

    def repeats_same_runs(self, other: Plan) -> bool:
        """Whether the two differ at most in the number of repeats."""
        first, second = (
            (vars(plan.base), plan.experiment.x, list(plan.values), [plan.name_of(series) for series in plan.series])
            for plan in (self, other)
        )
        return first == second

    @property
    def x_spec(self) -> Spec | None:
        return None if self.experiment.x == STEP else self.base.lab_type.Params.spec(self.experiment.x)

    @property
    def x_label(self) -> Words:
        return self.x_spec.about.label if self.x_spec else _("step")

    @property
    def title(self) -> Words:
        return _against(self.base, self.series[0].metric, self.x_label) if self._falls_back else self.experiment.title

    @property
    def lesson(self) -> Words:
        """It tells what happens on the model sample."""
        return "" if self._falls_back or self.base.is_on_own_data else self.experiment.lesson

    @property
    def conditions(self) -> list[Words]:
        """What the experiment has set besides the quantities on its plot."""
        spec, settings = self.base.lab_type.Params.spec, self.base.settings
        fixed = [name for name, value in self.experiment.settings.items() if settings.get(name) == value]
        shown = listing(f"{name} = {spec(name).show(settings[name])}" for name in fixed)
        return [_("The experiment has set {settings}.", settings=shown)] if fixed else []

    @property
    def _falls_back(self) -> bool:
        """Whether it measures another metric than the one that its title and lesson speak of."""
        return all(declared.metric != self.series[0].metric for declared in self.experiment.series)

    def name_of(self, series: Series) -> str:
        """A name that is the same in every language."""
        return " ".join([series.metric, *(f"{name}={value}" for name, value in series.settings.items())])

    def label_of(self, series: Series) -> Words:
        lab_type = self.base.lab_type
        if series.label or not series.settings:
            return series.label or lab_type.metrics[series.metric].label
        specs = [(lab_type.Params.spec(name), value) for name, value in series.settings.items()]
        return ", ".join(f"{spec.about.label}: {spec.show(value)}" for spec, value in specs)


def chosen(
    recipe: Recipe, name: str | None, parameter: str | None, metric: str | None, values: Sequence[Any]
) -> Experiment:
    """A named experiment, or else a sweep: by step, if no parameter is given."""
    if not (parameter or metric or values):
        return named(recipe, name)
    if name:
        raise InputError(_("Give either an experiment's name, or a sweep with its metric and values."))
    return sweep(recipe, parameter or STEP, metric, values)


def named(recipe: Recipe, name: str | None) -> Experiment:
    """One of the lab's own experiments; by default its first."""
    experiments = {experiment.name: experiment for experiment in recipe.lab_type.experiments}
    if name is None:
        return next(iter(experiments.values()))
    if name not in experiments:
        raise unknown(_("Lab {lab} has no experiment “{name}”.", lab=recipe.entry.id, name=name), name, experiments)
    return experiments[name]


def get_title(experiment: Experiment, run: Run) -> Words:
    """The experiment's title, unless the rows of `run` lack the metric that it names."""
    first, recipe = experiment.series[0], run.recipe
    if first.otherwise and recipe.is_on_own_data and run.measure(first.metric, run.timeline.frame(0)) is None:
        x_label = _("step") if experiment.x == STEP else recipe.lab_type.Params.spec(experiment.x).about.label
        return _against(recipe, first.otherwise, x_label)
    return experiment.title


def sweepable(recipe: Recipe) -> list[Spec]:
    params = recipe.parameters()
    varied = (spec for spec in params.specs().values() if spec.kind in (int, float) or spec.options())
    return [spec for spec in varied if spec.name != "draw" and spec.applies(params, recipe.is_on_own_data)]


def sweep(recipe: Recipe, parameter: str, metric: str | None = None, values: Sequence[Any] = ()) -> Experiment:
    """The student's own experiment: any metric against any numeric or choice parameter, or against the step."""
    lab_type = recipe.lab_type
    label: Words = _("step")
    if parameter != STEP:
        specs = {spec.name: spec for spec in sweepable(recipe)}
        known = lab_type.Params.specs().get(parameter)
        if known and (idleness := known.why_idle(recipe.parameters(), recipe.is_on_own_data)):
            raise InputError(idleness, "sweep")
        if parameter not in specs:
            raise unknown(_("“{name}” cannot be swept here.", name=parameter), parameter, [*specs, STEP], "sweep")
        spec, label = specs[parameter], specs[parameter].about.label
        values = [spec.understand(value) for value in values] or usual_values(spec, recipe)
        recipe = recipe.with_settings({parameter: values[0]}) if values else recipe
    run = _start_run(recipe)
    metric = metric or next(
        (name for name in lab_type.main_metrics if run.measure(name) is not None), lab_type.main_metrics[0]
    )
    if metric not in lab_type.metrics:
        raise unknown(_("There is no metric “{name}”.", name=metric), metric, lab_type.metrics, "metric")
    positive = [value for value in values if isinstance(value, int | float) and value > 0]
    log_x = len(positive) == len(values) > 2 and max(positive) >= 30 * min(positive)
    title = _against(recipe, metric, label)
    return Experiment("sweep", title, [Series(metric)], parameter, values, repeats=50, log_x=log_x)


def _start_run(recipe: Recipe) -> Run:
    """Start a run; if the lab cannot work on the rows drawn so far, raise the reason."""
    if (run := Run(recipe)).refusal:
        raise run.refusal
    return run


def _against(recipe: Recipe, metric: str, x_label: Words) -> Message:
    return _("{metric} against {parameter}", metric=recipe.lab_type.metrics[metric].label, parameter=x_label)


def usual_values(spec: Spec, recipe: Recipe) -> list[Any]:
    """Values to offer: all the choices, the whole of a short range, or else multiples of the present value."""
    if options := spec.options():
        return list(options)
    limits = spec.limits
    low, high = limits.get("ge", limits.get("gt", -np.inf)), limits.get("le", limits.get("lt", np.inf))
    present = getattr(recipe.parameters(), spec.name) or (4 if spec.kind is int else 1)
    if "le" in limits and "ge" in limits and high - low <= 2:
        values = np.linspace(low, high, 9)
    else:
        values = present * 2.0 ** (np.arange(_SWEPT_VALUES) - _SWEPT_VALUES // 2 - 1)
        values = values[
            ((values > low) | (values == limits.get("ge"))) & ((values < high) | (values == limits.get("le")))
        ]
    return sorted({spec.kind(f"{value:.3g}") if spec.kind is float else round(value) for value in values})


def plan(recipe: Recipe, experiment: Experiment, repeats: int | None = None) -> Plan:
    """Check the experiment before any time is spent on it. Changes made in the middle of a run play no part."""
    repeats = experiment.repeats if repeats is None else repeats
    if not 1 <= repeats <= MAX_REPEATS:
        raise InputError(_("The repeats must be from 1 to {most}.", most=MAX_REPEATS), "repeats")
    if len(experiment.values) > MAX_VALUES:
        raise InputError(_("A sweep takes at most {most} values.", most=MAX_VALUES), "values")
    base = replace(recipe, settings={**_applicable(recipe, experiment.settings), **recipe.settings}, interventions=())
    draft = Plan(base, experiment, _distinct_series(recipe, experiment), experiment.values, repeats)
    if draft.x_spec and draft.x_spec.is_foreign(recipe.is_on_own_data):
        message = _(
            "This experiment varies {name}, which plays no part with these data. Choose another.", name=experiment.x
        )
        raise InputError(message)
    if draft.x_spec and recipe.is_on_own_data:
        draft = _within_reach(draft)
    for index in range(len(draft.values)):
        for series in draft.series:
            draft.recipe(series, index).source()
    trials = {str(series.settings): series for series in draft.series}
    runs = {key: _start_run(draft.recipe(series, 0)) for key, series in trials.items()}
    measured = [found for series in draft.series if (found := _measurable(series, runs[str(series.settings)], draft))]
    if all(series.theory for series in measured):
        metric = recipe.lab_type.metrics[experiment.series[0].metric].label
        message = _(
            "“{metric}” cannot be measured with these data and parameters. These can: {names}.",
            metric=metric,
            names=listing(next(iter(runs.values())).metrics),
        )
        raise InputError(message, "metric")
    if experiment.x == STEP:
        return replace(draft, series=measured, values=_steps(experiment, max(run.lab.horizon for run in runs.values())))
    return replace(draft, series=measured)


def _within_reach(draft: Plan) -> Plan:
    """Leave out the values that the student's rows do not allow, such as more components than features."""
    refusals: dict[int, InputError] = {}
    for place in range(len(draft.values)):
        try:
            source = draft.recipe(draft.series[0], place).source()
            bind(draft.base.lab_type, source.params, source.sample(0))
        except InputError as error:
            refusals[place] = error
    if not refusals:
        return draft
    first = next(iter(refusals.values()))
    if len(refusals) == len(draft.values):
        raise first
    left_out = listing(str(draft.values[place]) for place in refusals)
    note = _("Left out: {name} = {values}. {cause}", name=draft.x_label, values=left_out, cause=first.message)
    return replace(draft, values=[x for place, x in enumerate(draft.values) if place not in refusals], notes=[note])


def _applicable(recipe: Recipe, settings: Mapping[str, Any]) -> dict[str, Any]:
    spec = recipe.lab_type.Params.spec
    return {name: value for name, value in settings.items() if not spec(name).is_foreign(recipe.is_on_own_data)}


def _distinct_series(recipe: Recipe, experiment: Experiment) -> list[Series]:
    """Curves that differ only in what shapes the model sample are one curve on own data."""
    distinct: dict[str, Series] = {}
    for series in experiment.series:
        settings = _applicable(recipe, series.settings)
        fitted = series if settings == series.settings else replace(series, settings=settings, label="")
        distinct.setdefault(f"{series.metric} {settings}", fitted)
    return list(distinct.values())


def _measurable(series: Series, first: Run, draft: Plan) -> Series | None:
    """The series with the first of its metrics that applies at either end of the sweep."""
    for metric in filter(None, (series.metric, series.otherwise)):
        if first.measure(metric) is not None or (
            draft.x_spec and Run(draft.recipe(series, -1)).measure(metric) is not None
        ):
            return replace(series, metric=metric)
    return None


def _steps(experiment: Experiment, horizon: int) -> list[int]:
    given = experiment.values
    if any(not isinstance(step, int) or step < 0 for step in given):
        raise InputError(_("Steps must be whole numbers, from 0."), "values")
    last = max(horizon, 1)
    spaced = np.geomspace(1, last, _STEPS_MEASURED) if experiment.log_x else np.linspace(0, last, min(last, 30) + 1)
    return sorted(set(given or spaced.round().astype(int).tolist()))
