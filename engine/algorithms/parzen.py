"""Parzen estimates: a bump on every row, and the choice of the bumps' width."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import numpy as np

from labworks.engine.algorithms import gauss_transform
from labworks.engine.algorithms.normal import LOG_ZERO
from labworks.engine.arrays import Array

Kernel = Literal["box", "triangle", "gauss", "laplace", "cauchy", "fejer", "epanechnikov", "quartic"]

KERNELS: dict[Kernel, Callable[[Array], Array]] = {
    "box": lambda y: 0.5 * (np.abs(y) <= 1 + 1e-9),  # rounding must not push a row off the very edge
    "triangle": lambda y: np.maximum(1 - np.abs(y), 0),
    "gauss": lambda y: np.exp(-0.5 * y * y) / np.sqrt(2 * np.pi),
    "laplace": lambda y: 0.5 * np.exp(-np.abs(y)),
    "cauchy": lambda y: 1 / np.pi / (1 + y * y),
    "fejer": lambda y: np.sinc(y / (2 * np.pi)) ** 2 / (2 * np.pi),
    "epanechnikov": lambda y: 0.75 * np.maximum(1 - y * y, 0),
    "quartic": lambda y: 15 / 16 * np.maximum(1 - y * y, 0) ** 2,
}
COMPACT = ("box", "triangle", "epanechnikov", "quartic")
"""The kernels that are zero beyond |y| = 1."""

_PAIRS_IN_BLOCK = 1 << 15
_PAIRS_IN_PRODUCT = 120_000
_FARTHEST = 1e100
"""In widths. Anything farther is taken to be this far, so that squares stay finite."""
_FAINTEST = 1e-280
"""A smaller sum of bumps has lost digits to underflow."""
_EXPANDABLE = 1e6
"""While ‖z‖² is below this, expanding ‖z − r‖² leaves the density nine digits."""
_SPARSE = 400
"""From this mean ‖z‖² + ‖r‖² on, many bumps underflow, and each costs ten times as much as one that does not."""
_ROWS_TO_CHOOSE_BY = 300


def log_density(rows: Array, x: Array, widths: Array, kernel: Kernel = "gauss") -> Array:
    """ln p at points (k, N), where p(x) = (1/n) Σᵢ Πⱼ K((xⱼ − xᵢⱼ)/hⱼ)/hⱼ over rows (n, N). Zero gives `LOG_ZERO`."""
    if not len(rows):
        return np.full(len(x), LOG_ZERO)
    with np.errstate(all="ignore"):
        centres, points = _in_widths(rows, x, widths)
        sums = gauss_transform.sums(centres, points) if kernel == "gauss" else np.zeros(len(x))
        if (left := sums == 0).any():
            ones = np.ones(len(rows))  # a product sums twice as fast as `sum`
            sums[left] = np.concatenate([bumps @ ones for bumps in _bumps(centres, points[left], kernel)])
        logs = np.log(sums)
        if kernel not in COMPACT and (faint := sums < _FAINTEST).any():
            logs[faint] = _log_sums(centres, points[faint], kernel)
    return np.maximum(logs - np.log(len(rows)) - np.log(widths).sum(), LOG_ZERO)


def on_lattice(rows: Array, axes: Array, widths: Array, kernel: Kernel = "gauss") -> Array:
    """p at every combination of the values (N, g) along one or two axes, as (gᴺ,).

    A bump is a product of a factor for each axis, so two axes need 2g values of K for a row, and not g².
    """
    if len(axes) == 1:
        return np.exp(log_density(rows, axes.T, widths, kernel))
    total = np.zeros(axes.shape[1] ** 2)
    for part in _parts(rows, axes.shape[1]):
        across, up = KERNELS[kernel]((axes[:, :, None] - part.T[:, None, :]) / widths[:, None, None])
        total += (across @ up.T).ravel()
    return total / (max(len(rows), 1) * widths.prod())


def smooth(rows: Array, targets: Array, x: Array, widths: Array) -> Array:
    """Kernel smoothing: at points (k, N), the mean of the rows' targets (n,) weighted by their Gaussian bumps."""
    centres, points = _in_widths(rows, x, widths)
    means = []
    for part in _parts(points, len(rows)):
        logs = _log_bumps(centres, part, "gauss")
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        means.append(weights @ targets / weights.sum(axis=1))
    return np.concatenate(means)


def reach(rows: Array, x: Array, widths: Array) -> Array:
    """For points (k, N), how many times wider a compact kernel must be for some row's bump to reach them."""
    if not len(rows):
        return np.full(len(x), -LOG_ZERO)
    centres, points = _in_widths(rows, x, widths)
    parts = _parts(points, centres.size)
    return np.concatenate([np.abs(list(_offsets(centres, part))).max(axis=0).min(axis=1) for part in parts])


def shrinkage(count: Array | int, dimension: int) -> Array:
    """n^(−1/(N + 4)), the pace of narrowing at which squared bias and variance fall together."""
    return np.maximum(count, 1) ** (-1 / (dimension + 4))


def leave_one_out(rows: Array, widths: Array, kernel: Kernel = "gauss") -> Array:
    """ln p at each of two or more rows (n, N), as estimated from the others."""
    with np.errstate(all="ignore"):
        centres = _in_widths(rows, rows, widths)[0]
        bumps = np.vstack([block.copy() for block in _bumps(centres, centres, kernel)])
        np.fill_diagonal(bumps, 0)
        logs = np.log(sums := bumps.sum(axis=1))
        if kernel not in COMPACT and len(faint := np.flatnonzero(sums < _FAINTEST)):
            others = _log_bumps(centres, centres[faint], kernel)
            others[np.arange(len(faint)), faint] = LOG_ZERO
            logs[faint] = _log_of_sum(others)
    return np.maximum(logs - np.log(len(rows) - 1) - np.log(widths).sum(), LOG_ZERO)


