"""Every lab through Python and the command line, at its usual size and at ten times that."""

from collections.abc import Callable, Iterator
from functools import partial

import labworks
from labworks.engine.catalogue import ENTRIES

from timing import best_time, command_line, duration

_GROWTH = 10


def measure() -> Iterator[str]:
    yield f"Every lab at its usual n → {_GROWTH} n: run and metrics in Python; the whole of `labworks run`"
    with command_line() as command:
        command("run", "4.1")  # compiles what the labs share
        for lab in ENTRIES:
            usual = labworks.start(lab).params["n"]
            sizes = usual, _GROWTH * usual
            in_python = _times(partial(_run_and_measure, lab), sizes)
            as_command = _times(lambda n, lab=lab: command("run", lab, "--set", f"n={n}"), sizes)
            yield f"{lab}, n = {usual:,}: {in_python}; {as_command}"


def _run_and_measure(lab: str, n: int) -> None:
    assert labworks.run(lab, n=n).metrics


def _times(work: Callable[[int], object], sizes: tuple[int, int]) -> str:
    return " → ".join(duration(best_time(partial(work, n))) for n in sizes)
