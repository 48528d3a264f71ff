"""Lab 5.2's parameters, presets and experiments."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.algorithms.distances import DistanceName
from labworks.engine.algorithms.exchange import Criterion
from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.clustering import GroupingParameters
from labworks.engine.parameters import About, Rows
from labworks.engine.samples.gaussian import Mixture, Separation
from labworks.engine.samples.sample import rounded
from labworks.engine.text import Words, translator

_ = translator(__name__)

_CLEARANCE = 5

_DISTANCES: dict[str, Words] = {
    "euclidean": _("Euclidean"),
    "squared": _("squared"),
    "chebyshev": _("Chebyshev"),
    "manhattan": _("Manhattan"),
    "mahalanobis": _("Mahalanobis"),
    "matusita": _("Matusita"),
    "divergence": _("divergence"),
    "correlation": _("correlation"),
    "potential": _("potential"),
}
_CRITERIA: dict[str, Words] = {
    "weighted": _("weighted"),
    "within": _("within"),
    "between": _("between"),
    "ratio": _("ratio"),
}


class Params(GroupingParameters):
    distance: Annotated[
        DistanceName,
        About(_("distance"), _("How unlike two rows are. The theory page has the formulas."), choices=_DISTANCES),
    ] = "euclidean"
    criterion: Annotated[
        Criterion,
        About(
            _("criterion"),
            _("Distances within the groups, weighted by size or plainly averaged; between the groups; or the ratio."),
            choices=_CRITERIA,
        ),
    ] = "weighted"
    init: Annotated[
        Literal["spread", "first"],
        About(
            _("start"),
            _("The first M rows start the groups. Bring typical, well-spread rows to the front, or take what comes."),
            choices={"spread": _("spread out"), "first": _("first rows")},
            only=("shuffle", True),
        ),
    ] = "spread"
    shuffle: Annotated[
        bool,
        About(
            _("shuffle"),
            _("Without it the rows keep their given order, so the first M of them start the groups."),
            advanced=True,
        ),
    ] = True
    max_sweeps: Annotated[
        int, Field(ge=1, le=1000), About(_("sweep limit"), _("Give up after this many sweeps."), advanced=True)
    ] = 100
    n: Rows = 120
    separation: Separation = 5.5

    @model_validator(mode="after")
    def _check_groups(self) -> Self:
        if self.classes == 1 and self.criterion in ("between", "ratio"):
            raise InputError(_("This criterion compares groups, so classes must be at least 2."), "classes")
        return self

    def law(self, random: RandomState) -> Mixture:
        """The classes lie among positive values, which three of the distances are meant for."""
        law = super().law(random)
        return law if self.means else replace(law, means=rounded(law.means - law.means.min(axis=0) + _CLEARANCE))


PRESETS = (
    Preset(
        "default",
        _("Three groups"),
        _("Each row joins the group that suits the criterion best. Then sweeps look for a row that is worth moving."),
    ),
    Preset(
        "first-rows",
        _("Starting on the first rows"),
        _(
            "Two founders may lie in one class. The sweeps often mend that (press n), but one row cannot cross "
            "a wide gap alone, and then a false minimum stays. Try several seeds."
        ),
        {"init": "first", "classes": 4},
    ),
    Preset(
        "book",
        _("The criterion as printed"),
        _(
            "A group of one row has no pairs and costs nothing, while a crowd hardly feels one row more. "
            "So the plain mean over groups keeps lone rows, and heaps all the others together."
        ),
        {"criterion": "within", "init": "first"},
    ),
    Preset(
        "between",
        _("Groups far from each other"),
        _("The mean distance between groups ignores their sizes. It is greatest with a few remote rows as groups."),
        {"criterion": "between", "init": "first"},
    ),
    Preset(
        "how-many",
        _("How many groups?"),
        _("Four classes, but M = 2. Press v: the criterion falls with every added group, while the silhouette peaks."),
        {"classes": 2, "true_classes": 4},
    ),
    Preset(
        "elongated",
        _("Long parallel classes"),
        _("Rows at the two ends of a class are far apart, so it is cut across. Try the Mahalanobis distance."),
        {"means": [[15, 4], [15, 7]], "covariances": [[[16, 0], [0, 0.1]], [[16, 0], [0, 0.1]]]},
    ),
    Preset(
        "rays",
        _("Classes along rays"),
        _("Correlation sees only a row's direction from the origin, which is just what tells these classes apart."),
        {
            "distance": "correlation",
            "means": [[14, 2], [13, 6.5]],
            "covariances": [[[16, 2.28], [2.28, 0.4]], [[14, 7], [7, 3.6]]],
        },
    ),
)

EXPERIMENTS = (
    Experiment(
        "criteria",
        _("The four criteria compared"),
        [Series("agreement", {"criterion": name}, label, "silhouette") for name, label in _CRITERIA.items()],
        "classes",
        [2, 3, 4],
        {"init": "first"},
        repeats=30,
        lesson=_("Only the weighted criterion counts every row alike. The others can gain by leaving rows alone."),
    ),
    Experiment(
        "founders",
        _("Spread founders and the first rows"),
        [Series("agreement", {"init": init}, otherwise="silhouette") for init in ("spread", "first")],
        "classes",
        [2, 3, 4, 5, 6],
        repeats=40,
        mean=True,
        lesson=_("The more groups there are, the likelier the first rows are to miss one of them."),
    ),
    Experiment(
        "separation",
        _("Mixtures of two and of three"),
        [Series("agreement", {"classes": count}) for count in (2, 3)],
        "separation",
        [1, 2, 3, 4, 5, 6],
        repeats=40,
        lesson=_("Both curves rise together: what counts is how much neighbouring classes overlap, not their number."),
    ),
    Experiment(
        "distances",
        _("The nine distances compared"),
        [Series("agreement", otherwise="silhouette")],
        "distance",
        list(_DISTANCES),
        repeats=40,
        lesson=_("On round classes most distances do alike. Those that depend on the origin depend on luck too."),
    ),
    Experiment(
        "criterion-by-groups",
        _("The criterion against M"),
        [Series("criterion", {"true_classes": count}) for count in (3, 4)],
        "classes",
        [2, 3, 4, 5],
        repeats=40,
        lesson=_("It goes on falling past the true number of classes, so its least value cannot choose M."),
    ),
    Experiment(
        "silhouette-by-groups",
        _("The silhouette against M"),
        [Series("silhouette", {"true_classes": count}) for count in (3, 4)],
        "classes",
        [2, 3, 4, 5],
        repeats=40,
        lesson=_("Each curve peaks at its true number of classes."),
    ),
)
