"""A regression on one feature, laid out as the target against that feature."""

from dataclasses import replace

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.samples.sample import Sample
from labworks.engine.scene.plane import Scatter


class Graph(Scatter):
    """Its points are a feature followed by a target, and that is what its projection lifts a place to."""

    def __init__(self, sample: Sample) -> None:
        joined = np.column_stack([sample.x, sample.y])
        super().__init__(replace(sample, x=joined, features=(*sample.features, "y")), (0, 1))
        self.equal = False

    def place(self, x: Array) -> Array:
        """Points (k, 2); or the sample's own rows (n, 1), which stand at their targets."""
        return super().place(self.sample.x if x.shape[1] == 1 else x)
