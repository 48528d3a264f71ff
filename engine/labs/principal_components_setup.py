"""Lab 6.1's parameters, model sample, presets and experiments."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.reduction import LinearParameters, Scale
from labworks.engine.parameters import Rows
from labworks.engine.samples.gaussian import Mixture, Separation, Shapes
from labworks.engine.samples.sample import rounded
from labworks.engine.text import translator

_ = translator(__name__)


class Params(LinearParameters):
    scale: Scale = "none"
    n: Rows = 150
    separation: Separation = 5.0
    shapes: Shapes = "round"

    def law(self, random: RandomState) -> Mixture:
        """In the plane the cloud is tilted, or the first feature would already be the answer."""
        law = super().law(random)
        if self.dimension != 2 or self.means:
            return law
        means, tilt = law.means @ [1, 1j], random.uniform(0.35, 0.7) * random.choice([-1, 1])
        means *= np.exp(1j * (tilt - np.angle(means[0] - means[1])))
        return replace(law, means=rounded(np.column_stack([means.real, means.imag])))


PRESETS = (
    Preset(
        "default",
        _("A cloud in the plane"),
        _("No axis that you turn can hold more variance than the first component, or less than the last."),
    ),
    Preset(
        "ten",
        _("Ten features, four classes"),
        _("Four means span three dimensions, so three eigenvalues stand out. The rest is spread within classes."),
        {"dimension": 10, "classes": 4, "separation": 7, "components": 6, "n": 300},
    ),
    Preset(
        "lost-classes",
        _("The first component loses the classes"),
        _(
            "The classes lie side by side along the cloud. The first component keeps nine tenths of the "
            "variance and nothing of their difference: the method never looks at the classes."
        ),
        {"means": [[0, 1.2], [0, -1.2]], "covariances": [[[16, 0], [0, 0.16]]] * 2, "components": 1},
    ),
    Preset(
        "round",
        _("A round cloud"),
        _("Every axis holds about the same variance, so chance picks the first component. Try several seeds."),
        {"separation": 0, "shapes": "round", "components": 1},
    ),
    Preset(
        "units",
        _("One feature in small units"),
        _(
            "The third feature is noise, but its numbers are ten times as large, and it takes the first "
            "component for itself. Set the scaling to z-scores."
        ),
        {
            "means": [[-2, -2, 0], [2, 2, 0]],
            "covariances": [[[1, 0, 0], [0, 1, 0], [0, 0, 100]]] * 2,
            "components": 1,
        },
    ),
)

EXPERIMENTS = (
    Experiment(
        "retained",
        _("Variance kept against k"),
        [Series("retained"), Series("retained_by_features")],
        "components",
        [*range(1, 11)],
        {"dimension": 10, "classes": 4},
        repeats=30,
        lesson=_("No k of the old features keep as much variance as the first k components."),
    ),
    Experiment(
        "risk",
        _("Bayes risk against k"),
        [Series("bayes_risk_after", otherwise="train_error"), Series("bayes_risk", theory=True)],
        "components",
        [1, 2, 3, 4, 5, 6],
        {"dimension": 6, "separation": 1.5, "shapes": "equal"},
        repeats=30,
        lesson=_("Close classes hardly shape the cloud, so later components may matter as much as early ones."),
    ),
    Experiment(
        "length",
        _("Variance of a round cloud against n"),
        [Series("retained")],
        "n",
        [10, 20, 50, 100, 300, 1000],
        {"dimension": 10, "separation": 0, "shapes": "round", "components": 2},
        repeats=50,
        log_x=True,
        lesson=_("Any two axes of this law hold 20%. A short sample shows far more: the excess is chance."),
    ),
)
