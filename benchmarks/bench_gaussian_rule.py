"""Fitting the Gaussian rule of lab 4.1 and classifying as many rows, beside scikit-learn's QDA."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import labworks
from labworks.engine.arrays import Array

from timing import Comparison, race


def ours(x: Array, y: Array) -> Array:
    return labworks.run("4.1", x, y).predict(x)


def theirs(x: Array, y: Array) -> Array:
    return QuadraticDiscriminantAnalysis().fit(x, y).predict(x)


def measure() -> Iterator[Comparison]:
    for rows, dimension in ((200, 2), (200, 10), (200_000, 2), (200_000, 10)):
        x, names = labworks.sample("4.1", n=rows, dimension=dimension)
        y = names.astype(int)
        np.testing.assert_array_equal(ours(x, y), theirs(x, y))
        times = race(partial(ours, x, y), partial(theirs, x, y))
        yield Comparison(f"Gaussian rule, fit and predict, {rows:,} × {dimension}", "scikit-learn QDA", *times, 2)
