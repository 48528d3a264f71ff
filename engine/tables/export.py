"""Writing tables that spreadsheets open safely."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from labworks.engine.samples.sample import UNKNOWN, Sample
from labworks.engine.tables.numbers import is_number

SPLIT_COLUMN = "labworks_split"
"""In a table of features that were fitted to the labels: `train` or `exam`, for whether the fit saw the row."""
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) and len(cell) > 1 and not is_number(cell)
    return f"'{cell}" if is_formula else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return text.getvalue()


def sample_csv(sample: Sample) -> str:
    """All the rows, held-out ones too, in their source's order.

    Labels go in the column `class`; targets in `y`, or in `target` if a feature has that name.
    """
    sample = sample.whole()
    x, y = sample.x.tolist(), sample.y
    if not sample.classes and y.dtype.kind != "f":
        return to_csv([sample.features, *x])
    labels = ["" if index == UNKNOWN else sample.classes[index] for index in y] if sample.classes else y.tolist()
    header = [*sample.features, "class" if sample.classes else "target" if "y" in sample.features else "y"]
    rows = [[*row, label] for row, label in zip(x, labels, strict=True)]
    if sample.unseen_rows is not None:
        header.append(SPLIT_COLUMN)
        for row, is_unseen in zip(rows, np.isin(sample.ids, sample.unseen_rows), strict=True):
            row.append("exam" if is_unseen else "train")
    return to_csv([header, *rows])
