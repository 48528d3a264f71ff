"""Lab S.2's pictures."""

import numpy as np

from labworks.engine.algorithms.collective import Bayes, Collective, Linear
from labworks.engine.algorithms.partition import Partition
from labworks.engine.arrays import Array
from labworks.engine.notation import formula, number
from labworks.engine.samples.dependence import Dependence
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import (
    Axis,
    Cells,
    Curve,
    Layer,
    Marks,
    Plane,
    Plot,
    Points,
    Sheet,
    Tone,
    Window,
    chart,
    geometry,
)
from labworks.engine.text import Words, translator

_ = translator(__name__)

_NODES = 300
_MOST_COLUMNS = 400


def interval_names(count: int) -> list[Words]:
    return [formula("Δ{index:sub}", index=index + 1) for index in range(count)]


def graph(plane: Plane, sample: Sample, state: Collective, newest: int | None) -> Plot:
    """The target against the only feature. `newest` is the member that this step has trained."""
    window, cut = plane.window, state.partition
    x = np.linspace(window.left, window.right, _NODES)[:, None]
    layers: list[Layer] = [_levels(cut.edges, window, Tone.DIM, _("cuts"))] if len(cut.edges) else []
    if isinstance(sample.law, Dependence):
        layers.append(_true_curve(sample.law, x))
    if newest is not None:
        yes = Cells(state.votes(x)[newest][None] * 0.6, window, (Tone.ACCENT, Tone.ACCENT), faint=True)
        layers += [yes, _levels(cut.edges[[newest]], window, Tone.ACCENT)]
    caption = _("the target against the feature") if newest is None else _("shaded: the new member says yes")
    return plane.plot(layers, _rows(plane, cut, sample), _answers(state, x) if state.members else None, caption=caption)


def contours(plane: Plane, sample: Sample, state: Collective, newest: int | None) -> Plot:
    """Each member's surface, among several features."""
    coarseness = 2 if sample.n > 500 else 1
    new, old = (Tone.ACCENT, _("new member")), (Tone.BRIGHT, _("members"))
    surfaces = [
        plane.surface(plane.regions(member.scores, coarseness), *(new if index == newest else old))
        for index, member in enumerate(state.members)
    ]
    is_slice = surfaces and sample.dimension > 2
    caption = _("the members' surfaces: a slice through the mean") if is_slice else ""
    return plane.plot(_rows(plane, state.partition, sample), surfaces, caption=caption)


def staircase(window: Window, sample: Sample, law: Dependence, state: Collective) -> Plot:
    """The answer against the true curve, without the rows that bury them on a small screen."""
    x = np.linspace(window.left, window.right, _NODES)[:, None]
    return chart(_true_curve(law, x), _answers(state, x), x=Axis(sample.features[0]), y=Axis("y"), window=window)


def sorted_targets(cut: Partition, y: Array) -> Plot:
    ordered = np.sort(y)
    xy = np.column_stack([np.arange(len(y)) + 1, ordered])
    middles = cut.counts.cumsum() - (cut.counts - 1) / 2
    return chart(
        _levels(cut.edges, Window.around(xy, margin=0), Tone.DIM, _("cuts")) if len(cut.edges) else None,
        Points(xy, cut.interval_of(ordered), interval_names(len(cut.means))),
        Marks(np.column_stack([middles, cut.means]), "centre", Tone.BRIGHT, _("means")),
        x=Axis(_("rows by target"), whole=True),
        y=Axis("y"),
    )


def ballots(state: Collective, sample: Sample) -> Plot:
    """A stripe for each member across the rows in order of their targets; without mistakes, a staircase."""
    order = sample.y.argsort(kind="stable")[:: -(-sample.n // _MOST_COLUMNS)]
    count, bounds = len(state.partition.edges), state.partition.counts.cumsum()[:-1]
    votes = np.zeros((count, len(order)))
    votes[: len(state.members)] = state.votes(sample.x[order])
    window = Window(0, sample.n, 0.5, count + 0.5)
    right = np.column_stack([np.repeat(bounds, 2), np.repeat(np.arange(count + 1), 2)[1:-1] + 0.5])
    return chart(
        Cells(0.4 * votes[::-1], window),
        Curve(right, label=_("cuts")),
        x=Axis(_("rows by target"), whole=True),
        y=Axis(_("member"), whole=True),
        window=window,
        caption=_("filled: the member says yes"),
    )


def corrector_table(corrector: Bayes | Linear) -> Sheet:
    if isinstance(corrector, Linear):
        weights = [[str(index), number(weight)] for index, weight in enumerate(corrector.weights, 1)]
        return Sheet([_("member"), _("weight")], [[_("constant"), number(float(corrector.constant))], *weights])
    rows = [[str(index), *(f"{chance:.2f}" for chance in row)] for index, row in enumerate(corrector.yes, 1)]
    return Sheet(
        [_("member"), *interval_names(len(corrector.means))],
        [*rows, ["α", *(f"{share:.2f}" for share in corrector.shares)], ["c", *map(number, corrector.means)]],
        _("P(yes | interval), with each interval's share α and mean c"),
    )


def fit(cut: Partition, answers: Array, targets: Array) -> Plot:
    ends = np.array([targets.min(), targets.max()])
    return chart(
        Curve(np.column_stack([ends, ends]), Tone.TRUTH, _("exact"), dashed=True),
        Points(np.column_stack([targets, answers]), cut.interval_of(targets), interval_names(len(cut.means))),
        x=Axis("y"),
        y=Axis(_("answer")),
        caption=_("rows that training did not see"),
    )


def rivals_table(errors: list[float], is_fresh: bool) -> Sheet:
    names = [
        _("the collective"),
        _("one classifier of L classes"),
        _("least squares"),
        _("kernel smoothing"),
        _("nearest neighbours"),
    ]
    return Sheet(
        [_("method"), _("exam RMSE")],
        [[name, number(error)] for name, error in zip(names, errors, strict=True)],
        _("rows that training did not see") if is_fresh else _("cross-validation, the same folds for all"),
        [(errors.index(min(errors)), 1)],
    )


def _true_curve(law: Dependence, x: Array) -> Curve:
    return Curve(np.column_stack([x, law.mean(x)]), Tone.TRUTH, _("true"), dashed=True)


def _answers(state: Collective, x: Array) -> Curve:
    return Curve(np.column_stack([x, state.predict(x)]), label=_("answer"))


def _rows(plane: Plane, cut: Partition, sample: Sample) -> list[Layer]:
    return plane.rows(cut.interval_of(sample.y), interval_names(len(cut.means)))


def _levels(heights: Array, window: Window, ink: Tone, label: Words = "") -> Curve:
    lines = np.array([[[window.left, height], [window.right, height]] for height in heights])
    return Curve(geometry.strokes(lines), ink, label, dashed=ink is Tone.DIM)
