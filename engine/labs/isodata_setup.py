"""The parameters, presets and experiments of lab 5.6."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.centred import CentreParameters
from labworks.engine.parameters import About, Role
from labworks.engine.samples.gaussian import Separation
from labworks.engine.text import Message, translator

_ = translator(__name__)

_ADAPTING = {"adapt": True, "separation": 6, "n": 500}


def _threshold(label: Message, help: Message) -> About:
    return About(label, help, Role.LIVE, only=("adapt", True))


class Params(CentreParameters):
    adapt: Annotated[bool, About(_("adapt"), _("After settling, drop, merge or split groups, and settle again."))] = (
        False
    )
    drop_below: Annotated[
        float,
        Field(ge=0, le=1),
        _threshold(_("drop below"), _("Drop a group that holds less than this share of the rows.")),
    ] = 0.03
    merge_below: Annotated[
        float, Field(ge=0), _threshold(_("merge below"), _("Merge two centres nearer than this, in the data's units."))
    ] = 3.0
    split_above: Annotated[
        float, Field(gt=0), _threshold(_("split above"), _("Split a group whose greatest variance exceeds this."))
    ] = 2.2
    max_steps: Annotated[
        int, Field(ge=1, le=100_000), About(_("step limit"), _("Give up after this many steps."), advanced=True)
    ] = 2000
    separation: Separation = 4.0


def _tuning(name: str, title: Message, threshold: str, values: Sequence[float], start: int) -> Experiment:
    series = [Series("groups", {"true_classes": count}) for count in (3, 4, 5)]
    settings = {**_ADAPTING, "classes": start}
    lesson = _("A good threshold lies where each curve rests on its true number of classes, and no run cycles.")
    return Experiment(name, title, series, threshold, values, settings, repeats=20, lesson=lesson)


PRESETS = (
    Preset(
        "default",
        _("Three groups"),
        _(
            "Rows go to the nearest centre, then centres go to the means. "
            "This start is nearly right already; the next preset has a longer way to go."
        ),
    ),
    Preset(
        "first-rows",
        _("Starting on the first rows"),
        _("From a careless start the centres have far to travel, and may settle with two of them in one group."),
        {"init": "first", "classes": 4, "n": 400},
    ),
    Preset(
        "split",
        _("Too few centres"),
        _("Two centres for five classes. Each time it settles, the widest group is split along its longest axis."),
        {**_ADAPTING, "classes": 2, "true_classes": 5},
    ),
    Preset(
        "merge",
        _("Too many centres"),
        _("Eight centres for three classes. Small groups are dropped and near ones merged, one at a time."),
        {**_ADAPTING, "classes": 8, "true_classes": 3},
    ),
    Preset(
        "cycle",
        _("Thresholds that quarrel"),
        _("A group is wide enough to split, but its halves are near enough to merge. The run stops on the cycle."),
        {**_ADAPTING, "split_above": 0.8},
    ),
    Preset(
        "elongated",
        _("Long parallel classes"),
        _("The risk favours round groups, so the least risk cuts across both classes instead of between them."),
        {"means": [[0, -1.5], [0, 1.5]], "covariances": [[[16, 0], [0, 0.15]], [[16, 0], [0, 0.15]]], "init": "first"},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Risk by step"),
        [Series("risk", {"init": "first"}), Series("risk", {"init": "spread"})],
        settings={"classes": 5},
        repeats=50,
        lesson=_("The risk never rises. A wide band at the end means that some runs settled in a false minimum."),
    ),
    Experiment(
        "iterations",
        _("Iterations to settle against M"),
        [Series("iterations", {"init": "first"}), Series("iterations", {"init": "spread"})],
        "classes",
        [2, 3, 4, 5, 6],
        repeats=40,
        lesson=_("The spread start has already settled on the first 100 rows, so it leaves little to do."),
    ),
    _tuning("split", _("Groups found against the split threshold"), "split_above", [1, 1.5, 2.2, 4, 8, 12, 20], 2),
    _tuning("merge", _("Groups found against the merge threshold"), "merge_below", [0.5, 1, 2, 3, 5, 7], 8),
    _tuning("drop", _("Groups found against the drop threshold"), "drop_below", [0, 0.03, 0.1, 0.2, 0.3], 8),
    Experiment(
        "descent",
        _("What Assign and Move each gain"),
        [Series("assigned_risk"), Series("risk")],
        values=list(range(11)),
        settings={"init": "first", "classes": 4, "adapt": False},
        repeats=50,
        lesson=_(
            "Odd steps assign and even steps move. From step 2 on, both lower the risk of the present groups. "
            "The plain risk uses the nearest centres, so it falls only on a move."
        ),
    ),
)
