"""Finding where a grouping starts."""

from collections.abc import Callable

import numpy as np

from labworks.engine.algorithms import centres as kmeans
from labworks.engine.algorithms import scaling
from labworks.engine.algorithms.normal import log_of
from labworks.engine.arrays import Array, State, blocks, either
from labworks.engine.samples.sample import Sample

Scale = Callable[[Array], scaling.Scaling]

_ROWS = 100
_ROWS_OF_A_TABLE = 1000
"""A table may hold a group too rare to show among a hundred rows."""


def seeding_rows(sample: Sample, count: int, mixed: bool) -> Array:
    """The rows that a start is found on: the first ones, or evenly spaced ones if they may be sorted by class."""
    wanted = max(_ROWS if sample.law else _ROWS_OF_A_TABLE, 10 * count)
    if mixed or sample.n <= wanted:
        return sample.x[..., :wanted, :]
    return sample.x[..., np.arange(wanted) * sample.n // wanted, :]


def seeds(sample: Sample, rows: Array, count: int, scale: Scale) -> Array:
    """Centres that are well spread among the seeding rows, once those are scaled."""
    uniform = sample.random("seeding", lambda random: random.random_sample((kmeans.SEEDINGS, count)))
    if not sample.runs:
        return kmeans.spread_start(rows, uniform, scale(rows))
    parts = blocks(len(rows), rows.shape[-2] * count)
    return np.concatenate([kmeans.spread_start(rows[runs], uniform[runs], scale(rows[runs])) for runs in parts])


def better_start(
    sample: Sample, start: Callable[[Scale], State], misfit: Callable[[State], Array], rival: Scale
) -> State:
    """Z-scores can shrink the very feature that parts the groups, so a table is tried in a rival scale too."""
    usual = start(scaling.standard)
    if sample.law:
        return usual
    other = start(rival)
    return either(misfit(other) < misfit(usual) - 1e-6, other, usual)


def spread_centres(sample: Sample, count: int, mixed: bool = True) -> Array:
    """Well-spread starting centres, for a method that measures distances in the data's own units."""
    rows = seeding_rows(sample, count, mixed)
    return better_start(
        sample,
        lambda scale: seeds(sample, rows, count, scale),
        lambda centres: log_of(kmeans.risk(centres, rows)),
        scaling.unchanged,
    )
