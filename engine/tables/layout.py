"""Finding the table within a file: its separator, its header, and the titles and totals around it."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mode

from labworks.engine.tables.numbers import is_missing, is_number, mostly_numbers

NAMES_OF_ROW_NUMBERS = frozenset({"id", "index", "rownames", "row.names", "unnamed: 0", "#", "№", "№ п/п", "номер"})
NAMES_OF_CLASS = frozenset({"class", "класс"})

_FRACTION = re.compile(r"[+\-−]?\d+(,\d+)?([eE][+\-]?\d+)?")
_SPACED_FRACTIONS = re.compile(r"(^| )-?(\d+,\d+ +-?\d+|\d+ +-?\d+,\d+)(,\d+)?( |$)")
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean|итого|(общий )?итог|всего|сумма|среднее):?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_MOST_CLOSING_ROWS = 10

Row = Sequence[str]


def separator_of(lines: Sequence[str]) -> str:
    """Of the separators that split most lines, the one that uncovers the most numbers; failing all, the space."""
    if may_be_one_column(lines) and not all(re.search(r",\S", line) for line in lines):
        return ";"  # `1,5` is one number under a single name, or among whole numbers
    splits = {separator: _split(lines, separator) for separator in "\t;,|"}
    if _most(_SPACED_FRACTIONS.search(line) for line in lines):
        del splits[","]  # `1,5 2,5` is two numbers
    uncovered = {
        separator: sum(is_number(cell.strip()) for row in rows for cell in row)
        for separator, rows in splits.items()
        if _most(len(row) > 1 for row in rows)
    }
    if uncovered:
        return max(uncovered, key=uncovered.__getitem__)  # a tie goes against the comma, which numbers also hold
    return " " if _most(len(row) > 1 for row in _split(lines, " ")) else ";"


def may_be_one_column(lines: Sequence[str]) -> bool:
    """Whether every line under the first reads as a single number, such as `1,5`."""
    return len(lines) > 1 and all(_FRACTION.fullmatch(line) or is_missing(line) for line in lines[1:])


def header_and_body(rows: Sequence[Row]) -> tuple[int | None, int]:
    """Among the first rows, none of them empty: which is the header, if any is, and where the data starts.

    The header stands above the first row of numbers, and names more columns than the titles around it do.
    """
    lower = rows[len(rows) // 2 :]  # clear of the titles
    width = mode(map(len, lower))
    columns = [[row[index] for row in lower if index < len(row)] for index in range(width)]
    numeric = [index for index, cells in enumerate(columns) if mostly_numbers(cells)]
    to_name = sum(map(_most, columns)) - are_row_names(columns[0])

    def is_wide(row: Row) -> bool:
        """Unlike a title. The first cell counts even if it is empty, as it is over row numbers."""
        return 2 * (1 + sum(map(bool, row[1:]))) > to_name

    def numbers_over_words(row: Row) -> int:
        cells = (row[index] for index in numeric if index < len(row))
        return sum(1 if is_number(cell) else -1 for cell in cells if not is_missing(cell))

    def names_given(row: Row) -> int:
        return len({*row[:width]} - {""}) - sum(map(bool, row[width:]))

    wide = [index for index, row in enumerate(rows) if is_wide(row)]
    first_data = next((index for index in wide if 2 * numbers_over_words(rows[index]) > len(numeric)), len(rows))
    above = [index for index in wide if index <= first_data]
    headers = [index for index in above if numbers_over_words(rows[index]) < 0 or not numeric]
    headers = headers or [index for index in above if _is_header_with_numbers(rows[index], lower)]
    if not headers:
        return None, min(above, default=0)
    header = max(headers, key=lambda index: names_given(rows[index]))
    return header, header + 1


def end_of_body(rows: Sequence[Row]) -> int:
    """Where the rows of totals and the footnotes begin."""
    end = len(rows)
    while end > max(1, len(rows) - _MOST_CLOSING_ROWS) and _is_closing(rows, end - 1):
        end -= 1
    return end


def are_row_names(cells: Sequence[str]) -> bool:
    """Words that all differ, or rising whole numbers. R writes them without a heading."""
    if all(map(str.isdecimal, cells)):
        return all(float(before) < float(after) for before, after in pairwise(cells))
    return len(set(cells)) == len(cells) and not mostly_numbers(cells)


def _is_header_with_numbers(row: Row, data: Sequence[Row]) -> bool:
    """Such as `id,1,2`, `country,2019,2020`, or the `0,1,2` that pandas gives to unnamed columns."""
    if any(cell.casefold() in NAMES_OF_ROW_NUMBERS | NAMES_OF_CLASS for cell in row):
        return True
    numbers = [cell for cell in row if is_number(cell)]
    start = int(numbers[0]) if numbers and _YEAR.fullmatch(numbers[0]) else 0
    if not numbers or numbers != [str(start + offset) for offset in range(len(numbers))]:
        return False
    if len(numbers) == 1:
        return not row[0]
    is_unlike_data = all(any("." in cell for cell in other) for other in data)  # pandas would write a value as 0.0
    return start > 0 or not row[0] or len(numbers) > 3 or is_unlike_data


def _is_closing(rows: Sequence[Row], index: int) -> bool:
    """Whether a row is a total, or words alone on their line, rather than an object of some class above."""
    first, *others = filter(None, rows[index])
    is_footnote = not (others or is_number(first) or is_missing(first)) and sum(map(bool, rows[0])) > 1
    return bool(is_footnote or _TOTAL.fullmatch(first)) and not any(first in row for row in rows[:index])


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _most(findings: Iterable[object]) -> bool:
    """Whether at least half are true."""
    votes = list(map(bool, findings))
    return 2 * sum(votes) >= len(votes)
