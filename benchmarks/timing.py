"""Timing our code and a peer's side by side."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple


class Comparison(NamedTuple):
    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    """The least ratio of their time to ours that is wanted."""


def race(ours: Callable[[], object], theirs: Callable[[], object], seconds: float = 2.0) -> tuple[float, float]:
    """The best time of each, taking turns so that both meet the same load."""
    best, rounds, end = [float("inf")] * 2, 0, perf_counter() + seconds
    while rounds < 3 or perf_counter() < end:
        best = [min(so_far, _time(work)) for so_far, work in zip(best, (ours, theirs), strict=True)]
        rounds += 1
    return best[0], best[1]


def race_threaded(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """On a busy machine a peer's threads wait for each other, so each side gets the better of many threads and one."""
    from threadpoolctl import threadpool_limits  # textual-plotext's environment has only this module's other needs

    threaded = race(ours, theirs, 1)
    with threadpool_limits(1):
        single = race(ours, theirs)
    return min(threaded[0], single[0]), min(threaded[1], single[1])


def best_time(work: Callable[[], object]) -> float:
    """For work that has no peer. The first try may still be loading modules."""
    return min(_time(work), _time(work))


def _time(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


@contextmanager
def command_line() -> Iterator[Callable[..., object]]:
    """Runs `labworks`, which from the second time on finds its modules compiled, as an installed package does."""
    with TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        yield lambda *arguments: subprocess.run(
            [sys.executable, "-m", "labworks", *arguments], check=True, capture_output=True, env=environment
        )


def report(results: Iterable[Comparison | str]) -> None:
    """Print rows of a Markdown table. A string is a measurement that has no peer."""
    for result in results:
        if isinstance(result, str):
            print(f"| {result} | | | | | |", flush=True)
            continue
        ratio = result.theirs / result.ours
        target = "" if result.target is None else f"{result.target:.2g}×" + (" missed" if ratio < result.target else "")
        times = " | ".join(duration(seconds) for seconds in (result.ours, result.theirs))
        print(
            f"| {result.work} | {result.peer} | {times} | {ratio:.{1 if ratio >= 3 else 2}f}× | {target} |", flush=True
        )


def duration(seconds: float) -> str:
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1e3:.3g} ms"
        if seconds >= 1e-3
        else f"{seconds * 1e6:.3g} µs"
    )
