import numpy as np


def hermite(x, terms):
    psi = [np.zeros_like(x), np.pi**-0.25 * np.exp(-x * x / 2)]
    for j in range(terms - 1):
        psi.append(np.sqrt(2 / (j + 1)) * x * psi[-1] - np.sqrt(j / (j + 1)) * psi[-2])
    return np.array(psi[1:])


def update(c, psi, t):
    return c + (psi - c) / t


# What to replace with what, the step at which the check must then fail, and a part of what it must say.
MISTAKES = [
    ("range(terms - 1)", "range(1, terms)", 1, "one too large"),
    ("np.pi**-0.25 * ", "", 1, "lacks its factor"),
    ("x * x / 2", "x * x", 1, "exponent"),
    (") / t", ") / (t + 1)", 1, "do not raise"),
    ("(psi - c)", "psi", 2, "share of psi"),
]
