"""The bubblewrap command line: a file system that holds only Python, NumPy and the system's libraries."""

import site
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

import labworks.engine
from labworks.engine.programs.process import ONE_THREAD

BYTECODE_MOUNT = "/bytecode"
_PACKAGES_MOUNT = "/packages"
_SCRATCH_BYTES = 16 << 20
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/alternatives")
"""Debian's NumPy reaches its BLAS through /etc/alternatives."""


class Installation(NamedTuple):
    """The paths of a Python installation. Symbolic links are resolved, since their targets are what is mounted."""

    executable: Path
    prefix: Path
    stdlib: Path
    numpy: Path
    private_directories: Sequence[Path]
    """Hidden from the child: installed packages may include the reference, or anything of the instructor's."""

    @classmethod
    def from_running_interpreter(cls) -> Self:
        prefix = Path(sys.base_prefix).resolve()
        site_directories = site.getsitepackages([sys.prefix, sys.base_prefix])
        return cls(
            executable=Path(sys.executable).resolve(),
            prefix=prefix,
            stdlib=prefix / Path(sysconfig.get_path("stdlib")).relative_to(sys.base_prefix),
            numpy=Path(np.__file__).resolve().parent,
            private_directories=[
                *(Path(directory).resolve() for directory in site_directories),
                Path(labworks.engine.__file__).resolve().parents[1],
            ],
        )


def build_options(python: Installation) -> list[str]:
    """Build the options that isolate the child and mount `python` read-only."""
    paths = [*map(Path, _SYSTEM_LIBRARIES), *python.prefix.glob("lib/*.so*"), python.stdlib, python.executable]
    visible = [path for path in dict.fromkeys(paths) if path.exists()]
    hidden = [
        path / directory.relative_to(path.resolve())
        for path in visible
        for directory in sorted(set(python.private_directories), reverse=True)
        if directory.is_dir() and directory.is_relative_to(path.resolve())
    ]
    packages = [python.numpy, *python.numpy.parent.glob("numpy.libs")]
    environment = ONE_THREAD | {
        "PYTHONHOME": python.prefix,
        "PYTHONPATH": _PACKAGES_MOUNT,
        "LD_LIBRARY_PATH": python.prefix / "lib",
    }
    options: list[Sequence[object]] = [
        ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
        ["--size", _SCRATCH_BYTES, "--tmpfs", "/tmp", "--chdir", "/tmp"],
        *(["--ro-bind", path, path] for path in visible),
        *(["--tmpfs", path, "--remount-ro", path] for path in hidden),
        *(["--ro-bind", path, f"{_PACKAGES_MOUNT}/{path.name}"] for path in packages),
        *(["--dev-bind", device, device] for device in ("/dev/null", "/dev/urandom")),
        *(["--setenv", name, value] for name, value in environment.items()),
    ]
    return [str(argument) for option in options for argument in option]
