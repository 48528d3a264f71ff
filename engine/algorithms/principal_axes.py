"""The eigenvectors of a covariance, with signs that are the same on every platform."""

from collections.abc import Iterator

import numpy as np

from labworks.engine.arrays import Array, blocks

NEGLIGIBLE = 1e-14
"""An eigenvalue below this share of the greatest cannot be told from rounding."""
_GRADED = 1e-8
_HEAD = 256


def covariance(x: Array) -> Array:
    """The covariance of rows (..., n, N), divided by n."""
    centred = x - x.mean(axis=-2, keepdims=True)
    return centred.mT @ centred / x.shape[-2]


def principal_axes(matrix: Array) -> tuple[Array, Array]:
    """Variances in descending order, and their directions as rows, each with its largest entry positive."""
    diagonal = matrix.diagonal(axis1=-2, axis2=-1)
    if np.count_nonzero((diagonal > 0) & (diagonal < _GRADED * diagonal.max(axis=-1, keepdims=True))):
        values, axes = _decompose_graded(matrix, np.sqrt(diagonal))
    else:
        ascending, vectors = np.linalg.eigh(matrix)
        values, axes = ascending[..., ::-1], vectors.mT[..., ::-1, :]
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=-1)[..., None], axis=-1)
    return np.maximum(values, 0), axes * np.sign(largest)


def _decompose_graded(matrix: Array, deviations: Array) -> tuple[Array, Array]:
    """For features in very unlike units, where `eigh` loses the small eigenvalues in the rounding of the greatest.

    The correlations give a factor B with BᵀB = `matrix`. With B's columns in descending size, its singular values
    keep their relative accuracy.
    """
    units = np.where(deviations > 0, deviations, 1)[..., None, :]
    values, vectors = np.linalg.eigh(matrix / units / units.mT)
    factor = np.sqrt(np.maximum(values, 0))[..., None] * vectors.mT * deviations[..., None, :]
    order = np.argsort(-deviations, axis=-1)[..., None, :]
    _left, singular_values, axes = np.linalg.svd(np.linalg.qr(np.take_along_axis(factor, order, axis=-1), "r"))
    return singular_values**2, np.take_along_axis(axes, order.argsort(axis=-1), axis=-1)


def mean_and_covariance(x: Array) -> tuple[Array, Array]:
    """Of rows (n, N), in one pass. Sums are taken about a point among the rows, so a far origin costs no digits."""
    head = x[:_HEAD] - x[0]  # a constant feature becomes exactly zero
    middle = np.add.reduce(head) / len(head)
    origin = x[0] + middle
    if len(x) <= _HEAD:
        head -= middle
        return origin, head.T @ head / len(x)
    sums, products = np.zeros(len(origin)), np.zeros((len(origin), len(origin)))
    for _rows, offsets in _offsets(x, origin):
        sums += np.ones(len(offsets)) @ offsets
        products += offsets.T @ offsets
    shift = sums / len(x)
    return origin + shift, products / len(x) - shift[:, None] * shift


def coordinates(x: Array, origin: Array, axes: Array) -> Array:
    """(x − origin, u) for rows (n, N) and each u of `axes` (k, N), as (n, k)."""
    if len(x) <= _HEAD:
        return (x - origin) @ axes.T
    found, columns = np.empty((len(x), len(axes))), np.ascontiguousarray(axes.T)
    for rows, offsets in _offsets(x, origin):
        np.matmul(offsets, columns, out=found[rows])
    return found


def _offsets(x: Array, origin: Array) -> Iterator[tuple[slice, Array]]:
    """x − origin, a block at a time. The origin is repeated, since NumPy is slow to broadcast along short rows."""
    parts = list(blocks(len(x), x.shape[1]))
    origins = origin[None].repeat(len(x[parts[0]]), axis=0)
    return ((rows, x[rows] - origins[: len(x[rows])]) for rows in parts)


def entropy(variances: Array, is_regular: bool = False) -> float | None:
    """H = ½ ln det(2πe A) of a normal law, from A's eigenvalues; None if A is singular, unless it `is_regular`."""
    if not len(variances) or variances.min() <= (0 if is_regular else NEGLIGIBLE * variances.max()):
        return None
    return float(np.log(2 * np.pi * np.e * variances).sum() / 2)
