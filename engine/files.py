"""Where the user's files go, and how they are written without risk."""

import codecs
import os
import re
import secrets
import shutil
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import platformdirs

from labworks.engine.errors import InputError, file_errors
from labworks.engine.text import Message, printable, translator

if sys.platform != "win32":
    import fcntl

_ = translator(__name__)

_SIGNATURE_BYTES = 4096
_EMPTY_DRAFT_SECONDS = 1


def state_folder() -> Path:
    """For what the workbench keeps by itself: recent runs and preferences."""
    return platformdirs.user_state_path("labworks", appauthor=False)


def work_folder() -> Path:
    """For what the student saves without naming a place."""
    return platformdirs.user_documents_path() / "labworks"


def typed_path(text: str) -> Path:
    """A path as it is typed or pasted: perhaps in quotes, perhaps from `~`."""
    return Path(os.path.expanduser(printable(text).strip("\"' ")))  # noqa: PTH111  (it lets an unknown ~name pass)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    path, copy = folder / f"{stem}{suffix}", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}{suffix}"
    return path


def read_bytes(path: Path, most: int) -> bytes:
    with file_errors(path), path.open("rb") as file:
        data = file.read(most + 1) if path.stat().st_size <= most else None
    if data is None or len(data) > most:
        raise InputError(_("{file} is larger than the limit, {size} MB.", file=path, size=most // 10**6))
    return data


class FileKind(NamedTuple):
    """A kind of output file. An existing file is replaced only by one of its own kind."""

    name: Message
    suffixes: tuple[str, ...]
    signature: bytes
    """A regular expression that matches the start of such a file."""


REPORT = FileKind(_("an HTML report"), (".html", ".htm"), rb"(?is)\s*<")
SAVED_RUN = FileKind(_("a saved run"), (".json",), rb'(?s)\s*\{.*"recipe"\s*:')
SUBMISSION = FileKind(_("a submission"), (".json",), rb'(?s)\s*\{.*"assignment"\s*:')
EXPERIMENT_TABLE = FileKind(_("an experiment's table"), (".csv", ".txt"), rb"series,")
FEATURE_TABLE = FileKind(_("a table of new features"), (".csv", ".txt"), rb"y1[,\n]")


def check_output_path(path: Path, kind: FileKind) -> None:
    """Refuse a path whose suffix names another format, or that holds a file of another kind."""
    if path.suffix and path.suffix.lower() not in kind.suffixes:
        message = _(
            "{file}: the name of {kind} must end in {suffix}.", file=path, kind=kind.name, suffix=kind.suffixes[0]
        )
        raise InputError(message)
    check_replaceable(path, kind)


def check_replaceable(path: Path, kind: FileKind) -> None:
    """Refuse a path that holds a non-empty file of another kind."""
    with file_errors(path):
        if not path.is_file():
            return
        with path.open("rb") as file:
            head = file.read(_SIGNATURE_BYTES).removeprefix(codecs.BOM_UTF8)
    if head and not re.match(kind.signature, head):
        raise InputError(_("{file} exists, and is not {kind}. Choose another name.", file=path, kind=kind.name))


def write_atomically(path: Path, text: str, encoding: str = "utf-8", durable: bool = True) -> None:
    """Leave either the old file or the whole new one, whatever happens midway. The file keeps its permissions.

    A `durable` write survives a power cut, and removes the drafts that killed writes left in the directory.
    """
    with file_errors(path):
        if path.exists() and not path.is_file():  # a pipe or a device must be written to, not replaced
            path.write_text(text, encoding)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError
        if durable:
            remove_abandoned_drafts(target.parent)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("x", encoding=encoding, errors="replace", newline="") as file:
                _lock_draft(file, blocking=True)
                with suppress(OSError):  # a new file has no mode to keep, and FAT has no modes
                    shutil.copymode(target, draft)
                file.write(text)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
                if sys.platform == "win32":  # an open file cannot be renamed there
                    file.close()
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def remove_abandoned_drafts(directory: Path) -> None:
    """Delete the drafts that no process is writing. An empty one may be about to be locked, so it must be old too."""
    for draft in directory.glob(f".{'[0-9a-f]' * 16}.part"):
        with suppress(OSError):
            status = draft.stat()
            if status.st_size or time.time() - status.st_mtime > _EMPTY_DRAFT_SECONDS:
                with draft.open("rb") as file:
                    _lock_draft(file, blocking=False)
                draft.unlink()


def _lock_draft(file: IO[Any], blocking: bool) -> None:
    """Raise `BlockingIOError` if another process has the lock. Windows needs none: it does not delete an open file."""
    if sys.platform != "win32":
        with suppress(OSError) if blocking else nullcontext():  # some network drives have no locks
            fcntl.flock(file, fcntl.LOCK_EX | (0 if blocking else fcntl.LOCK_NB))


def write_table(path: Path, text: str) -> None:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark, which ASCII does not need."""
    write_atomically(path, text, "utf-8" if text.isascii() else "utf-8-sig")
