import numpy as np


def choose(pairs, sizes, sums, own):
    if own >= 0:
        pairs[own] -= sums[own]
        sizes[own] -= 1
    terms = pairs / np.maximum(sizes, 1)
    values = terms.sum() - terms + (pairs + sums) / (sizes + 1)
    stays = own >= 0 and (sizes[own] == 0 or values[own] == values.min())
    return values, own if stays else values.argmin()


MISTAKES = [
    ("(sizes + 1)", "sizes", 1, "one row more"),
    ("pairs + sums", "pairs + 2 * sums", 1, "pair once"),
    ("argmin", "argmax", 1, "least J"),
    ("if own >= 0:", "if False:", 10, "counted twice"),
    (" or values[own] == values.min()", "", 0, "In a tie x stays"),
    ("values.argmin()", "len(values) - 1 - values[::-1].argmin()", 0, "yours is 1, expected 0"),
]
