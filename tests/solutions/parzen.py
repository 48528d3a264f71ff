import numpy as np


def density(x, rows, h):
    y = (x[:, None] - rows) / h
    kernel = np.exp(-y * y / 2) / np.sqrt(2 * np.pi)
    return (kernel / h).prod(axis=2).mean(axis=1)


# What to replace with what, the step at which the check must then fail, and a part of what it must say.
MISTAKES = [
    ("(kernel / h)", "kernel", 1, "not divided by h"),
    (".mean(", ".sum(", 2, "divide by n"),
    (" / np.sqrt(2 * np.pi)", "", 1, "lacks its factor"),
    ("y * y / 2", "y * y", 1, "exponent"),
    (".prod(", ".sum(", 1, "on a plane"),
]
