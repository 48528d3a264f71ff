import numpy as np


def show(tau, ink, sigma):
    x = (np.diff(ink, prepend=0) > 0).sum(axis=1)
    if sigma * (tau @ x) > 0:
        return x, tau
    return x, tau + sigma * x


MISTAKES = [
    ("(np.diff(ink, prepend=0) > 0)", "ink", 1, "however thick"),
    (", prepend=0", "", 1, "first crossing"),
    ("0) > 0)", "0) != 0)", 1, "Both edges"),
    ("x) > 0:", "x) >= 0:", 1, "unchanged"),
    ("tau + sigma", "tau - sigma", 1, "wrong direction"),
]
