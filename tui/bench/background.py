"""Readings of a run, such as metrics and pictures, that must not hold up the keys."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from labworks.engine.run import Run

T = TypeVar("T")

_FEW_ROWS = 2000
_GLANCE = 0.004


class Background:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    def result(self, run: Run, reading: Callable[[], T], patience: float = _GLANCE) -> Generator[None, None, T]:
        """Yield until the reading is ready. On many rows one may last seconds, so a thread takes it."""
        if run.sample.n <= _FEW_ROWS:
            return reading()
        future = self._thread.submit(reading)
        try:
            while not wait([future], patience).done:
                patience = _GLANCE
                yield
        finally:
            future.cancel()
        return future.result()
