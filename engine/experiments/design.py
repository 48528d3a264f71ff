"""What an experiment varies and what it measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from labworks.engine.text import Message, Words

STEP = "step"
"""As an experiment's x: follow each run as it goes, instead of varying a parameter."""


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. It is left out where its metric does not apply, as a true error does not to own data."""

    metric: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    label: Words = ""
    """By default the settings, or else the metric's label."""
    otherwise: str = ""
    """The metric to take where this one does not apply."""
    theory: bool = False
    """A bound or a prediction: drawn dashed and without a band."""


@dataclass(frozen=True, eq=False)
class Experiment:
    name: str
    title: Message
    series: Sequence[Series]
    x: str = STEP
    """A parameter's name, or `STEP`."""
    values: Sequence[Any] = ()
    """The parameter's values. Steps are chosen to suit the run's length."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Replace the preset's, but not the student's own."""
    repeats: int = 100
    log_x: bool = False
    log_y: bool = False
    mean: bool = False
    """Draw the mean instead of the median and band: for a metric that is 0 or 1, the share of runs."""
    lesson: Words = ""
    """What to look for in the plot."""
