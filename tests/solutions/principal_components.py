import numpy as np


def principal_components(x, k):
    centred = x - x.mean(axis=0)
    values, vectors = np.linalg.eigh(centred.T @ centred / len(x))
    order = np.argsort(-values)[:k]
    return values[order], vectors[:, order].T


MISTAKES = [
    ("argsort(-values)", "argsort(values)", 1, "ascending"),
    ("/ len(x)", "/ (len(x) - 1)", 1, "divisor"),
    ("x - x.mean(axis=0)", "x", 1, "not centred"),
    ("vectors[:, order].T", "vectors[order]", 1, "in columns"),
]
