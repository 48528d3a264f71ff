import numpy as np
from numpy.linalg import det, inv


def distance(delta, cov1, cov2):
    a = (cov1 + cov2) / 2
    return delta @ inv(a) @ delta / 8 + np.log(det(a) / np.sqrt(det(cov1) * det(cov2))) / 2


def gradient(t, delta, cov1, cov2):
    def part(cov):
        return inv(t @ cov @ t.T) @ t @ cov

    a = (cov1 + cov2) / 2
    v = inv(t @ a @ t.T) @ t @ delta
    return (np.outer(v, delta) - np.outer(v, v) @ t @ a) / 4 + part(a) - (part(cov1) + part(cov2)) / 2


MISTAKES = [
    ("delta / 8", "delta / 4", 1, "not 1/4"),
    ("det(cov2))) / 2", "det(cov2)))", 1, "logarithm"),
    ("t @ a) / 4", "t @ a) / 8", 1, "not 1/8"),
    (" + part(a) - (part(cov1) + part(cov2)) / 2", "", 1, "covariances is missing"),
    ("inv(t @ a @ t.T) @ t @ delta", "t @ delta", 1, "grad"),
]
