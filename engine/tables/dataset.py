"""The student's own rows, ready for a lab."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labworks.engine.arrays import Array, all_finite
from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError, listing
from labworks.engine.samples.sample import UNKNOWN, Sample, feature_names
from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

_NUMERIC_NAME = re.compile(r"[+\-−]?\d+([.,]\d+)?")
_NO_LABELS = ("", "nan", "<NA>")
"""How NumPy and pandas write a missing label among words."""


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Array
    """Every row of the source (n, N), with NaN for a missing value."""
    features: tuple[str, ...]
    y: Array | None = None
    """Indices into `classes`, or targets; `UNKNOWN` or NaN where one is missing."""
    classes: tuple[str, ...] = ()
    label: str = ""
    """The name of the column that `y` came from."""
    label_required: bool = False
    """A row without `y` is left out."""
    file: str = ""
    notes: Sequence[Words] = ()
    given_classes: Array | None = field(default=None, repr=False)
    """The classes as a Python caller gave them."""
    decimal: str | None = None
    """The decimal mark, if the user had to name it."""
    encoding: str | None = None
    missing: Sequence[str] | None = None
    """The words that mark a missing label, if the user had to name them."""
    unseen_rows: Array | None = None
    """As in `Sample`."""

    @cached_property
    def sample(self) -> Sample:
        """The rows that have every value that is used."""
        count = len(self.x)
        y = np.full(count, UNKNOWN) if self.y is None else self.y
        whole = Sample(
            self.x,
            y,
            np.arange(count),
            self.features,
            self.classes,
            count,
            notes=tuple(self.notes),
            unseen_rows=self.unseen_rows,
        )
        missing = np.isnan(self.x)
        unlabelled = self.label_required and (y == UNKNOWN if self.classes else np.isnan(y))
        if not (np.count_nonzero(missing) or np.count_nonzero(unlabelled)):
            return whole
        kept = np.flatnonzero(~(missing.any(axis=1) | unlabelled))
        note = _("Rows left out for a missing value: {count} of {total}.", count=count - len(kept), total=count)
        return whole.take(kept).changed(notes=(*self.notes, note))

    def summary(self) -> Words:
        """The columns used."""
        columns = _("Features: {names}.", names=", ".join(self.features))
        return _("{columns} Label: {label}.", columns=columns, label=self.label) if self.label else columns

    def as_given(self, answers: Array) -> Array:
        """Turn predicted names back into the caller's own labels."""
        if self.given_classes is None or answers.dtype.kind != "U":
            return answers
        names, found = np.array(self.classes), answers
        if names.dtype == found.dtype and names.itemsize <= 8:  # short names compare much faster as whole numbers
            names, found = names.view(f"u{names.itemsize}"), found.view(f"u{names.itemsize}")
        order = names.argsort()
        return self.given_classes[order].take(names[order].searchsorted(found))


def sorted_classes(names: Sequence[str]) -> list[str]:
    """By value if all are numbers, otherwise alphabetically."""
    if all(_NUMERIC_NAME.fullmatch(name) for name in names):
        return sorted(names, key=lambda name: float(name.replace(",", ".").replace("−", "-")))
    return sorted(names)


def _numbers(values: ArrayLike) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except TypeError, ValueError:
        raise InputError(_("The rows must be a rectangular array of numbers.")) from None


def _columns(values: ArrayLike) -> dict[str, object]:
    """A data frame's columns by their names; nothing for an array."""
    return {printable(str(name)): name for name in getattr(values, "columns", ())}


def as_rows(values: Any, features: tuple[str, ...]) -> Array:
    """New rows (k, N) for a rule with these features. A data frame's columns are matched by name, if they have any."""
    columns, dimension = _columns(values), len(features)
    if columns and columns.keys() >= set(features):
        values = values[[columns[name] for name in features]]
    elif columns and features != feature_names(dimension):
        raise InputError(
            _(
                "The rows have the columns {found}; the rule needs {names}.",
                found=listing(columns),
                names=listing(features),
            )
        )
    x = _numbers(values)
    if x.ndim < 2:
        x = x.reshape(-1, 1) if dimension == 1 else x.reshape(1, -1)
    if x.ndim != 2 or x.shape[1] != dimension:
        raise InputError(
            _("The rows have the shape {shape}; the rule has {count} features.", shape=x.shape, count=dimension)
        )
    if not all_finite(x):
        raise InputError(_("Row {row} has a missing or infinite value.", row=np.isfinite(x).all(axis=1).argmin() + 1))
    return x


def from_arrays(values: ArrayLike, labels: ArrayLike | None, needs: Needs) -> Dataset:
    """Rows (n, N), with their classes or targets (n,) if there are any. A data frame's columns name the features."""
    x = np.array(_numbers(values))  # a copy: the run must replay even if the caller's array changes
    x = x[:, None] if x.ndim == 1 else x
    if x.ndim != 2 or not x.size:
        raise InputError(_("The rows must be a rectangular array of numbers."))
    if np.count_nonzero(np.isinf(x)):
        raise InputError(_("Row {row} has a missing or infinite value.", row=np.isinf(x).any(axis=1).argmax() + 1))
    columns = getattr(values, "columns", None)
    features = feature_names(x.shape[1]) if columns is None else tuple(printable(str(name)) for name in columns)
    required = needs in (Needs.CLASSES, Needs.TARGET)
    if labels is None:
        if required:
            raise InputError(_("This lab learns with a teacher: give y, a label for each row."))
        return Dataset(x, features)
    y = np.asarray(labels)
    if y.shape != x.shape[:1]:
        raise InputError(_("There are {rows} rows, but y has the shape {shape}.", rows=len(x), shape=y.shape))
    if needs is Needs.TARGET:
        return Dataset(x, features, np.array(_numbers(y)), label="y", label_required=True)
    given, index = _distinct(y)
    names = tuple(printable(str(value)) for value in given.tolist())
    return Dataset(x, features, index, names, "y", required, given_classes=given)


def _distinct(y: Array) -> tuple[Array, Array]:
    """The sorted labels, and each row's index among them."""
    if y.dtype.kind == "i" and int(y.max()) - (low := int(y.min())) < len(y):  # counting is much faster than sorting
        offsets = np.subtract(y, low, dtype=int)
        counts = np.bincount(offsets)
        given = (counts.nonzero()[0] + low).astype(y.dtype)
        return given, offsets if len(given) == len(counts) else (np.sign(counts).cumsum() - 1).take(offsets)
    known = ~_are_missing(y)
    given, inverse = np.unique(np.array(y[known].tolist()) if y.dtype.kind == "O" else y[known], return_inverse=True)
    if given.dtype.kind == "U":
        order = given.searchsorted(sorted_classes(given.tolist()))
        given, inverse = given[order], order.argsort()[inverse]
    index = np.full(len(y), UNKNOWN)
    index[known] = inverse
    return given, index


def _are_missing(y: Array) -> Array:
    if y.dtype.kind == "O":
        return np.array([label is None or str(label) in _NO_LABELS for label in y], bool)
    return np.isin(y, _NO_LABELS) if y.dtype.kind == "U" else y != y
