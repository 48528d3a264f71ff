import numpy as np


def update(u, gamma, kappa, x, sigma, beta, quorum):
    phi = sigma * (u @ x + gamma)
    needed = quorum if sigma > 0 else len(u) - quorum + 1
    lacking = max(needed - (phi > 0).sum(), 0)
    wrong = [j for j in range(len(u)) if phi[j] <= 0]
    wrong.sort(key=lambda j: abs(phi[j]) / (np.linalg.norm(u[j]) or 1))
    for j in wrong[:lacking]:
        a = 1 / kappa[j] - beta * phi[j] / (x @ x + 1)
        u[j] += a * sigma * x
        gamma[j] += a * sigma
        kappa[j] += 1
    return u, gamma, kappa


MISTAKES = [
    ("wrong[:lacking]", "wrong if lacking else []", 1, "only as many"),
    ("np.linalg.norm(u[j]) or 1", "1", 1, "ranked by"),
    ("abs(phi[j])", "phi[j]", 1, "farthest"),
    ("len(u) - quorum + 1", "quorum", 1, "and not quorum"),
    ("x @ x + 1", "x @ x", 1, "entry for gamma"),
    ("phi[j] <= 0", "phi[j] < 0", 1, "unchanged"),
    ("max(needed - (phi > 0).sum(), 0)", "needed - (phi > 0).sum()", 0, "none is to be corrected"),
]
