"""The saved run: a JSON file that holds the recipe, own data included, and from which the run is replayed."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from labworks.assignments.work import Work
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.experiments.outcome import Outcome, Summary
from labworks.engine.experiments.plan import MAX_VALUES, Plan, sweep
from labworks.engine.files import SAVED_RUN, check_replaceable, read_bytes, write_atomically
from labworks.engine.recipe import Intervention, Recipe
from labworks.engine.run import Run
from labworks.engine.samples.edits import Edit
from labworks.engine.samples.sample import UNKNOWN
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import printable, translator

_ = translator(__name__)

FORMAT = 1
SUFFIX = ".run.json"
MAX_BYTES = 300_000_000

_ENCODED: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()
"""A table is encoded once: it is nearly all of the file, and a run is saved after every pause."""


def _is_none(value: object) -> bool:
    return value is None


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class SavedTable(_Model):
    file: str
    features: list[str] = Field(min_length=1)
    columns: list[list[float | None]]
    """One list for each feature; null is a missing value."""
    label: str
    label_required: bool
    classes: list[str]
    y: list[float | None] | None
    """Indices into `classes`, −1 for none; or targets, if there are no classes."""
    given_classes: list[bool | int | float | str] | None = None
    """The classes as a Python caller gave them."""
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = Field(None, exclude_if=_is_none)
    missing: list[str] | None = Field(None, exclude_if=_is_none)
    unseen_rows: list[int] | None = Field(None, exclude_if=_is_none)

    @classmethod
    def of(cls, data: Dataset) -> Self:
        given = data.given_classes
        return cls.model_construct(  # NaN is written as null
            file=Path(data.file).name,
            features=list(data.features),
            columns=data.x.T.tolist(),
            label=data.label,
            label_required=data.label_required,
            classes=list(data.classes),
            y=None if data.y is None else data.y.tolist(),
            given_classes=given.tolist() if given is not None and given.dtype.kind in "biufU" else None,
            decimal=data.decimal,
            encoding=data.encoding,
            missing=data.missing and list(data.missing),
            unseen_rows=None if data.unseen_rows is None else data.unseen_rows.tolist(),
        )

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        lengths = {len(column) for column in (*self.columns, *([] if self.y is None else [self.y]))}
        if len(lengths) != 1 or len(self.columns) != len(self.features):
            raise ValueError
        if self.classes and not set(self.y or [None]) <= set(range(UNKNOWN, len(self.classes))):
            raise ValueError
        if self.given_classes is not None and len(self.given_classes) != len(self.classes):
            raise ValueError
        return self

    def restore(self) -> Dataset:
        x = np.ascontiguousarray(np.array(self.columns, float).T)
        y = None if self.y is None else np.array(self.y, int if self.classes else float)
        features, classes = (tuple(map(printable, names)) for names in (self.features, self.classes))
        label, file = printable(self.label), printable(self.file)
        given = None if self.given_classes is None else np.array(self.given_classes)
        unseen = None if self.unseen_rows is None else np.array(self.unseen_rows, int)
        options = self.decimal, self.encoding, self.missing
        return Dataset(x, features, y, classes, label, self.label_required, file, (), given, *options, unseen)


class SavedRecipe(_Model):
    lab: str
    preset: str
    seed: int
    params: dict[str, Any]
    """Every parameter's value, so that a later change of a default or a preset does not change the run."""
    set_by_student: list[str]
    table: int | None
    """An index into the file's tables."""
    edits: list[Edit]
    interventions: list[Intervention]

    @classmethod
    def of(cls, recipe: Recipe, tables: Sequence[Dataset] = ()) -> Self:
        return cls(
            lab=recipe.entry.id,
            preset=recipe.preset,
            seed=recipe.seed,
            params=recipe.parameters().model_dump(),
            set_by_student=list(recipe.settings),
            table=tables.index(recipe.data) if recipe.data else None,
            edits=list(recipe.edits),
            interventions=list(recipe.interventions),
        )

    def restore(self, tables: Sequence[Dataset] = ()) -> Recipe:
        data = None if self.table is None else tables[self.table]
        settings = {name: self.params[name] for name in self.set_by_student}
        recipe = Recipe(self.lab, self.preset, self.seed, settings, data, tuple(self.edits), tuple(self.interventions))
        today = recipe.parameters().model_dump()
        return recipe.with_settings(
            {name: value for name, value in self.params.items() if today.get(name, ...) != value}
        )


class SavedSeries(_Model):
    metric: str
    settings: dict[str, Any]
    theory: bool
    summary: dict[str, list[float | None]]


