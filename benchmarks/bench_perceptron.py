"""Lab 3.1's simple rule on a table, which is the very rule of scikit-learn's `Perceptron`."""

from collections.abc import Iterator

import numpy as np
import sklearn
from sklearn.linear_model import Perceptron

import labworks
from labworks.engine.experiments.lockstep import follow
from labworks.engine.samples.sample import stack

from timing import Comparison, race

_ONE_PASS = {"passes": 1, "shuffle": False, "scale": "none", "threshold": True, "positive": "1"}


def _separable(rows: int, draw: int = 0) -> tuple[np.ndarray, np.ndarray]:
    x, names = labworks.sample("3.2", n=rows, draw=draw)
    return x, (names == "1").astype(int)


def _their_weights(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        fitted = Perceptron(max_iter=1, tol=None, shuffle=False).fit(x, y)
    return np.append(fitted.coef_, fitted.intercept_)


def _one_pass() -> Comparison:
    x, y = _separable(1_000_000)

    def ours() -> np.ndarray:
        model = labworks.run("3.1", x, y, **_ONE_PASS).model
        return np.append(model["weights"], model["gamma"])

    np.testing.assert_allclose(ours(), _their_weights(x, y))
    times = race(ours, lambda: _their_weights(x, y))
    return Comparison("3.1, a pass over 1,000,000 rows", "scikit-learn Perceptron", *times, target=2)


def _repeats(repeats: int = 500, steps: int = 2000) -> Comparison:
    """Both sides are given the samples, and only train."""
    tables = [_separable(steps, draw) for draw in range(repeats)]
    labs = [labworks.start("3.1", x, y, **_ONE_PASS).lab for x, y in tables]
    samples = stack([lab.sample for lab in labs])

    def ours() -> np.ndarray:
        *_, last = filter(None, follow(type(labs[0])(labs[0].params, samples), [steps]))
        return last.state.rule.weights.tau

    def theirs() -> np.ndarray:
        return np.array([_their_weights(x, y) for x, y in tables])

    np.testing.assert_allclose(ours(), theirs(), atol=1e-9)
    work = f"3.1, {repeats} repeats of {steps:,} steps"
    return Comparison(work, "a loop over scikit-learn Perceptron", *race(ours, theirs), target=20)


def measure() -> Iterator[Comparison]:
    yield _one_pass()
    yield _repeats()
