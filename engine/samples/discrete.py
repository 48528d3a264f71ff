"""Classes of independent features that each take the values 1, 2, …, v."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import RandomState

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import class_names, rounded

_MOST_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Discrete:
    priors: Array
    probabilities: Array
    """Of each value of each feature in each class (M, N, v)."""

    @classmethod
    def at_random(cls, random: RandomState, priors: Array, dimension: int, values: int) -> Discrete:
        """Some values are common and some rare, but none is impossible."""
        weights = rounded(0.05 + random.random_sample((len(priors), dimension, values)) ** 2)
        return cls(priors, weights / weights.sum(axis=-1, keepdims=True))

    @property
    def classes(self) -> tuple[str, ...]:
        return class_names(len(self.priors))

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        noise = random.random_sample((count, self.probabilities.shape[1] + 1))
        y = np.searchsorted(self.priors.cumsum()[:-1], noise[:, 0])
        edges = self.probabilities.cumsum(axis=-1)[..., :-1]
        return 1.0 + (noise[:, 1:, None] > edges[y]).sum(axis=-1), y

    @cached_property
    def table(self) -> tuple[Array, Array] | None:
        """Every possible row (k, N) and its joint probability with each class (M, k), unless there are too many."""
        _classes, dimension, values = self.probabilities.shape
        if values**dimension > _MOST_CELLS:
            return None
        codes = np.indices((values,) * dimension).reshape(dimension, -1)
        given_class = np.take_along_axis(self.probabilities, codes[None], axis=-1).prod(axis=1)
        return codes.T + 1.0, self.priors[:, None] * given_class
