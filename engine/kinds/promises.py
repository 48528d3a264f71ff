"""What labs 2.1–2.3 share: each promises an accuracy ε, and may break the promise with a chance η."""

from typing import Annotated

from pydantic import Field

from labworks.engine.experiments.design import Series
from labworks.engine.parameters import MAX_ROWS, About, Role
from labworks.engine.text import translator

_ = translator(__name__)

Epsilon = Annotated[
    float, Field(ge=1e-6, lt=1), About(_("accuracy ε"), _("The greatest error that the promise allows."))
]
Eta = Annotated[float, Field(ge=1e-12, lt=1), About(_("chance η"), _("The chance that the promise may be broken."))]
Pool = Annotated[
    int | None,
    Field(ge=1, le=MAX_ROWS),
    About(_("distinct rows"), _("Go round and round so many rows. Auto draws every row afresh."), Role.SAMPLE),
]

BROKEN = _("promise broken")
ALLOWED = _("allowed: η")
ALLOWED_SERIES = Series("allowed_chance", theory=True)
