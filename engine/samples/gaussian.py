"""Mixtures of normal laws: given by the student, or made from the seed."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.algorithms.normal import Normals
from labworks.engine.arrays import Array
from labworks.engine.errors import InputError
from labworks.engine.parameters import About, Dimension, Role, RowParameters
from labworks.engine.samples.sample import class_names, rounded
from labworks.engine.text import translator

_ = translator(__name__)

MAX_CLASSES = 50
_LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class Mixture:
    priors: Array
    means: Array
    covariances: Array

    @property
    def classes(self) -> tuple[str, ...]:
        return class_names(len(self.priors))

    @cached_property
    def factors(self) -> Array:
        """B with B Bᵀ = A for each class. Unlike eigenvectors, Cholesky factors are the same on every platform."""
        return np.linalg.cholesky(self.covariances)

    @cached_property
    def normals(self) -> Normals:
        return Normals.from_factors(self.priors, self.means, self.factors)

    @cached_property
    def _class_edges(self) -> Array:
        return np.array([NormalDist().inv_cdf(min(share, 1 - 1e-16)) for share in np.cumsum(self.priors)[:-1]])

    @cached_property
    def _spread(self) -> float:
        return float(np.diagonal(self.factors, axis1=1, axis2=2).min())

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        # One call draws both class and position, so a longer sample begins with the shorter one.
        noise = random.standard_normal((count, self.means.shape[1] + 1))
        y = (self._class_edges[:, None] < noise[:, 0].copy()).sum(axis=0, dtype=np.int16)
        x = self._deviations(noise, y)
        x += self.means.take(y, axis=0)
        return rounded(x, self._spread), y.astype(int)

    @cached_property
    def _has_one_shape(self) -> bool:
        return bool((self.covariances == self.covariances[0]).all())

    def _deviations(self, noise: Array, y: Array) -> Array:
        """Bξ for each row, with its class's B and the ξ that follows the first column of `noise`."""
        if self._has_one_shape:
            return noise[:, 1:] @ self.factors[0].T.copy()
        members = [(y == index).nonzero()[0] for index in range(len(self.priors))]
        parts = (noise.take(rows, axis=0)[:, 1:] @ factor.T for rows, factor in zip(members, self.factors, strict=True))
        # Taking the rows back from their classes is several times quicker than assigning each class to its places.
        places = np.empty(len(y), int)
        places[np.concatenate(members)] = np.arange(len(y))
        return np.concatenate(list(parts)).take(places, axis=0)


def scattered_means(random: RandomState, count: int, dimension: int, separation: float) -> Array:
    """Means around the origin, each `separation` from its nearest neighbour."""
    means = [np.zeros(dimension)]
    while len(means) < count:
        direction = random.standard_normal(dimension)
        candidate = means[int(random.random_sample() * len(means))] + direction / np.linalg.norm(direction)
        if np.linalg.norm(np.array(means) - candidate, axis=1).min() > 0.999:
            means.append(candidate)
    centred = np.array(means) - np.mean(means, axis=0)
    return rounded(separation * (_laid_flat(centred, random.uniform(-0.5, 0.5)) if dimension == 2 else centred))


def _laid_flat(points: Array, tilt: float) -> Array:
    """Turn plane points so that the two farthest apart lie nearly level, since screens are wide."""
    z = points @ [1, 1j]
    gaps = (z[:, None] - z).ravel()
    turned = z * np.exp(1j * (tilt - np.angle(gaps[np.abs(gaps).round(6).argmax()])))
    return np.column_stack([turned.real, turned.imag])


def random_covariance(random: RandomState, dimension: int) -> Array:
    """A randomly turned ellipsoid with deviations between 0.5 and 1.6."""
    axes = np.linalg.qr(random.standard_normal((dimension, dimension))).Q
    deviations = np.geomspace(1.4, 0.6, dimension) * random.uniform(0.85, 1.15, dimension)
    return rounded((axes * deviations**2) @ axes.T)


