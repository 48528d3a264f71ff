import ast
import re
import string

import polib
import pytest

from labworks.engine.text import LOCALE

from translations import messages, source_files


def placeholders(text):
    return {(name, spec) for _text, name, spec, _conversion in string.Formatter().parse(text) if name} | set(
        re.findall(r"%\(\w+\)[sr]", text)
    )


@pytest.mark.parametrize("domain", messages())
def test_every_message_is_translated(domain):
    """If this fails, run `python tests/translations.py` and fill in the gaps."""
    catalogue = polib.pofile(str(LOCALE / "ru" / f"{domain}.po"))
    assert {entry.msgid for entry in catalogue.translated_entries()} == set(messages()[domain])
    assert [entry.msgid for entry in catalogue if placeholders(entry.msgid) != placeholders(entry.msgstr)] == []


def test_no_message_hides_from_the_extractor():
    def calls(tree):
        return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_"]

    for path, _module in source_files():
        tree = ast.parse(path.read_text("utf-8"))
        assert all(isinstance(call.args[0], ast.Constant) for call in calls(tree)), path
        assert not [call for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for call in calls(node)], path
