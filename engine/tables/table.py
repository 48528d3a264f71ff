"""A file read into named columns of text."""

import csv
import io
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice, zip_longest
from pathlib import Path
from statistics import mode

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import AmbiguityError, InputError, listing, unknown
from labworks.engine.parameters import MAX_ROWS
from labworks.engine.tables import layout, numbers
from labworks.engine.tables.decoding import read_text
from labworks.engine.tables.export import from_text
from labworks.engine.tables.numbers import Decimal
from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

MAX_BYTES = 100_000_000
MAX_COLUMNS = 500
MAX_CELLS = 10_000_000
_FIRST_ROWS = 60
_FIRST_CHARACTERS = 100_000
_JUDGED_CELLS = 1000


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    names: Sequence[str]
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    """The file's line for each row."""
    has_header: bool
    unnamed: frozenset[int]
    """The columns that the header gives no name."""
    separator: str
    text: str
    notes: Sequence[Words] = ()
    given_decimal: Decimal | None = None
    given_encoding: str | None = None

    def find(self, name: str, field: str) -> int:
        """A column by its name in any letter case, or by its number."""
        name, folded = tidy(name), [known.casefold() for known in self.names]
        if name in self.names:
            return self.names.index(name)
        if name.casefold() in folded:
            return folded.index(name.casefold())
        if name.isdecimal() and 1 <= float(name) <= len(self.names):
            return int(name) - 1
        raise unknown(_("{file} has no column “{name}”.", file=self.path, name=name), name, self.names, field)

    def is_incidental(self, column: int) -> bool:
        """Whether a column without a heading holds row names, or a few remarks beside the table."""
        if column in self.unnamed:
            return column == 0 or 2 * self.columns[column].count("") > len(self.lines)
        return False

    def is_quoted(self, cell: str) -> bool:
        """Whether the file writes this value in quotation marks anywhere."""
        return f'"{cell}"' in self.text

    def first_values(self, column: int) -> list[str]:
        """The cells by which a column is judged."""
        return list(islice(filterfalse(numbers.is_missing, self.columns[column]), _JUDGED_CELLS))

    @cached_property
    def numeric(self) -> list[bool]:
        """Which columns hold mostly numbers."""
        return [numbers.mostly_numbers(self.first_values(column)) for column in range(len(self.names))]

    def numbers(self, column: int) -> Array:
        """A column's values, with NaN for the missing ones."""
        cells, decimal = self.columns[column], self._decimal(column)
        if decimal is None:
            problem = _("the mark may be decimal or may part thousands. Say which: --decimal comma or --decimal point.")
            cell = self._marked[column][0]
            question = _("What is “{cell}” in column “{column}”?", cell=cell, column=self.names[column])
            choices: dict[str, Words] = {mark: f"{numbers.read_cell(cell, mark):.15g}" for mark in numbers.MARKS}
            raise AmbiguityError(self._fault(cell, column, problem).message, "decimal", question, choices)
        if (values := numbers.read_plain_column(cells, decimal)) is not None:
            return values
        known = {cell: numbers.read_cell(cell, decimal) for cell in dict.fromkeys(cells)}
        has_fractions = not self.given_decimal and any(numbers.MARKS[decimal] in cell for cell in self._marked[column])
        for cell, value in known.items():
            # Among 0.5 and 2.25, `1,375` is likelier a slip of the finger than a thousand and more.
            is_slip = has_fractions and numbers.is_in_doubt(cell) and numbers.MARKS[decimal] not in cell
            if is_slip or (value is None and numbers.is_number(cell)):
                raise self._fault(cell, column, _("its decimal mark is not the one that the other numbers have."))
            if value is None and cell == cells[0] and not any(numbers.is_number(other[0]) for other in self.columns):
                raise self._fault(cell, column, _("the line has no numbers. Keep one line of names above the data."))
            if value is None or math.isinf(value):
                raise self._fault(cell, column, _("a number is needed, or an empty cell or NA."))
        return np.array([known[cell] for cell in cells], dtype=float)

    @cached_property
    def _marked(self) -> list[list[str]]:
        """Each column's first numbers that hold a comma or a point."""
        marked = ((cell for cell in cells if "," in cell or "." in cell) for cells in self.columns)
        return [list(filter(numbers.is_number, islice(cells, _JUDGED_CELLS))) for cells in marked]

    @cached_property
    def _shown_decimals(self) -> list[Decimal | None]:
        """The decimal mark that most of a column's numbers show beyond doubt, if any does."""
        shown = ([*filter(None, map(numbers.decimal_of, cells))] for cells in self._marked)
        return [mode(decimals) if decimals else None for decimals in shown]

    def _decimal(self, column: int) -> Decimal | None:
        """A column's decimal mark. Where all its marks are as in `1,234`, the rest of the file may settle it."""
        if decimal := self.given_decimal or self._shown_decimals[column]:
            return decimal
        if not self._marked[column]:
            return "point"
        others = {shown for shown, numeric in zip(self._shown_decimals, self.numeric, strict=True) if numeric and shown}
        if not any("," in cell for cell in self._marked[column]):
            return None if "comma" in others else "point"
        if self.separator == ";":
            others.add("comma")  # locales that separate by semicolons do so because of the decimal comma
        return others.pop() if len(others) == 1 else None

    def _fault(self, cell: str, column: int, problem: Words) -> InputError:
        message = _(
            "{file}, line {line}, column “{column}” holds “{cell}”: {problem}",
            file=self.path,
            line=self.lines[self.columns[column].index(cell)],
            column=self.names[column],
            cell=cell[:40],
            problem=problem,
        )
        return InputError(message)


