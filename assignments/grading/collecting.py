"""Finding the submissions among files, folders and the zips that Moodle and Canvas hand back."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pydantic import BaseModel

from labworks.assignments import submission
from labworks.assignments.grading.uploaders import Uploader, find_uploader
from labworks.assignments.submission import Submission
from labworks.engine.errors import InputError, file_errors
from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

MAX_FILES = 20_000
_MOST_IN_A_STUDENTS_ZIP = 20
_UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)

Opener = Callable[[], IO[bytes]]


class SubmissionFile(BaseModel):
    name: str
    uploader: Uploader | None
    submission: Submission
    credited_to: str | None = None
    """The student whom the instructor has given it to, whatever id it bears."""
    is_superseded: bool = False
    """The instructor has chosen another of the student's files."""


class Rejection(NamedTuple):
    file: str
    reason: Words


class _Entry(NamedTuple):
    name: str
    parts: tuple[str, ...]
    """The names that a platform may have written: directories, archives and the file itself."""
    opener: Opener


def collect_files(
    paths: Sequence[Path], assignment_id: str, ignored: Sequence[Path] = ()
) -> tuple[list[SubmissionFile], list[Rejection]]:
    """Read every submission under `paths`, except those under `ignored`."""
    files, rejections, skipped = list[SubmissionFile](), list[Rejection](), [path.resolve() for path in ignored]
    for count, entry in enumerate(entry for path in paths for entry in _files(path, skipped)):
        if count >= MAX_FILES:
            raise InputError(
                _("There are more than {most} files. Name the folder of this assignment alone.", most=MAX_FILES)
            )
        name, uploader = printable(entry.name), find_uploader([*map(printable, entry.parts)], assignment_id)
        try:
            files.append(SubmissionFile(name=name, uploader=uploader, submission=_read(entry.opener, assignment_id)))
        except InputError as error:
            rejections.append(Rejection(name, error.message))
    return files, rejections


def _read(opener: Opener, assignment: str) -> Submission:
    try:
        with opener() as file:
            data = _start_of(file)
    except _UNREADABLE:
        raise InputError(_("it cannot be read, or is a zip that is damaged, locked or too large.")) from None
    found = submission.decode(data)
    if found.assignment != assignment:
        raise InputError(_("it is for another assignment, “{id}”.", id=printable(found.assignment[:64])))
    return found


def _files(path: Path, skipped: Sequence[Path]) -> Iterator[_Entry]:
    with file_errors(path):
        path.stat()
    if not path.is_dir():
        is_class_archive = path.suffix.lower() == ".zip"
        yield from _contents(
            _Entry(str(path), (path.parent.name, path.name)[: 2 - is_class_archive], partial(io.FileIO, path))
        )
    for file in sorted(path.rglob("*")):
        is_ours = any(map(file.resolve().is_relative_to, skipped))
        if file.is_file() and not is_ours and not _is_litter(file.relative_to(path).as_posix()):
            yield from _contents(
                _Entry(str(file), (path.name, *file.relative_to(path).parts), partial(io.FileIO, file))
            )


def _contents(entry: _Entry, depth: int = 0) -> Iterator[_Entry]:
    """A file itself, or a zip's files, which are never unpacked. A student's own zip within a zip is opened too."""
    if depth > 1 or not entry.name.lower().endswith(".zip"):
        yield entry
        return
    try:
        with entry.opener() as file, zipfile.ZipFile(io.BytesIO(_start_of(file)) if depth else file) as archive:
            members = [member for member in archive.infolist() if not (member.is_dir() or _is_litter(member.filename))]
            if depth:
                members.sort(key=lambda member: not member.filename.lower().endswith(".json"))
                del members[_MOST_IN_A_STUDENTS_ZIP:]
            for member in members:
                # Other methods cannot be stopped at a size, so a few bytes could fill the memory.
                is_safe = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                opener = partial(archive.open, member) if is_safe else _unreadable
                parts = (*entry.parts, *PurePosixPath(member.filename).parts)
                yield from _contents(_Entry(f"{entry.name}/{member.filename}", parts, opener), depth + 1)
    except _UNREADABLE:
        yield entry._replace(opener=_unreadable)


def _start_of(file: IO[bytes]) -> bytes:
    return file.read(submission.MAX_BYTES + 1)


def _unreadable() -> IO[bytes]:
    raise zipfile.BadZipFile


def _is_litter(name: str) -> bool:
    """What file managers leave behind."""
    return any(
        part.startswith(("._", ".DS_Store", ".git")) or part in ("__MACOSX", "Thumbs.db")
        for part in PurePosixPath(name).parts
    )
