"""A student's code in a child process. Nothing that the child says is trusted."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import tokenize
import weakref
from collections import deque
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.errors import HaltError, InputError, file_errors
from labworks.engine.programs import worker
from labworks.engine.programs.channel import PIPES, Channel
from labworks.engine.programs.declaration import Call, Function
from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

MAX_SOURCE = 100_000
_SECONDS_TO_START = 20
_SECONDS_TO_ANSWER = 5
TOTAL_TIMEOUT = 60
"""Seconds for all the calls of one check, or of grading one program."""

WORKER_SOURCE = Path(worker.__file__).read_text("utf-8")
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Launch = Callable[[], subprocess.Popen[bytes]]
"""Starts `WORKER_SOURCE` with `PIPES`."""

_FAULTS = {
    "blank": _("the function is not written yet: it raises NotImplementedError."),
    "input": _("it waits for input. Take everything from the function's arguments."),
    "import": _("only NumPy and Python's own modules can be imported, since a grader will have no others."),
    "file": _(
        "FileNotFoundError: it uses a file that a grader will not have. Take everything from the function's arguments."
    ),
    "exit": _("it calls exit(). Return the results instead."),
    "flood": _("it prints too much. Is there a print inside an endless loop?"),
    "time": _("it does not finish. Is there an endless loop?"),
    "slow": _("it is too slow: its calls have used up the time that is allowed for all of them."),
    "memory": _("it asks for too much memory."),
    "died": _("its process ended without an answer."),
}


class LoadError(HaltError):
    """The program fails before its function is called, so the arguments are not to blame."""


class LaunchError(HaltError):
    """Python itself does not start, so the program is not to blame."""

    def __init__(self, stderr: str) -> None:
        lines = [line for line in stderr.splitlines() if line.strip()]
        self.stderr = printable(next((line for line in lines if line.startswith("Fatal")), "".join(lines[-1:])))
        super().__init__(_("Python could not be started to run the program: “{stderr}”.", stderr=self.stderr))


def launch_unconfined() -> subprocess.Popen[bytes]:
    """Start the worker with the user's own rights. It imitates the sandbox's limits, which does not make it safe."""
    scratch_directory = tempfile.mkdtemp(prefix="labworks-")
    command = [sys.executable, "-P", "-c", WORKER_SOURCE, scratch_directory]
    child = subprocess.Popen(command, env=os.environ | ONE_THREAD, start_new_session=True, **PIPES)
    weakref.finalize(child, shutil.rmtree, scratch_directory, ignore_errors=True)
    return child


def read_source(path: Path) -> str:
    with file_errors(path):
        try:
            with tokenize.open(path) as file:
                source = file.read(MAX_SOURCE + 1)
        except SyntaxError, UnicodeError:
            raise InputError(_("{file} is not text in UTF-8. Save it in that encoding.", file=path)) from None
    if len(source) > MAX_SOURCE:
        raise InputError(_("{file} is longer than the limit, {most} characters.", file=path, most=MAX_SOURCE))
    return source


class StudentProcess:
    """Starts on first use, and again after a fault has cost it its life. Faults raise `HaltError`."""

    def __init__(self, source: str, launch: Launch, seconds_in_all: float = math.inf) -> None:
        self.source = source
        self.printed: deque[str] = deque(maxlen=200)
        """The last lines that the code has printed."""
        self._launch = launch
        self._seconds_left = seconds_in_all
        self._lock = threading.Lock()
        self._channel: Channel | None = None
        self._load_fault: Words | None = None

    def ask(self, function: Function, call: Call) -> list[Array]:
        arguments = [_encoded(np.asarray(value)) for value in call.arguments]
        with self._lock:
            channel = self._channel if self._channel and self._channel.is_open else self.start()
            reply = self._exchange(
                channel, {"function": function.name, "arguments": arguments, "results": len(function.results)}
            )
        if reply.get("fault") == "missing":
            raise LoadError(_("The program has no function {signature}.", signature=function.signature))
        if "fault" in reply:
            raise HaltError(self._explained(reply))
        results = reply.get("results")
        if not isinstance(results, list) or len(results) != len(function.results):
            raise HaltError(_("{name} must return {results}.", name=function.name, results=", ".join(function.results)))
        return [_checked(function, *parts) for parts in zip(function.results, results, call.expected, strict=True)]

    def close(self) -> None:
        if self._channel:
            self._channel.close()

    def start(self) -> Channel:
        """Launch the child and load the source."""
        if self._load_fault is None:
            channel = self._launched()
            if "fault" not in (reply := self._exchange(channel, {"source": self.source})):
                return channel
            channel.close()
            self._load_fault = self._explained(reply)
        raise LoadError(self._load_fault)

    def _launched(self) -> Channel:
        try:
            self._channel = channel = Channel(self._launch())
        except OSError as error:
            raise LaunchError(str(error)) from None
        weakref.finalize(self, channel.close)
        if "fault" in channel.exchange({"source": ""}, _SECONDS_TO_START):
            raise LaunchError(channel.startup_error)
        return channel

    def _exchange(self, channel: Channel, request: dict[str, Any]) -> dict[str, Any]:
        if self._seconds_left <= 0:
            return {"fault": "slow"}
        start = monotonic()
        reply = channel.exchange(request, _SECONDS_TO_ANSWER)
        self._seconds_left -= monotonic() - start
        self.printed.extend(map(printable, str(reply.get("printed", ""))[: worker.KEPT_PRINTED].splitlines()))
        return reply

    def _explained(self, reply: dict[str, Any]) -> Words:
        text, number, lines = printable(str(reply.get("text"))[:300]), reply.get("line"), self.source.split("\n")
        problem: Words = _FAULTS.get(str(reply["fault"]), text)
        if reply["fault"] == "syntax":
            problem = _("a syntax error: {text}.", text=text)
        if isinstance(number, int) and 1 <= number <= len(lines):
            code = printable(lines[number - 1].strip()[:80])
            return _("Line {number}, “{code}”: {problem}", number=number, code=code, problem=problem)
        return _("The program fails: {problem}", problem=problem)


def _encoded(value: Array) -> Any:
    return (
        [value.tolist(), {"f": "float", "b": "bool"}.get(value.dtype.kind, "int"), value.shape]
        if value.ndim
        else value.item()
    )


def _checked(function: Function, name: str, given: Any, expected: Any) -> Array:
    """A result, if it has the shape and the type that are expected."""
    wanted = np.asarray(expected)
    try:
        value = None if isinstance(given, str) else np.array(given, float)
    except TypeError, ValueError, OverflowError:
        value = None
    if value is None:
        problem = _("it must be numbers, and is {kind}.", kind=printable(str(given)[:40]))
    elif value.shape != wanted.shape and not (value.size == wanted.size == 1 or value.size == wanted.size == 0):
        problem = _("its shape must be {wanted}, and is {shape}.", wanted=str(wanted.shape), shape=str(value.shape))
    elif not np.isfinite(value).all():
        problem = _("it holds NaN or infinity. Is there a division by zero, or the logarithm of zero?")
    elif wanted.dtype.kind != "f" and ((value % 1).any() or (np.abs(value) > 2**31).any()):
        problem = _("it must be whole numbers.")
    else:
        return value.reshape(wanted.shape).astype(float if wanted.dtype.kind == "f" else int)
    raise HaltError(
        _("{function} returns a wrong {name}: {problem}", function=function.name, name=name, problem=problem)
    )