def read_table(path: Path, decimal: Decimal | None = None, encoding: str | None = None) -> Table:
    text = _read_text(path, encoding)
    separator, notes = _separator(text, decimal)
    rows, lines, empty_widths = _read_rows(path, text, separator)
    if not rows:
        raise InputError(_("{file} is empty.", file=path))
    header, start = layout.header_and_body(rows[:_FIRST_ROWS])
    end = start + layout.end_of_body(rows[start:])
    if start == end:
        raise InputError(_("{file} has a header and no rows.", file=path))
    if skipped := lines[: start if header is None else header] + lines[end:]:
        notes.append(_("Lines skipped as titles, totals or footnotes: {lines}.", lines=listing(skipped)))
    line_above = lines[start] if header is None else lines[header]
    names, rows, lines = [] if header is None else rows[header], rows[start:end], lines[start:end]
    if separator == "\t":
        rows = _drop_doubled_tabs(rows, len(names) or mode(map(len, rows[:_FIRST_ROWS])))
    if names and len(rows[0]) == len(names) + 1 and _has_row_names(rows[:_FIRST_ROWS], text):
        names = ["", *names]
    _check_widths(path, rows, lines, len(names) or mode(map(len, rows[:_FIRST_ROWS])))
    # Bare separators are a row, so that results line up with the file's. A blank line is one only in a single column.
    empty_lines = (line for line, width in empty_widths.items() if width > 1 or len(rows[0]) == 1)
    if empty_rows := [(line, list[str]()) for line in empty_lines if line_above < line < lines[-1]]:
        merged = sorted([*zip(lines, rows, strict=True), *empty_rows])
        lines, rows = [line for line, _row in merged], [row for _line, row in merged]
    named = zip_longest(names, zip_longest(*rows, fillvalue=""))
    kept = [(name or "", cells or [""] * len(rows)) for name, cells in named if name or any(cells or ())]
    unnamed = frozenset(index for index, (name, _cells) in enumerate(kept) if names and not name)
    names, columns = _unique([name for name, _cells in kept]), [cells for _name, cells in kept]
    return Table(path, names, columns, lines, header is not None, unnamed, separator, text, notes, decimal, encoding)


def tidy(name: str) -> str:
    """A column's or a class's name, free of differences that the eye cannot see."""
    return " ".join(printable(unicodedata.normalize("NFC", from_text(name))).split())


def _read_text(path: Path, encoding: str | None) -> str:
    text = read_text(path, MAX_BYTES, encoding)
    last_filled = len(text.rstrip("\n\t;, "))  # Excel may add a million rows of bare separators
    text = text[:last_filled] + text[last_filled:].partition("\n")[0]
    if text.count("\n") > MAX_ROWS + _FIRST_ROWS:
        raise _too_large(path)
    return text


