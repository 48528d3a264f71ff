"""A workbench for learning pattern recognition.

>>> import labworks
>>> x, y = labworks.sample("4.1", seed=7)
>>> labworks.run("4.1", x, y).predict([[0.0, 0.0]]).shape
(1,)
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labworks.api import InputError, Run, experiment, load, run, sample, save, start

__all__ = ["InputError", "Run", "experiment", "load", "run", "sample", "save", "start"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the catalogue can be painted before NumPy is.
    if name not in __all__:
        raise AttributeError(f"module 'labworks' has no attribute {name!r}")
    from labworks import api

    globals()[name] = getattr(api, name)
    return globals()[name]
