"""Dividing a sample by cuts at the valleys of its projections' histograms."""

from typing import NamedTuple

import numpy as np

from labworks.engine.algorithms.principal_axes import covariance, principal_axes
from labworks.engine.arrays import Array

MOST_BINS = 500
_FEWEST_LEVELS = 5
_LEVELS_IN_BIN = 10
_ROWS_FOR_GRAIN = 5000


class Histogram(NamedTuple):
    edges: Array
    counts: Array

    @property
    def width(self) -> float:
        return float(self.edges[1] - self.edges[0])


class Valley(NamedTuple):
    place: float
    floor: int
    """v, the count of its bin."""
    peak: int
    """P, the lower of the highest counts on its two sides."""

    @property
    def depth(self) -> float:
        return (self.peak - self.floor) / max(self.peak + self.floor, 1) ** 0.5


class Direction(NamedTuple):
    """One of a group's principal axes."""

    centre: Array
    unit: Array
    variance: float
    rank: int
    """0 for the leading one; N for the leading one of the unscaled rows."""

    def project(self, x: Array) -> Array:
        return np.vecdot(x - self.centre, self.unit)


class Cut(NamedTuple):
    """The group's rows that project beyond `place` leave it. The k-th cut of a list, from 1, makes group k."""

    group: int
    direction: Direction
    place: float

    def margins(self, x: Array) -> Array:
        return self.direction.project(x) - self.place


def directions(x: Array) -> list[Direction]:
    """The principal axes of rows (n, N), the leading one first."""
    offsets = x - x[0]  # equal rows become exactly zero
    centre, (variances, axes) = x[0] + offsets.mean(axis=0), principal_axes(covariance(offsets))
    # On two z-scores both entries are equally large, and rounding must not choose the sign.
    signs = np.sign(axes[np.arange(len(axes)), np.abs(axes).round(5).argmax(axis=1)])
    return [Direction(centre, signs[rank] * axes[rank], float(variances[rank]), rank) for rank in range(len(axes))]


def unscaled_direction(z: Array, spread: Array) -> Direction:
    """The direction among z-scores (n, N) that projects them as the leading axis projects the unscaled rows."""
    weights = spread / spread.max()
    unit = directions(z * weights)[0].unit * weights
    unit /= np.hypot.reduce(unit, initial=0)
    return Direction(z.mean(axis=0), unit, float((z @ unit).var()), len(unit))


def histogram(values: Array, width: float | None, grain: float) -> Histogram:
    """Bins of this width, or else ⌈2n^⅓⌉ of them, centred on the values' range.

    Under a coarse grain they hold whole grains, since bins of now one level and now two would show false valleys.
    """
    low, span = values.min(), np.ptp(values)
    if not span:
        return Histogram(low + np.array([-0.5, 0.5]), np.array([len(values)]))
    start = None
    if width is None:
        width = span / np.ceil(2 * np.cbrt(len(values)) - 1e-9)
        if (grain := min(grain, span)) * _LEVELS_IN_BIN > width:
            start, width = low - grain / 2, grain * max(round(width / grain + 1e-3), 1)
    width = float(np.clip(width, span / MOST_BINS, 2 * span))
    count = int(np.ceil((low + span - (low if start is None else start)) / width - 1e-6))
    edges = (low + (span - count * width) / 2 if start is None else start) + width * np.arange(count + 1)
    bins = ((values - edges[0]) / width).astype(int).clip(0, count - 1)
    return Histogram(edges, np.bincount(bins, minlength=count))


def grain_of(values: Array) -> float:
    """The step to which values are rounded, or 0. A few levels are taken for groups, and not for rounding."""
    gaps = np.diff(np.unique(values[:: len(values) // _ROWS_FOR_GRAIN + 1]))
    if len(gaps) < _FEWEST_LEVELS - 1:
        return 0.0
    steps = gaps / gaps.min()
    return float(gaps.min()) if np.abs(steps - steps.round()).max() < 0.01 else 0.0


def _peaks(counts: Array) -> Array:
    """For each bin, the lower of the highest counts up to it and from it on."""
    return np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])


def valley_at(bins: Histogram, place: float) -> Valley:
    index = int(np.searchsorted(bins.edges[1:-1], place, side="right"))
    return Valley(place, int(bins.counts[index]), int(_peaks(bins.counts)[index]))


def squared_depths(counts: Array) -> Array:
    """(P − v)²/(P + v) for each bin. Without the root, equal depths are equal to the last bit."""
    peaks = _peaks(counts)
    return (peaks - counts) ** 2 / np.maximum(peaks + counts, 1)


def deepest_valley(bins: Histogram) -> Valley | None:
    """The bin with the greatest (P − v)/√(P + v), or the middle of a run of such bins; None if there is no dip."""
    counts, peaks, depths = bins.counts, _peaks(bins.counts), squared_depths(bins.counts)
    first = int(depths.argmax())
    if not depths[first]:
        return None
    stop = first + int((depths[first:] < depths[first]).argmax())
    return Valley(float(bins.edges[first] + bins.edges[stop]) / 2, int(counts[first]), int(peaks[first]))


def assign(cuts: tuple[Cut, ...], x: Array) -> Array:
    labels = np.zeros(len(x), np.int8)
    for new, cut in enumerate(cuts, 1):
        labels[(labels == cut.group) & (cut.margins(x) > 0)] = new
    return labels


def insideness(cuts: tuple[Cut, ...], x: Array) -> Array:
    """For each group and row (M, n): how far the row is inside the nearest of the group's cuts; negative outside."""
    scores = np.full((len(cuts) + 1, len(x)), np.inf if cuts else 0.0)
    for new, cut in enumerate(cuts, 1):
        margins, parent = cut.margins(x), scores[cut.group]
        scores[new], scores[cut.group] = np.minimum(parent, margins), np.minimum(parent, -margins)
    return scores
