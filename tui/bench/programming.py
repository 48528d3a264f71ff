"""The student's program file: made from the starter, watched for changes, and checked."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

from labworks.assignments.sandbox import launch_for_checking
from labworks.engine.catalogue import Entry
from labworks.engine.files import work_folder, write_atomically
from labworks.engine.programs.checking import Failure, first_failure, success
from labworks.engine.programs.process import StudentProcess, read_source
from labworks.engine.programs.starter import starter
from labworks.engine.text import Words, translator

_ = translator(__name__)


class Checked(NamedTuple):
    student: StudentProcess
    failure: Failure | None
    lines: list[Words]

    @property
    def can_drive(self) -> bool:
        """A program that gives wrong numbers is worth watching. One that gives none is not."""
        return self.failure is None or self.failure.fault is None


class ProgramFile:
    def __init__(self, entry: Entry, path: Path | None = None, source: str = "") -> None:
        """A missing file is made from `source`, or else from the starter."""
        self.entry = entry
        self.path = (path or work_folder() / f"lab-{entry.id}.py").absolute()
        self.checked: Checked | None = None
        self.checks = 0
        """How many have been started. Only the last one counts."""
        self._stamp: tuple[int, int] | None = None
        if not os.path.lexists(self.path):
            write_atomically(self.path, source or starter(entry))

    def has_changed(self) -> bool:
        """Since this was last asked. While an editor is replacing the file, it has not changed yet."""
        try:
            status = self.path.stat()
        except OSError:
            return False
        before, self._stamp = self._stamp, (status.st_mtime_ns, status.st_size)
        return before != self._stamp

    def check(self) -> Checked:
        student = StudentProcess(read_source(self.path), launch_for_checking)
        failure = first_failure(self.entry.id, student)
        return Checked(student, failure, failure.lines() if failure else [success(self.entry.id)])

    def is_untouched(self, checked: Checked) -> bool:
        """Whether it is still the starter, which must not replace an answer given earlier."""
        return checked.student.source.count("raise NotImplementedError") >= len(self.entry.load_program().functions)

    def edit(self) -> Words | None:
        """Wait for the user's editor; or say why it does not start."""
        usual = next(filter(shutil.which, ("nano", "vi", "notepad")), "")
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
        on_interrupt = signal.signal(signal.SIGINT, lambda *details: None)  # Ctrl+C is meant for the editor
        try:
            program, *options = shlex.split(editor, posix=os.name == "posix")
            subprocess.run([program, *options, self.path], check=False)
        except OSError, ValueError:
            return _(
                "The editor “{editor}” does not start. Set EDITOR, or open {path} yourself.",
                editor=editor,
                path=self.path,
            )
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
        return None

    def close(self) -> None:
        if self.checked:
            self.checked.student.close()
