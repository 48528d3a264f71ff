"""Reading an assignment, and finding all that is wrong with it in one go."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from labworks.assignments import bundled, packing, schema
from labworks.assignments.authoring.yaml_file import Document, Place
from labworks.assignments.grading.marks import RESERVED_IDS
from labworks.assignments.schema import Assignment, Choice, Code, Goal, Measure, Model, NextStep, Part, Task
from labworks.assignments.settings import extremes
from labworks.assignments.variant import Paper
from labworks.engine import catalogue
from labworks.engine.errors import InputError, unknown
from labworks.engine.programs.starter import program_of
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import Words, translator

_ = translator(__name__)

M = TypeVar("M", bound=Model)

_EXPECTATIONS = {
    "string_pattern": _("a name of up to 64 letters, digits, dots and hyphens"),
    "string": _("a text"),
    "value_error": _("a text"),
    "float": _("a number"),
    "finite": _("a number"),
    "int": _("a whole number"),
    "bool": _("true or false"),
    "list": _("a list"),
    "dict": _("keys with their values"),
    "model": _("keys with their values"),
}
_LIMITS = {"ge": "≥", "le": "≤", "min_length": "≥", "max_length": "≤"}
_STAND_INS = {"id": "x", "ask": "x", "at_most": 0, "at_least": 0, "tasks": []}
"""For faulty keys whose absence would be a mistake of its own."""


def load(name: str | Path) -> Paper:
    """An assignment's file, or a bundled assignment by its id."""
    return read(name)[0]


def read(name: str | Path) -> tuple[Paper, Document]:
    document = Document(bundled.path_of(str(name)) or Path(name))
    return _Reader(document).paper(), document


@dataclass
class _Reader:
    """Each part and each task is validated alone, so that one mistake does not hide the others."""

    document: Document
    _format: int = schema.FORMAT

    def paper(self) -> Paper:
        data = self.document.data
        head = self._model(Assignment, _emptied(data, "labs"), ())
        is_published = bool(head and head.published)
        self._format = head.format if head else self._format
        parts = [
            self._part(part, ("labs", index), is_published) for index, part in enumerate(self._items(data, "labs", ()))
        ]
        self._check_ids(data)
        self.document.raise_problems()
        assignment = self._model(Assignment, data, ())
        self.document.raise_problems()
        assert assignment
        return Paper(assignment, parts, self.document.path)

    def _items(self, data: Any, key: str, place: Place) -> list[Any]:
        items = data.get(key) if isinstance(data, dict) else None
        if items == []:
            self.document.complain((*place, key), _("“{key}” is empty.", key=key))
        return items if isinstance(items, list) else []

    def _model(self, model: type[M], data: Any, place: Place) -> M | None:
        """After complaining of faulty keys, what is left without them, so that it can be checked further."""
        try:
            return model.model_validate(data)
        except ValidationError as error:
            faults = error.errors()
        for details in faults:
            self.document.complain((*place, *details["loc"]), _explained(details, model))
        if not isinstance(data, dict):
            return None
        faulty = {key for details in faults for key in details["loc"][:1]}
        rest = {key: value for key, value in data.items() if key not in faulty}
        stand_ins = {key: value for key, value in _STAND_INS.items() if key in faulty and key in model.model_fields}
        with suppress(ValidationError):
            return model.model_validate(rest | stand_ins)
        return None

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.document.complain((*place, error.field or ""), error.message)

    def _part(self, data: Any, place: Place, is_published: bool) -> Dataset | None:
        part = self._model(Part, _emptied(data, "tasks"), place)
        recipe = None
        with self._at(*place, "lab"):
            if isinstance(data, dict) and isinstance(data.get("lab"), str):
                recipe = Recipe(catalogue.find(data["lab"]).id)
        if part and recipe:
            recipe = self._setting(part, recipe, place)
        for index, given in enumerate(self._items(data, "tasks", place)):
            if (task := self._task(given, (*place, "tasks", index))) and recipe:
                self._check_task(task, recipe, (*place, "tasks", index), is_published)
        return recipe.data if recipe else None

    def _setting(self, part: Part, recipe: Recipe, place: Place) -> Recipe:
        """A recipe with all that is right in the part's setting."""
        with self._at(*place):
            recipe = Recipe(recipe.lab, Recipe(recipe.lab, part.preset).chosen_preset.name)
        with self._at(*place, "data"):
            if part.data:
                table = packing.load_dataset(part.data, self.document.path.parent, recipe.lab_type.needs, self._format)
                recipe = Recipe(recipe.lab, recipe.preset, data=table)
        for index, name in enumerate(part.lock):
            with self._at(*place, "lock", index):
                recipe.lab_type.Params.spec(name)
        return self._settings(part.set, recipe, (*place, "set"))

    def _settings(self, given: Mapping[str, Any], recipe: Recipe, place: Place) -> Recipe:
        model, options = recipe.lab_type.Params, {}
        for name, value in given.items():
            with self._at(*place, name):
                options[name] = extremes(model.spec(name), value)
        while True:
            usual = recipe.with_settings({name: values[0] for name, values in options.items()})
            try:
                for name, value in ((name, value) for name, values in options.items() for value in values):
                    usual.with_settings({name: value}).source()
            except InputError as error:
                self.document.complain((*place, error.field or ""), error.message)
                if options.pop(error.field or "", None):
                    continue
                return recipe
            return usual

    def _task(self, data: Any, place: Place) -> Task | None:
        kind = str(data.get("kind", "")) if isinstance(data, dict) else ""
        if kind in schema.TASK_KINDS:
            return self._model(schema.TASK_KINDS[kind], data, place)
        problem = _("There is no kind of task “{kind}”.", kind=kind) if kind else _("The task has no “kind”.")
        self.document.complain((*place, "kind"), unknown(problem, kind, schema.TASK_KINDS).message)
        return None

    def _check_task(self, task: Task, recipe: Recipe, place: Place, is_published: bool) -> None:
        lab_type = recipe.lab_type
        with self._at(*place):
            match task:
                case Measure():
                    recipe = self._settings(task.set, recipe, (*place, "set"))
                    if task.metric not in lab_type.metrics:
                        _require_metric(task.metric, [*lab_type.metrics, *Run(recipe).finish().model])
                case Goal():
                    for index, solution in enumerate(task.solutions):
                        self._settings(solution, recipe, (*place, "solutions", index))
                    if task.at_most is None and task.at_least is None:
                        self.document.complain(place, _("A goal needs “at_most” or “at_least”."))
                    _require_metric(task.metric, list(lab_type.metrics))
                case NextStep() if not lab_type.has_exercises():
                    raise InputError(_("Lab {lab} has no step that can be worked by hand.", lab=recipe.lab), "kind")
                case NextStep() if {"step", "event"} <= task.model_fields_set:
                    raise InputError(_("Give “step” or “event”, not both."), "event")
                case Choice():
                    _check_choice(task, is_published)
                case Code():
                    program_of(recipe.entry)

    def _check_ids(self, data: Any) -> None:
        taken: set[str] = set()
        for number, part in enumerate(self._items(data, "labs", ())):
            for index, task in enumerate(self._items(part, "tasks", ("labs", number))):
                if isinstance(task, dict) and isinstance(name := task.get("id"), str):
                    place = "labs", number, "tasks", index, "id"
                    if name.casefold() in RESERVED_IDS:
                        problem = _("The id “{id}” is already taken by a column of the grades or the marks.", id=name)
                        self.document.complain(place, problem)
                    elif name.casefold() in taken:
                        self.document.complain(place, _("The id “{id}” is already taken.", id=name))
                    taken.add(name.casefold())


