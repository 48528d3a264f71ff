"""An assignment's file. The descriptions here are what editors show from the JSON Schema."""

import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from labworks.engine.text import language
from labworks.engine.typed import Percentage, read_number

FORMAT = 2
"""Format 1 has the same keys, and reads a table by the defaults of release 0.1.0."""


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


class Translations(Model):
    en: str = ""
    ru: str = ""

    def __str__(self) -> str:
        return getattr(self, language()) or self.en or self.ru

    @model_validator(mode="after")
    def _require_words(self) -> Self:
        if not self.spellings:
            raise ValueError
        return self

    @property
    def spellings(self) -> list[str]:
        return [_tidied(text) for text in (self.en, self.ru) if text.strip()]


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _number(value: Any) -> Any:
    number = read_number(value) if isinstance(value, str) else None
    return value if number is None else number


def _parse_tolerance(value: Any, validate: ValidatorFunctionWrapHandler) -> float:
    number = validate(_number(value))
    return Percentage(number) if isinstance(value, str) and value.strip().endswith("%") else number


def _format_tolerance(value: float) -> float | str:
    return f"{100 * value:.12g}%" if isinstance(value, Percentage) else value


Tolerance = Annotated[
    NonNegativeFloat, WrapValidator(_parse_tolerance, NonNegativeFloat | str), PlainSerializer(_format_tolerance)
]
Text = Annotated[
    Translations,
    BeforeValidator(
        lambda value: {"en": value} if isinstance(value, str) else value, str | float | bool | Translations
    ),
]
Number = Annotated[float, BeforeValidator(_number, float | str)]
Step = Annotated[int, Field(ge=0), BeforeValidator(_number)]
Ordinal = Annotated[int, Field(ge=1), BeforeValidator(_number)]
Word = Annotated[str, BeforeValidator(lambda value: value, str | float)]
Name = Annotated[Word, Field(pattern=r"^\w[\w.-]{0,63}$")]


class BaseTask(Model):
    id: Name
    """Unique in the assignment. It heads a column of grades.csv."""
    ask: Text
    points: Annotated[float, Field(ge=0, le=1000), BeforeValidator(_number, NonNegativeFloat | str)] = 1
    hint: Text | None = None
    """Offered in practice; otherwise not published."""


class Measure(BaseTask):
    """The student reads a result off the run."""

    kind: Literal["measure"]
    metric: Word
    """A metric, or an entry of the model such as `centers`."""
    tolerance: Tolerance | None = None
    """Absolute, or relative if written with %. By default, what three significant digits allow."""
    step: Step | None = None
    """By default the end of the run."""
    set: dict[str, Any] = {}
    """Parameters for this task alone."""


class NextStep(BaseTask):
    """The student works out one step by hand."""

    kind: Literal["next-step"]
    step: Ordinal = 1
    """The step; or the first after it that can be worked by hand."""
    event: Ordinal | None = None
    """Instead, the run's first, second, … event, such as a correction."""
    tolerance: Tolerance | None = None


class Goal(BaseTask):
    """The student tunes the method's unlocked parameters until a metric is good enough."""

    kind: Literal["goal"]
    metric: Word
    at_most: Number | None = None
    at_least: Number | None = None
    converged: bool = False
    """The run must also converge."""
    solutions: list[dict[str, Any]] = []
    """Settings that `check` and `key` try first. Not published."""


class Choice(BaseTask):
    kind: Literal["choice"]
    options: Annotated[list[Text], Field(min_length=2, max_length=20)]
    answer: Text | None = None
    """The right option's text, in either language. Not published."""
    digest: Word | None = None
    """Written by `publish` for practice, in place of the answer."""

    def index_of(self, text: str) -> int | None:
        """The option with this text in either language. Letter case counts only where it tells options apart."""
        for fold in (str, str.casefold):
            wanted = fold(_tidied(text))
            if found := [index for index, option in enumerate(self.options) if wanted in map(fold, option.spellings)]:
                return found[0] if len(found) == 1 else None
        return None

    def digest_of(self, index: int) -> str:
        return sha256(f"{self.id} {self.options[index].model_dump_json()}".encode()).hexdigest()[:16]

    @property
    def right(self) -> int | None:
        if self.answer:
            meant = {self.index_of(text) for text in self.answer.spellings} - {None}
            return meant.pop() if len(meant) == 1 else None
        return next((index for index in range(len(self.options)) if self.digest_of(index) == self.digest), None)


class Written(BaseTask):
    """Marked by the instructor: a text, or an experiment with the student's conclusion."""

    kind: Literal["text", "experiment"]
    rubric: Text | None = None
    """Shown while marking. Not published."""


class Code(BaseTask):
    """The student's program for this lab."""

    kind: Literal["code"]


Task = Measure | NextStep | Goal | Choice | Written | Code
TASK_KINDS: dict[str, type[Task]] = {
    "measure": Measure,
    "next-step": NextStep,
    "goal": Goal,
    "choice": Choice,
    "text": Written,
    "experiment": Written,
    "code": Code,
}


class Data(Model):
    file: Word
    """A table, relative to the assignment's file."""
    label: Word | None = None
    features: list[Word] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: Word | None = None
    """For a file that is not in Unicode, such as cp1252."""
    missing: list[Word] | None = None
    """The words that mark a missing label."""
    packed: Word | None = None
    """Written by `publish`: the columns that are used."""


class Part(Model):
    """One lab, with its setting and its tasks."""

    lab: Word
    preset: Word = "default"
    data: (
        Annotated[Data, BeforeValidator(lambda value: {"file": value} if isinstance(value, str) else value, str | Data)]
        | None
    ) = None
    set: dict[str, Any] = {}
    """Parameters. `{uniform: [low, high]}` and `{choose: [a, b]}` are drawn for each student."""
    lock: list[Word] = []
    """Parameters that the student may not change."""
    tasks: Annotated[list[Annotated[Task, Field(discriminator="kind")]], Field(max_length=100)]


class Assignment(Model):
    format: Annotated[Literal[1, 2], BeforeValidator(_number)]
    id: Name
    """With the student's id, it decides the variant. Do not change it once the assignment is out."""
    title: Text
    introduction: Text | None = None
    practice: bool = False
    """Give feedback and hints at once."""
    published: bool = False
    """Written by `publish`."""
    labs: Annotated[list[Part], Field(max_length=50)]

    def tasks(self) -> Iterator[tuple[int, Task]]:
        """Each task, with the number of its part."""
        return ((index, task) for index, part in enumerate(self.labs) for task in part.tasks)

    @property
    def points(self) -> float:
        return sum(task.points for _part, task in self.tasks())
