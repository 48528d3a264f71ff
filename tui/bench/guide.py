"""The guided dialogue: the machine asks for each parameter, offers a default, and asks what next."""

from collections.abc import Callable, Generator
from functools import partial

from labworks.engine.errors import InputError, listing
from labworks.engine.parameters import Spec
from labworks.engine.text import Words, translator
from labworks.tui.bench.bench import Bench
from labworks.tui.typed import value_of, whole

_ = translator(__name__)

Conversation = Generator[Words, str]
"""Yields questions, and is sent the answers."""

_CHOICES = {"1": "run", "2": "step", "3": "finish", "4": "results", "5": "seed"}
_WHAT_NEXT = _("What next? 1 run, 2 one step, 3 finish, 4 results, 5 new sample, 6 parameters, 0 leave [1]")


def guide(bench: Bench, execute: Callable[[str], None]) -> Conversation:
    """`execute` carries out a typed command; any command may answer "what next?"."""
    bench.transcript.say(_("Answer each question, or press Enter to take the value in brackets."), voice="note")
    yield from _interview(bench)
    while (answer := (yield _WHAT_NEXT) or "1") != "0":
        if answer == "6":
            yield from _interview(bench)
        else:
            execute(_CHOICES.get(answer, answer))


def _interview(bench: Bench) -> Conversation:
    for spec in bench.run.lab.params.specs().values():
        params = bench.run.lab.params
        if spec.applies(params, bench.is_on_own_data) and not (
            spec.about.advanced or spec.name in (bench.locked or ())
        ):
            bench.transcript.say(spec.about.help)
            question = _(
                "{name}: {allowed}? [{value}]",
                name=spec.about.label,
                allowed=_allowed(spec),
                value=spec.show(getattr(params, spec.name)),
            )
            yield from _ask(bench, question, partial(_set, bench, spec))
    if bench.locked is None:
        question = _("seed: a whole number? [{seed}]", seed=bench.recipe.seed)
        yield from _ask(bench, question, lambda text: bench.reseed(whole(text)))


def _set(bench: Bench, spec: Spec, text: str) -> None:
    bench.set({spec.name: value_of(spec, text)})


def _allowed(spec: Spec) -> Words:
    return listing(spec.options().values()) or spec.allowed()


def _ask(bench: Bench, question: Words, take: Callable[[str], None]) -> Conversation:
    while answer := (yield question):
        try:
            take(answer)
        except InputError as error:
            bench.transcript.say(error.message, voice="error")
        else:
            return
