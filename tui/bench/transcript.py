"""What the machine has printed."""

from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple

from labworks.engine.text import Words

Voice = Literal["step", "working", "machine", "student", "note", "error", "question"]


class Entry(NamedTuple):
    voice: Voice
    words: Words
    turn: int
    step: int | None = None
    """Set on the first line of a step's explanation."""


class Transcript:
    """A turn is all that follows one key or command. The console shows the latest turn whole, and older ones dim."""

    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=400)
        self.turn = 0

    def next_turn(self) -> None:
        self.turn += 1

    def say(self, *lines: Words, voice: Voice = "machine") -> None:
        self._add(Entry(voice, words, self.turn) for words in lines)

    def tell_step(self, step: int, lines: Iterable[Words]) -> None:
        """Within a turn, each step's explanation replaces the one before."""
        later = []
        while self.entries and self.entries[-1].turn == self.turn:
            later.append(self.entries.pop())
        self.entries.extend(entry for entry in reversed(later) if entry.voice != "step")
        self._add(Entry("step", words, self.turn, None if index else step) for index, words in enumerate(lines))

    def _add(self, entries: Iterable[Entry]) -> None:
        """A question that waits for its answer stays last, beside the line where that is typed."""
        is_asking = self.entries and (self.entries[-1].voice, self.entries[-1].turn) == ("question", self.turn)
        question = [self.entries.pop()] if is_asking else []
        self.entries.extend([*entries, *question])
