"""The Parzen density of 5,000 rows at 5,000 points, beside SciPy's."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.stats import gaussian_kde

import labworks
from labworks.engine.arrays import Array

from timing import Comparison, race

ROWS = 5000
WIDTH = 0.25


def whitened(rows: Array) -> Array:
    """SciPy shapes its kernel by the rows' covariance. With a unit covariance that is our product kernel."""
    return rows @ np.linalg.inv(np.linalg.cholesky(np.atleast_2d(np.cov(rows.T)))).T


def ours(rows: Array, points: Array) -> Array:
    return np.exp(labworks.run("4.2", rows, h=WIDTH).details(points)["log_density"][:, 0])


def theirs(rows: Array, points: Array) -> Array:
    return gaussian_kde(rows.T, WIDTH)(points.T)


def measure() -> Iterator[Comparison | str]:
    for dimension in (1, 2, 5):
        rows, points = np.random.default_rng(0).normal(size=(2, ROWS, dimension))
        rows = whitened(rows)
        np.testing.assert_allclose(ours(rows, points), theirs(rows, points), rtol=1e-9)
        times = race(partial(ours, rows, points), partial(theirs, rows, points))
        yield Comparison(f"Parzen density, {ROWS:,} rows at {ROWS:,} points, N = {dimension}", "SciPy", *times, 5)
    tracemalloc.start()
    ours(rows, points)
    yield f"Its peak memory: {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MB"
    tracemalloc.stop()
