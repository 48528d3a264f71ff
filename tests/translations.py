"""The messages that the source holds. Run `python tests/translations.py` to bring the catalogues in step with them."""

from functools import cache
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from labworks.engine.text import LOCALE, domain_of

ROOT = Path(__file__).parent.parent


def source_files():
    """Each source file with its module's name."""
    for package in ("labworks", "engine", "tui", "assignments"):
        for path in sorted((ROOT / package).rglob("*.py")):
            parts = path.relative_to(ROOT).with_suffix("").parts
            yield path, ".".join(parts if package == "labworks" else ("labworks", *parts))


@cache
def messages():
    """For each catalogue, its messages, with the files that use them."""
    found = {}
    for path, module in source_files():
        for _line, message, _comments, _context in extract_from_file("python", path, keywords={"_": None}):
            places = found.setdefault(domain_of(module), {}).setdefault(message, {})
            places[path.relative_to(ROOT).as_posix()] = None
    return found


def update(language="ru"):
    stored = {
        path: {entry.msgid: entry.msgstr for entry in polib.pofile(str(path)).translated_entries()}
        for path in sorted((LOCALE / language).glob("*.po"))
    }
    # Only a message that has moved keeps its translation: elsewhere the same words may need another gender.
    moved = {
        message: text
        for path, texts in stored.items()
        for message, text in texts.items()
        if message not in messages().get(path.stem, ())
    }
    for path in stored:
        if path.stem not in messages():
            path.unlink()
    for domain, wanted in messages().items():
        path = LOCALE / language / f"{domain}.po"
        known = moved | stored.get(path, {})
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
        for message, places in wanted.items():
            first_place = [(next(iter(places)), "")]
            catalogue.append(polib.POEntry(msgid=message, msgstr=known.get(message, ""), occurrences=first_place))
        catalogue.save(str(path))
        if missing := len(catalogue.untranslated_entries()):
            print(f"{path.relative_to(LOCALE)}: {missing} to translate")


if __name__ == "__main__":
    update()
