"""The child process that runs a student's code. It is sent as text, and imports nothing of labworks.

It reads requests and writes replies as lines of JSON. It is told the arguments, and never what is expected.
"""

import builtins
import errno
import io
import json
import linecache
import os
import signal
import sys
import traceback
import types
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

FILE = "<program>"
SECONDS = 2
MEMORY = 1 << 30
MOST_PRINTED = 200_000
KEPT_PRINTED = 2000
MOST_NUMBERS = 1_000_000
ROUNDING = 1e-9
FORBIDDEN_EVENTS = (
    "socket.__new__",
    "subprocess.",
    "os.fork",
    "os.system",
    "os.posix_spawn",
    "os.spawn",
    "_thread.start",
)


class Stopped(BaseException):
    """Not an `Exception`, so that a student's `except Exception` does not swallow it."""


class ForeignImportError(ModuleNotFoundError):
    pass


class ImportGuard:
    """The sandbox has only NumPy, so a program that needs more must fail on the student's own machine too."""

    @staticmethod
    def find_spec(name: str, *_where: Any) -> None:
        package = name.partition(".")[0]
        if package not in (*sys.stdlib_module_names, "numpy") and not package.startswith("_"):
            raise ForeignImportError(name)


class OutputBuffer(io.RawIOBase):
    """Keeps the start of what one call prints. The program may wrap it anew, so closing it has no effect."""

    def __init__(self) -> None:
        self.head, self.byte_count = b"", 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def write(self, data: Any) -> int:
        self.head += bytes(data[: 2 * KEPT_PRINTED - len(self.head)])
        self.byte_count += len(data)
        if self.byte_count > MOST_PRINTED:
            raise Stopped("flood")
        return len(data)

    def pop_text(self) -> str:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception, Stopped):
                stream.flush()
        text, self.head, self.byte_count = self.head.decode(errors="replace"), b"", 0
        return text


def stop(kind: str) -> Any:
    def stopping(*_arguments: Any) -> NoReturn:
        raise Stopped(kind)

    return stopping


def plain(value: Any) -> Any:
    """Numbers as nested lists; anything else as its type's name."""
    with suppress(TypeError, ValueError):
        array = np.asarray(value)
        if array.dtype.kind == "c" and (abs(array.imag) <= ROUNDING * abs(array.real).max(initial=0)).all():
            array = array.real  # np.linalg.eig gives complex numbers for some symmetric matrices and not for others
        if array.dtype.kind in "biuf":
            return array.astype(float).tolist() if array.size <= MOST_NUMBERS else f"array{array.shape}"
        return "complex" if array.dtype.kind == "c" else type(value).__name__
    return type(value).__name__


def answer(request: dict[str, Any], names: dict[str, Any]) -> dict[str, Any]:
    if "source" in request:
        linecache.cache[FILE] = (0, None, request["source"].splitlines(keepends=True), FILE)
        exec(compile(request["source"], FILE, "exec"), names)
        return {}
    if not callable(function := names.get(request["function"])):
        return {"fault": "missing"}
    result = function(
        *(
            np.array(*given[:2]).reshape(given[2]) if isinstance(given, list) else given
            for given in request["arguments"]
        )
    )
    parts = result if request["results"] > 1 and isinstance(result, tuple | list) else [result]
    return {"results": [plain(part) for part in parts[:20]]}


def fault(error: BaseException) -> dict[str, Any]:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"fault": "syntax", "line": error.lineno, "text": error.msg}
    kinds = {
        Stopped: str(error),
        ForeignImportError: "import",
        MemoryError: "memory",
        SystemExit: "exit",
        NotImplementedError: "blank",
        EOFError: "input",
        FileNotFoundError: "file",
    }
    kind = next((name for known, name in kinds.items() if isinstance(error, known)), "error")
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    return {"fault": kind, "line": lines[-1] if lines else None, "text": f"{type(error).__name__}: {error}"[:300]}


def set_limits() -> None:
    with suppress(ImportError):  # Windows has neither; the parent's deadline still holds
        import resource

        signal.signal(signal.SIGPROF, stop("time"))
        for limit, value in ((resource.RLIMIT_AS, MEMORY), (resource.RLIMIT_CORE, 0), (resource.RLIMIT_NOFILE, 64)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, value))


def set_alarm(seconds: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)


def imitate_sandbox(scratch_directory: str) -> None:
    """Make what fails in the sandbox fail here too, so that a check predicts grading. This is no security boundary."""
    os.chdir(scratch_directory)
    packages = (scratch_directory, Path(os.__file__).parent, Path(np.__file__).parent, os.devnull)
    visible = [Path(path).resolve() for path in packages]

    def audit_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(FORBIDDEN_EVENTS):
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
        if event == "open" and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            if not any(map(path.is_relative_to, visible)):
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), arguments[0])

    sys.addaudithook(audit_event)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    set_limits()
    warnings.simplefilter("ignore")
    vars(builtins).update(input=stop("input"), exit=sys.exit, quit=sys.exit)
    sys.meta_path.insert(0, ImportGuard)
    program = sys.modules["program"] = types.ModuleType("program")
    program.__file__ = str(Path("program.py").absolute())
    output: Any = OutputBuffer()
    sys.stdout, sys.stderr = (io.TextIOWrapper(output, "utf-8", "replace", write_through=True) for _name in range(2))
    for line in requests:
        try:
            set_alarm(SECONDS)
            reply = answer(json.loads(line), vars(program))
        except BaseException as error:
            reply = fault(error)
        finally:
            set_alarm(0)
        replies.write(json.dumps({**reply, "printed": output.pop_text()}).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        imitate_sandbox(sys.argv[1])
    serve()
