"""Putting a lab to work on a sample, after checking that it can."""

import math

import numpy as np

from labworks.engine.declaration import Needs, Status
from labworks.engine.errors import InputError
from labworks.engine.kinds.idle import Idle
from labworks.engine.lab import AnyLab
from labworks.engine.parameters import Parameters
from labworks.engine.samples.sample import Sample
from labworks.engine.text import translator

_ = translator(__name__)

_SMALLEST_SQUARE = 1e-280


def bind(lab_type: type[AnyLab], params: Parameters, sample: Sample) -> AnyLab:
    """The lab on this sample; an `Idle` one, diverged, if the rows' squares alone overflow."""
    if lab_type.needs is not Needs.NOTHING:
        if sample.n < 2:
            raise InputError(_("At least two rows are needed, and there are {rows}.", rows=sample.n))
        flat = sample.x.ravel(order="K")
        with np.errstate(all="ignore"):
            energy = 1e6 * flat.dot(flat)
        if not math.isfinite(energy):
            return Idle(params, sample, Status.DIVERGED, _("The squares of these values overflow. Rescale the data."))
        if energy < _SMALLEST_SQUARE and flat.any():
            raise InputError(_("The values are too small to be squared. Multiply the data by a power of ten."))
    return lab_type(params, lab_type.adopt(params, sample))
