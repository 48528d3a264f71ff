"""Lab 6.4's parameters, presets and experiments."""

from dataclasses import replace
from typing import Annotated, Literal

from numpy.random import RandomState
from pydantic import Field

from labworks.engine.algorithms.mapping import Criterion, Descent
from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.reduction import ReductionParameters, Scale
from labworks.engine.parameters import About, Dimension, Role, Rows
from labworks.engine.samples.figures import Cube, Helix
from labworks.engine.samples.gaussian import Classes, Separation, Shapes
from labworks.engine.samples.sample import Law
from labworks.engine.text import translator

_ = translator(__name__)


def _for_mixtures(name: str) -> About:
    return replace(ReductionParameters.spec(name).about, only=("figure", "mixture"))


class Params(ReductionParameters):
    criterion: Annotated[
        Criterion,
        About(
            _("criterion"),
            _("A pair's squared error counts in full (absolute), divided by δ (Sammon), or by δ² (relative)."),
            choices={"sammon": _("Sammon"), "absolute": _("absolute"), "relative": _("relative")},
        ),
    ] = "sammon"
    descent: Annotated[
        Descent,
        About(
            _("descent"),
            _("Against the gradient; to the least of a quadratic bound; or that, bent by the last few steps."),
            choices={"quasi-newton": _("quasi-Newton"), "majorisation": _("majorisation"), "steepest": _("steepest")},
        ),
    ] = "quasi-newton"
    init: Annotated[
        Literal["principal", "random"],
        About(
            _("start"),
            _("Where the images start: on the first two principal components, or anywhere."),
            choices={"principal": _("principal components"), "random": _("random")},
        ),
    ] = "principal"
    iterations: Annotated[int, Field(ge=1, le=10_000), About(_("iterations"), _("Give up after this many steps."))] = (
        1000
    )
    scale: Scale = "none"
    figure: Annotated[
        Literal["mixture", "cube", "helix"],
        About(
            _("figure"),
            _("A normal mixture, or a figure in three dimensions, for which only n matters."),
            Role.SAMPLE,
            choices={"mixture": _("mixture"), "cube": _("cube"), "helix": _("helix")},
        ),
    ] = "mixture"
    n: Rows = 120
    classes: Annotated[Classes, _for_mixtures("classes")] = 3
    dimension: Annotated[Dimension, _for_mixtures("dimension")] = 5
    separation: Annotated[Separation, _for_mixtures("separation")] = 7.0
    shapes: Annotated[Shapes, _for_mixtures("shapes")] = "different"

    def law(self, random: RandomState) -> Law:  # type: ignore[override]
        if self.figure == "mixture":
            return super().law(random)
        return (Cube if self.figure == "cube" else Helix).turned(random)


PRESETS = (
    Preset(
        "default",
        _("A mixture in five dimensions"),
        _("A projection can only shorten distances. The descent pushes the images apart until they fit better."),
    ),
    Preset(
        "three",
        _("A mixture in three dimensions"),
        _("Only one dimension has to go, so the stress is low, and the Bayes surface maps to a narrow band."),
        {"dimension": 3, "classes": 2, "separation": 5},
    ),
    Preset(
        "ten",
        _("A mixture in ten dimensions"),
        _(
            "In ten dimensions the rows of a class are all about equally far apart, which no plane can show. "
            "The classes swell until they touch, and the stress stays high."
        ),
        {"dimension": 10, "classes": 4, "separation": 6},
    ),
    Preset(
        "cube",
        _("A cube"),
        _("Eight vertices cannot keep all 28 distances in a plane. See which edges give way under each criterion."),
        {"figure": "cube", "n": 8},
    ),
    Preset(
        "helix",
        _("A helix"),
        _("The helix flattens into a wave. Its order survives, but the map cannot show that it winds."),
        {"figure": "helix", "n": 60},
    ),
    Preset(
        "tangled",
        _("A random start"),
        _(
            "The map unfolds from a heap, but an image cannot pass through others without raising the stress. "
            "So the stress usually ends higher than from the principal components. Compare, on several seeds."
        ),
        {"init": "random", "criterion": "relative", "dimension": 3},
    ),
    Preset(
        "book",
        _("Steepest descent"),
        _("Near pairs are stiff and far pairs are slack. One step size must suit the stiffest, so the rest crawl."),
        {"descent": "steepest", "criterion": "relative", "dimension": 3},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Stress by step, for each descent"),
        [Series("stress", {"descent": descent}) for descent in ("quasi-newton", "majorisation", "steepest")],
        values=[1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100],
        settings={"criterion": "relative", "dimension": 3},
        repeats=15,
        log_x=True,
        lesson=_("None of them ever raises the stress. The quasi-Newton descent levels off first."),
    ),
    Experiment(
        "dimension",
        _("Stress against N"),
        [Series("stress"), Series("start_stress")],
        "dimension",
        [2, 3, 5, 10, 20],
        {"n": 60, "figure": "mixture"},
        repeats=15,
        lesson=_("A plane maps exactly. Each further dimension costs more, but less than it costs a projection."),
    ),
    Experiment(
        "start",
        _("Stress against the start"),
        [Series("stress")],
        "init",
        ["principal", "random"],
        {"n": 60, "criterion": "relative", "dimension": 3},
        repeats=40,
        lesson=_("Random starts end higher on the whole: the stress has many false minima."),
    ),
    Experiment(
        "criterion",
        _("Near and far pairs under each criterion"),
        [Series("near_error", label=_("the nearest tenth")), Series("far_error", label=_("the farthest tenth"))],
        "criterion",
        ["absolute", "sammon", "relative"],
        {"n": 60},
        repeats=20,
        lesson=_("The more weight near pairs get, the truer they come out, and the far ones pay for it."),
    ),
)
