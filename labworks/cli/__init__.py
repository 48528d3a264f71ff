"""The command line. Each command's module is loaded only when that command is given."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from labworks.cli.parser import parse
from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)

BAD_INPUT = 2
CANCELLED = 130


def launch() -> int:
    """The whole life of the process."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices more threads only wait for each other
    gc.set_threshold(50_000)  # with `freeze`: searching the modules for garbage would be a tenth of a short command
    status = main(sys.argv[1:])
    gc.freeze()
    return status


def main(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # plots and formulas fit no other encoding
    try:
        options = parse(arguments)
        status = import_module(f"labworks.cli.{options.module}").main(options)
        sys.stdout.flush()
        return status or 0
    except InputError as error:
        print(*(f"labworks: {line}" for line in str(error).split("\n")), sep="\n", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(_("Cancelled."), file=sys.stderr)
        return CANCELLED
    except OSError as error:  # from standard output, since named files raise `InputError`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            return 0
        print(f"labworks: {error}", file=sys.stderr)
        return BAD_INPUT
