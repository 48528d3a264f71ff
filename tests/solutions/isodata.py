import numpy as np


def assign(x, centres):
    return np.linalg.norm(x[:, None] - centres, axis=2).argmin(axis=1)


def move(x, labels, centres):
    for i in range(len(centres)):
        rows = x[labels == i]
        centres[i] = rows.mean(axis=0) if len(rows) else centres[i]
    return centres


MISTAKES = [
    ("argmin", "argmax", 1, "farthest"),
    ("argmin(axis=1)", "argmin(axis=1) + 1", 1, "off by one"),
    ("axis=2", "ord=1, axis=2", 1, "Euclidean"),
    ("rows.mean(axis=0)", "rows.mean()", 2, "axis 0"),
    ("rows.mean(axis=0)", "rows.sum(axis=0) / len(x)", 2, "all the rows"),
    ("else centres[i]", "else 0", 2, "must stay"),
]
