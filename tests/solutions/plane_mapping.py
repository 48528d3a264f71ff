import numpy as np


def pairs(x, y):
    i, j = np.triu_indices(len(x), 1)
    delta, d = np.linalg.norm(x[i] - x[j], axis=1), np.linalg.norm(y[i] - y[j], axis=1)
    kept = delta > 0
    return i[kept], j[kept], delta[kept], d[kept]


def stress(x, y):
    _i, _j, delta, d = pairs(x, y)
    return ((d - delta) ** 2 / delta).sum() / delta.sum()


def gradient(x, y):
    i, j, delta, d = pairs(x, y)
    pulls = ((d - delta) / (d * delta))[:, None] * (y[i] - y[j])
    grad = np.zeros_like(y)
    np.add.at(grad, i, pulls)
    np.add.at(grad, j, -pulls)
    return 2 * grad / delta.sum()


MISTAKES = [
    ("** 2 / delta)", "** 2)", 1, "divided by its delta"),
    (".sum() / delta.sum()", ".sum() * 2 / delta.sum()", 1, "twice"),
    ("2 * grad", "grad", 1, "half"),
    ("(y[i] - y[j])\n", "(y[j] - y[i])\n", 1, "opposite sign"),
    ("delta > 0", "delta >= 0", 1, "Equal rows"),
]
