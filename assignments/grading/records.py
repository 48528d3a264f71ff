"""A spreadsheet whose columns are known by name: a roster, or marks."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product, zip_longest
from pathlib import Path

from labworks.engine.errors import InputError, listing
from labworks.engine.tables.decoding import read_text
from labworks.engine.tables.export import from_text
from labworks.engine.text import translator

_ = translator(__name__)

MAX_BYTES = 200_000_000
_MOST_TITLE_LINES = 50

Record = dict[str, str]
Columns = Mapping[str, Sequence[str]]
"""Each field, with the headings that it may have."""


def read_records(
    path: Path, columns: Columns, required: Collection[str], encoding: str | None = None
) -> Iterator[tuple[int, Record]]:
    """The rows with their line numbers, below a header that has one of the `required` fields."""
    lines = read_text(path, MAX_BYTES, encoding).split("\n")
    try:
        if not (header := _header(lines[:_MOST_TITLE_LINES], columns, required)):
            names = listing(heading for field in required for heading in columns[field])
            raise InputError(_("{file} needs a header with one of these columns: {names}.", file=path, names=names))
        start, separator, fields = header
        reader = csv.reader(io.StringIO("\n".join(lines[start + 1 :])), delimiter=separator, skipinitialspace=True)
        for row in reader:
            line, cells = start + 1 + reader.line_num, [from_text(cell.strip()) for cell in row]
            if any(cells[len(fields) :]):
                problem = _("there are more cells than in the header. Put a cell that holds a comma in quotes.")
                raise InputError(_("{file}, line {line}: {problem}", file=path, line=line, problem=problem))
            if any(cells):
                record: Record = {}
                for field, cell in zip_longest(fields, cells[: len(fields)], fillvalue=""):
                    record[field] = record.get(field) or cell
                yield line, record
    except csv.Error:
        raise InputError(_("{file} is not a table of text. Save it as CSV.", file=path)) from None


def field_of(heading: str, columns: Columns) -> str:
    """An unknown column's field is its case-folded heading."""
    folded = " ".join(heading.casefold().split())
    return next((field for field, headings in columns.items() if folded in headings), folded)


def _header(lines: Sequence[str], columns: Columns, required: Collection[str]) -> tuple[int, str, list[str]] | None:
    """Its index, separator and fields. It is the line that names the most fields, since a title may name one."""
    found = []
    for (index, line), separator in product(enumerate(lines), "\t,;|"):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        fields = [field_of(cell, columns) for cell in cells]
        if any(field in required for field in fields):
            found.append((index, separator, fields))
    return max(found, key=lambda header: len(columns.keys() & header[2]), default=None)
