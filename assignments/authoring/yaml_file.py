"""YAML as plain data that remembers its lines.

Every scalar stays the text that was written, and the schema says what it means. So `no`, `007` and `3.10` are
never turned into something else.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from labworks.engine.errors import AmbiguityError, InputError, InputErrors
from labworks.engine.tables.decoding import DEFAULT_ENCODING, read_text
from labworks.engine.text import Words, translator

_ = translator(__name__)

MAX_BYTES = 3_000_000
MAX_DEPTH = 20
MAX_VALUES = 50_000
"""With every alias written out."""

_FORMAT_1 = re.compile(r"(?m)^format: *1\b")
_FLAT_LIST = re.compile(r"""\[[^][{}"'#]*\]""")
_DECIMAL_COMMA = re.compile(r"(?<![\w.])\d+,\d+(?![\w.])")

Place = tuple[str | int, ...]


class Document:
    """The file's data, and the problems found in it so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[tuple[int, Words]] = []
        self._lines: dict[Place, int] = {(): 1}
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0
        try:
            self._text = read_text(path, MAX_BYTES)
        except AmbiguityError:
            self._text = read_text(path, MAX_BYTES, DEFAULT_ENCODING)  # as a file of format 1 was handed out
            if not _FORMAT_1.search(self._text):
                raise InputError(_("{file} is not text in UTF-8. Save it in that encoding.", file=path)) from None
        self.data = self._read()

    def complain(self, place: Place, problem: Words) -> None:
        while place not in self._lines:
            place = place[:-1]
        self.problems.append((self._lines[place], problem))

    def raise_problems(self) -> None:
        if self.problems:
            raise self._error()

    def _error(self) -> InputError:
        ordered = sorted(self.problems, key=lambda problem: problem[0])
        lines = (
            _("{file}, line {line}: {problem}", file=self.path, line=line, problem=problem) for line, problem in ordered
        )
        return InputErrors(list({str(line): line for line in lines}.values()))

    def _refusal(self, mark: Any, problem: Words) -> InputError:
        self.problems.append((mark.line + 1 if mark else 1, problem))
        return self._error()

    def _read(self) -> Any:
        stream = (event for event in YAML(typ="safe", pure=True).parse(self._text) if not isinstance(event, _FRAMING))
        try:
            data = self._node(first, stream, ()) if (first := next(stream, None)) else None
            if second := next(stream, None):
                raise self._refusal(second.start_mark, _("the file must hold one assignment, not several documents."))
        except YAMLError as error:
            advice = _(
                "this is not valid YAML ({reason}). Put text that holds a colon, a comma, # or brackets in quotes.",
                reason=getattr(error, "problem", ""),
            )
            mark = getattr(error, "problem_mark", None)
            if mark and self._text[mark.index : mark.index + 1] == "\t":
                advice = _("YAML takes no tabs here. Indent with spaces.")
            raise self._refusal(mark, advice) from None
        return data

    def _node(self, event: Any, stream: Iterator[Any], place: Place) -> Any:
        self._lines.setdefault(place, event.start_mark.line + 1)
        before = self._values
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._refusal(event.start_mark, _("*{name} refers to nothing above it.", name=event.anchor))
            value, size = self._anchors[event.anchor]
            self._count(size, event, place)
            return value
        self._count(1, event, place)
        if event.tag and not event.tag.endswith(":str"):
            raise self._refusal(event.start_mark, _("tags are not allowed: an assignment is data only."))
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in ("", "~") else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._node(item, stream, (*place, index)) for index, item in enumerate(_until_end(stream))]
        else:
            value = self._mapping(stream, place)
        if getattr(event, "flow_style", False):
            self._check_commas(event.start_mark)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _mapping(self, stream: Iterator[Any], place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in _until_end(stream):
            if not isinstance(key, events.ScalarEvent):
                raise self._refusal(key.start_mark, _("a key must be a plain name."))
            if key.value in mapping:
                self.problems.append((key.start_mark.line + 1, _("“{key}” is given twice.", key=key.value)))
            self._lines[(*place, key.value)] = key.start_mark.line + 1
            mapping[key.value] = self._node(next(stream), stream, (*place, key.value))
        return mapping

    def _check_commas(self, start: Any) -> None:
        """`[0,5, 1]` would silently be three values. A list with no spaces at all, such as `[0,5]`, is let be."""
        inside = _FLAT_LIST.match(self._text, start.index)
        if inside and ", " in inside[0] and (found := _DECIMAL_COMMA.search(inside[0])):
            problem = _(
                "“{text}” is read as two values. Write a decimal point, or a space after the comma.", text=found[0]
            )
            self.problems.append((start.line + 1, problem))

    def _count(self, values: int, event: Any, place: Place) -> None:
        self._values += values
        if self._values > MAX_VALUES or len(place) > MAX_DEPTH:
            problem = _(
                "the limits are {values} values, aliases written out, and {depth} levels.",
                values=MAX_VALUES,
                depth=MAX_DEPTH,
            )
            raise self._refusal(event.start_mark, problem)


_FRAMING = (events.StreamStartEvent, events.StreamEndEvent, events.DocumentStartEvent, events.DocumentEndEvent)


def _until_end(stream: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(stream), events.CollectionEndEvent):
        yield event