def judges(rows: Array) -> Array:
    """The rows that choose c. They are thinned, since c does not depend on n; and distinct, since a twin that stays
    when its row is left out would reward narrowing without end."""
    return np.unique(rows[:: max(1, -(-len(rows) // _ROWS_TO_CHOOSE_BY))], axis=0)


def likelihood(groups: Sequence[Array], spreads: Array, factor: float, kernel: Kernel = "gauss") -> float | None:
    """The mean leave-one-out ln p, when each group of rows (n, N) has the widths c·s·n^(−1/(N + 4)).

    A feature that is constant in a group is passed over, as it would reward narrowing without end. None if that
    leaves nothing to judge by.
    """
    logs = []
    for rows, spread in zip(groups, spreads, strict=True):
        if (varies := (rows != rows[:1]).any(axis=0)).any():
            widths = factor * spread * shrinkage(len(rows), len(spread))
            logs.append(leave_one_out(rows[:, varies], widths[varies], kernel))
    return float(np.concatenate(logs).mean()) if logs else None


def likeliest_factor(groups: Sequence[Array], spreads: Array, kernel: Kernel = "gauss") -> float:
    """The c of the greatest `likelihood`, from 1/29 to 29 and to within a tenth; 1 if the rows cannot tell."""

    def merit(power: float) -> tuple[float, float]:
        return likelihood(groups, spreads, 2**power, kernel) or 0.0, -abs(power)

    power, best = 0.0, merit(0.0)
    for stride in (2, 1, 1, 0.5, 0.25, 0.125):
        best, power = max((best, power), *((merit(trial), trial) for trial in (power - stride, power + stride)))
    return 2**power


def _in_widths(rows: Array, x: Array, widths: Array) -> tuple[Array, Array]:
    """Rows and points measured in widths from the middle of the rows."""
    middle = rows[:: len(rows) // 32 + 1].mean(axis=0)
    centres, points = (((values - middle) / widths).clip(-_FARTHEST, _FARTHEST) for values in (rows, x))
    return np.asfortranarray(centres), points


def _parts(points: Array, weight: int, pairs: int = _PAIRS_IN_BLOCK) -> Iterator[Array]:
    size = max(1, pairs // weight)
    return (points[start : start + size] for start in range(0, max(len(points), 1), size))


def _offsets(centres: Array, points: Array) -> Iterator[Array]:
    """For each feature, point less row (k, n)."""
    return (along[:, None] - own for along, own in zip(points.T, centres.T, strict=True))


def _bumps(centres: Array, points: Array, kernel: Kernel) -> Iterator[Array]:
    """Πⱼ K for every pair, a block of points (b, n) at a time. A block may be overwritten by the next."""
    if _is_expandable(centres, kernel):
        is_sparse = sum(np.vecdot(z, z).sum() / max(len(z), 1) for z in (centres, points)) > _SPARSE
        for powers in _gaussian_powers(centres, points):
            yield np.exp2(np.maximum(powers, -1000, out=powers) if is_sparse else powers, out=powers)
        return
    for part in _parts(points, 2 * len(centres)):
        product, *others = map(KERNELS[kernel], _offsets(centres, part))
        for factor in others:
            product *= factor
        yield product


def _is_expandable(centres: Array, kernel: Kernel) -> bool:
    return kernel == "gauss" and np.vecdot(centres, centres).max() < _EXPANDABLE


def _gaussian_powers(centres: Array, points: Array) -> Iterator[Array]:
    """log₂ of the bumps. −½‖z − r‖² = (z, r) − ½‖z‖² − ½‖r‖², so one matrix product gives them all."""
    own, theirs = np.vecdot(centres, centres), np.vecdot(points, points)
    heights = -0.5 * (own + centres.shape[1] * np.log(2 * np.pi))
    right = np.log2(np.e) * np.vstack([centres.T, np.ones(len(centres)), heights])
    left = np.column_stack([points, -0.5 * theirs, np.ones(len(points))])
    block = np.empty((max(1, _PAIRS_IN_PRODUCT // len(centres)), len(centres)))
    for part in _parts(left, len(centres), _PAIRS_IN_PRODUCT):
        yield np.matmul(part, right, out=block[: len(part)])


def _log_kernel(y: Array, kernel: Kernel) -> Array:
    if kernel == "gauss":
        return -0.5 * (y * y + np.log(2 * np.pi))
    return np.log(0.5) - np.abs(y) if kernel == "laplace" else np.log(np.maximum(KERNELS[kernel](y), 1e-300))


def _log_bumps(centres: Array, points: Array, kernel: Kernel) -> Array:
    return sum((_log_kernel(y, kernel) for y in _offsets(centres, points)), np.zeros(()))


def _log_of_sum(logs: Array) -> Array:
    greatest = logs.max(axis=1)
    shifted: Array = logs - greatest[:, None]
    terms: Array = np.exp(shifted.clip(min=-50))
    return greatest + np.log(terms.sum(axis=1))


def _log_sums(centres: Array, points: Array, kernel: Kernel) -> Array:
    """The slow way, which never underflows."""
    if _is_expandable(centres, kernel):
        blocks = (np.log(2) * powers for powers in _gaussian_powers(centres, points))
    else:
        blocks = (_log_bumps(centres, part, kernel) for part in _parts(points, len(centres)))
    return np.concatenate([_log_of_sum(logs) for logs in blocks])
