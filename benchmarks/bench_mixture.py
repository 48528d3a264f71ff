"""Lab 5.3's batch EM beside scikit-learn's GaussianMixture: whole fits from the same start, to the same tolerance."""

from collections.abc import Iterator

import numpy as np
from sklearn.mixture import GaussianMixture

import labworks

from timing import Comparison, race


def measure() -> Iterator[Comparison]:
    for dimension in (2, 10):
        for rows in (300, 200_000):
            yield _compare(rows, dimension)


def _compare(rows: int, dimension: int) -> Comparison:
    x = labworks.sample("5.3", n=rows, dimension=dimension)[0]
    centres = labworks.start("5.3", x, shuffle=False).model["means"]
    settings = {"rule": "batch", "centers": centres, "tolerance": 1e-6, "shuffle": False}
    start = labworks.start("5.3", x, **settings).model

    def ours() -> labworks.Run:
        return labworks.run("5.3", x, **settings)

    def theirs() -> GaussianMixture:
        precisions = np.linalg.inv(start["covariances"])
        peer = GaussianMixture(
            3, tol=1e-6, weights_init=start["priors"], means_init=start["means"], precisions_init=precisions
        )
        return peer.fit(x)

    run, peer = ours(), theirs()
    np.testing.assert_equal(run.steps, peer.n_iter_)
    for name, found in (("priors", peer.weights_), ("means", peer.means_), ("covariances", peer.covariances_)):
        np.testing.assert_allclose(run.model[name], found, atol=1e-4)
    work = f"5.3, batch EM on {rows:,} rows in {dimension}-D, {run.steps} steps"
    return Comparison(work, "scikit-learn GaussianMixture", *race(ours, theirs), 2 if dimension == 2 else None)