def _emptied(data: Any, key: str) -> Any:
    return {**data, key: []} if isinstance(data, dict) and isinstance(data.get(key), list) else data


def _check_choice(task: Choice, is_published: bool) -> None:
    for text in (text for option in task.options for text in option.spellings):
        if task.index_of(text) is None:
            raise InputError(_("Two options have the text “{text}”.", text=text), "options")
    if task.right is None and not is_published:
        answer = str(task.answer or "")
        raise unknown(_("“answer” must be one of the options."), answer, map(str, task.options), "answer")


def _require_metric(name: str, known: list[str]) -> None:
    if name not in known:
        raise unknown(_("There is no metric “{name}”.", name=name), name, known, "metric")


def _explained(details: ErrorDetails, model: type[Model]) -> Words:
    kind, place, context = details["type"], details["loc"], details.get("ctx", {})
    key = next((str(part) for part in reversed(place) if isinstance(part, str)), "")
    if kind == "missing":
        return _("“{key}” is missing.", key=key)
    if kind == "extra_forbidden":
        owner = model if len(place) == 1 else schema.Data if place[0] == "data" else schema.Translations
        if details["input"] is None and key not in owner.model_fields:
            return _("“{key}” is read as a key. If it is part of a text, put that text in quotes.", key=key)
        return unknown(_("There is no key “{key}” here.", key=key), key, owner.model_fields).message
    if key == "format":
        return _(
            "This labworks reads up to “format: {format}”. A higher format needs a newer labworks.",
            format=schema.FORMAT,
        )
    limit = next(
        (f"{sign} {context[name]:g}" for name, sign in _LIMITS.items() if name in context), context.get("expected")
    )
    if kind.startswith("too_"):
        return _("The number of entries in “{key}” must be {limit}.", key=key, limit=limit)
    if context.get("class_name") == schema.Translations.__name__:
        kind = "string"
    expected = next((words for prefix, words in _EXPECTATIONS.items() if kind.startswith(prefix)), limit)
    if key:
        return _("“{key}” must be {expected}.", key=key, expected=expected)
    return _("This must be {expected}.", expected=expected)
