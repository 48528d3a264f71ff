"""Choosing a table's label and features."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Needs
from labworks.engine.errors import AmbiguityError, InputError, listing
from labworks.engine.samples.gaussian import MAX_CLASSES
from labworks.engine.tables.dataset import Dataset
from labworks.engine.tables.export import SPLIT_COLUMN
from labworks.engine.tables.labels import read_labels
from labworks.engine.tables.layout import NAMES_OF_CLASS
from labworks.engine.tables.roles import ColumnInfo, Content, classify_columns
from labworks.engine.tables.table import Table
from labworks.engine.text import Words, translator

_ = translator(__name__)

_OUTCOME_NAMES = frozenset({"label", "target", "outcome", "y", "метка", "исход"})
_MAX_OUTCOME_VALUES = 10


class ColumnOptions(NamedTuple):
    """The user's choices. None leaves a choice to the table."""

    label: str | None = None
    """A column's name or number; the empty string for no label."""
    features: Sequence[str] | None = None
    missing: Sequence[str] | None = None
    """The words that mark a missing label."""


def build_dataset(table: Table, needs: Needs, options: ColumnOptions = ColumnOptions()) -> Dataset:  # noqa: B008
    """Convert the chosen columns of `table`. The notes name every column that is left out by default, and why."""
    columns = classify_columns(table)
    if options.label is None:
        label = find_default_label(table, columns, needs)
    else:
        label = table.find(options.label, "label") if options.label else None
    if label is None and needs in (Needs.CLASSES, Needs.TARGET):
        raise _ask_for_label(table, columns, needs)
    if options.features:
        features, notes = [table.find(name, "features") for name in options.features], []
    else:
        features = find_default_features(table, columns, label)
        notes = _describe_unused(table, columns, {label, *features})
    if not features:
        raise InputError(_("{file} has no numeric column to use as a feature.", file=table.path), "features")
    if repeated := [column for column, count in Counter(features).items() if count > 1 or column == label]:
        raise InputError(_("Column “{name}” is chosen twice.", name=table.names[repeated[0]]), "features")
    dataset = Dataset(
        np.column_stack([table.numbers(column) for column in features]),
        tuple(table.names[column] for column in features),
        file=str(table.path),
        notes=[*table.notes, *notes],
        decimal=table.given_decimal,
        encoding=table.given_encoding,
        missing=options.missing,
        unseen_rows=_find_unseen_rows(table),
    )
    if label is None:
        return dataset
    dataset = replace(dataset, label=table.names[label], label_required=needs in (Needs.CLASSES, Needs.TARGET))
    if needs is Needs.TARGET:
        return replace(dataset, y=table.numbers(label))
    indices, classes, label_notes = read_labels(table, label, options.missing)
    return replace(dataset, y=indices, classes=classes, notes=[*dataset.notes, *label_notes])


def find_default_label(table: Table, columns: Sequence[ColumnInfo], needs: Needs) -> int | None:
    """The column `class`; or else the only text column, unless a numeric column looks like the outcome too."""
    if named := [index for index, name in enumerate(table.names) if name.casefold() in NAMES_OF_CLASS]:
        return named[0]
    candidates = _find_label_candidates(table, columns)
    if len(candidates) != 1 or columns[candidates[0]].content is not Content.TEXT or needs is Needs.TARGET:
        return None
    return candidates[0] if needs is Needs.CLASSES or len(set(table.columns[candidates[0]])) <= MAX_CLASSES else None


def find_default_features(table: Table, columns: Sequence[ColumnInfo], label: int | None) -> list[int]:
    """The numeric columns. If there are none, a run of whole numbers is no identifier, but the table's variable."""
    others = [
        index for index, name in enumerate(table.names) if index != label and name.casefold() not in NAMES_OF_CLASS
    ]
    if features := [index for index in others if columns[index].content is Content.NUMBERS]:
        return features
    return [index for index in others if columns[index].content is Content.SEQUENCE]


def split_names(table: Table, text: str) -> list[str]:
    """Names separated by commas, though a name such as `Length, cm` may hold one."""
    known = {name.casefold() for name in table.names}
    parts, names = text.split(","), []
    while parts:
        joined = (count for count in range(len(parts), 1, -1) if ",".join(parts[:count]).strip().casefold() in known)
        count = next(joined, 1)
        names.append(",".join(parts[:count]))
        parts = parts[count:]
    return names


def _find_label_candidates(table: Table, columns: Sequence[ColumnInfo]) -> list[int]:
    """The text columns, and the columns of a few repeated whole numbers that are first, last or named as an outcome."""
    usable = [index for index, column in enumerate(columns) if column.content in (Content.NUMBERS, Content.TEXT)]

    def is_outcome(index: int) -> bool:
        cells = table.first_values(index)
        values = set(cells)
        is_discrete = 1 < len(values) <= min(_MAX_OUTCOME_VALUES, len(cells) / 4)
        is_first = index == usable[0] and columns[usable[-1]].content is not Content.TEXT
        is_prominent = index == usable[-1] or is_first or table.names[index].casefold() in _OUTCOME_NAMES
        return (
            is_discrete and is_prominent and all(value.lstrip("+-−").removesuffix(".0").isdecimal() for value in values)
        )

    return [index for index in usable if columns[index].content is Content.TEXT or is_outcome(index)]


def _ask_for_label(table: Table, columns: Sequence[ColumnInfo], needs: Needs) -> AmbiguityError:
    names = listing(table.names)
    message = _("{file}: which column is the label? Name it with --label: {names}.", file=table.path, names=names)
    if needs is Needs.CLASSES and (candidates := _find_label_candidates(table, columns)):
        likely = listing(table.names[index] for index in candidates)
        message = _("{question} These could hold classes: {names}.", question=message, names=likely)
    return AmbiguityError(message, "label", _("Which column is the label?"), {name: name for name in table.names})


def _describe_unused(table: Table, columns: Sequence[ColumnInfo], used: set[int | None]) -> list[Words]:
    return [
        _("Column “{name}” is not used: {reason}.", name=table.names[index], reason=column.reason)
        for index, column in enumerate(columns)
        if index not in used and column.content is not Content.NOTHING
    ]


def _find_unseen_rows(table: Table) -> Array | None:
    if SPLIT_COLUMN not in table.names:
        return None
    return np.flatnonzero(np.array(table.columns[table.names.index(SPLIT_COLUMN)]) == "exam")
