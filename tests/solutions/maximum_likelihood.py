import numpy as np


def update(a, covariance, n, x):
    d = x - a
    a = a + d / n
    return a, (n - 1) / n * (covariance + np.outer(d, d) / n)


# What to replace with what, the step at which the check must then fail, and a part of what it must say.
MISTAKES = [
    ("    d = x - a", "    n += 1\n    d = x - a", 1, "do not raise"),
    ("a + d / n", "a - d / n", 1, "wrong direction"),
    ("np.outer(d, d)", "np.outer(x - a, x - a)", 3, "old mean"),
    ("np.outer(d, d)", "d * d", 3, "np.outer"),
    ("np.outer(d, d)", "d @ d.T", 3, "np.outer"),
]
