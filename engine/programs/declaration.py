"""The words in which a lab declares what the student is to write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.equivalence import Freedom
from labworks.engine.lab import AnyFrame, AnyLab
from labworks.engine.text import Message


class Call(NamedTuple):
    """One use of a function: plain numbers and arrays of a single run, in the declared order."""

    arguments: Sequence[Any]
    expected: Sequence[Any]


class Slip(NamedTuple):
    """A common mistake, known by what it gives."""

    remark: Message
    results: Callable[..., Sequence[Any]]
    """Takes the function's arguments."""


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    arguments: Sequence[str]
    results: Sequence[str]
    """A result that updates an argument has its name."""
    text: Message
    """The docstring: the formula, the shapes and the conventions, in lines of at most 84 characters."""
    call: Callable[[Any, AnyFrame], Call | None]
    """From the lab and a step that the lab has made: the call that this step amounts to, if any."""
    take: Callable[[Any, AnyFrame, Sequence[Array]], Any] | None = None
    """The state after that step, with the student's results in place of the expected ones.

    They are finite and have the expected shapes and types. `HaltError` says that the run cannot go on with them.
    """
    slips: Sequence[Slip] = ()
    freedom: Mapping[str, Freedom] = field(default_factory=dict)
    tolerance: float = 1e-6
    """As a share of the largest number in a result."""
    edges: Sequence[Call] = ()
    """For the rules that a run may never meet, such as a tie, in numbers that need no rounding."""

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})"


@dataclass(frozen=True, eq=False)
class Trial:
    """A group of cases: the first steps and events of one run. Each trial earns an equal share of the credit."""

    title: Message
    settings: Mapping[str, Any] = field(default_factory=dict)
    preset: str = "default"
    rows: Callable[[RandomState], tuple[Array, Array | None]] | None = None
    """Makes own data and its labels, for edge cases that no model sample has."""


Ask = Callable[[Function, Call], Sequence[Array]]
"""Calls the student's function. The call's expected results serve only to check shapes and types."""


@dataclass(frozen=True, eq=False)
class Program:
    functions: Sequence[Function]
    trials: Sequence[Trial]
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The variant of the method that the functions are for."""
    override: Callable[[type[Any], Ask], type[AnyLab]] | None = None
    """For a function that is used outside the steps, as a density is: a subclass of the lab that asks the student."""
