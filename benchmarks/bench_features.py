"""Labs 6.1 and 6.4 against scikit-learn."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import smacof

import labworks

from timing import Comparison, race

ITERATIONS = 20


def components(rows: int, target: float) -> Comparison:
    x, _y = labworks.sample("6.1", preset="ten", n=rows)

    def ours() -> np.ndarray:
        return labworks.run("6.1", x, components=2).model["embedding"]

    def theirs() -> np.ndarray:
        return PCA(2).fit_transform(x)

    np.testing.assert_allclose(ours(), theirs(), atol=1e-8)
    return Comparison(f"6.1, {rows:,} × 10, fit and project", "scikit-learn PCA", *race(ours, theirs), target)


def mapping() -> Iterator[Comparison]:
    x, _y = labworks.sample("6.4", preset="ten", n=1000)
    delta, start = squareform(pdist(x)), labworks.start("6.4", x).model["embedding"]

    def ours(**params: str) -> labworks.Run:
        return labworks.run("6.4", x, iterations=ITERATIONS, **params)

    def theirs() -> np.ndarray:
        return smacof(delta, init=start, n_init=1, max_iter=ITERATIONS, eps=0)[0]

    same = {"criterion": "absolute", "descent": "majorisation"}
    np.testing.assert_allclose(ours(**same).model["embedding"], theirs(), atol=1e-6)
    for name, params in (("the same descent", same), ("the default descent", {})):
        run = ours(**params)
        assert run.steps == ITERATIONS
        times = race(lambda lab=run.lab: iterate(lab), theirs)
        work = f"6.4, an iteration on 1,000 points, {name}"
        yield Comparison(work, "scikit-learn smacof", *(time / ITERATIONS for time in times), 2)
    work = f"6.4, {ITERATIONS} iterations with all the setting up"
    yield Comparison(work, "smacof, given the distances and the start", *race(ours, theirs))


def iterate(lab) -> None:
    state = lab.start()
    for step in range(ITERATIONS):
        state = lab.step(state, step)[0]


def measure() -> Iterator[Comparison]:
    yield components(200, 2)
    yield components(200_000, 1)
    yield from mapping()
