import numpy as np


def update(u, gamma, kappa, x, k, beta):
    for i in range(len(u)):
        phi = x @ u[k, i] + gamma[k, i]
        if i != k and phi <= 0:
            a = 1 / kappa[k, i] - beta * phi / (x @ x + 1)
            u[k, i] += a * x
            gamma[k, i] += a
            kappa[k, i] += 1
            u[i, k], gamma[i, k], kappa[i, k] = -u[k, i], -gamma[k, i], kappa[k, i]
    return u, gamma, kappa


def penalties(u, gamma, x):
    return np.column_stack([np.maximum(0, -(x @ u[k].T + gamma[k])).sum(axis=1) for k in range(len(u))])


MISTAKES = [
    ("phi <= 0", "phi < 0", 1, "unchanged"),
    ("u[i, k], gamma[i, k], kappa[i, k] =", "_ =", 1, "mirror"),
    ("gamma[k, i], kappa[k, i]\n", "gamma[k, i], kappa[k, i]\n            break\n", 1, "every pair"),
    ("x @ x + 1", "x @ x", 2, "entry for gamma"),
    ("0, -(x", "0, (x", 1, "that it wins"),
]
