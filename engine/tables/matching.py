"""Finding a trained rule's features among the columns of another table."""

import re
from collections.abc import Sequence

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import InputError, listing
from labworks.engine.samples.sample import Sample
from labworks.engine.tables.columns import find_default_features
from labworks.engine.tables.roles import Content, classify_columns
from labworks.engine.tables.table import Table
from labworks.engine.text import translator
from labworks.engine.typed import read_number

_ = translator(__name__)

_POSITIONAL_NAME = re.compile(r"x(\d+)")
_MIN_ROWS_FOR_LABELS = 3


def match_features(table: Table, training: Sample, label: str) -> Array:
    """Read the rows (n, N) of `table` in the features of `training`, whose label column was named `label`.

    Columns are matched by name. Where either table has no names they are matched by position, and then their values
    must be consistent with the training rows, so that neither a label nor a row number is taken for a feature.
    """
    features = training.features
    headings = {name.casefold() for index, name in enumerate(table.names) if index not in table.unnamed}
    are_positional = all(map(_POSITIONAL_NAME.fullmatch, features))
    if table.has_header and not (are_positional and headings.isdisjoint(features)):
        return _read_columns(table, [table.find(name, "predict") for name in features])
    columns = classify_columns(table)
    in_order = find_default_features(table, columns, None)
    readings = [in_order] if len(in_order) == len(features) else []
    if are_positional:
        positions = [int(name[1:]) - 1 for name in features]
        readings = [[reading[sorted(positions).index(position)] for position in positions] for reading in readings]
        readings += _find_same_positions(table, positions, label)
    readings = [reading for reading in readings if all(table.numeric[column] for column in reading)]
    if not readings:
        message = _(
            "{file} has {found} numeric columns; the rule needs {names}.",
            file=table.path,
            found=len(in_order),
            names=listing(features),
        )
        raise InputError(message, "predict")
    is_forced = sum(column.content is not Content.TEXT for column in columns) == len(features) and not table.has_header
    candidates = {tuple(reading): _read_columns(table, reading) for reading in readings}
    consistent = [
        rows
        for rows in candidates.values()
        if not _holds_labels(rows, training) and (is_forced or _is_in_range(rows, training))
    ]
    if len(consistent) != 1:
        message = _(
            "{file}: it is unclear which columns are the rule's features. Give it a header that names them: {names}.",
            file=table.path,
            names=listing(features),
        )
        raise InputError(message, "predict")
    return consistent[0]


def _find_same_positions(table: Table, positions: list[int], label: str) -> list[list[int]]:
    """The training file's own `positions`, with or without row names in front, if `table` may have its layout."""
    width = max(max(positions) + 1, int(match[1]) if (match := _POSITIONAL_NAME.fullmatch(label)) else 0)
    max_width = width if positions == list(range(len(positions))) else len(table.names)
    offsets = (0, 1) if 0 in table.unnamed else (0,)
    fitting = (offset for offset in offsets if max(positions) < len(table.names) - offset <= max_width)
    return [[position + offset for position in positions] for offset in fitting]


def _read_columns(table: Table, columns: Sequence[int]) -> Array:
    return np.column_stack([table.numbers(column) for column in columns])


def _holds_labels(rows: Array, training: Sample) -> bool:
    """Whether a column holds only the values of the classes, although the feature in its position did not."""
    classes = [value for name in training.classes if (value := read_number(name)) is not None]
    is_label = (np.isin(rows, classes) | np.isnan(rows)).all(axis=0) & (
        np.isfinite(rows).sum(axis=0) >= _MIN_ROWS_FOR_LABELS
    )
    return bool((is_label & (np.isin(training.x, classes).mean(axis=0) < 0.5)).any())


def _is_in_range(rows: Array, training: Sample) -> bool:
    """Whether at most half of each column's values lie far outside the range of its training feature."""
    low, high = training.x.min(axis=0), training.x.max(axis=0)
    is_far = (rows < low - (high - low) / 2) | (rows > high + (high - low) / 2)
    return bool((2 * is_far.sum(axis=0) <= np.isfinite(rows).sum(axis=0)).all())
