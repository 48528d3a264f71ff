import numpy as np


def leading_axis(x):
    x = x - x.mean(axis=0)
    values, vectors = np.linalg.eigh(x.T @ x / len(x))
    return vectors[:, -1], values[-1]


def deepest_valley(counts):
    depths = []
    for i, v in enumerate(counts):
        p = min(counts[: i + 1].max(), counts[i:].max())
        depths.append((p - v) / np.sqrt(p + v) if p + v else 0)
    depth = max(depths)
    if depth == 0:
        return 0, 0
    first = stop = depths.index(depth)
    while stop < len(depths) and depths[stop] == depth:
        stop += 1
    return (first + stop) / 2, depth


MISTAKES = [
    ("[:, -1], values[-1]", "[:, 0], values[0]", 1, "least eigenvalue"),
    ("/ len(x)", "/ (len(x) - 1)", 1, "check the divisor"),
    ("x - x.mean(axis=0)", "x", 2, "not centred"),
    ("vectors[:, -1]", "vectors[-1]", 1, "columns"),
    ("p = min", "p = max", 1, "lower of the two"),
    ("(first + stop) / 2", "first", 1, "middle of its run"),
]
