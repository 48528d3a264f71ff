"""Lab 5.6 beside scikit-learn's KMeans: whole fits from the same centres to the same groups."""

from collections.abc import Iterator

import numpy as np
from sklearn.cluster import KMeans

import labworks

from timing import Comparison, race_threaded

_SEEDS = range(5)
"""The number of iterations varies greatly from sample to sample, so each time is the total over several."""


def measure() -> Iterator[Comparison]:
    for dimension in (2, 10):
        for rows in (300, 200_000):
            yield _compare(rows, dimension)


def _compare(rows: int, dimension: int) -> Comparison:
    samples = [labworks.sample("5.6", seed=seed, n=rows, dimension=dimension)[0] for seed in _SEEDS]

    def ours() -> list[np.ndarray]:
        return [labworks.run("5.6", x, init="first", shuffle=False).labels for x in samples]

    def theirs() -> list[np.ndarray]:
        return [KMeans(3, init=x[:3], n_init=1, tol=0, max_iter=1000).fit(x).labels_ for x in samples]

    np.testing.assert_array_equal(ours(), theirs())
    work = f"5.6, {len(samples)} fits of {rows:,} rows in {dimension}-D"
    return Comparison(work, "scikit-learn KMeans", *race_threaded(ours, theirs), 2 if dimension == 2 else None)
