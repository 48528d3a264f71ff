"""The words in which a lab declares its presets, metrics, pictures and actions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Any, TypeVar

from labworks.engine.equivalence import Freedom
from labworks.engine.notation import number, percent
from labworks.engine.text import Message, Words, translator

_ = translator(__name__)

Method = TypeVar("Method", bound=Callable[..., Any])


class Status(IntEnum):
    RUNNING = 0
    CONVERGED = 1
    FINISHED = 2
    """The data ran out."""
    LIMIT = 3
    DIVERGED = 4
    NO_SOLUTION = 5

    @property
    def key(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def label(self) -> Message:
        return (_("running"), _("converged"), _("finished"), _("limit"), _("diverged"), _("no solution"))[self]


class Needs(Enum):
    """What a lab wants of the student's own data."""

    NOTHING = auto()
    """It takes none."""
    ROWS = auto()
    """Classes, if there are any, serve only to judge the result."""
    CLASSES = auto()
    TARGET = auto()


@dataclass(frozen=True, eq=False)
class Preset:
    name: str
    title: Message
    lesson: Message
    """Two or three lines on what to watch for, and why it happens."""
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Exercise:
    given: Sequence[Words]
    """Every number that the step starts from, and nothing that it finds."""
    wanted: Sequence[tuple[Words, Any] | tuple[Words, Any, Freedom]]
    """What is asked for, in order: a name, a number or a vector, and perhaps what is arbitrary in it."""


class _Marker:
    """A decorator that declares what a lab's method is for. An override keeps the declaration."""

    def __call__(self, method: Method) -> Method:
        method.declared = self  # type: ignore[attr-defined]
        return method


@dataclass(frozen=True, eq=False)
class Metric(_Marker):
    """Marks `method(state)`: a number for each run, or None where it does not apply. Its name is the method's."""

    label: Message
    share: bool = False
    higher_is_better: bool = False
    hidden: bool = False
    """Only for experiments: a bound, or a quantity derived from the others."""

    def show(self, value: float | None) -> str:
        if value is None:
            return "—"
        return percent(value) if self.share else number(value)


@dataclass(frozen=True, eq=False)
class Picture(_Marker):
    """Marks `method(frame, view)`: a scene, or None where it does not apply. The lab's own first is the main one."""

    title: Message


@dataclass(frozen=True, eq=False)
class Action(_Marker):
    """Marks `method(state, *arguments)`: something that the student may do, by typing its word and the arguments.

    It returns the new state, which becomes part of the run from this step on; or a `Retune`.
    The arguments are converted to the method's annotations.
    """

    word: Message
    help: Message
    pen: bool = False
    """The light pen does it too, giving the coordinates that it points at: a row's in the feature space."""
    picture: str = ""
    """The picture that the pen must be on, if not the feature space."""
    drag: bool = False
    """The pen repeats it as it is dragged."""
    key: str = ""
    """A digit that does it, if it takes no arguments."""


@dataclass(frozen=True)
class Retune:
    """An action's answer when what it does is to change parameters."""

    settings: Mapping[str, Any]
