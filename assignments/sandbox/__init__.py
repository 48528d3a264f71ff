"""Running a student's program inside bubblewrap. Grading has no fallback; a student's own check has one."""

import atexit
import os
import platform
import shutil
import subprocess
import tempfile
import threading
from functools import cache, partial
from importlib.util import cache_from_source
from pathlib import Path

from labworks.assignments.sandbox import seccomp
from labworks.assignments.sandbox.bubblewrap import BYTECODE_MOUNT, Installation, build_options
from labworks.engine.programs.channel import PIPES
from labworks.engine.programs.process import WORKER_SOURCE, LaunchError, StudentProcess, launch_unconfined
from labworks.engine.text import Words, translator

_ = translator(__name__)

_PROBE_LOCK = threading.Lock()
_APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_CONTAINER_MARKERS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def launch_confined(may_compile: bool = False) -> subprocess.Popen[bytes]:
    """Start the worker in the sandbox. `may_compile` makes the shared bytecode writable: never for a student's code."""
    python, options = _get_installation()
    flags = ["-S", "-P"]
    if not Path(cache_from_source(python.numpy / "__init__.py")).exists():
        options = [*options, "--bind" if may_compile else "--ro-bind", _get_bytecode_directory(), BYTECODE_MOUNT]
        flags += ["-X", f"pycache_prefix={BYTECODE_MOUNT}"]
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as pipe:
        pipe.write(seccomp.compile_filter(platform.machine()))
    try:
        bubblewrap = [shutil.which("bwrap") or "bwrap", *options, "--remount-ro", "/", "--seccomp", str(reader)]
        command = [*bubblewrap, str(python.executable), *flags, "-c", WORKER_SOURCE]
        return subprocess.Popen(command, pass_fds=[reader], env={}, start_new_session=True, **PIPES)
    finally:
        os.close(reader)


def launch_for_checking() -> subprocess.Popen[bytes]:
    """Start the worker in the sandbox if there is one, and otherwise with the user's own rights."""
    return launch_unconfined() if find_sandbox_problem() else launch_confined()


def find_sandbox_problem() -> Words | None:
    """Return why the sandbox does not start, or None if it does. The probe runs once, whichever threads ask."""
    with _PROBE_LOCK:
        return _probe_sandbox(shutil.which("bwrap"))


@cache
def _probe_sandbox(bubblewrap: str | None) -> Words | None:
    if not (bubblewrap and platform.machine() in seccomp.FORBIDDEN_SYSCALLS):
        return _("The sandbox needs bubblewrap on x86-64 or ARM64 Linux (apt install bubblewrap).")
    probe = StudentProcess("", partial(launch_confined, may_compile=True))
    try:
        probe.start()
    except LaunchError as error:
        problem = _("The sandbox does not start: “{stderr}”.", stderr=error.stderr)
        advice = _suggest_remedy(error.stderr)
        return _("{problem} {advice}", problem=problem, advice=advice) if advice else problem
    finally:
        probe.close()
    return None


def _suggest_remedy(stderr: str) -> Words | None:
    if not stderr.startswith("bwrap:") or "execvp" in stderr:
        return None
    if "--size" in stderr:
        return _("Install bubblewrap 0.8 or later. Ubuntu 22.04 has 0.6.1; conda-forge has a newer one.")
    if any(marker.exists() for marker in _CONTAINER_MARKERS):
        return _(
            "A container forbids user namespaces by default. "
            "Start it with --security-opt seccomp=unconfined --security-opt apparmor=unconfined."
        )
    if _APPARMOR_SETTING.exists() and _APPARMOR_SETTING.read_text().strip() == "1":
        return _(
            "AppArmor forbids user namespaces, as on Ubuntu 24.04. Load the bwrap-userns-restrict profile "
            "of the apparmor-profiles package, or set kernel.apparmor_restrict_unprivileged_userns to 0."
        )
    return _("Allow unprivileged user namespaces.")


@cache
def _get_installation() -> tuple[Installation, list[str]]:
    python = Installation.from_running_interpreter()
    return python, build_options(python)


@cache
def _get_bytecode_directory() -> str:
    """For a NumPy installed without bytecode: compiling it anew for each student would double the time."""
    directory = tempfile.mkdtemp(prefix="labworks-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return directory
