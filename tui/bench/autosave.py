"""Keeping the work on disk without being asked."""

from concurrent.futures import Future, ThreadPoolExecutor

from labworks.assignments import recent, saved
from labworks.assignments.work import Work
from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)


class Autosave:
    """Writes on a thread of its own, in order, and only when something has changed."""

    def __init__(self, work: Work, step: int = 0) -> None:
        self.path = recent.new_path(work.run.recipe.entry.id)
        self._saved = self._fingerprint(work, step)
        self._writer = ThreadPoolExecutor(1)

    @staticmethod
    def _fingerprint(work: Work, step: int) -> tuple[object, ...]:
        return work.run.recipe, step, work.conclusions, tuple(work.kept_steps), tuple(work.experiments)

    def save(self, work: Work, step: int) -> Future[InputError | None]:
        """Start writing. The result is why that failed, if it did; the next call then tries again."""
        return self._writer.submit(self._write, work.snapshot(), step)

    def _write(self, work: Work, step: int) -> InputError | None:
        if (fingerprint := self._fingerprint(work, step)) != self._saved:
            try:
                saved.save(work, self.path, step)
            except InputError as error:
                return InputError(
                    _("The run could not be kept; try “:save” with another place. {why}", why=error.message)
                )
            self._saved = fingerprint
            recent.forget_oldest(work.run.recipe.entry.id)
        return None
