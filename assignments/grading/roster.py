"""The class list: a plain one, or an export from Moodle or Canvas."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from labworks.assignments.grading.records import Record, read_records
from labworks.assignments.grading.uploaders import Uploader, list_spellings
from labworks.assignments.variant import student_key
from labworks.engine.errors import InputError
from labworks.engine.text import printable, translator

_ = translator(__name__)

_COLUMNS = {
    "student": ("student", "student id", "student_id", "студент"),
    "number": ("id number", "idnumber", "индивидуальный номер", "зачётка", "зачетка", "номер зачётки", "номер зачетки"),
    "login": ("username", "login", "логин"),
    "email": ("email address", "email", "e-mail", "адрес электронной почты", "почта"),
    "id": ("id",),
    "name": ("name", "full name", "фио", "ф.и.о."),
    "first": ("first name", "firstname", "имя"),
    "last": ("last name", "lastname", "surname", "фамилия"),
    "participant": ("identifier", "идентификатор"),
    "section": ("section", "group", "группа"),
}
_PARTICIPANT = re.compile(r"\D+(\d+)")
_IDENTIFIERS: tuple[str, ...] = ("student", "number", "login", "email", "id", "name")


@dataclass(frozen=True)
class Member:
    identifiers: tuple[str, ...]
    """Any of these may stand in a submission."""
    name: str = ""
    number: str = ""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    section: str = ""
    participant: str = ""
    """Moodle's number for the student within one assignment."""

    @property
    def key(self) -> str:
        return student_key(self.identifiers[0])

    def get_account(self, platform: str) -> str:
        """The number that stands for the student in the platform's archive of submissions, if the roster has it."""
        return self.canvas_id if platform == "canvas" else self.participant

    @property
    def label(self) -> str:
        first = self.identifiers[0]
        return first if self.name in ("", first) else f"{first} ({self.name})"


@dataclass(frozen=True)
class Roster:
    members: Sequence[Member] = ()

    @cached_property
    def _by_identifier(self) -> dict[str, Member]:
        """A member's first identifier always counts; another only if nobody shares it."""
        own = {member.key: member for member in self.members}
        return self._unshared(student_key) | own

    @cached_property
    def _by_number(self) -> dict[str, Member]:
        return self._unshared(_unpadded)

    def _unshared(self, key_of: Callable[[str], str]) -> dict[str, Member]:
        claims: dict[str, set[Member]] = {}
        for member in self.members:
            for identifier in member.identifiers:
                claims.setdefault(key_of(identifier), set()).add(member)
        return {key: members.pop() for key, members in claims.items() if len(members) == 1}

    def find(self, student: str) -> Member | None:
        return self._by_identifier.get(student_key(student)) or self._by_number.get(_unpadded(student))

    @cached_property
    def _by_name(self) -> dict[str, list[Member]]:
        members: dict[str, list[Member]] = {}
        for member in self.members:
            for spelling in list_spellings(member.name):
                members.setdefault(spelling, []).append(member)
        return members

    def find_uploader(self, uploader: Uploader) -> list[Member]:
        """The member with the uploader's account; or else those with the uploader's name."""
        numbered = [member for member in self.members if member.get_account(uploader.platform) == uploader.number]
        return numbered or self._by_name.get(uploader.spelling, [])

    def key_of(self, student: str) -> str:
        member = self.find(student)
        return member.key if member else student_key(student)


def _unpadded(student: str) -> str:
    """Excel saves the id 007 as 7."""
    key = student_key(student)
    return key.lstrip("0") if key.isdecimal() else key


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    members: dict[str, tuple[int, Member]] = {}
    for line, record in read_records(path, _COLUMNS, _IDENTIFIERS, encoding):
        if member := _member(record):
            first_line, first = members.setdefault(member.key, (line, member))
            if first != member:
                message = _(
                    "{file}, lines {first} and {line}: two students have the id “{id}”.",
                    file=path,
                    first=first_line,
                    line=line,
                    id=member.identifiers[0],
                )
                raise InputError(message)
    if not members:
        raise InputError(_("{file} lists no students.", file=path))
    return Roster([member for _line, member in members.values()])


def _member(record: Record) -> Member | None:
    fields = {field: printable(record.get(field, "")) for field in _COLUMNS}
    canvas_id, order = "", ("student", "id", *_IDENTIFIERS)
    if "sis user id" in record or "sis login id" in record:  # Canvas's `Student` is a name, and `ID` is its own
        number, login = (printable(record.get(column, "")) for column in ("sis user id", "sis login id"))
        fields |= {"name": fields["student"], "student": "", "number": number, "login": login}
        canvas_id, order = fields["id"], _IDENTIFIERS
        if not (canvas_id or number or login):
            return None  # "Points Possible", and the like
    first, last = fields["first"], fields["last"]
    fields["name"] = fields["name"] or f"{first} {last}".strip()
    identifiers = [*(fields[field] for field in order), f"{last} {first}".strip()]
    if not any(identifiers):
        return None
    return Member(
        tuple(dict.fromkeys(filter(None, identifiers))),
        name=fields["name"],
        number=fields["number"],
        login=fields["login"],
        email=fields["email"],
        canvas_id=canvas_id,
        section=fields["section"],
        participant=match[1] if (match := _PARTICIPANT.fullmatch(fields["participant"])) else "",
    )
