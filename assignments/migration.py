"""Format 1 of an assignment. Its tables keep the reading that they were handed out with, and so their answers."""

from pathlib import Path

from labworks.assignments.schema import Data
from labworks.engine.declaration import Needs
from labworks.engine.tables.layout import NAMES_OF_CLASS
from labworks.engine.tables.table import read_table

_ENCODING = "cp1251"
_MAX_CLASSES = 50
_MISSING_LABELS = frozenset({"na", "n/a", "<na>", "nan", "null", "#n/a", "#н/д", "н/д"})
_ROW_NUMBER_NAMES = frozenset({"id", "index", "rownames", "row.names", "unnamed: 0", "#", "№", "№ п/п", "номер"})


def migrate_data(data: Data, directory: Path, needs: Needs) -> Data:
    """Write out what release 0.1.0 chose for each key that `data` omits."""
    encoding = data.encoding or _ENCODING
    table = read_table(directory / data.file, data.decimal, encoding)
    names = [name.casefold() for name in table.names]
    usable = [
        index for index, name in enumerate(names) if not (name in _ROW_NUMBER_NAMES or table.is_incidental(index))
    ]
    labels = [index for index, name in enumerate(names) if name in NAMES_OF_CLASS][:1]
    text = [index for index in usable if not table.numeric[index] and table.first_values(index)]
    if data.label is not None:
        labels = [table.find(data.label, "label")] if data.label else []
    elif not labels and len(text) == 1 and needs is not Needs.TARGET:
        labels = text if needs is Needs.CLASSES or len(set(table.columns[text[0]])) <= _MAX_CLASSES else []
    features = [
        index for index in usable if table.numeric[index] and index not in labels and names[index] not in NAMES_OF_CLASS
    ]
    missing = sorted({cell for index in labels for cell in table.columns[index] if cell.casefold() in _MISSING_LABELS})
    return data.model_copy(
        update={
            "label": table.names[labels[0]] if labels else "",
            "features": data.features or [table.names[index] for index in features],
            "missing": missing if data.missing is None else data.missing,
            "encoding": encoding,
        }
    )
