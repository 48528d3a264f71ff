"""Lab 1.3's light pen: what pointing at a place does to the classes, and to the student's line."""

from typing import NamedTuple, Self

import numpy as np

from labworks.engine.arrays import Array
from labworks.engine.declaration import Retune
from labworks.engine.errors import InputError
from labworks.engine.samples.decision import unit_vectors
from labworks.engine.samples.gaussian import Mixture
from labworks.engine.samples.sample import rounded
from labworks.engine.text import translator

_ = translator(__name__)

_OUTLINE = 2
"""How many deviations from its mean a class's ellipse is drawn."""
_NEAREST = 0.2
"""In deviations too: any nearer, and one touch would flatten the class."""


class Line(NamedTuple):
    """(x, normal) = offset. With one feature it is a threshold; features past the second play no part."""

    normal: Array
    offset: float

    @classmethod
    def at(cls, angle: float, offset: float, dimension: int) -> Self:
        normal = np.ones(1) if dimension == 1 else np.pad(unit_vectors(np.radians(angle)), (0, dimension - 2))
        return cls(normal, offset)

    def heights(self, x: Array) -> Array:
        """The signed distances of rows from the line."""
        return x @ self.normal - self.offset


def move_mean(law: Mixture, point: Array) -> Retune:
    means = law.means.copy()
    means[np.linalg.norm(means - point, axis=1).argmin()] = point
    return Retune({"means": means.tolist()})


def stretch(law: Mixture, point: Array) -> Retune:
    """Change one covariance by rank one: its ellipse comes to pass through the point, and conjugate directions stay."""
    reaches = point - law.means
    deviations = np.linalg.norm(law.normals.whitening @ reaches[..., None], axis=(1, 2))
    index = (np.linalg.norm(reaches, axis=1) * np.abs(1 - _OUTLINE / deviations)).argmin()
    if not deviations[index] > _NEAREST:
        raise InputError(_("Point farther from the mean."))
    covariances = law.covariances.copy()
    covariances[index] += (1 / _OUTLINE**2 - 1 / deviations[index] ** 2) * np.outer(reaches[index], reaches[index])
    grain = np.linalg.eigvalsh(covariances[index])[0]
    if grain > 0:
        covariances[index] = rounded(covariances[index], grain)
    return Retune({"covariances": covariances.tolist()})


def shift(line: Line, point: Array) -> Retune:
    return Retune({"offset": float(f"{point @ line.normal:.6g}")})


def turn(line: Line, point: Array, about: Array) -> Retune:
    """Turn the line around its point nearest to `about`. A threshold can only be shifted."""
    if len(point) == 1:
        return shift(line, point)
    pivot = about - line.heights(about) * line.normal
    across, up = (point - pivot)[:2]
    angle = round(float(np.degrees(np.arctan2(up, across)) % 180 - 90), 1)
    return Retune({"angle": angle, **shift(Line.at(angle, 0, len(point)), pivot).settings})
