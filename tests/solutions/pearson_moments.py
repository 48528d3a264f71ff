import numpy as np


def equation(x):
    z = (x - x.mean()) / x.std()
    m3, m4, m5 = (np.mean(z**order) for order in (3, 4, 5))
    k4, k5 = m4 - 3, m5 - 10 * m3
    return [
        24,
        0,
        84 * k4,
        36 * m3**2,
        90 * k4**2 + 72 * m3 * k5,
        444 * m3**2 * k4 - 18 * k5**2,
        288 * m3**4 - 108 * m3 * k4 * k5 + 27 * k4**3,
        -(63 * m3**2 * k4**2 + 72 * m3**3 * k5),
        -96 * m3**4 * k4,
        -24 * m3**6,
    ]


def mixture(u, m3, k4, k5):
    s = (-8 * m3 * u**3 + 3 * k5 * u**2 + 6 * m3 * k4 * u + 2 * m3**3) / (u * (2 * u**3 + 3 * k4 * u + 4 * m3**2))
    a = (s + np.array([-1, 1]) * np.sqrt(s**2 - 4 * u)) / 2
    p1 = a[1] / (a[1] - a[0])
    return [p1, 1 - p1], a, 1 + a * (2 * s - m3 / u) / 3 - a**2


MISTAKES = [
    (" / x.std()", "", 2, "not divided"),
    ("x.std()", "x.std(ddof=1)", 2, "n − 1"),
    ("m4 - 3, m5 - 10 * m3", "m4, m5", 2, "where k4"),
    ("[-1, 1]", "[1, -1]", 4, "lower mean"),
    ("[p1, 1 - p1]", "[1 - p1, p1]", 4, "swapped"),
]
