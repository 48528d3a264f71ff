"""The command palette, in the user's language."""

from textual.command import CommandPalette


class Palette(CommandPalette):
    def _start_no_matches_countdown(self, search_value: str) -> None:
        """Leave the list empty: Textual's own "no matches" line exists only in English."""
