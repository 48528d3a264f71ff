import numpy as np


def update(centres, counts, x):
    i = np.argmin(np.linalg.norm(x - centres, axis=1))
    counts[i] += 1
    centres[i] += (x - centres[i]) / counts[i]
    return centres, counts


MISTAKES = [
    ("/ counts[i]", "/ (counts[i] - 1)", 1, "too late"),
    ("/ counts[i]", "/ counts.sum()", 1, "own count"),
    ("argmin", "argmax", 1, "farthest"),
    ("centres[i] +=", "centres[i] -=", 1, "wrong direction"),
    (
        "np.argmin(np.linalg.norm(x - centres, axis=1))",
        "-1 - np.argmin(np.linalg.norm(x - centres[::-1], axis=1))",
        1,
        "lowest index",
    ),
]
