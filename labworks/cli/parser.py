"""The commands and their options."""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from labworks.engine.errors import InputError
from labworks.engine.text import LANGUAGES, Message, locale_language, set_language, translator

_ = translator(__name__)

_LAB = _("a lab's number, such as 3.2")
_ASSIGNMENT = _("an assignment's file, or a bundled assignment's id")
_ARGPARSE_PHRASES = {
    phrase.template: phrase
    for phrase in (
        _("usage: "),
        _("options"),
        _("positional arguments"),
        _("show this help message and exit"),
        _("unrecognized arguments: %s"),
        _("the following arguments are required: %s"),
        _("argument %(argument_name)s: %(message)s"),
        _("invalid choice: %(value)r (choose from %(choices)s)"),
        _("invalid %(type)s value: %(value)r"),
        _("expected one argument"),
        _("expected at least one argument"),
    )
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{problem}. See “{program} --help”.", problem=message, program=self.prog))

    def option(self, name: str, help: Message, **settings: Any) -> None:
        self.add_argument(name, help=str(help), **settings)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_arguments: Any, **_options: Any) -> None:
        from importlib.metadata import version

        print("labworks", version("labworks"))
        parser.exit()


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    # The language comes first, since the help and the errors are written in it.
    early = _Parser(prog="labworks", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    set_language(locale_language())
    vars(argparse)["_"] = lambda phrase: str(_ARGPARSE_PHRASES.get(phrase, phrase)) if phrase else phrase
    chosen, rest = early.parse_known_args(arguments)
    set_language(chosen.lang or locale_language())
    if rest and re.fullmatch(r"(lab-)?\w[.,]\d+|[^-].*\.(json|ya?ml)", rest[0], re.IGNORECASE):
        rest.insert(0, "open")
    parser = _parser()
    options, stray = parser.parse_known_args(rest, argparse.Namespace(chosen_language=chosen.lang))
    if stray and options.module == "experiment" and not options.name and not stray[0].startswith("-"):
        options.name = stray.pop(0)  # argparse gives up on an optional positional once it has met an option
    if stray:
        parser.error(str(_("unrecognized arguments: %s")) % " ".join(stray))
    return options


def _parser() -> _Parser:
    parser = _Parser(
        prog="labworks", description=str(_("A workbench for learning pattern recognition.")), allow_abbrev=False
    )
    parser.set_defaults(module="screen", lab=None)
    _add_common(parser)
    _add_appearance(parser)
    commands = parser.add_subparsers(metavar=str(_("COMMAND")), help=str(_("without one, the catalogue opens")))

    command = partial(_command, commands)

    opener = command("open", "screen", _("open a lab, a saved run or an assignment; “labworks 3.2” is short for it"))
    opener.option("--student", _("whose variant of the assignment to open"), metavar="ID")
    _add_run_options(opener)
    _add_appearance(opener)

    _add_json(command("list", "listing", _("list the labs, with their presets, parameters and experiments")))

    run = command("run", "run", _("run a lab to its end, and print the plot and the results"))
    _add_run_options(run)
    run.option("--steps", _("stop after N steps"), type=int, metavar="N")
    run.option("--predict", _("apply the result to the rows of this table"), type=Path, metavar="FILE")
    run.option("--reduced", _("write the new features that the lab has made"), type=Path, metavar="FILE.csv")
    run.option("--save", _("save the run, to open it later"), type=Path, metavar="FILE.json")
    _add_outputs(run)

    _add_run_options(command("sample", "sample", _("print the model sample as CSV")))

    experiment = command("experiment", "experiment", _("repeat a lab many times, and plot how a metric varies"))
    _add_run_options(experiment)
    experiment.option("name", _("one of the lab's experiments; by default its first"), nargs="?", metavar="NAME")
    experiment.option("--repeats", _("how many runs at each point"), type=int, metavar="R")
    experiment.option("--sweep", _("vary this parameter, or “step”, instead"), metavar="KEY")
    experiment.option("--values", _("the values to sweep, such as 0,0.5,1"), metavar="A,B,...")
    experiment.option("--metric", _("the metric to measure in a sweep"), metavar="NAME")
    experiment.option("--csv", _("write the numbers to this file"), type=Path, metavar="FILE")
    _add_outputs(experiment)

    command("template", "program", _("print a starter file for your own program")).option("lab", _LAB, metavar="LAB")
    check = command("check", "program", _("compare your program with the reference; exit 1 if it differs"))
    check.option("lab", _LAB, metavar="LAB")
    check.option("file", _("your program"), type=Path, metavar="FILE.py")
    _add_json(check)

    _add_assignment_actions(command("assignment", "assignment", _("write, check and publish an assignment")))
    _add_grading(command("grade", "grade", _("grade a class")), marking=False)
    _add_grading(command("mark", "grade", _("grade a class, and mark its written answers on screen")), marking=True)
    return parser


def _command(commands: Any, name: str, module: str, help: Message) -> _Parser:
    made = commands.add_parser(name, help=str(help), description=str(help), allow_abbrev=False)
    made.set_defaults(module=module)
    _add_common(made)
    return made


def _add_assignment_actions(parser: _Parser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, help: Message, takes_file: bool = True) -> _Parser:
        made = _command(actions, name, "assignment", help)
        if takes_file:
            made.option("file", _ASSIGNMENT, metavar="FILE.yaml")
        return made

    new = action("new", _("write a commented starter for these labs"), takes_file=False)
    new.option("labs", _LAB, nargs="+", metavar="LAB")
    new.add_argument(
        "-o", "--output", help=str(_("where to write it; by default it is printed")), type=Path, metavar="FILE"
    )
    _add_json(action("list", _("list the bundled assignments"), takes_file=False))
    check = action("check", _("validate an assignment, and try some variants of it"))
    check.option("--variants", _("how many to try (default 10)"), type=int, default=10, metavar="N")
    publish = action("publish", _("write the students' copy, without answers, rubrics or comments"))
    publish.add_argument("-o", "--output", help=str(_("where to write it")), type=Path, required=True, metavar="FILE")
    key = action("key", _("print the right answers of one student's variant"))
    key.option("--student", _("the student's id"), required=True, metavar="ID")
    _add_json(key)
    action("schema", _("print the JSON Schema of an assignment"), takes_file=False)


def _add_grading(parser: _Parser, marking: bool) -> None:
    parser.set_defaults(marking=marking)
    parser.option("file", _ASSIGNMENT, metavar="FILE.yaml")
    parser.option(
        "submissions", _("files, folders, or zips from Moodle or Canvas"), nargs="+", type=Path, metavar="SUBMISSIONS"
    )
    parser.option("--out", _("the folder for the results and your marks"), type=Path, required=True, metavar="DIR")
    parser.option("--roster", _("the class list"), type=Path, metavar="FILE.csv")
    parser.option("--marks", _("your marks for the written answers"), type=Path, metavar="FILE.csv")
    parser.option(
        "--credit",
        _("grade this file for its uploader, or for STUDENT; any distinctive part of its name will do"),
        action="append",
        default=[],
        metavar="FILE[=STUDENT]",
    )
    parser.option("--fresh", _("forget the submissions graded into DIR before; marks stay"), action="store_true")
    _add_encoding(parser)
    parser.option("--show-answers", _("put the right answers into the feedback"), action="store_true")


def _add_common(parser: _Parser) -> None:
    parser.option("--lang", _("the language; by default the locale's"), choices=LANGUAGES)
    parser.option("--version", _("print the version and exit"), action=_Version, nargs=0)


def _add_appearance(parser: _Parser) -> None:
    parser.option("--theme", _("the colours"), choices=("dark", "light", "sm-4", "mir-2"), default=argparse.SUPPRESS)
    parser.option("--no-braille", _("draw lines with half blocks"), action="store_true", default=argparse.SUPPRESS)


def _add_run_options(parser: _Parser) -> None:
    parser.option("lab", _("a lab's number, such as 3.2, or a saved run's file"), metavar="LAB")
    parser.option("--preset", _("start from this preset"), metavar="NAME")
    parser.option("--seed", _("the seed of the sample (default 0)"), type=int, metavar="N")
    parser.option(
        "--set", _("set a parameter; VALUE is YAML; may be repeated"), action="append", default=[], metavar="KEY=VALUE"
    )
    parser.option("--code", _("let your own program make the steps"), type=Path, metavar="FILE.py")
    parser.option("--data", _("use the rows of this table"), type=Path, metavar="FILE.csv")
    parser.option("--label", _("the table's class or target column"), metavar="COLUMN")
    parser.option("--features", _("the table's feature columns"), metavar="A,B,...")
    parser.option(
        "--decimal", _("the table's decimal mark, if the file leaves it in doubt"), choices=("point", "comma")
    )
    parser.option("--missing", _("the words that mark a missing label; --missing= for none"), metavar="NA,?,...")
    _add_encoding(parser)


def _add_encoding(parser: _Parser) -> None:
    parser.option("--encoding", _("the encoding of a file that is not in Unicode, such as cp1252"), metavar="NAME")


def _add_json(parser: _Parser) -> None:
    parser.option("--json", _("print JSON"), action="store_true")


def _add_outputs(parser: _Parser) -> None:
    _add_json(parser)
    parser.option("--report", _("write a lab report"), type=Path, metavar="FILE.html")
    parser.option("--no-braille", _("draw lines with half blocks"), action="store_true")
