def update(u, gamma, kappa, x, sigma, beta):
    phi = sigma * (x @ u + gamma)
    if phi > 0:
        return u, gamma, kappa
    a = 1 / kappa - beta * phi / (x @ x + 1)
    return u + a * sigma * x, gamma + a * sigma, kappa + 1


# What to replace with what, the step at which the check must then fail, and a part of what it must say.
MISTAKES = [
    ("phi > 0", "phi >= 0", 1, "unchanged"),
    ("u + a * sigma", "u - a * sigma", 1, "wrong direction"),
    ("1 / kappa", "1 / (kappa + 1)", 1, "too early"),
    ("x @ x + 1", "x @ x", 2, "entry for gamma"),
    ("- beta", "+ beta", 2, "wrong sign"),
]
