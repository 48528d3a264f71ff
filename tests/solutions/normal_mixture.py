import numpy as np


def memberships(x, priors, means, covariances):
    logs = np.log(priors)
    for i, (a, A) in enumerate(zip(means, covariances, strict=True)):
        d = x - a
        logs[i] -= d @ np.linalg.inv(A) @ d / 2 + np.log(np.linalg.det(A)) / 2
    q = np.exp(logs - logs.max())
    return q / q.sum()


def update(priors, means, covariances, x, r, gamma):
    for i in range(len(priors)):
        d = x - means[i]
        p = priors[i] + gamma * (r[i] - priors[i])
        w = gamma * r[i] / p
        covariances[i] = (1 - w) * (covariances[i] + w * np.outer(d, d))
        priors[i], means[i] = p, means[i] + w * d
    return priors, means, covariances


MISTAKES = [
    ("np.log(priors)", "0 * priors", 3, "weights p are left out"),
    (" + np.log(np.linalg.det(A)) / 2", "", 2, "det A is left out"),
    ("@ d / 2", "@ d", 1, "factor ½"),
    ("logs - logs.max()", "logs", 1, "r: yours"),
    ("r[i] / p", "r[i] / priors[i]", 1, "old p"),
    ("(covariances[i] + w * np.outer(d, d))", "covariances[i] + w * np.outer(d, d)", 1, "multiplies"),
    ("np.outer(d, d)", "np.outer(d - w * d, d - w * d)", 1, "new mean"),
]