Classes = Annotated[int, Field(ge=2, le=MAX_CLASSES), About(_("classes M"), _("The number of classes."), Role.SAMPLE)]
Separation = Annotated[
    float, Field(ge=0, le=1000), About(_("separation"), _("The distance between neighbouring means."), Role.SAMPLE)
]
Shapes = Annotated[
    Literal["round", "equal", "different"],
    About(
        _("shapes"),
        _("The classes' covariances: the unit matrix, one random matrix for all, or one each."),
        Role.SAMPLE,
        choices={"round": _("round"), "equal": _("equal"), "different": _("different")},
    ),
]


class GaussianParameters(RowParameters):
    classes: Classes = 2
    dimension: Dimension = 2
    separation: Separation = 3.0
    shapes: Shapes = "different"
    means: Annotated[
        list[list[float]] | None,
        About(_("means"), _("A mean for each class, such as [[0, 0], [3, 1]]."), Role.SAMPLE, advanced=True),
    ] = None
    covariances: Annotated[
        list[list[list[float]]] | None,
        About(
            _("covariances"),
            _("A matrix for each class, such as [[[1, 0], [0, 1]], [[2, 1], [1, 2]]]."),
            Role.SAMPLE,
            advanced=True,
        ),
    ] = None
    priors: Annotated[
        list[float] | None,
        About(_("priors"), _("The classes' probabilities, such as [0.3, 0.7]."), Role.SAMPLE, advanced=True),
    ] = None

    @property
    def law_classes(self) -> int:
        return self.classes

    @model_validator(mode="before")
    @classmethod
    def _infer_sizes(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Given lists say how many classes and features there are; in one dimension a number may stand for a list."""
        values, sizes = dict(values), {}
        for name, depth in (("priors", 0), ("covariances", 2), ("means", 1)):
            if isinstance(given := values.get(name), list) and given:
                if depth and all(isinstance(entry, int | float) for entry in given):
                    given = values[name] = np.reshape(given, (-1, *[1] * depth)).tolist()
                sizes["classes"] = len(given)
                if depth and isinstance(given[0], list):
                    sizes["dimension"] = len(given[0])
        return sizes | values

    @model_validator(mode="after")
    def _check_law(self) -> Self:
        count, size = self.law_classes, self.dimension
        for name, shape in (("means", (count, size)), ("covariances", (count, size, size)), ("priors", (count,))):
            if (given := getattr(self, name)) is None:
                continue
            if np.array(given, dtype=object).shape != shape:
                message = _(
                    "{name} must have the shape {shape}, for classes = {classes} and dimension = {dimension}.",
                    name=name,
                    shape=" × ".join(map(str, shape)),
                    classes=count,
                    dimension=size,
                )
                raise InputError(message, name)
            if np.abs(given).max() > _LARGEST:
                raise InputError(_("{name} may hold numbers up to {limit}.", name=name, limit=_LARGEST), name)
        if self.priors and (min(self.priors) <= 0 or abs(sum(self.priors) - 1) > 0.011):
            raise InputError(_("priors must be positive and add up to 1."), "priors")
        for index, matrix in enumerate(self.covariances or ()):
            if not _is_covariance(np.array(matrix)):
                message = _("covariances: matrix {index} must be symmetric and positive definite.", index=index + 1)
                raise InputError(message, "covariances")
        return self

    def law(self, random: RandomState) -> Mixture:
        count, size = self.law_classes, self.dimension
        # Both are drawn even when given, so that giving one does not change the other.
        means = scattered_means(random, count, size, self.separation)
        covariances = np.array([random_covariance(random, size) for _index in range(count)])
        if self.shapes != "different":
            covariances[:] = np.eye(size) if self.shapes == "round" else covariances[0]
        priors = np.array(self.priors or [1.0] * count)
        return Mixture(priors / priors.sum(), np.array(self.means or means), np.array(self.covariances or covariances))


def _is_covariance(matrix: Array) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return np.allclose(matrix, matrix.T, rtol=1e-9, atol=0)