def _separator(text: str, decimal: Decimal | None) -> tuple[str, list[Words]]:
    """The separator, with a note if there is a doubt about it."""
    lines = [line.strip(" ") for line in text[:_FIRST_CHARACTERS].split("\n") if line.strip()][:_FIRST_ROWS]
    separator = layout.separator_of(lines)
    if separator == "," and numbers.is_number(lines[0]) and layout.may_be_one_column(lines):
        if decimal == "comma":
            return ";", []
        note = _("“{line}” is read as two numbers. If it is one, add --decimal comma.", line=lines[0])
        return separator, [] if decimal else [note]
    return separator, []


def _read_rows(path: Path, text: str, separator: str) -> tuple[list[list[str]], list[int], dict[int, int]]:
    """The rows that are not empty, their line numbers, and the cell count of each empty row by its line number."""
    if separator == " ":
        text = "\n".join(" ".join(line.removeprefix("# ").split()) for line in text.split("\n"))  # NumPy's header has #
    if text.count(separator) > MAX_CELLS:
        raise _too_large(path)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, lines, empty_widths, line = [], [], {}, 1
    try:
        for cells in reader:
            if any(row := list(map(str.strip, cells))):
                rows.append(row)
                lines.append(line)
                if any(row[MAX_COLUMNS:]):
                    raise _too_large(path)
                if reader.line_num > line and _has_swallowed_rows(row, separator):
                    raise csv.Error
            else:
                empty_widths[line] = len(cells)
            line = reader.line_num + 1
    except csv.Error:
        if '"' not in text:  # a cell too long for the reader
            raise _not_a_table(path) from None
        raise InputError(_("{file}, line {line}: a quotation mark is never closed.", file=path, line=line)) from None
    return rows, lines, empty_widths


def _drop_doubled_tabs(rows: list[list[str]], width: int) -> list[list[str]]:
    """Tabs that only align columns. A row is repaired only if it is too wide and has exactly `width` values."""
    return [values if len(row) > width == len(values := [*filter(None, row)]) else row for row in rows]


def _has_swallowed_rows(row: Sequence[str], separator: str) -> bool:
    """Whether what follows a line break within a quoted cell is itself a row of numbers."""
    inner = (line.split(separator) for cell in row for line in cell.split("\n")[1:])
    return any(len(cells) >= len(row) and any(map(numbers.is_number, cells)) for cells in inner)


def _has_row_names(rows: Sequence[Sequence[str]], text: str) -> bool:
    """For rows one cell wider than the header: whether the cell without a name is the first.

    R quotes the rows' numbers, which tells them from values even after the rows have been reordered.
    """
    firsts, head = [row[0] for row in rows], text[:_FIRST_CHARACTERS]
    are_quoted = len(set(firsts)) == len(firsts) and all(f'\n"{cell}"' in head for cell in firsts)
    stand_out = are_quoted and any(f'"{cell}"' not in head for cell in rows[0])
    return any(row[-1] for row in rows) and (stand_out or layout.are_row_names(firsts))


def _check_widths(path: Path, rows: Sequence[Sequence[str]], lines: Sequence[int], width: int) -> None:
    """A row with other cells than the rest has lost or gained a separator, and its values may have shifted."""
    filled = max((index + 1 for row in rows[:_FIRST_ROWS] for index, cell in enumerate(row[:width]) if cell), default=0)
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width and (len(row) < filled or any(row[width:])):
            message = _(
                "{file}, line {line}: {found} cells where the table has {width} columns. It starts “{start}”.",
                file=path,
                line=line,
                found=len(row),
                width=width,
                start=row[0][:40],
            )
            raise InputError(message)


def _not_a_table(path: Path) -> InputError:
    return InputError(_("{file} is not a table of text. Save it as CSV.", file=path))


def _too_large(path: Path) -> InputError:
    return InputError(
        _(
            "{file} is too large. The limits are {rows} rows, {columns} columns and {cells} cells.",
            file=path,
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )
    )


def _unique(names: Sequence[str]) -> list[str]:
    """Name every column. A column without a heading never takes the name that another has in the header."""
    given = [tidy(name) for name in names]
    reserved, unique = set(given), dict[str, None]()
    for index, heading in enumerate(given):
        name = heading or f"x{index + 1}"
        is_taken = name in unique or (not heading and name in reserved)
        unique[f"{name} ({index + 1})" if is_taken else name] = None
    return list(unique)
