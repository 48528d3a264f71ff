"""The one error that users are meant to see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from labworks.engine.text import Words, printable, translator

_ = translator(__name__)

_LONGEST_LIST = 30


class InputError(ValueError):
    """Bad input. The message names the cause and what would be right; `field` is the parameter at fault."""

    def __init__(self, message: Words, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return printable(str(self.message))


class InputErrors(InputError):
    """Several problems with one file, a line each."""

    def __init__(self, problems: Sequence[Words]) -> None:
        super().__init__(problems[0])
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(printable(str(problem)) for problem in self.problems)


class AmbiguityError(InputError):
    """A file has several readings. The option `field` selects one; `choices` maps its values to their labels."""

    def __init__(self, message: Words, field: str, question: Words, choices: Mapping[str, Words]) -> None:
        super().__init__(message, field)
        self.question = question
        self.choices = choices


class HaltError(InputError):
    """The student's own program has failed, so a run that it drives cannot go on."""


def listing(names: Iterable[object]) -> str:
    texts = [str(name) for name in names]
    return ", ".join(texts[:_LONGEST_LIST] + ["…"] * (len(texts) > _LONGEST_LIST))


def unknown(problem: Words, name: str, known: Iterable[str], field: str | None = None) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of them if one is near."""
    names = list(known)
    if close := get_close_matches(name, names, n=1, cutoff=0.7):
        problem = _("{problem} Did you mean “{name}”?", problem=problem, name=close[0])
    return InputError(_("{problem} Choose from: {names}.", problem=problem, names=listing(names)), field)


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn the system's refusal to read or write `path` into a message."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(_("{path}: there is no such file or folder.", path=path)) from None
    except IsADirectoryError:
        raise InputError(_("{path} is a folder; a file is needed.", path=path)) from None
    except PermissionError:
        raise InputError(_("{path}: permission denied.", path=path)) from None
    except OSError as error:
        raise InputError(_("{path}: the system says “{reason}”.", path=path, reason=error.strerror)) from None
