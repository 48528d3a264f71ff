"""An assignment's table: read from its file, or packed into the students' copy."""

import base64
import zlib
from contextlib import suppress
from pathlib import Path

from labworks.assignments.migration import migrate_data
from labworks.assignments.saved import SavedTable
from labworks.assignments.schema import Data
from labworks.engine.declaration import Needs
from labworks.engine.errors import AmbiguityError, InputError
from labworks.engine.tables.columns import ColumnOptions, build_dataset
from labworks.engine.tables.dataset import Dataset
from labworks.engine.tables.table import read_table
from labworks.engine.text import translator

_ = translator(__name__)

MAX_NUMBERS = 200_000
_MOST_UNPACKED = 30 * MAX_NUMBERS


def load_dataset(data: Data, directory: Path, needs: Needs, file_format: int) -> Dataset:
    """Load a part's table. `file_format` is the assignment's, and decides what the keys left out of `data` mean."""
    if needs is Needs.NOTHING:
        raise InputError(_("This lab makes its own data and reads no table."))
    if data.packed:
        return _unpacked(data.packed)
    if file_format == 1:
        with suppress(InputError):  # a table that release 0.1.0 refused was never handed out
            return read_dataset(migrate_data(data, directory, needs), directory, needs)
    return read_dataset(data, directory, needs)


def read_dataset(data: Data, directory: Path, needs: Needs) -> Dataset:
    try:
        table = read_table(directory / data.file, data.decimal, data.encoding)
        dataset = build_dataset(table, needs, ColumnOptions(data.label, data.features, data.missing))
    except AmbiguityError as error:
        message = _(
            "{problem} Here that is “{key}” under “data”, beside “file”.", problem=error.message, key=error.field
        )
        raise InputError(message) from None
    if dataset.x.size + len(dataset.x) > MAX_NUMBERS:
        raise InputError(_("An assignment's table may hold at most {most} values.", most=MAX_NUMBERS))
    return dataset


def packed(table: Dataset) -> str:
    return base64.b64encode(zlib.compress(SavedTable.of(table).model_dump_json().encode())).decode()


def _unpacked(text: str) -> Dataset:
    try:
        document = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_UNPACKED)
        return SavedTable.model_validate_json(document).restore()
    except ValueError, zlib.error:
        raise InputError(_("The packed table is damaged. Get the file from your instructor again."), "packed") from None
