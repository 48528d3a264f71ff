"""The real program in a pseudo-terminal: first paint, the delay of a key, and the cost of a pause."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from labworks.engine.catalogue import ENTRIES

from timing import Comparison

ENDED = re.compile("■ (converged|finished|limit|no solution)")
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("empty")
Empty().run()
"""


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process = descriptor, process

    def wait_for(self, text, seconds=30):
        seen, end = b"", perf_counter() + seconds
        while text.encode() not in seen:
            assert select.select([self.descriptor], [], [], max(end - perf_counter(), 0))[0], f"never saw {text}"
            seen = seen[-64:] + os.read(self.descriptor, 1 << 16)

    def read_for(self, seconds):
        seen, end = b"", perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            if select.select([self.descriptor], [], [], left)[0]:
                seen += os.read(self.descriptor, 1 << 16)
        return seen.decode(errors="replace")

    def press(self, keys):
        os.write(self.descriptor, keys.encode())

    @property
    def cpu_seconds(self):
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15])) / os.sysconf(
            "SC_CLK_TCK"
        )


@contextmanager
def terminal(*arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 42, 140, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        environment = {"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        process = subprocess.Popen(
            [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment, cwd=home
        )
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)


def first_paint(text, *arguments):
    start = perf_counter()
    with terminal(*arguments) as screen:
        screen.wait_for(text)
        return perf_counter() - start


def paints_per_second(lab):
    """Play at one step a tick, starting again at each end, and count the steps that reach the header."""
    with terminal("-m", "labworks", lab) as screen:
        screen.wait_for("step 0/")
        screen.press(":speed 31\r\r")
        screen.read_for(0.7)
        gaps = []
        while sum(gaps) < 1.5:
            screen.press(" ")
            step = last = None
            while sum(gaps) < 1.5 and not ENDED.search(text := screen.read_for(0.002)):
                if (found := re.findall(r"step (\d+)/", text)) and found[-1] != step:
                    gaps += [perf_counter() - last] if last else []
                    step, last = found[-1], perf_counter()
            if not gaps:
                return None
        return len(gaps) / sum(gaps)


def measure():
    starts = [("empty", "-c", EMPTY_APP), ("type to search", "-m", "labworks"), ("●", "-m", "labworks", "3.2")]
    empty, catalogue, lab = map(
        min, zip(*([first_paint(*start) for start in starts] for _round in range(5)), strict=True)
    )
    yield Comparison("first paint of the catalogue", "an empty Textual app", catalogue, empty, 1 / 1.5)
    yield Comparison("first paint of lab 3.2", "an empty Textual app", lab, empty, 1 / 3)

    with terminal("-m", "labworks", "5.4", "--set", "passes=100000") as screen:
        screen.wait_for("step 0/")
        screen.press(":speed 0\r\r")
        delays = []
        for _round in range(20):
            screen.press(" ")
            screen.read_for(0.25)
            start = perf_counter()
            screen.press(" ")
            screen.wait_for(" ‖ ")
            delays.append(perf_counter() - start)
        usual, worst = median(delays) * 1e3, max(delays) * 1e3
        yield f"a key at full speed shows after {usual:.0f} ms (median), {worst:.0f} ms at worst"
        screen.read_for(12)
        before = screen.cpu_seconds
        sleep(5)
        yield f"a paused screen uses {(screen.cpu_seconds - before) / 5:.1%} of a core"

    rates = {lab: rate for lab in ENTRIES if (rate := paints_per_second(lab))}
    slowest = min(rates, key=rates.get)
    summary = f"{median(rates.values()):.0f} in the median and {rates[slowest]:.0f} in the slowest, {slowest}"
    yield f"paints a second in live play, of the timer's 30 (target 24), in {len(rates)} labs: {summary}"
