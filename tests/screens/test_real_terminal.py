"""The real program in a pseudo-terminal: how it ends."""

import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import labworks
from labworks.assignments.recent import recent_runs

from example import SOLUTION

termios = pytest.importorskip("termios")

CRASHING = """
from labworks.cli import launch
from labworks.tui.commands import COMMANDS
object.__setattr__(COMMANDS["compare"], "function", lambda screen: 1 / 0)
raise SystemExit(launch())
"""


class Terminal:
    def __init__(self, *arguments):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.theirs, (30, 120))
        self.modes, self.output = termios.tcgetattr(self.theirs), b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", CRASHING, *arguments], stdin=self.theirs, stdout=self.theirs, stderr=self.theirs
        )

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.output[-2000:]
            self.read()

    def read(self):
        while select.select([self.ours], [], [], 0.02)[0]:
            self.output += os.read(self.ours, 1 << 16)

    def shows(self, text):
        self.until(lambda: text.encode() in self.output)

    def press(self, keys):
        os.write(self.ours, keys.encode())

    @property
    def children(self):
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [child for path in lists for child in path.read_text().split()]


@pytest.fixture
def terminal(table):
    opened = Terminal("3.2", "--code", table(SOLUTION, "mine.py"))
    yield opened
    opened.process.kill()
    opened.process.wait()
    os.close(opened.ours)
    os.close(opened.theirs)


@pytest.mark.parametrize(
    ("ending", "code"),
    [("\x11", 0), ("\x03", 0), (signal.SIGTERM, 0), ("c", 1)],
    ids=["quit", "ctrl+c", "term", "crash"],
)
def test_the_terminal_is_left_as_it_was_and_the_run_is_kept(ending, code, terminal):
    terminal.shows("agrees with the reference")
    terminal.press("g7\r")
    terminal.shows("step 7/")
    children = terminal.children
    terminal.press(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
    terminal.until(lambda: terminal.process.poll() is not None)
    terminal.read()
    assert terminal.process.returncode == code
    assert termios.tcgetattr(terminal.theirs) == terminal.modes
    for switch in ("1049", "1000"):  # the alternate screen and the mouse
        assert terminal.output.rindex(f"\x1b[?{switch}l".encode()) > terminal.output.rindex(f"\x1b[?{switch}h".encode())
    assert not [child for child in children if Path("/proc", child).exists()]
    assert labworks.load(recent_runs()[0].path).steps == 7


def test_a_kill_loses_no_paused_run(terminal):
    terminal.shows("agrees with the reference")
    terminal.press("g7\r")
    terminal.until(lambda: recent_runs() and labworks.load(recent_runs()[0].path).steps == 7)
    terminal.process.kill()
    terminal.process.wait()
    assert labworks.load(recent_runs()[0].path).steps == 7
