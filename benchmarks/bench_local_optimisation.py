"""Lab 5.2 at 5,000 rows and at its limit: the time to settle, and the most memory held."""

import tracemalloc
from collections.abc import Iterator
from time import perf_counter

import numpy as np
from scipy.spatial.distance import cdist

import labworks
from labworks.engine.labs.local_optimisation import LAB

_CASES = (
    (5000, {}),
    (5000, {"init": "first", "separation": 2}),
    (5000, {"classes": 10, "dimension": 10}),
    (LAB.max_rows, {}),
)


def measure() -> Iterator[str]:
    for rows, settings in _CASES:
        tracemalloc.start()
        run = labworks.run("5.2", n=rows, **settings)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert run.status == "converged"
        np.testing.assert_allclose(run.metrics["criterion"], _weighted_criterion(run), rtol=1e-9)
        start = perf_counter()
        labworks.run("5.2", n=rows, **settings)
        seconds = perf_counter() - start
        work = ", ".join([f"5.2 settles {rows:,} rows", *(f"{name}={value}" for name, value in settings.items())])
        yield f"{work}: {seconds:.2f} s, {peak / 2**20:.0f} MB"


def _weighted_criterion(run: labworks.Run) -> float:
    labels = run.labels[run.sample.ids]
    groups = (run.sample.x[labels == group] for group in np.unique(labels))
    return sum(cdist(rows, rows).sum() / (2 * len(rows)) for rows in groups)
