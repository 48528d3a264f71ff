"""Lines of JSON to and from a child process, which is killed if it takes too long to reply."""

import json
import math
import os
import subprocess
import threading
from contextlib import suppress
from time import monotonic
from typing import Any

PIPES: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
"""The worker redirects its standard error before it runs a student's code, so that pipe holds only start-up errors."""

_LONGEST_REPLY = 30_000_000
_MAX_STDERR_BYTES = 10_000
_SECONDS_BETWEEN_LOOKS = 0.25


class Channel:
    """To a child that was started with `PIPES`, in a session of its own."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self.startup_error = ""
        """The standard error of a child that ended before its first reply."""
        self._child = child
        self._has_replied = False
        self._deadline = math.inf
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def is_open(self) -> bool:
        return not self._closed.is_set()

    def exchange(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """The reply; or, if none comes, the channel is closed and the fault is `time` or `died`."""
        assert self._child.stdin
        assert self._child.stdout
        self._deadline = monotonic() + seconds
        try:
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()
            reply = dict(json.loads(self._child.stdout.readline(_LONGEST_REPLY)))
            self._has_replied = True
            return reply
        except OSError, ValueError, TypeError, RecursionError:
            self.close()
            return {"fault": "time" if monotonic() > self._deadline else "died"}
        finally:
            self._deadline = math.inf

    def close(self) -> None:
        self._closed.set()
        self._kill()
        with suppress(OSError, ValueError), self._child:  # leaving it closes the pipes and reaps the child
            if self._child.stderr and not self._has_replied:
                self.startup_error = self._child.stderr.read(_MAX_STDERR_BYTES).decode(errors="replace")

    def _watch(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
            if monotonic() > self._deadline:
                self._closed.set()
                self._kill()

    def _kill(self) -> None:
        """With whatever it has started, where the system has process groups."""
        with suppress(OSError):
            if self._child.returncode is None:
                os.killpg(self._child.pid, 9) if hasattr(os, "killpg") else self._child.kill()
