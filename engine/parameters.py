"""A lab's parameters, declared once for the form, the dialogue, `--set` and the reference."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

from numpy.random import RandomState
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from labworks.engine.errors import InputError, listing, unknown
from labworks.engine.samples.sample import Law
from labworks.engine.text import Message, Words, translator
from labworks.engine.typed import read_value

_ = translator(__name__)

MAX_ROWS = 1_000_000
_YES, _NO, _AUTO = _("yes"), _("no"), _("auto")


class Role(StrEnum):
    METHOD = "method"
    LIVE = "live"
    """Of the method too, and may change in the middle of a run."""
    SAMPLE = "sample"
    """Shapes the model sample, so means nothing for own data."""
    DATA = "data"
    """Only for own data."""


@dataclass(frozen=True, eq=False)
class About:
    """What users are told about a parameter. Goes into its `Annotated` type, beside pydantic's limits."""

    label: Message
    help: Message
    role: Role = Role.METHOD
    choices: Mapping[str, Words] = field(default_factory=dict)
    only: tuple[Any, ...] | None = None
    """Another parameter's name, and then the values that it may have for this one to matter."""
    on_own_data: Any = None
    """The default for own data, if it differs."""
    advanced: bool = False
    """Left out of the guided dialogue."""


@dataclass(frozen=True, eq=False)
class Spec:
    """A declared parameter as the interfaces need it."""

    name: str
    about: About
    kind: type
    """int, float, bool, str (a choice, or free text) or list."""
    optional: bool
    limits: Mapping[str, float]

    def applies(self, params: Parameters, own_data: bool) -> bool:
        return self.why_idle(params, own_data) is None

    def why_idle(self, params: Parameters, own_data: bool) -> Words | None:
        """Why the parameter has no effect, if it has none."""
        if self.is_foreign(own_data):
            reason = _("shapes only the model sample") if own_data else _("applies only to own data")
        elif (only := self.about.only) and getattr(params, only[0]) not in only[1:]:
            values = listing(map(params.spec(only[0]).show, only[1:]))
            reason = _("applies only with {name} = {values}", name=only[0], values=values)
        else:
            return None
        return _("{name} has no effect here: it {reason}.", name=self.name, reason=reason)

    def is_foreign(self, own_data: bool) -> bool:
        return self.about.role is (Role.SAMPLE if own_data else Role.DATA)

    def options(self) -> dict[Any, Words]:
        """The values of a choice or a switch, with their labels."""
        return {True: _YES, False: _NO} if self.kind is bool else dict(self.about.choices)

    def show(self, value: Any) -> str:
        """The value as a user would type it."""
        if value is None:
            return str(_AUTO)
        if options := self.options():
            return str(options[value])
        return str(value).removesuffix(".0") if self.kind is float else str(value)

    def read(self, text: str) -> Any:
        """The value that a user means by `text`. A name, such as the class + or no, stays as it is typed."""
        text = text.strip()
        if self.kind is int and re.fullmatch(r"\d+[.,]000", text):  # ten, or ten thousand?
            raise self.refusal(text)
        is_name = self.kind is str and text[:1] not in ("'", '"') and text not in ("null", "")
        return self.understand(text if is_name else read_value(text))

    def understand(self, value: Any) -> Any:
        """Read a label in any language or letter case as the value that it stands for."""
        value = _plain(value)
        if isinstance(value, bool) and self.kind in (int, float):
            raise self.refusal(value)
        if isinstance(value, int | float) and self.kind is str:
            value = str(value)
        if isinstance(value, str) and value not in self.about.choices:
            options = self.options() | ({None: _AUTO} if self.optional else {})
            for option, label in options.items():
                spellings = label.spellings() if isinstance(label, Message) else [label]
                if value.casefold() in (text.casefold() for text in (str(option), *spellings)):
                    return option
        return value

    def allowed(self) -> Words:
        if options := self.options():
            return _(
                "one of {values}", values=listing(_both(str(key).lower(), label) for key, label in options.items())
            )
        kinds = {int: _("a whole number"), float: _("a number"), str: _("a name"), list: _("a list of numbers in [ ]")}
        signs = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
        limits = ", ".join(f"{signs[name]} {limit:.10g}" for name, limit in self.limits.items())
        return f"{kinds[self.kind]} {limits}".rstrip()

    def refusal(self, value: Any) -> InputError:
        message = _(
            "{name} cannot be {value}: it must be {allowed}.",
            name=_both(self.name, self.about.label),
            value=str(value)[:40],
            allowed=self.allowed(),
        )
        if self.kind is list:  # its help shows the right nesting
            message = _("{problem} {help}", problem=message, help=self.about.help)
        return InputError(message, self.name)


