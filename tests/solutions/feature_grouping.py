import numpy as np


def assign(f, centres):
    r = centres @ f.T
    groups = np.abs(r).argmax(axis=0)
    return groups, np.where(r[groups, np.arange(len(f))] < 0, -1, 1)


def move(f, groups, signs, k):
    weights = np.zeros((k, len(f)))
    for i in range(k):
        row = np.where(groups == i, signs, 0)
        weights[i] = row / np.linalg.norm(row @ f)
    return weights


MISTAKES = [
    ("np.abs(r)", "r", 1, "its opposite"),
    ("return groups,", "return groups + 1,", 1, "off by one"),
    ("np.linalg.norm(row @ f)", "np.abs(row).sum()", 10, "mean"),
    ("i, signs, 0", "i, 1, 0", 10, "signs are left out"),
    ("np.where(r[groups, np.arange(len(f))] < 0, -1, 1)", "np.sign(r[groups, np.arange(len(f))])", 0, "sign is 1"),
]
