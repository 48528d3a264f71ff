"""The runs that the workbench saves by itself. Listing them reads only their names."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from labworks.engine.catalogue import ENTRIES, Entry
from labworks.engine.files import state_folder

KEPT_FOR_EACH_LAB = 20


class Recent(NamedTuple):
    saved_at: float
    entry: Entry
    path: Path


def new_path(lab: str) -> Path:
    """A file of this sitting's own, so that two open copies never write over each other."""
    return state_folder() / "recent" / f"{lab}_{secrets.token_hex(6)}.run.json"


def recent_runs(lab: str = "*") -> list[Recent]:
    """The newest first."""
    found = []
    for path in (state_folder() / "recent").glob(f"{lab}_*.run.json"):
        with suppress(OSError, KeyError):
            found.append(Recent(path.stat().st_mtime, ENTRIES[path.name.partition("_")[0]], path))
    return sorted(found, key=lambda recent: recent.saved_at, reverse=True)


def forget_oldest(lab: str) -> None:
    for recent in recent_runs(lab)[KEPT_FOR_EACH_LAB:]:
        with suppress(OSError):
            recent.path.unlink()
