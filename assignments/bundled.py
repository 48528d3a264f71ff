"""The course's own assignments, one for each lab. Listing them reads none."""

from pathlib import Path

from labworks.engine.catalogue import ENTRIES, Entry

_FOLDER = Path(__file__).parent / "course"


def bundled() -> dict[str, Entry]:
    """Each assignment's id, with its lab."""
    return {name: entry for lab, entry in ENTRIES.items() if (_FOLDER / f"{(name := f'lab-{lab}')}.yaml").exists()}


def path_of(name: str) -> Path | None:
    return next((_FOLDER / f"{known}.yaml" for known in bundled() if known.casefold() == name.casefold()), None)
