"""Keys taken strictly one after another."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import OptionList

_PATIENCE = 0.5
"""Seconds to wait for a widget, which may have been removed meanwhile."""


class OrderlyApp(App[None]):
    """Textual hands a key to the focused widget before the previous key has had time to move the focus.

    A quickly typed or scripted `:beta 1` would then be taken for the keys b, e, t and a.
    """

    def __init__(self) -> None:
        super().__init__()
        self.typed_ahead: deque[events.Key] = deque()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        self.typed_ahead.append(event)
        if len(self.typed_ahead) == 1:
            self.run_worker(self._take_keys())

    async def _take_keys(self) -> None:
        while self.typed_ahead and self.screen_stack:
            if not self._pages_an_unseen_list(key := self.typed_ahead[0]):
                await super().on_event(key)
            for _round in ("the key", "its binding", "what that posts"):
                for node in (self.focused or self.screen).ancestors_with_self if self.screen_stack else ():
                    await _caught_up(node)
            self.typed_ahead.popleft()

    def _pages_an_unseen_list(self, key: events.Key) -> bool:
        """Textual fails on paging a list that has no room on the screen, or none yet."""
        focused = self.focused
        is_unseen = isinstance(focused, OptionList) and not focused.scrollable_content_region
        return is_unseen and key.key in ("pageup", "pagedown")


async def _caught_up(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _PATIENCE)