def _plain(value: Any) -> Any:
    """Arrays and tuples as lists."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _both(key: str, label: Words) -> str:
    """A name as scripts write it, with its label where that reads differently."""
    return key if key.replace("_", " ").replace("-", " ") in str(label).casefold() else f"{key} ({label})"


class Parameters(BaseModel):
    """The base of every lab's parameters. A check across fields raises `InputError` from a model validator."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    draw: Annotated[
        int,
        Field(ge=0, le=MAX_ROWS),
        About(_("repeat"), _("Which sample of the same law, or which order of the same rows."), advanced=True),
    ] = 0

    def law(self, random: RandomState) -> Law | None:
        """The law of the model sample, if the lab has one. The lab's `n` rows are drawn from it."""
        return None

    def fit_defaults(self, feature_count: int) -> dict[str, Any]:
        """Return the defaults that must differ for rows with `feature_count` features."""
        return {}

    @classmethod
    def specs(cls) -> Mapping[str, Spec]:
        """The parameters in the order of a form: the method's first, the advanced ones last."""
        return _specs(cls)

    @classmethod
    def spec(cls, name: str) -> Spec:
        specs = _specs(cls)
        if name not in specs:
            raise unknown(_("There is no parameter “{name}”.", name=name), name, specs, name)
        return specs[name]

    @classmethod
    def read(cls, settings: Mapping[str, Any]) -> Self:
        """Validate users' settings."""
        values = {name: cls.spec(name).understand(value) for name, value in settings.items()}
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            if isinstance(cause := problem.get("ctx", {}).get("error"), InputError):
                raise cause from None
            name = str(problem["loc"][0])
            if name in settings:
                raise cls.spec(name).refusal(settings[name]) from None
            lists = [given for given, value in values.items() if isinstance(value, list)]
            implied = cls.spec(name).refusal(problem["input"]).message
            message = _("{problem} That follows from {lists}.", problem=implied, lists=listing(lists))
            raise InputError(message, *lists[:1]) from None

    def is_usual(self, name: str) -> bool:
        return getattr(self, name) == type(self).model_fields[name].default

    def changed(self, settings: Mapping[str, Any]) -> Self:
        return self.read({**self.model_dump(exclude_unset=True), **settings})


@cache
def _specs(model: type[Parameters]) -> dict[str, Spec]:
    specs = []
    for name, info in model.model_fields.items():
        options = get_args(info.annotation) if get_origin(info.annotation) in (Union, UnionType) else (info.annotation,)
        origin: Any = get_origin(options[0]) or options[0]
        about = next(entry for entry in reversed(info.metadata) if isinstance(entry, About))
        limits = {
            limit: getattr(entry, limit)
            for limit in ("ge", "gt", "le", "lt")
            for entry in info.metadata
            if hasattr(entry, limit)
        }
        specs.append(Spec(name, about, str if origin is Literal else origin, NoneType in options, limits))
    specs.sort(key=lambda spec: (spec.about.advanced, spec.about.role in (Role.SAMPLE, Role.DATA)))
    return {spec.name: spec for spec in specs}


Rows = Annotated[int, Field(ge=2, le=MAX_ROWS), About(_("rows n"), _("The length of the model sample."), Role.SAMPLE)]
Dimension = Annotated[int, Field(ge=1, le=100), About(_("dimension N"), _("The number of features."), Role.SAMPLE)]
Scale = Annotated[
    Literal["none", "standard"],
    About(
        _("scaling"),
        _("Train on z-scores, or on the features as they are. The model is reported in the data's units."),
        choices={"none": _("none"), "standard": _("z-scores")},
        on_own_data="standard",
    ),
]


class RowParameters(Parameters):
    """For a lab that works on rows, a model sample's or the student's own."""

    n: Rows = 200
    shuffle: Annotated[
        bool,
        About(_("shuffle"), _("Take the rows in random order, since files often come sorted by class."), Role.DATA),
    ] = True
