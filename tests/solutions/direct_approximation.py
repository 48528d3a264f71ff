import numpy as np


def update(tau, z, y, t, gamma0):
    size = len(z)
    p = [np.full(size, 0.5**0.5), 1.5**0.5 * z, (5 / 8) ** 0.5 * (3 * z * z - 1)]
    raised = [[]] + [[i] for i in range(size)] + [[i, j] for i in range(size) for j in range(i, size)]
    psi = np.array([np.prod([p[chosen.count(i)][i] for i in range(size)]) for chosen in raised])
    d = 1 / (1 + np.exp(-tau @ psi))
    gamma = gamma0 * (1 + t / 100) ** -0.6
    return psi, tau + gamma * (y - d) * psi


# What to replace with what, the step at which the check must then fail, and a part of what it must say.
MISTAKES = [
    ("0.5**0.5", "1", 1, "P0 is"),
    ("1 / (1 + np.exp(-tau @ psi))", "tau @ psi", 1, "logistic"),
    ("t / 100", "(t + 1) / 100", 1, "starts at 1"),
    ("(y - d)", "(d - y)", 1, "wrong direction"),
    ("np.exp(-tau", "np.exp(tau", 2, "tau: yours"),
]
