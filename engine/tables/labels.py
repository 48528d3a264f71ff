"""Reading a column of labels: which cells are missing, and which spellings are one class."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import AmbiguityError, InputError, listing
from labworks.engine.samples.gaussian import MAX_CLASSES
from labworks.engine.samples.sample import UNKNOWN
from labworks.engine.tables import numbers
from labworks.engine.tables.dataset import sorted_classes
from labworks.engine.tables.table import Table, tidy
from labworks.engine.text import Words, translator

_ = translator(__name__)

_INTEGER = re.compile(r"[+\-−]?\d{1,15}")
_ABBREVIATION = re.compile(r"[A-Z]{2,5}|[a-z]{2}")
_ALWAYS_MISSING = frozenset({"", "n/a", "<na>", "#n/a", "#н/д", "н/д"})
_OFTEN_CLASSES = frozenset({"none", "-", "–", "—"})


class Labels(NamedTuple):
    indices: Array
    """For each row (n,), an index into `classes`, or `UNKNOWN`."""
    classes: tuple[str, ...]
    notes: list[Words]


def read_labels(table: Table, column: int, missing: Sequence[str] | None = None) -> Labels:
    """Read `column` as classes. `missing` lists the words that mark a missing label; by default the file decides."""
    cells = table.columns[column]
    counts = Counter(cells)
    if missing is None:
        names = [cell for cell in counts if not numbers.is_missing(cell)]
        missing = [cell for cell in counts if numbers.is_missing(cell) and _is_missing(cell, names, table, column)]
    markers = {"", *(word.strip().casefold() for word in missing)}
    present = [cell for cell, _count in counts.most_common() if cell.casefold() not in markers]
    if not 0 < len(present) <= 4 * MAX_CLASSES:
        message = _(
            "Column “{name}” has {count} different values. A label needs from 1 to {most} classes.",
            name=table.names[column],
            count=len(present),
            most=MAX_CLASSES,
        )
        raise InputError(message, "label")
    spellings: dict[str | float, list[str]] = {}
    for cell in present:
        spellings.setdefault(_get_identity(cell), []).append(cell)
    class_names = {cell: _format_name(identity, group[0]) for identity, group in spellings.items() for cell in group}
    classes = sorted_classes(list(set(class_names.values())))
    index = {cell: classes.index(name) for cell, name in class_names.items()}
    notes: list[Words] = [
        _("These spellings are read as one class: {names}.", names=listing(visible))
        for group in spellings.values()
        if len(visible := dict.fromkeys(map(tidy, group))) > 1
    ]
    return Labels(np.array([index.get(cell, UNKNOWN) for cell in cells]), tuple(classes), notes)


def _is_missing(marker: str, names: Collection[str], table: Table, column: int) -> bool:
    """Whether `marker`, such as NA or ?, is a missing label among the class `names`, and not one more class."""
    if marker.casefold() in _ALWAYS_MISSING or marker in ("NaN", "nan"):
        return True
    if len(names) > 1 and all(map(numbers.is_number, names)) and marker.casefold() != "none":
        return True
    numeric = [other for other, is_numeric in enumerate(table.numeric) if is_numeric and other != column]
    if (
        names
        and all(map(table.is_quoted, names))
        and not any(table.is_quoted(table.first_values(other)[0]) for other in numeric[-1:])
    ):
        return not table.is_quoted(marker)  # R quotes every text, and never a missing value
    marks_numbers = any(marker in table.columns[other] for other in numeric)
    resembles_names = marker.casefold() in _OFTEN_CLASSES or all(map(_ABBREVIATION.fullmatch, [marker, *names]))
    if marks_numbers != resembles_names:
        return marks_numbers
    values = {"marker": marker, "column": table.names[column]}
    message = _(
        "{file}: is “{marker}” in column “{column}” a class, or a missing label? "
        "Give --missing= if it is a class, or --missing={marker} if not.",
        file=table.path,
        **values,
    )
    choices: dict[str, Words] = {"": _("a class"), marker: _("a missing label")}
    raise AmbiguityError(message, "missing", _("What is “{marker}” in column “{column}”?", **values), choices)


def _get_identity(cell: str) -> str | float:
    """What tells one class from another. Letter case does only in names such as a and A, or Aa and AA."""
    if decimal := numbers.decimal_of(cell):
        return numbers.read_cell(cell, decimal) or 0.0
    if _INTEGER.fullmatch(cell):
        return float(cell.replace("−", "-"))
    name = tidy(cell)
    return name.casefold() if len(set(filter(str.isalpha, name.casefold()))) > 1 else name


def _format_name(identity: str | float, spelling: str) -> str:
    """A number is named the same in every locale."""
    is_rewritten = isinstance(identity, float) and any(mark in spelling for mark in ".,−")
    return f"{identity:.15g}" if is_rewritten else tidy(spelling)
