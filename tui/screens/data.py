"""A table's preview, with each column's role."""

from typing import ClassVar

from rich.cells import set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import DataTable, OptionList, Static

from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.tables.columns import ColumnOptions, find_default_features, find_default_label
from labworks.engine.tables.roles import classify_columns
from labworks.engine.tables.table import Table
from labworks.engine.text import printable, translator
from labworks.tui.keys import bindings
from labworks.tui.screens.dialog import Dialog, plain

_ = translator(__name__)

_PREVIEW_ROWS = 30
_MAX_NAME_WIDTH = 24
_NO_LABEL = _("Choose the label, the column that the lab learns to predict: point at it and press l.")


class DataDialog(Dialog[ColumnOptions]):
    AUTO_FOCUS = "#columns"
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["space"], "toggle_feature"), *bindings(["l"], "toggle_label")]
    accept_label = _("Use these columns")

    def __init__(self, table: Table, needs: Needs) -> None:
        super().__init__(_("{file}: rows: {rows}", file=printable(table.path.name), rows=len(table.lines)))
        self._table, self._columns = table, classify_columns(table)
        self._needs_label = needs in (Needs.CLASSES, Needs.TARGET)
        self._label = find_default_label(table, self._columns, needs)
        self._features = set(find_default_features(table, self._columns, self._label))
        self._name_width = min(max(map(len, table.names)), _MAX_NAME_WIDTH)
        self._list = OptionList(*map(self._format_column, range(len(table.names))), id="columns")

    def fields(self) -> ComposeResult:
        preview: DataTable[Text] = DataTable(cursor_type="none")
        preview.add_columns(*map(_format_cell, self._table.names))
        columns = (map(_format_cell, cells[:_PREVIEW_ROWS]) for cells in self._table.columns)
        preview.add_rows(zip(*columns, strict=True))
        yield from (preview, self._list)
        yield Static(plain(_("Space: a feature, or not. l: the label, or not. Enter accepts.")), classes="muted")

    def on_mount(self) -> None:
        if self._needs_label and self._label is None:
            self.tell(_NO_LABEL)

    def _format_column(self, column: int) -> Content:
        role, style = _("not used"), "dim"
        if column == self._label:
            role, style = _("label"), "bold underline"
        elif column in self._features:
            role, style = _("feature"), ""
        name = set_cell_size(self._table.names[column], self._name_width)
        return Content.assemble(f"{name}  ", (f"{role!s:17}", style), (str(self._columns[column].reason), "dim"))

    def action_toggle_feature(self) -> None:
        if (column := self._list.highlighted) is not None:
            self._features = self._features | {column} if column == self._label else self._features ^ {column}
            self._set_label(None if column == self._label else self._label, column)

    def action_toggle_label(self) -> None:
        if (column := self._list.highlighted) is not None:
            self._set_label(None if column == self._label else column, column)

    def _set_label(self, label: int | None, changed_column: int) -> None:
        previous, self._label = self._label, label
        for column in {changed_column, previous or 0}:
            self._list.replace_option_prompt_at_index(column, self._format_column(column))
        self.tell("")

    def on_option_list_option_selected(self) -> None:
        self.action_accept()

    def result(self) -> ColumnOptions:
        if self._needs_label and self._label is None:
            raise InputError(_NO_LABEL)
        names = self._table.names
        if not (features := [names[column] for column in sorted(self._features) if column != self._label]):
            raise InputError(_("Choose at least one feature."))
        return ColumnOptions("" if self._label is None else names[self._label], features)


def _format_cell(text: str) -> Text:
    return Text(printable(text[:30]))