class SavedExperiment(_Model):
    recipe: SavedRecipe
    name: str
    x: str
    values: list[Any] = Field(min_length=1, max_length=MAX_VALUES)
    repeats: int
    series: list[SavedSeries] = Field(min_length=1)

    @classmethod
    def of(cls, outcome: Outcome, tables: Sequence[Dataset] = ()) -> Self:
        plan = outcome.plan
        series = [
            SavedSeries.model_construct(
                metric=series.metric,
                settings=dict(series.settings),
                theory=series.theory,
                summary={name: column.tolist() for name, column in summary._asdict().items()},
            )
            for series, summary in zip(plan.series, outcome.summaries, strict=True)
        ]
        recipe, experiment = SavedRecipe.of(plan.base, tables), plan.experiment
        return cls(
            recipe=recipe,
            name=experiment.name,
            x=experiment.x,
            values=list(plan.values),
            repeats=plan.repeats,
            series=series,
        )

    def restore(self, tables: Sequence[Dataset] = ()) -> Outcome:
        recipe = self.recipe.restore(tables)
        declared = (known for known in recipe.lab_type.experiments if (known.name, known.x) == (self.name, self.x))
        experiment = next(declared, None) or sweep(recipe, self.x, self.series[0].metric, self.values)
        plan = Plan(
            recipe, experiment, [_series(saved, experiment) for saved in self.series], self.values, self.repeats
        )
        outcome = Outcome(plan, [self._summary(saved) for saved in self.series])
        outcome.sheet()  # fails now, rather than on screen, if a name or a value is wrong
        return outcome

    def _summary(self, saved: SavedSeries) -> Summary:
        columns = np.array([saved.summary[name] for name in Summary._fields], float).reshape(
            len(Summary._fields), len(self.values)
        )
        return Summary(*columns[:4], *np.nan_to_num(columns[4:]).astype(int))


def _series(saved: SavedSeries, experiment: Experiment) -> Series:
    alike = (
        known
        for known in experiment.series
        if saved.metric in (known.metric, known.otherwise) and known.settings == saved.settings
    )
    return replace(next(alike, Series(saved.metric, saved.settings)), metric=saved.metric, theory=saved.theory)


class SavedWork(_Model):
    format: Literal[1]
    recipe: SavedRecipe
    step: int = Field(ge=0)
    author: str
    conclusions: str
    kept_steps: list[int]
    experiments: list[SavedExperiment]
    tables: list[SavedTable]


def encode(work: Work, step: int | None = None) -> str:
    recipes = [work.run.recipe, *(outcome.plan.base for outcome in work.experiments)]
    tables = list(dict.fromkeys(recipe.data for recipe in recipes if recipe.data))
    for table in tables:
        if table not in _ENCODED:
            _ENCODED[table] = SavedTable.of(table).model_dump_json()
    rest = SavedWork(
        format=1,
        recipe=SavedRecipe.of(recipes[0], tables),
        step=work.run.steps if step is None else step,
        author=work.author,
        conclusions=work.conclusions,
        kept_steps=work.kept_steps,
        experiments=[SavedExperiment.of(outcome, tables) for outcome in work.experiments],
        tables=[],
    ).model_dump_json()
    return rest.removesuffix("]}") + ",".join(_ENCODED[table] for table in tables) + "]}"


def save(work: Work, path: Path, step: int | None = None) -> None:
    check_replaceable(path, SAVED_RUN)
    write_atomically(path, encode(work, step))


def load(path: Path) -> tuple[Work, int]:
    """The work, with its run still at the start, and the step that the run had reached."""
    data = read_bytes(path, MAX_BYTES)
    try:
        document = json.loads(data)
        if "answers" in document:
            raise InputError(_("it holds answers to hand in, not a run. To change them, open the assignment."))
        if document["format"] > FORMAT:
            raise InputError(_("it was written by a newer labworks. Update this one to open it."))
        saved = SavedWork.model_validate(document)
        tables = [table.restore() for table in saved.tables]
        experiments = [experiment.restore(tables) for experiment in saved.experiments]
        run = Run(saved.recipe.restore(tables))
    except InputError as error:
        raise InputError(_("{file}: {problem}", file=path, problem=error.message)) from None
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(_("{file} is not a saved run, or is damaged at “{place}”.", file=path, place=place)) from None
    except ValueError, LookupError, TypeError, RecursionError:
        raise InputError(_("{file} is not a saved run, or is damaged.", file=path)) from None
    return Work(run, saved.author, saved.conclusions, saved.kept_steps, experiments), saved.step
