import numpy as np


def update(u, v, gamma, x):
    r = u @ x + v
    i = np.abs(r).argmin()
    u[i] -= gamma[i] * r[i] * (x - r[i] * u[i])
    v[i] -= gamma[i] * r[i]
    length = np.linalg.norm(u[i])
    u[i] /= length
    v[i] /= length
    return i, u, v


MISTAKES = [
    ("np.abs(r)", "r", 1, "has a sign"),
    ("(x - r[i] * u[i])", "x", 1, "is missing"),
    ("np.linalg.norm(u[i])", "1", 1, "no longer a unit"),
    ("v[i] /= length", "v[i] /= np.linalg.norm(u[i])", 1, "divided too"),
]
