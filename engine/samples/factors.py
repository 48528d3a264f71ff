"""Features that come in groups: each is a noisy copy of its group's hidden factor, perhaps with the sign turned."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import rounded


@dataclass(frozen=True, eq=False)
class Copies(Mixture):
    groups: Array
    """The factor that each feature copies."""


def noisy_copies(random: RandomState, factors: Mixture, dimension: int, correlation: float, opposite: float) -> Copies:
    """x = ±√ρ f + √(1 − ρ) ε, in random order. The share `opposite` of the features get the minus."""
    count = factors.means.shape[1]
    groups = random.permutation(dimension) % count
    signs = np.where(random.permutation(dimension) < round(opposite * dimension), -1, 1)
    loadings = rounded(np.sqrt(correlation) * signs[:, None] * np.eye(count)[groups])
    covariances = loadings @ factors.covariances @ loadings.T + (1 - correlation) * np.eye(dimension)
    return Copies(factors.priors, factors.means @ loadings.T, covariances, groups)
