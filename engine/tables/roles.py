"""What each column of a table holds, judged by its name and its values."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.tables import numbers
from labworks.engine.tables.export import SPLIT_COLUMN
from labworks.engine.tables.layout import NAMES_OF_ROW_NUMBERS
from labworks.engine.tables.table import Table, tidy
from labworks.engine.text import Words, translator

_ = translator(__name__)

_IDENTIFIER_WORDS = {"id", "ids", "uid", "uuid", "idx", "rowid", "ид", "№"}
_COUNTER_WORDS = {
    *("no", "nr", "num", "number", "code", "key", "index", "row", "record", "obs", "observation", "case", "sample"),
    *("subject", "patient", "participant", "respondent", "student", "serial", "seq"),
    *("номер", "код", "образец", "пациент", "испытуемый"),
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z][a-z]+|[^\W\d_A-Z]+|№")
_GENERIC_NAME = re.compile(r"[xXvV]?\d+")
_CODE = re.compile(r"[^\W\d].*\d")
_MIN_ROWS = 12
"""Fewer whole numbers can all differ, and be consecutive, by chance."""
_SERIAL_NUMBER = 10_000


class Content(Enum):
    NUMBERS = auto()
    TEXT = auto()
    IDENTIFIER = auto()
    SEQUENCE = auto()
    """Consecutive whole numbers in any order, under a name that does not say what they are."""
    NOTHING = auto()


class ColumnInfo(NamedTuple):
    content: Content
    reason: Words
    """A phrase that says what the column holds."""


def classify_columns(table: Table) -> list[ColumnInfo]:
    """Classify every column."""
    return [_classify_column(table, column) for column in range(len(table.names))]


def _classify_column(table: Table, column: int) -> ColumnInfo:
    name, cells = table.names[column], table.first_values(column)
    if not cells:
        return ColumnInfo(Content.NOTHING, _("empty"))
    if name == SPLIT_COLUMN:
        return ColumnInfo(Content.NOTHING, _("the rows that the features were fitted on"))
    if table.is_incidental(column):
        return ColumnInfo(Content.NOTHING, _("no heading"))
    if name.casefold() in NAMES_OF_ROW_NUMBERS:
        return ColumnInfo(Content.IDENTIFIER, _("an identifier"))
    if all(map(str.isdecimal, cells)):
        values = np.unique([float(cell) for cell in cells])
        if _is_identifier(table, column, values, len(cells)):
            return ColumnInfo(Content.IDENTIFIER, _("an identifier"))
        if _is_sequence(values, len(cells), len(table.lines)):
            return ColumnInfo(Content.SEQUENCE, _("it numbers the rows"))
    words = [cell for cell in cells if not numbers.is_number(cell)]
    if table.numeric[column] and not _are_codes(words, cells):
        return ColumnInfo(Content.NUMBERS, _("numbers"))
    if 2 * len(spoiled := list(filter(numbers.is_almost_number, words))) > len(cells):
        return ColumnInfo(Content.TEXT, _("“{cell}” is not a plain number", cell=tidy(spoiled[0][:40])))
    if len(cells) >= _MIN_ROWS and len(set(cells)) == len(cells):
        return ColumnInfo(Content.IDENTIFIER, _("a different text in each row"))
    return ColumnInfo(Content.TEXT, _("text, such as “{cell}”", cell=tidy(words[0][:20])))


def _is_identifier(table: Table, column: int, values: Array, cell_count: int) -> bool:
    """Whether whole numbers, of which `values` are the distinct ones, identify the rows or their subjects."""
    words = {word.casefold() for word in _WORD.findall(table.names[column])}
    if words & _IDENTIFIER_WORDS:
        return True
    are_mostly_distinct = len(values) >= 0.85 * cell_count
    if words and words <= _COUNTER_WORDS and are_mostly_distinct:
        return True
    is_unnamed = column == 0 and _GENERIC_NAME.fullmatch(table.names[0]) and cell_count >= _MIN_ROWS
    return bool(is_unnamed and are_mostly_distinct and np.median(values) >= _SERIAL_NUMBER)


def _is_sequence(values: Array, cell_count: int, row_count: int) -> bool:
    """Whether whole numbers, of which `values` are the distinct ones, never repeat and leave few gaps."""
    return _MIN_ROWS <= len(values) == cell_count and values[-1] - values[0] < 1.25 * row_count


def _are_codes(words: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether the `words` among a column's numbers make it text, such as ticket codes, and are not typing errors."""
    is_varied = len(set(words)) >= 3 and 10 * len(words) >= len(cells)
    return is_varied or (len(set(words)) >= 2 and all(map(_CODE.fullmatch, words)))
