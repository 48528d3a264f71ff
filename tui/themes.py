"""The colours of the widgets. Each theme has the background of the plot palette of its name."""

from textual.theme import Theme

from labworks.tui.preferences import THEMES

_COLOURS = {
    # background, panel, foreground, muted, primary, accent, error
    "dark": ("#14161b", "#27282b", "#e6e8ec", "#8a8f9a", "#56b4e9", "#e69f00", "#ff5f87"),
    "light": ("#ffffff", "#e9ebef", "#16181d", "#6a6f79", "#0072b2", "#b36400", "#d10048"),
    "sm-4": ("#041006", "#0c2a13", "#7dff9b", "#2a9446", "#3fd465", "#c4ffd0", "#eaffee"),
    "mir-2": ("#140b02", "#33200a", "#ffc566", "#a86f1c", "#f0a028", "#ffe2ad", "#fff4dd"),
}


def _theme(name: str) -> Theme:
    background, panel, foreground, muted, primary, accent, error = _COLOURS[name]
    return Theme(
        name,
        primary=primary,
        secondary=muted,
        accent=accent,
        warning=accent,
        error=error,
        success=primary,
        foreground=foreground,
        background=background,
        surface=panel,
        panel=panel,
        dark=name != "light",
        variables={"block-cursor-foreground": background, "block-cursor-blurred-background": f"{primary} 35%"},
    )


def themes() -> list[Theme]:
    return [_theme(name) for name in THEMES]
