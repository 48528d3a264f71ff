"""The student's part of lab 5.7: the axis to project a group on, and the valley to cut it at."""

from collections.abc import Callable, Sequence

import numpy as np

from labworks.engine.algorithms import valleys
from labworks.engine.algorithms.division import Division, Review
from labworks.engine.arrays import Array
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import HaltError, InputError
from labworks.engine.lab import Frame
from labworks.engine.labs.heuristic_grouping import HeuristicGrouping
from labworks.engine.programs.comparison import wrong_results
from labworks.engine.programs.declaration import Call, Function, Program, Slip, Trial
from labworks.engine.text import Message, translator

_ = translator(__name__)

_TIE = 1e-6


def _axis_call(lab: HeuristicGrouping, frame: Frame[Division, Review]) -> Call | None:
    """Not asked where the user has chosen the axis or the cut, or where no one axis leads."""
    review, rows = frame.before.review, lab.divider.rows(frame.before)
    first, second = np.array([*(each.variance for each in valleys.directions(rows)), 0])[:2]
    if review.is_placed or review.direction.rank or first - second <= _TIE * first:
        return None
    return Call((rows,), (review.direction.unit, review.direction.variance))


def _take_axis(lab: HeuristicGrouping, frame: Frame[Division, Review], results: Sequence[Array]) -> Division:
    """The same axis keeps the histogram that is on the screen, with whatever bins the user has given it."""
    (unit, variance), direction = results, frame.before.review.direction
    if not wrong_results(LEADING_AXIS, results, (direction.unit, variance)):
        return frame.state
    projected = lab.divider.along(frame.before, direction._replace(unit=unit, variance=float(variance)))
    return lab.step(projected, frame.step - 1)[0]


def _measured(review: Review) -> tuple[float, float]:
    """The valley's place, in bins from the histogram's left edge, and its depth."""
    bins, valley = review.bins, review.valley
    return (round(2 * (valley.place - bins.edges[0]) / bins.width) / 2, valley.depth) if valley else (0.0, 0.0)


def _valley_call(lab: HeuristicGrouping, frame: Frame[Division, Review]) -> Call | None:
    """Not asked where unlike bins are equally deep, since rounding would choose between them."""
    review = frame.before.review
    counts, depths = review.bins.counts, valleys.squared_depths(review.bins.counts)
    if review.is_placed or (review.valley and np.ptp(counts[depths == depths.max()])):
        return None
    return Call((counts,), _measured(review))


def _take_valley(lab: HeuristicGrouping, frame: Frame[Division, Review], results: Sequence[Array]) -> Division:
    """The same valley keeps the decision that the student's axis has led to."""
    (place, depth), old = results, frame.before
    if not wrong_results(DEEPEST_VALLEY, results, _measured(old.review)):
        return frame.state
    if depth < lab.params.threshold:
        return lab.refuse(old)
    bins = old.review.bins
    try:
        return lab.step(lab.cut(old, float(bins.edges[0] + place * bins.width)), frame.step - 1)[0]
    except InputError:
        raise HaltError(_("A cut at place = {place} has rows on one side only.", place=place)) from None


def _axis_slip(remark: Message, index: int = -1, centres: bool = True, by_rows: bool = False) -> Slip:
    def results(x: Array) -> Sequence[Array]:
        x = x - centres * x.mean(axis=0)
        variances, columns = np.linalg.eigh(x.T @ x / len(x))
        return (columns if by_rows else columns.T)[index], variances[index]

    return Slip(remark, results)


def _valley_slip(remark: Message, lower: Callable[[Array, Array], Array] = np.minimum, share: float = 0.5) -> Slip:
    def results(counts: Array) -> Sequence[float]:
        peaks = lower(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
        variances: Array = np.maximum(peaks + counts, 1)
        depths = (peaks - counts) / np.sqrt(variances)
        first = depths.argmax()
        return float(first + share * np.append(depths[first:] < depths[first], True).argmax()), depths[first]

    return Slip(remark, results)


LEADING_AXIS = Function(
    "leading_axis",
    ("x",),
    ("e", "variance"),
    _(
        "Return the direction in which a group varies most, and its variance along it.\n"
        "\n"
        "x: shape (n, N), the group's rows. They are not centred, and N may be 1.\n"
        "\n"
        "    A = (1/n) * sum of (x - m)(x - m)^T,   where m is the mean row\n"
        "\n"
        "e: shape (N,), the unit eigenvector of A's greatest eigenvalue, of either sign.\n"
        "variance: that eigenvalue. You may use np.linalg.eigh."
    ),
    _axis_call,
    _take_axis,
    [
        _axis_slip(_("That is the least eigenvalue: eigh puts the greatest last."), index=0),
        _axis_slip(_("The rows are not centred: subtract the group's mean first."), centres=False),
        _axis_slip(_("The eigenvectors are the columns of eigh's matrix, not its rows."), by_rows=True),
    ],
    {"e": Freedom.SIGN},
)

DEEPEST_VALLEY = Function(
    "deepest_valley",
    ("counts",),
    ("place", "depth"),
    _(
        "Return where a histogram's deepest valley lies, and how deep it is.\n"
        "\n"
        "counts: whole numbers, shape (B,). Bin i stretches from i to i + 1.\n"
        "For a bin of count v, find the highest count up to it and the highest from it\n"
        "on, with its own included in both. P is the lower of the two.\n"
        "\n"
        "    depth = (P - v) / sqrt(P + v),   or 0 where P + v = 0\n"
        "\n"
        "Take the first of the deepest bins, with the equally deep ones that directly\n"
        "follow it. place is the middle of that run: 3.5 for bin 3 alone, 4 for bins\n"
        "3 and 4. If no depth is above 0, return 0, 0."
    ),
    _valley_call,
    _take_valley,
    [
        _valley_slip(_("P is the lower of the two peaks, not the higher."), lower=np.maximum),
        _valley_slip(_("That is where the valley begins: place is the middle of its run of bins."), share=0),
    ],
)

PROGRAM = Program(
    [LEADING_AXIS, DEEPEST_VALLEY],
    [
        Trial(_("Four scattered groups")),
        Trial(_("Ten features"), {"n": 300}, "ten-features"),
        Trial(_("Narrow bins, many of them empty"), {"bin_width": 0.3}),
        Trial(_("One feature, wide bins"), {"dimension": 1, "classes": 2, "bin_width": 2}),
    ],
)
