"""Lab 6.2's parameters, model sample, presets and experiments."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from labworks.engine.declaration import Preset
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Holdout, Positive
from labworks.engine.kinds.reduction import LinearParameters
from labworks.engine.parameters import About, Dimension, Role
from labworks.engine.samples.gaussian import Mixture, Separation
from labworks.engine.samples.sample import rounded
from labworks.engine.text import translator

_ = translator(__name__)

_NOISY_DIRECTIONS = 2


class Params(LinearParameters):
    restarts: Annotated[
        bool,
        About(
            _("other starts"),
            _("Climb also from Fisher's direction, from the eigenvectors of A₂⁻¹A₁ and at random; keep the best."),
        ),
    ] = True
    whiten: Annotated[
        bool, About(_("whitening"), _("Ascend in the coordinates where A is the unit matrix, not in the data's own."))
    ] = True
    iterations: Annotated[
        int, Field(ge=1, le=2000), About(_("iterations"), _("The most steps of the ascent from any one start."))
    ] = 300
    dimension: Dimension = 6
    separation: Separation = 4.0
    noise: Annotated[
        float,
        Field(ge=0, le=100),
        About(
            _("noise"),
            _("The deviation that both classes get along two directions orthogonal to Δ. Given covariances get none."),
            Role.SAMPLE,
        ),
    ] = 5.0
    known: Annotated[
        bool,
        About(_("true moments"), _("Use the law's own means and covariances instead of their estimates."), Role.SAMPLE),
    ] = False
    holdout: Holdout = 0.0
    positive: Positive = None

    def law(self, random: RandomState) -> Mixture:
        law = super().law(random)
        if self.covariances:
            return law
        columns = np.column_stack(
            [law.means[0] - law.means[1], random.standard_normal((self.dimension, _NOISY_DIRECTIONS))]
        )
        across = np.linalg.qr(columns).Q[:, 1:]
        return replace(law, covariances=law.covariances + rounded(self.noise**2 * across @ across.T))


PRESETS = (
    Preset(
        "default",
        _("Two classes under noise"),
        _("The principal components follow the noise. The ascent turns from them to what parts the classes."),
    ),
    Preset(
        "equal",
        _("Equal covariances"),
        _("With A₁ = A₂ one feature, along Fisher's direction, keeps all of B and all that the Bayes rule uses."),
        {"shapes": "equal", "components": 1, "known": True},
    ),
    Preset(
        "variances",
        _("Equal means"),
        _("Δ = 0, so Fisher's direction does not exist. B still finds the axes along which the spreads differ most."),
        {
            "means": [[0] * 4] * 2,
            "covariances": [np.diag([25, 16, 0.1, 0.2]).tolist(), np.diag([25, 16, 4, 3]).tolist()],
        },
    ),
    Preset(
        "local-maximum",
        _("A local maximum"),
        _(
            "The means differ along one axis, and the spreads, far more, along the other. The ascent from the "
            "first component stays on the lower summit: press v to see both. Turn the other starts on."
        ),
        {
            "means": [[-3, 0], [3, 0]],
            "covariances": [[[9, 0], [0, 0.01]], [[9, 0], [0, 4]]],
            "components": 1,
            "restarts": False,
        },
    ),
    Preset(
        "naive",
        _("Different units, no whitening"),
        _(
            "The features' spreads run from 1 to 10,000. A step small enough for the widest does not move the "
            "others, and the ascent stalls. Turn the whitening on."
        ),
        {
            "means": [[0, 0, 0], [4, 50, 5000]],
            "covariances": [np.diag([1, 1e4, 1e8]).tolist()] * 2,
            "components": 1,
            "whiten": False,
            "restarts": False,
        },
    ),
    Preset(
        "few-rows",
        _("Twenty features, fifty rows"),
        _("The ascent finds directions where a class is thin by chance. B looks splendid, and the exam is failed."),
        {"dimension": 20, "n": 50},
    ),
)

EXPERIMENTS = (
    Experiment(
        "convergence",
        _("Distance by step"),
        [Series("distance_after"), Series("distance_before", theory=True)],
        values=[*range(20), 25, 30, 40],
        settings={"restarts": False},
        repeats=30,
        lesson=_("B never falls, and never passes the distance in all N features."),
    ),
    Experiment(
        "components",
        _("Risk against the number of new features"),
        [
            Series("bayes_risk_after", otherwise="exam_error"),
            Series("principal_risk"),
            Series("bayes_risk", theory=True),
        ],
        "components",
        [1, 2, 3, 4],
        {"holdout": 0.3},
        repeats=15,
        lesson=_("One chosen feature already does better than two principal components, which hold only noise."),
    ),
    Experiment(
        "bounds",
        _("The bounds against separation"),
        [Series("bayes_risk_after"), Series("chernoff_bound"), Series("bhattacharyya_bound")],
        "separation",
        [0, 1, 2, 3, 4, 5, 6],
        {"known": True, "components": 1, "priors": [0.85, 0.15]},
        repeats=3,
        log_y=True,
        lesson=_("Both bounds hold, and are loose by a factor of a few. Chernoff's is never the worse."),
    ),
    Experiment(
        "length",
        _("Errors against n"),
        [Series("true_error"), Series("train_error"), Series("bayes_risk", theory=True)],
        "n",
        [20, 40, 80, 160, 320, 640],
        repeats=12,
        log_x=True,
        lesson=_("On a short sample the ascent fits chance: the training error is low and the true error high."),
    ),
)
