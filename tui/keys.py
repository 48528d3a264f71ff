"""Keys that work under both the Latin and the Russian layout."""

from collections.abc import Iterable

from textual.binding import Binding

_RUSSIAN = dict(zip("qwertyuiop[]asdfghjkl:zxcvbnmU?/", "йцукенгшщзхъфывапролдЖячсмитьГ,.", strict=True))
_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}
_NAMES = {",": "comma"}


def bindings(keys: Iterable[str], action: str, priority: bool = False) -> list[Binding]:
    """Bind keys, and the Russian letters that share them."""
    found = []
    for key in keys:
        modifier, plus, letter = key.rpartition("+") if len(key) > 1 else ("", "", key)
        twins = [modifier + plus + _RUSSIAN[letter]] if letter in _RUSSIAN else []
        found += [Binding(_NAMES.get(name, name), action, show=False, priority=priority) for name in (key, *twins)]
    return found


def key_sign(key: str) -> str:
    """A key as the help writes it."""
    return "+".join(_SIGNS.get(part, part) for part in key.split("+"))
