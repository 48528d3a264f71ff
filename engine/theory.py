"""A lab's theory page.

It is Markdown. Each paragraph that starts with `?? ` is a hint, and a proof is a run of hints.
"""

import re
from dataclasses import dataclass

from labworks.engine.catalogue import Entry
from labworks.engine.text import language

_HINT = "?? "


@dataclass(frozen=True)
class Proof:
    hints: tuple[str, ...]


def theory_page(entry: Entry) -> list[str | Proof]:
    """The page in the current language: stretches of Markdown, with the proofs between them."""
    parts: list[str | Proof] = []
    for paragraph in re.split(r"\n{2,}", entry.theory_path(language()).read_text("utf-8").strip()):
        last = parts[-1] if parts else None
        if paragraph.startswith(_HINT):
            if isinstance(last, Proof):
                parts.pop()
            parts.append(Proof((*(last.hints if isinstance(last, Proof) else ()), paragraph.removeprefix(_HINT))))
        elif isinstance(last, str):
            parts[-1] = f"{last}\n\n{paragraph}"
        else:
            parts.append(paragraph)
    return parts
